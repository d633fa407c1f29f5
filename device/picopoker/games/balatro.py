"""A Balatro run on the board: the page's actions, the two buttons, the saved run and the best scores.

The hint, the shop and the button menu are borrowed for one action, so that they cost a photo no heap.
"""

import asyncio

from micropython import const

from picopoker.errors import InputError
from picopoker.games import balatro_show, hand_screen, large
from picopoker.modules import borrow
from picopoker.poker.balatro.run import FIRST_PLANET_SLOT, SOLD, Run, resale
from picopoker.poker.balatro.scoring import HAND_NAMES, levelled
from picopoker.poker.balatro.tables import JOKERS, PLANETS
from picopoker.poker.cards import parse
from picopoker.poker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from picopoker.games import Screens, Step

_VERSION = const(1)
_BEST_RUNS = const(3)
_SETS_BETWEEN_BREATHS = const(8)


class Game:
    def __init__(self, saved: "dict[str, Any] | None" = None) -> None:
        self._run = Run()
        self._best: list[list[Any]] = []  # Blinds beaten, best hand and seed of earlier runs.
        self._record_hand = 0
        self._action = ""
        self._hint: dict[str, Any] | None = None
        self._scored: dict[str, Any] | None = None
        self._cursor = 0  # How far the buttons have leafed from the first screen.
        self._leaf: list[str] | None = None
        if saved is not None:
            self._load(saved)

    def _load(self, saved: "dict[str, Any]") -> None:
        try:
            kinds = [type(value) for value in self._run.save()]
            if saved["version"] != _VERSION or [type(value) for value in saved["run"]] != kinds:
                raise ValueError
            self._run.load(saved["run"])
            self._best, self._record_hand = saved["best"], saved["hand"]
            self.view()
        except (LookupError, TypeError, ValueError):
            raise InputError("The saved Balatro run is damaged, or from another version")

    def save(self) -> "dict[str, Any]":
        return {"version": _VERSION, "run": self._run.save(), "best": self._best, "hand": self._record_hand}

    def view(self) -> "dict[str, Any]":
        run = self._run
        next_ante = min((run.blind + 1) // 3 + 1, len(run.bosses)) * 3
        # A hand is scored anew for each view, which costs less than keeping its steps; the first is spared.
        last, self._scored = self._scored or run.last_hand(), None
        return {
            "action": self._action,
            "seed": run.seed,
            "phase": run.phase,
            "blind": run.blind,
            "current": self._blind(run.blind),
            "coming": [self._blind(blind) for blind in range(run.blind + 1, next_ante)],
            "score": run.score,
            "hands": run.hands,
            "discards": run.discards,
            "money": run.money,
            "played": run.round_cards,
            "warning": self._warning(),
            "jokers": [joker + (resale(joker),) for joker in [JOKERS[row] for row in run.jokers]],
            "levels": [
                (HAND_NAMES[hand], level, run.plays[hand]) + levelled(hand, level)
                for hand, level in enumerate(run.levels)
            ],
            "shop": self._shop() if run.phase == "shop" else None,
            "last": last,
            "beat": balatro_show.beat_ms(last) if last else 0,
            "undoable": run.undoable,
            "discarded": run.discards_since,
            "hint": self._hint,
            "best": self._best_runs(),
            "best_hand": run.best_hand,
            "record_hand": max(self._record_hand, run.best_hand),
        }

    def _blind(self, blind: int) -> tuple[str, int, int, str]:
        run = self._run
        return balatro_show.blind_name(run, blind), run.target(blind), run.reward(blind), run.boss(blind)[5]

    def _warning(self) -> "tuple[str, list[str] | str]":
        """The boss's rule, with the hands or cards that it applies to at this moment."""
        run = self._run
        rule = run.boss(run.blind)[2]
        if rule == "debuff played":
            return rule, run.ante_cards
        hands = [run.usual_hand()] if rule == "lose money" else run.round_hands
        return rule, [HAND_NAMES[hand] for hand in hands]

    def _shop(self) -> "dict[str, Any]":
        run = self._run
        planets = run.offers[FIRST_PLANET_SLOT:]
        return {
            "jokers": [None if row == SOLD else JOKERS[row] for row in run.offers[:FIRST_PLANET_SLOT]],
            "planets": [None if hand == SOLD else PLANETS[hand] + (hand,) for hand in planets],
            "planet_price": run.price(FIRST_PLANET_SLOT),
            "reroll_price": run.reroll_price,
            "payout": run.payout,
        }

    def _best_runs(self) -> "list[list[Any]]":
        run = self._run
        beaten = run.blind + (run.phase in ("shop", "won"))
        current = [[beaten, run.best_hand, run.seed]] if run.best_hand else []
        return sorted(self._best + current, reverse=True)[:_BEST_RUNS]

    def screens(self) -> "Screens":
        if self._hint:
            if self._hint["forbidden"]:
                return ["#HINT"], ["The boss forbids", "every play from", "these cards"]
            total = large(str(self._hint["total"]))
            return hand_screen(self._hint), ["Hint: play these", "in this order", "", total]
        left, right = balatro_show.screens(self._run)
        return left, self._leaf or right

    async def act(self, action: str, args: "dict[str, Any]") -> "Iterable[Step]":
        run = self._run
        cards, duplicates = args.get("cards"), args.get("duplicates") is True
        hand = hint = None
        if action == "hint" or (action == "play" and len(parse(cards)) > MAX_PLAYED):
            action = "hint"
            hint = await self._find_hint(cards, duplicates)
        elif action in ("play", "correct"):
            hand = getattr(run, action)(cards, duplicates)
        elif action in ("discard", "undo", "next_blind"):
            getattr(run, action)()
        elif action == "new":
            fresh = Run(args.get("seed"))
            self._best, self._record_hand = self._best_runs(), max(self._record_hand, run.best_hand)
            self._run = fresh
        else:
            self._trade(action, args.get("slot"), args.get("to"))
        self._action, self._hint, self._cursor, self._leaf = action, hint, 0, None
        self._scored = hand
        return balatro_show.count_up(run, hand) if hand else balatro_show.CLICK

    async def press(self, button: int) -> "Iterable[Step]":
        action, number, leaf = borrow("picopoker.games.balatro_menu").press(self._run, self._cursor, button)
        if action:
            return await self.act(action, {"slot": number})
        self._action, self._hint, self._cursor, self._leaf = "", None, number, leaf
        return ()

    def _trade(self, action: str, slot: object, to: object) -> None:
        shop = borrow("picopoker.poker.balatro.shop")
        if action in ("buy", "sell"):
            getattr(shop, action)(self._run, slot)
        elif action == "move":
            shop.move(self._run, slot, to)
        elif action == "reroll":
            shop.reroll(self._run)
        else:
            raise InputError("Balatro has no such action")

    async def _find_hint(self, cards: object, duplicates: bool) -> "dict[str, Any]":
        search = borrow("picopoker.poker.balatro.hint").search
        for count, play in enumerate(search(self._run, cards, duplicates)):
            best = play
            if not count % _SETS_BETWEEN_BREATHS:
                await asyncio.sleep(0)
        hint = self._run.scorer().score(best)
        del hint["steps"]
        return hint
