"""A run's state. A move works on a copy, so a refused one changes nothing."""

from hashlib import sha256

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.ledger import EDITION, GONE, WORDS
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Choice = TypeVar("Choice")
    # A joker, a consumable or an offer. It has a "name"; docs/balatro-engine.md lists the rest.
    Thing = dict[str, Any]

LAST_ANTE = const(8)
MOST_JOKERS = const(10)
MOST_CONSUMABLES = const(6)
MOST_HELD = const(16)
_ONE_DECK_HANDS = const(9)
_ROLLS_A_HASH = const(10)
_MOST_NEWS = const(6)
_EDITION_PRICES = {"foil": 2, "holographic": 3, "polychrome": 5, "negative": 5}
_LEVEL_CHIPS = b"\x0a\x0f\x14\x14\x1e\x0f\x19\x1e\x28\x23\x28\x32"
_LEVEL_MULT = b"\1\1\1\2\3\2\2\3\4\3\4\3"
_FIELDS = (
    "seed", "deck", "stake", "phase", "blind", "base", "boss", "voucher", "recall", "money", "best_hand",
    "ledger", "jokers", "consumables", "vouchers", "tags", "skip_tags", "bosses", "planets", "perks",
    "levels", "plays", "rolls", "full_deck", "tarots", "skips", "throws", "unused", "rounds", "recasts",
    "extinct", "endless", "score", "target", "hands", "discards", "rule", "debuff", "round_hands", "played",
    "thrown", "held", "forced", "used", "holding", "left", "spent", "since", "juggled", "beaten", "payout",
    "offers", "reroll_price", "rerolls", "pack", "choices", "picks", "news", "deeds",
)  # fmt: skip


def levelled(hand: int, level: int) -> tuple[int, int]:
    _, chips, mult = HANDS[hand]
    return chips + _LEVEL_CHIPS[hand] * (level - 1), mult + _LEVEL_MULT[hand] * (level - 1)


def checked(slot: object, things: "list[Thing]", kind: str) -> int:
    if type(slot) is not int or not 0 <= slot < len(things):
        raise InputError(f"There is no {kind} in slot {str(slot)[:12]}", "bad_slot")
    return slot


def listed(names: str) -> list[str]:
    return names.split(",")[:-1]


def _copy(value: "Any") -> "Any":
    if type(value) is list:
        return [dict(row) for row in value] if value and type(value[0]) is dict else value[:]
    return dict(value) if type(value) is dict else value


class Run:
    """Its attributes are the fields of the save. One that a save lacks has the value given here."""

    def __init__(self, fields: "dict[str, Any]", to_change: bool = True) -> None:
        self.seed = self.deck = self.stake = ""  # the short game has no deck
        self.phase = "blind"  # or play, over (until it is settled), shop, won, lost
        self.blind = 0  # three to an ante; between rounds, the next one
        self.base = 0  # of this ante's targets
        self.boss = self.voucher = self.recall = ""  # this ante's two, and what The Fool would give
        self.money = 4
        self.best_hand = 0
        self.ledger = list(range(52))
        self.jokers: list[Thing] = []
        self.consumables: list[Thing] = []
        self.vouchers = ""  # this and `bosses` are names, each with a comma after it
        self.tags: list[str] = []
        self.skip_tags: list[str] = []  # for skipping this ante's small and big blind
        self.bosses = ""  # the short game's eight; in the full game, those met so far
        self.planets: list[int] = []  # the hands whose planets have been used
        self.perks: dict[str, int] = {}  # what deck, stake and vouchers add up to
        self.levels: dict[str, int] = {}
        self.plays: dict[str, int] = {}
        self.rolls: dict[str, int] = {}  # how far each stream of chance has been read
        self.full_deck = 52
        self.tarots = self.skips = self.throws = self.unused = self.rounds = self.recasts = 0
        self.extinct = self.endless = 0
        # The round. Its cards are physical ones, as in "KHQD".
        self.score = self.target = self.hands = self.discards = 0
        self.rule = self.debuff = ""  # the boss's, while it is in force
        self.round_hands: list[str] = []
        self.played = self.thrown = self.held = self.forced = ""
        self.used = ""  # played in this ante's earlier rounds
        self.holding = self.left = 0  # how many are in the hand, known or not, and in the pile
        self.spent = self.since = 0  # discards made in the round, and since its last hand
        self.juggled = 0
        # The shop.
        self.beaten = ""
        self.payout: list[list[Any]] = []
        self.offers: list[Thing] = []
        self.reroll_price = self.rerolls = 0
        self.pack = ""
        self.choices: list[Thing] = []
        self.picks = 0
        # What the last move did: each is a card or a name, and some words.
        self.news: list[list[str]] = []
        self.deeds: list[Any] = []  # what the jokers have still to do about the last hand
        self._source = fields
        self._hashes: dict[str, bytes] = {}
        for field in fields:
            setattr(self, field, _copy(fields[field]) if to_change else fields[field])

    def fields(self) -> "dict[str, Any]":
        """What has not changed is shared with the fields that it was made from, which Undo may keep."""
        fields = dict(self._source)
        for field in _FIELDS:
            if (value := getattr(self, field)) != fields.get(field):
                fields[field] = value
        return fields

    def require(self, *phases: str) -> None:
        phase = "pack" if self.pack else self.phase
        if phase not in phases:
            cause = {
                "play": "Finish this round first",
                "shop": "Leave the shop first",
                "blind": "Play or skip the blind first",
                "pack": "Take from the pack, or skip it",
            }.get(phase, "This run is over: start a new one")
            raise InputError(cause, "wrong_phase", phase=phase)

    def tell(self, who: str, what: str) -> None:
        """News of a card is never dropped, as the player may have to move it."""
        if len(self.news) < _MOST_NEWS or len(who) == 2:
            self.news.append([who, what])

    def roll(self, stream: str, sides: int) -> int:
        """A hash in place of a generator: every runtime agrees on it, and Undo rewinds it with the run."""
        count = self.rolls.get(stream, 0)
        self.rolls[stream], at = count + 1, 3 * (count % _ROLLS_A_HASH)
        if not at or stream not in self._hashes:
            self._hashes[stream] = sha256(f"{self.seed} {stream} {count // _ROLLS_A_HASH}".encode()).digest()
        digest = self._hashes[stream]
        return (digest[at] << 16 | digest[at + 1] << 8 | digest[at + 2]) % sides

    def pick(self, stream: str, choices: "list[Choice]") -> "Choice":
        """Takes it out of the list."""
        return choices.pop(self.roll(stream, len(choices)))

    def perk(self, word: str) -> int:
        return self.perks.get(word, 0)

    def goal(self, stage: int) -> int:
        """The target of this ante's small (0), big (1) or boss blind (2)."""
        halves = 2 * int(tables.rule(self.boss).get("times", 2)) if stage == 2 else 2 + stage
        return self.base * halves // 2

    def reward(self, stage: int) -> int:
        if stage == 2 and tables.item(self.boss)[1] == LAST_ANTE:
            return 8
        return 3 + stage if stage or not self.perk("stingy") else 0

    def title(self, stage: int) -> str:
        return ("Small Blind", "Big Blind", self.boss)[stage]

    def has_room(self, jokers: bool) -> bool:
        return len(self.jokers if jokers else self.consumables) < self.slots(jokers)

    def spare(self) -> int:
        return self.ledger.count(GONE)

    def level(self, hand: int) -> int:
        return self.levels.get(HANDS[hand][0], 1)

    def level_up(self, hand: int, levels: int = 1) -> None:
        self.levels[HANDS[hand][0]] = self.level(hand) + levels

    def known_hands(self) -> list[int]:
        """The last three need duplicate cards, and count once they have been played."""
        return [hand for hand, row in enumerate(HANDS) if hand < _ONE_DECK_HANDS or row[0] in self.plays]

    def usual_hand(self) -> int:
        """The hand played most before this round; of equals, the highest."""
        earlier = [self.plays.get(row[0], 0) - self.round_hands.count(row[0]) for row in HANDS]
        return max([(earlier[hand], hand) for hand in self.known_hands()])[1]

    def slots(self, jokers: bool) -> int:
        """For jokers, or else for consumables."""
        slots = 5 + self.perk("slots") if jokers else 2 + self.perk("pockets")
        for thing in self.jokers if jokers else self.consumables:
            slots += thing.get("edition") == "negative"
        return min(slots, MOST_JOKERS if jokers else MOST_CONSUMABLES)

    def price(self, thing: "Thing") -> int:
        if thing.get("rental"):
            return 1
        kind, name = thing["kind"], thing["name"]
        if kind == "card":
            price = 1 + _EDITION_PRICES.get(WORDS.get(thing["face"] & EDITION, ""), 0)
        else:
            price = (tables.joker(name) if kind == "joker" else tables.item(name))[1]
            price += _EDITION_PRICES.get(thing.get("edition", ""), 0)
        return max(1, (2 * price + 1) * (100 - self.perk("discount")) // 200)

    def resale(self, thing: "Thing") -> int:
        laid = thing["value"] if thing["name"] == "Egg" else 0
        return int(max(1, self.price(thing) // 2) + thing.get("extra", 0) + laid)
