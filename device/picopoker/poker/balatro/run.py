"""One run: eight antes of three blinds, with a shop after each blind. A refused move changes nothing."""

from micropython import const

from picopoker.errors import InputError
from picopoker.modules import borrow
from picopoker.poker.balatro.scoring import HAND_NAMES, NO_BOSS, Scorer
from picopoker.poker.cards import name, parse

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.poker.balatro.tables import Boss, Joker

_ANTE_BASES = (300, 800, 2000, 5000, 11000, 20000, 35000, 50000)
_LAST_BLIND = const(23)
FIRST_PLANET_SLOT = const(2)
_PLANET_PRICE = const(3)
SOLD = const(-1)
_DEALER = const("picopoker.poker.balatro.dealer")

# A run is saved as a list in this order, because the flash stores files under 512 bytes without an
# erase. The first fields are those that taking a hand back must restore.
_FIELDS = (
    "phase", "money", "jokers", "levels", "plays", "best_hand", "score", "hands", "discards",
    "discards_since", "round_cards", "round_hands",
    "seed", "bosses", "blind", "ante_cards", "offers", "reroll_price", "payout", "last_cards", "before",
    "undoable",
)  # fmt: skip
_RESTORED = const(12)


class Run:
    """Jokers, bosses, planets and hands are held as row numbers of their tables."""

    def __init__(self, seed: object = None) -> None:
        dealer = borrow(_DEALER)
        self.seed: str = dealer.clean_seed(seed)
        self.bosses: list[int] = dealer.bosses(self.seed, len(_ANTE_BASES))
        self.blind = -1
        self.money = 4
        self.jokers: list[int] = []
        self.levels = [1] * len(HAND_NAMES)
        self.plays = [0] * len(HAND_NAMES)
        self.best_hand = 0
        self.ante_cards = self.round_cards = ""
        self.phase = "shop"
        self.rows: tuple[dict[int, Joker], dict[int, Boss], dict[int, str]] = {}, {}, {}
        self.next_blind()
        dealer.look_up(self)

    def next_blind(self) -> None:
        """Leave the shop."""
        self.require("shop")
        self.blind += 1
        rule = self.boss(self.blind)[2]
        self.phase = "play"
        self.score = 0
        self.hands = 1 if rule == "one hand" else 4
        self.discards = 0 if rule == "no discards" else 3
        self.ante_cards = self.ante_cards + self.round_cards if self.blind % 3 else ""
        self.round_cards = ""
        self.round_hands: list[int] = []
        self.offers: list[int] = []
        self.reroll_price = 5
        self.payout: list[int] = []
        # The last hand and the run as it was before it: enough to show it again, or to take it back.
        self.last_cards = ""
        self.before: list[Any] = []
        self.undoable = False
        self.discards_since = 0

    def joker(self, row: int) -> "Joker":
        return self.rows[0][row]

    def boss(self, blind: int) -> "Boss":
        return self.rows[1][self.bosses[blind // 3]] if blind % 3 == 2 else NO_BOSS

    def target(self, blind: int) -> int:
        halves = 2 * self.boss(blind)[4] or 2 + blind % 3
        return _ANTE_BASES[blind // 3] * halves // 2

    def reward(self, blind: int) -> int:
        return 8 if blind == _LAST_BLIND else 3 + blind % 3

    def usual_hand(self) -> int:
        """The hand played most before this round; of equals, the highest."""
        return max((plays - self.round_hands.count(hand), hand) for hand, plays in enumerate(self.plays))[1]

    def scorer(self) -> Scorer:
        jokers = [self.joker(row) for row in self.jokers]
        boss = self.boss(self.blind)
        return Scorer(jokers, self.levels, self.discards, self.money, boss, self.round_hands, self.ante_cards)

    def play(self, cards: object, duplicates: bool = False) -> "dict[str, Any]":
        """Score a hand. `duplicates` allows a card to come again, for decks that hold it twice."""
        played = self.unplayed(cards, duplicates)
        scorer = self.scorer()
        result = scorer.score(played)
        self.before = self.save()[:_RESTORED]
        self.last_cards = "".join(result["cards"])
        self.undoable = True
        self.discards_since = 0

        hand = HAND_NAMES.index(result["hand"])
        self.money = scorer.money_after(len(played))
        if scorer.boss[2] == "lose money" and hand == self.usual_hand():
            self.money = 0
        self.levels[hand] = result["level"]
        self.plays[hand] += 1
        self.round_hands.append(hand)
        self.round_cards += self.last_cards
        self.hands -= 1
        self.score += result["total"]
        self.best_hand = max(self.best_hand, result["total"])
        if self.score >= self.target(self.blind):
            self.payout = [self.reward(self.blind), self.hands, min(max(self.money, 0) // 5, 5)]
            self.money += sum(self.payout)
            self.phase = "won" if self.blind == _LAST_BLIND else "shop"
            self.restock()
        elif not self.hands:
            self.phase = "lost"
        return result

    def last_hand(self) -> "dict[str, Any] | None":
        return self.earlier().scorer().score(parse(self.last_cards)) if self.last_cards else None

    def discard(self) -> None:
        self.require("play")
        if not self.discards:
            raise InputError("No discards left")
        self.discards -= 1
        self.discards_since += 1

    def restock(self) -> None:
        borrow(_DEALER).stock(self)

    def price(self, slot: int) -> int:
        return self.joker(self.offers[slot])[1] if slot < FIRST_PLANET_SLOT else _PLANET_PRICE

    def save(self) -> "list[Any]":
        return [_copy(getattr(self, field)) for field in _FIELDS]

    def load(self, saved: "list[Any]") -> None:
        for field, value in zip(_FIELDS, saved):
            setattr(self, field, _copy(value))

    def earlier(self) -> "Run":
        """A copy of the run as it was before its last hand."""
        run: Run = object.__new__(Run)
        run.rows = self.rows
        run.load(self.before + self.save()[_RESTORED:])
        return run

    def require(self, *phases: str) -> None:
        if self.phase not in phases:
            raise InputError(
                {"play": "Beat the blind to open the shop", "shop": "Leave the shop first"}.get(
                    self.phase, "This run is over: start a new one"
                )
            )

    def unplayed(self, text: object, duplicates: bool) -> list[int]:
        self.require("play")
        cards = parse(text)
        for card in () if duplicates else cards:
            if name(card) in self.round_cards:
                raise InputError(f"{name(card)} was already played this round")
            if cards.count(card) > 1:
                raise InputError(f"{name(card)} is there twice")
        return cards


def resale(joker: "Joker") -> int:
    return max(joker[1] // 2, 1)


def _copy(value: object) -> object:
    return value[:] if isinstance(value, list) else value
