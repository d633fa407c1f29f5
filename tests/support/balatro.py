"""Puts a Balatro game in a chosen position, and plays it without a board."""

import contextlib
import json
from unittest import mock

from picopoker.games.balatro.game import Game
from picopoker.games.balatro.rules import catalogue, ledger, tables
from picopoker.games.balatro.rules.things import MOST_CONSUMABLES, new_joker
from picopoker.games.balatro.shop import antes, rounds
from picopoker.games.balatro.start.beginning import begin
from picopoker.games.balatro.start.spelling import find
from picopoker.games.balatro.state import SET_ASIDE
from picopoker.hands import HAND_NAMES
from picopoker.runtime import pieces
from picopoker_host.balatro_words import checking

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "SHCD"]
ROYAL = "AH KH QH JH TH"
LEFT, RIGHT = 0, 1
JOKER_NAMES = catalogue.jokers()
names = catalogue.items


@contextlib.contextmanager
def joker_table(text):
    """Has the game read this in place of jokers.txt."""
    with mock.patch.object(tables, "JOKERS", [bytearray(text.encode())]):
        tables.keep_only([])
        try:
            yield
        finally:
            tables.keep_only([])


def with_row(clauses, flags="hd", first_value="+1"):
    """jokers.txt, and in its last row a joker called Trial."""
    return checking.table_text(checking.JOKERS) + f"Trial|common|1|{flags}|{first_value}|{clauses}|A trial\n"


def altered(record, **fields):
    """A copy. Unlike `load`, it refuses a field that is misspelt."""
    assert fields.keys() <= record.fields().keys(), fields
    return record.copy().load(fields)


def face_of(text):
    """From words such as "8H+glass+15", or "" for a card that is set aside."""
    card, *marks = text.split("+")
    face = DECK.index(card) if card else SET_ASIDE
    for mark in marks:
        face = (
            face + int(mark) * ledger.EXTRA_CHIP
            if mark.isdigit()
            else ledger.marked(face, ledger.MARKS[mark])
        )
    return face


def changed(view):
    """The ledger's changes, in those words."""
    return {
        card: "" if face == SET_ASIDE else ledger.written(face)
        for card, face in zip(DECK, view["ledger"], strict=True)
        if face != DECK.index(card)
    }


def finish(coroutine):
    """A game's moves only ever pause, so they need no event loop."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as end:
        return end.value


def joker(name, **fields):
    return new_joker(name) | fields


def consumable(name, **fields):
    return {"kind": tables.item(name).kind.replace("secret", "spectral"), "name": name} | fields


class Table:
    """A run in a round, or before it with `start=False`. `deck=None` is the short game.

    With a `boss` the blind is ante 7's last, so that a hand seldom ends the round. Any other field of the
    run can be given: `later` ones are set once the round has started.
    """

    def __init__(
        self, jokers=(), consumables=(), vouchers=(), cards=None, boss=None, blind=0, later=None, *,
        deck="Yellow Deck", stake=None, seed="TEST", start=True, money=4, **fields,
    ):  # fmt: skip
        if deck or stake:
            deck = find(names("deck"), deck or "red", "deck")
            stake = find(names("stake"), stake or "white", "stake")
        run = begin(seed, deck or "", stake or "")
        run.blind, run.money = 20 if boss else blind, money
        run.boss = boss or ("The Tooth" if deck else run.bosses.split(",")[run.blind // 3])
        antes.set_base(run)
        run.jokers = [joker(one) if isinstance(one, str) else one for one in jokers]
        run.consumables += [consumable(name) for name in consumables]
        for name in vouchers:
            antes.grant(run, name)
        for physical, face in (cards or {}).items():
            run.ledger[DECK.index(physical)] = face_of(face)
        run = altered(run, **fields)
        if start:
            rounds.start(run)
        self.game = Game(None)
        self.game.state.run = altered(run, **later or {})
        self.steps = []

    def set(self, **fields):
        """Change fields of the run."""
        self.game.screens()  # which settles a round that is over
        self.game.state = self.game.state.shallow_copy()
        self.game.state.run = altered(self.game.state.run, **fields)
        self.game.session.screens = None

    def __call__(self, action, cards=None, **arguments):
        """Make a move, and return the view."""
        self.steps = list(
            finish(self.game.act(action, arguments | ({} if cards is None else {"cards": cards})))
        )
        return self.view

    def press(self, *buttons):
        """Returns the two displays' text."""
        for button in buttons:
            finish(self.game.press(button))
        screens = self.game.screens()
        return " ".join(line.lstrip("#") for line in screens.left + screens.right if line)

    @property
    def view(self):
        return json.loads(b"".join(pieces.encode({"view": self.game.view()})))["view"]

    @property
    def run(self):
        return self.game.state.run.copy()

    def owned(self, kind="jokers"):
        return [thing["name"] for thing in self.view[kind]]

    def saved(self):
        """The bytes of balatro.json."""
        return b"".join(pieces.encode(self.game.save()))

    def restart(self):
        self.game = Game(json.loads(self.saved()))
        return self.view


LARGEST_HELD = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"
LARGEST_PLAY = "KH KD KC KS QH"


def largest_table():
    """Every limit reached, in an endless round with one hand played. Any hand with a heart ends it.

    Each play must name its `held` cards, such as LARGEST_HELD.
    """
    owned = (
        "Blueprint", "Sock and Buskin", "Mail-In Rebate", "Castle", "The Idol", "Mime", "Baron", "Yorick",
        "Ride the Bus", "Perkeo",
    )  # fmt: skip
    marks = {"edition": "negative", "eternal": True, "rental": True, "sell_bonus": 12}
    jokers = [joker(name, **marks) for name in owned]
    for aimed, aim in ((2, "K"), (3, "H"), (4, "KH")):
        jokers[aimed]["aim"] = aim
    table = Table(
        jokers,
        vouchers=[name for name in names("voucher")[:-6] if "glyph" not in name],
        cards={card: f"{card}+{('steel', 'lucky')[card[0] in 'QKA']}+holographic+red+125" for card in DECK},
        boss="The Pillar",
        stake="gold",
        money=12345,
        tags=["Voucher Tag", "Holographic Tag"] * 4,
        bosses=",".join([*names("boss"), ""]),
        planets_used=list(range(len(HAND_NAMES))),
        levels=dict.fromkeys(HAND_NAMES, 123),
        plays=dict.fromkeys(HAND_NAMES, 45),
        rolls=dict.fromkeys(["shop", "pack", "boss", "tag", "voucher", "aim", "lucky", "glass"], 1234),
        ante_played="".join(card for card in DECK if card[0] not in "QK" and card[1] != "S"),
        endless=True,
        later={"blind": 47, "target": 10**400, "ante_base": 86 * 10**19},
    )
    table.set(
        consumables=[consumable("The Wheel of Fortune", edition="negative", sell_bonus=12)] * MOST_CONSUMABLES
    )
    table.game.state.best_runs = [
        {"beaten": 48, "hand": 10**40, "seed": "ABCDEFGH", "deck": "Checkered Deck", "stake": "Purple Stake"}
    ] * 3
    table("play", "QD QC AH AD AC", held=LARGEST_HELD)
    state = table.game.state
    state.run.target = state.before.target = state.run.score + 1
    return table


def largest_save():
    return largest_table().saved()


def assert_fits(lines):
    assert sum(2 if line.startswith("#") else 1 for line in lines) <= 6, lines
    assert all(line.isascii() and len(line) <= (9 if line.startswith("#") else 16) for line in lines), lines
