"""A Balatro run on the board: its view, its resting displays, and what a played hand needs.

The heap is tightest while a photo is read, so all else is borrowed for one action or one show.
"""

from micropython import const

from picopoker.games import hand_screen, large
from picopoker.modules import borrow
from picopoker.poker.balatro.run import FIRST_PLANET_SLOT, SOLD, Run, resale
from picopoker.poker.balatro.scoring import HAND_NAMES, LEVEL_CHIPS, LEVEL_MULT, levelled
from picopoker.poker.cards import parse
from picopoker.poker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from picopoker.games import Screens, Step

VERSION = const(1)
_BEST_RUNS = const(3)
_ACTIONS = const("picopoker.games.balatro_actions")
_CLICK = ((None, None, 0, 30, 880, 30),)


class Game:
    def __init__(self, saved: "dict[str, Any] | None" = None) -> None:
        self.run = Run()
        self.best: list[list[Any]] = []  # Blinds beaten, best hand and seed of earlier runs.
        self.record_hand = 0
        self._settle("", None)
        if saved is not None:
            borrow(_ACTIONS).load(self, saved)

    def _settle(self, action: str, hand: "dict[str, Any] | None") -> None:
        self._action = action
        self._hint = hand if action == "hint" else None
        self._scored = None if self._hint else hand
        self._cursor = 0  # How far the buttons have leafed from the first screen.
        self._leaf: list[str] | None = None

    def save(self) -> "dict[str, Any]":
        return {"version": VERSION, "run": self.run.save(), "best": self.best, "hand": self.record_hand}

    def best_runs(self) -> "list[list[Any]]":
        run = self.run
        beaten = run.blind + (run.phase in ("shop", "won"))
        current = [[beaten, run.best_hand, run.seed]] if run.best_hand else []
        return sorted(self.best + current, reverse=True)[:_BEST_RUNS]

    def view(self) -> "dict[str, Any]":
        run = self.run
        # A hand is scored anew for each view, as its steps are too big to keep; only the first is spared.
        last, self._scored = self._scored or run.last_hand(), None
        next_ante = min((run.blind + 1) // 3 + 1, len(run.bosses)) * 3
        # The boss's rule, with the hands or cards that it applies to at this moment.
        rule = run.boss(run.blind)[2]
        hands = [run.usual_hand()] if rule == "lose money" else run.round_hands
        return {
            "action": self._action,
            "seed": run.seed,
            "phase": run.phase,
            "blind": run.blind,
            "current": _blind(run, run.blind),
            "coming": [_blind(run, blind) for blind in range(run.blind + 1, next_ante)],
            "score": run.score,
            "hands": run.hands,
            "discards": run.discards,
            "money": run.money,
            "played": run.round_cards,
            "warning": (rule, run.ante_cards if rule == "debuff played" else [HAND_NAMES[n] for n in hands]),
            "jokers": [run.joker(row) + (resale(run.joker(row)),) for row in run.jokers],
            "levels": [
                (HAND_NAMES[hand], level, run.plays[hand]) + levelled(hand, level)
                for hand, level in enumerate(run.levels)
            ],
            "offers": [_offer(run, slot) for slot in range(len(run.offers) * (run.phase == "shop"))],
            "reroll_price": run.reroll_price,
            "payout": run.payout if run.phase in ("shop", "won") else (),
            "last": last,
            "beat": _beat_ms(last) if last else 0,
            "undoable": run.undoable,
            "discards_since": run.discards_since,
            "hint": self._hint,
            "best": self.best_runs(),
            "best_hand": run.best_hand,
            "record_hand": max(self.record_hand, run.best_hand),
        }

    def screens(self) -> "Screens":
        run, hint = self.run, self._hint
        left = blind_screen(run, run.blind)
        if hint and hint["forbidden"]:
            right = ["The boss forbids", "every play from", "these cards"]
        elif hint:
            left, right = (
                hand_screen(hint),
                ["Hint: play these", "in this order", "", large(str(hint["total"]))],
            )
        elif run.phase == "play":
            counts = "Hands %6d/Discards %3d/Money %6s" % (run.hands, run.discards, f"${run.money}")
            right = [large(str(run.score))] + counts.split("/") + ["L: discard" if run.discards else ""]
        elif run.phase == "shop":
            left = ["#SHOP", large(f"${run.money}"), "", "L: next item"]
            right = ("#PAID/Blind      $%d/Hands left $%d/Interest   $%d" % tuple(run.payout)).split("/")
        else:
            left[2:] = ["You scored", large(str(run.score)), f"of {run.target(run.blind)}"]
            title = "#YOU WIN" if run.phase == "won" else "#RUN OVER"
            right = [title, "Best hand", large(str(run.best_hand)), "R twice: new run"]
        return left, self._leaf or right

    async def act(self, action: str, args: "dict[str, Any]") -> "Iterable[Step]":
        if action == "play" and len(parse(args.get("cards"))) > MAX_PLAYED:
            action = "hint"
        if action == "play":
            hand = self.run.play(args.get("cards"), args.get("duplicates") is True)
        else:
            hand = await borrow(_ACTIONS).act(self, action, args)
        self._settle(action, hand)
        return _count_up(self.run, hand) if self._scored else _CLICK

    async def press(self, button: int) -> "Iterable[Step]":
        action, number, leaf = borrow("picopoker.games.balatro_menu").press(self.run, self._cursor, button)
        if action:
            return await self.act(action, {"slot": number})
        self._settle("", None)
        self._cursor, self._leaf = number, leaf
        return ()


def blind_screen(run: Run, blind: int) -> list[str]:
    title, target, reward, rule = _blind(run, blind)
    return [f"Ante {blind // 3 + 1} of 8", title, f"#{target}"] + (rule or f"points pay ${reward}").split("/")


def _blind(run: Run, blind: int) -> tuple[str, int, int, str]:
    boss = run.boss(blind)
    title = boss[0] or ("Big Blind" if blind % 3 else "Small Blind")
    return title, run.target(blind), run.reward(blind), boss[5]


def _offer(run: Run, slot: int) -> "tuple[Any, ...] | None":
    row = run.offers[slot]
    if row == SOLD:
        return None
    if slot < FIRST_PLANET_SLOT:
        return run.joker(row)
    return run.rows[2][row], run.price(slot), row, LEVEL_CHIPS[row], LEVEL_MULT[row]


def _beat_ms(hand: "dict[str, Any]") -> int:
    """How long each step is shown: a long count goes faster."""
    return max(200, min(700, 7000 // (len(hand["steps"]) + 1)))


def _count_up(run: Run, hand: "dict[str, Any]") -> "Iterator[Step]":
    # A generator, so that the import waits until the phone has its answer.
    yield from borrow("picopoker.games.balatro_show").count_up(run, hand, _beat_ms(hand))
