"""All that Balatro remembers. This is also the format of its save, balatro.json.

A physical card is one of the 52 on the table. A card is what that has become, as `rules/ledger.py` describes.
"""

from micropython import const

from picopoker.cards import DECK_SIZE
from picopoker.storage.records import Record

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import NotRequired, TypedDict

    from picopoker.games import Arguments
    from picopoker.screens import Screens

    # A string takes far less heap than a list. `rules/packing.py` reads and writes these two.
    PackedCards = str  # physical cards, as in "KHQD"
    PackedNames = str  # each with a comma after it, as in "Hone,Glow Up,"

    class Thing(TypedDict):
        """Whatever can be owned or offered: a joker, a consumable, a voucher, a pack or a playing card."""

        kind: str
        name: str  # its row in a table. Empty once an offer is sold
        card: NotRequired[int]  # for a playing card
        value: NotRequired[int]  # what a joker has grown to
        aim: NotRequired[str]  # the suit, rank, card or hand that a joker rewards this round
        gained_at: NotRequired[int]  # the run's `cards_discarded` when a joker was gained
        edition: NotRequired[str]
        eternal: NotRequired[bool]
        perishable: NotRequired[int]  # rounds until it stops working
        rental: NotRequired[bool]
        debuffed: NotRequired[bool]
        sell_bonus: NotRequired[int]  # from Gift Card
        free: NotRequired[bool]  # for an offer

    class Entry(TypedDict):
        """A move, as the journal keeps it."""

        action: str
        cards: PackedCards
        waits: NotRequired[bool]  # since a correction has ended the round before it
        # If it showed any of the hand: the cards that were known before, and those known as it was made.
        known: NotRequired[PackedCards]
        held: NotRequired[PackedCards]
        whole: NotRequired[bool]  # whether those were all
        miscount: NotRequired[int]  # how many more the player held than the board had counted
        # If it was about a thing: its name and its slot, and the move's other arguments.
        name: NotRequired[str]
        slot: NotRequired[int]
        to: NotRequired[int]
        use: NotRequired[bool]
        consumable: NotRequired[bool]

    class ScoredHand(TypedDict):
        """A hand that was played, previewed or hinted at. The page is sent it as it is."""

        cards: list[str]  # the physical ones
        faces: list[int]  # the cards that they stand for
        hand: str
        level: int
        forbidden: bool  # by the boss
        scoring: list[int]  # places among the cards
        base: list[int]  # the hand's own chips and mult
        chips: int
        mult: str
        total: int
        earned: int  # dollars
        chancy: bool  # whether chance had a say
        partial: NotRequired[bool]  # for a preview or a hint: whether held cards could still change it
        kept: NotRequired[list[int]]  # for a play: the held cards,
        jokers: NotRequired[list[str]]  # the jokers' names,
        unlisted: NotRequired[int]  # and how many steps were too many to list

    class Advice(TypedDict):
        discard: list[str]  # empty if it is better to play
        chance: int  # of beating the blind, in percent
        mean: int  # the usual score of the hand after that discard

    class PastRun(TypedDict):
        seed: str
        deck: str
        stake: str
        beaten: int  # blinds
        hand: int  # its best score

    # An effect that waits for the shop's code: a joker's slot, the effect, its argument and its amount.
    Pending = tuple[int, str, str, int]
    # The steps of a count, as `tally/steps.py` writes them.
    StepLines = Sequence[Sequence[str]]

VERSION = const(3)

# A run's phases.
CHOOSING_BLIND = const("blind")
IN_ROUND = const("play")
ROUND_OVER = const("over")  # only until the round is settled, which is before any view or save
IN_SHOP = const("shop")
IN_PACK = const("pack")  # never stored: an open `pack` lies over the shop or the choice of a blind
WON = const("won")
LOST = const("lost")

BLINDS_AN_ANTE = const(3)
SMALL_BLIND = const(0)
BOSS_BLIND = const(2)
LAST_ANTE = const(8)
SET_ASIDE = const(-1)  # in the ledger, a card that was destroyed
NOT_UNDONE = ("hold", "move")  # the journal has them, but Undo passes over them
_MOST_NEWS = const(6)


class Run(Record):
    def __init__(self) -> None:
        self.seed = ""
        self.deck = ""  # empty in the short game
        self.stake = ""
        self.phase = CHOOSING_BLIND
        self.endless = False
        self.money = 4
        self.ledger = list(range(DECK_SIZE))  # for each physical card, the card that it is now
        self.starting_cards = DECK_SIZE
        self.jokers: list[Thing] = []
        self.consumables: list[Thing] = []
        self.vouchers: PackedNames = ""
        self.tags: list[str] = []  # those that wait to act
        self.perks: dict[str, int] = {}  # what the deck, the stake and the vouchers add up to
        self.levels: dict[str, int] = {}  # by hand. One that is absent is at level 1
        self.rolls: dict[str, int] = {}  # how many each stream of chance has given

        # Totals for the whole run.
        self.best_hand = 0
        self.plays: dict[str, int] = {}  # by hand
        self.rounds_won = 0
        self.blinds_skipped = 0
        self.cards_discarded = 0
        self.discards_saved = 0  # left over when rounds were won
        self.tarots_used = 0
        self.planets_used: list[int] = []  # their hands, once each
        self.last_used = ""  # the tarot or planet that The Fool would give
        self.michel_extinct = False
        self.bosses: PackedNames = ""  # those met lately; in the short game, all eight

        # The ante.
        self.blind = 0  # counted from 0 through the run. Between rounds it is the next one
        self.ante_base = 0  # the small blind's target
        self.boss = ""
        self.boss_rerolls = 0
        self.ante_voucher = ""  # until it is bought
        self.skip_tags: list[str] = []  # for skipping the small blind and the big one
        self.ante_played: PackedCards = ""  # in its earlier rounds

        # The round.
        self.score = 0
        self.target = 0
        self.hands = 0  # left to play
        self.discards = 0  # left to make
        self.discards_used = 0
        self.discards_since = 0  # the last hand
        self.boss_rule = ""  # while it is in force
        self.debuff = ""  # which cards that rule debuffs
        self.round_hands: list[str] = []
        self.played: PackedCards = ""
        self.discarded: PackedCards = ""
        self.held: PackedCards = ""  # those that the board has been shown
        self.forced: PackedCards = ""  # by Cerulean Bell
        self.in_hand = 0  # how many are held, shown or not
        self.in_pile = 0  # how many are left to draw
        self.juggled = 0  # hand size from Juggle Tags

        # The shop.
        self.cleared: list[PackedCards] = ["", "", ""]  # `held`, `played` and `discarded` as the round ended
        self.beaten = ""  # the name of the last blind
        self.payout: list[tuple[str, int]] = []
        self.offers: list[Thing] = []
        self.reroll_price = 0
        self.free_rerolls = 0  # used in this shop
        self.pack = ""  # the one that is open
        self.choices: list[Thing] = []  # what is in it
        self.picks = 0  # how many more may be taken

        # The last move.
        self.news: list[tuple[str, str]] = []  # a physical card or a name, and what happened to it
        self.pending: list[Pending] = []
        self.rolled = False  # whether it has shown the player anything of the run's chance

    def ante(self) -> int:
        return self.blind // BLINDS_AN_ANTE + 1

    def stage(self) -> int:
        """Which blind of the ante it is, from SMALL_BLIND to BOSS_BLIND."""
        return self.blind % BLINDS_AN_ANTE

    def shown_phase(self) -> str:
        return IN_PACK if self.pack else self.phase

    def is_unsettled(self) -> bool:
        return bool(self.pending) or self.phase == ROUND_OVER

    def perk(self, perk: str) -> int:
        """Without what jokers give: `Engine.perk` has that too."""
        return self.perks.get(perk, 0)

    def cards_set_aside(self) -> int:
        return self.ledger.count(SET_ASIDE)

    def tell(self, subject: str, words: str) -> None:
        if len(self.news) < _MOST_NEWS:
            self.news.append((subject, words))


class State(Record):
    """The run, and what lies around it. Moves replace these fields whole, so a shallow copy is enough."""

    def __init__(self) -> None:
        self.run = Run()
        # Undo and Correct replay the journal, a hand and the moves after it, from the run `before` it.
        self.before: Run | None = None
        self.journal: Sequence[Entry] = []
        self.last_hand: ScoredHand | None = None
        self.steps: StepLines = []  # of the last hand's count
        self.best_runs: Sequence[PastRun] = []  # earlier ones
        self.record_hand = 0  # of earlier runs
        self.helps: Mapping[str, bool] = {"preview": True, "hint": True, "advice": True}  # which are on

    def undone_next(self) -> int:
        """The place in the journal of the move that Undo would take back, if it has any."""
        at = len(self.journal) - 1
        while at > 0 and (self.journal[at]["action"] in NOT_UNDONE or self.journal[at].get("waits")):
            at -= 1
        return at


class Session:
    """What is not saved, since the next move outdates it."""

    def __init__(self) -> None:
        self.action = ""  # the last one
        self.preview: ScoredHand | None = None
        self.hint: ScoredHand | None = None
        self.advice: Advice | None = None
        self.progress = 0  # of a hint's search, in percent
        self.menu_item = 0  # the one that the buttons have reached, from 1; or 0
        self.offered: tuple[str, Arguments] | None = None  # by that item, if it might be refused
        self.screens: Screens | None = None  # once they have been drawn up

    def follow(self, action: str) -> None:
        """That move has been made."""
        self.action, self.menu_item = action, 0
        self.preview = self.hint = self.advice = self.screens = None
