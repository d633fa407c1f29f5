"""All that hold'em remembers. This is also the format of its save, holdem.json.

Here and throughout the game, the board is the community cards, and the bot is the player whom the Pico plays.
"""

from micropython import const

from picopoker.storage.records import Record

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NotRequired, TypedDict

    from picopoker.games import Json
    from picopoker.screens import Screens
    from picopoker.storage.records import Saved

    class Suggestion(TypedDict):
        """What the adviser says."""

        action: str  # fold, check, call or raise
        amount: int  # to put in now
        reason: str

    class Clock(TypedDict):
        level: int  # from 1. A break counts as one
        left: int  # seconds
        # While it runs: when that was so, in ticks, and a number that tells which power-on that was.
        since: NotRequired[int]
        mark: NotRequired[int]

    class Pot(TypedDict):
        chips: int
        winners: list[int]  # seats
        # If it was contested: the winning hand and the next best, the best five, and any deciding kicker.
        hands: NotRequired[list[str]]
        best: NotRequired[str]
        kicker: NotRequired[str | None]

    class Result(TypedDict):
        pots: list[Pot]
        won: list[int]  # by seat
        awarded: NotRequired[bool]  # to players who were named, whatever the cards

    class Odds(TypedDict):
        """At an all-in, for each seat that is still in."""

        chances: list[int]  # in thousandths
        outs: list[str]

    class Proposal(TypedDict):
        """What a photo of the showdown seems to show."""

        board: list[int]
        pairs: list[list[int]]
        seats: list[int]  # one for each pair, or NOBODY
        # Once a person has chosen the seats: how many pairs, from the first, the buttons have agreed to.
        agreed: NotRequired[int]

    class PastHand(TypedDict):
        """A Table's `seats`, `starting_stacks`, `blinds` and so on as that hand ended."""

        seats: list[int]
        stacks: list[int]
        blinds: list[int]
        log: str
        dead_small_blind: NotRequired[bool]

    class Placing(TypedDict):
        """How one player's evening ended."""

        player: str
        place: int
        net: int


VERSION = const(4)
BIG_BLIND = const(2)  # where no table says otherwise

# An Adviser's `phase`.
NO_HAND = const("empty")
LIVE = const("live")
SHOWDOWN = const("showdown")
FOLDED = const("folded")
WON = const("won")  # as everyone else folded

# A player's `status` at a Table.
PLAYING = const("in")
SITTING_OUT = const("out")
LEFT = const("left")
NOBODY = const(-1)

# What a table's next photo should be of.
BOARD = const("board")
HANDS = const("hands")
BOT_CARDS = const("secret")

# What of a table has yet to be written to the history's files.
THE_HAND = const("hand")
THE_EVENING = const("evening")


class State(Record):
    """What the adviser and a table both have."""

    def __init__(self) -> None:
        self.is_table = False
        self.number = 0  # of the hand
        self.log = ""  # its betting, as `rules/betting.py` writes it
        self.board: list[int] = []
        self.habits: list[str] = []  # by opponent or by player, as `strategy/habits.py` writes them


class Adviser(State):
    """One player's hand. That player is seat 0, and the opponents follow from their left."""

    def __init__(self) -> None:
        super().__init__()
        self.number = 1
        self.opponents = 1  # at the table
        self.stack = 0  # the player's, as the hand began. 0 is unknown

        self.phase = NO_HAND
        self.dealt_in = 1  # how many opponents began this hand
        self.hole: list[int] = []
        self.rivals: list[list[int]] = []  # the other hands at a showdown
        self.blind_paid = BIG_BLIND
        self.position = 0  # with no blind paid: 1 on the button, 2 before it, and so on
        self.dead_money = 0  # the part of the pot that no seat accounts for
        self.equity: int | None = None  # in thousandths
        self.advice: Suggestion | None = None


class Table(State):
    """A player is a place in `players`, all evening. A seat counts from the button's left, for one hand."""

    def __init__(self) -> None:
        super().__init__()
        self.is_table = True
        self.betting = True  # False with real chips
        self.base_blinds = [0, 0, 0]  # small, big and ante. A tournament's rise from these
        self.big_blind_ante = False  # whether the big blind alone pays the ante
        self.currency = "$"
        self.decimals = 0  # 2 if money is in hundredths. A tournament's chips are not money
        self.buy_in = 0  # the chips of a rebuy that names no amount
        self.date = ""  # such as 2027-01-31, if the phone has told it
        self.order: list[int] = []  # the players, clockwise
        self.ended = False
        self.evening = 0  # tells its hands in the history from those of the table before
        self.unrecorded = ""  # that is done after the move has been answered
        # Each: the hand's number, who gave, who got, and the chips. NOBODY stands for the bank.
        self.mends: list[list[int]] = []
        self.counted: list[int] = []  # the players whose real chips are known

        # By player.
        self.players: list[str] = []  # their names
        self.status: list[str] = []
        self.bought: list[int] = []
        self.chips: list[int] = []  # outside this hand. Below 0 if some of those in it are not theirs to keep
        self.last_hand: list[int] = []  # the number of the last that they were dealt

        # The bot.
        self.bot = NOBODY  # a player
        self.easy = False
        self.bot_cards: list[int] = []
        self.peeks = 0  # so that Undo cannot tell whether one has changed its cards
        self.bot_is_open = False  # whether it has been called on to show them
        # For recent hands: the number, then how many undos and corrections went behind one of its moves.
        self.rewinds: list[list[int]] = []
        self.unlearnt: PastHand | None = None  # the hand whose moves have yet to go into `habits`

        # A tournament.
        self.clock: Clock | None = None
        self.levels: list[int] = []  # the host's own: see `table/levels.py`
        self.minutes = 0  # of each level, if there are none of those
        self.entry: list[int] = []  # its price, and the chips that it buys
        self.add_on: list[int] = []  # the same
        self.added_on: list[int] = []  # the players who have had theirs
        self.prizes: list[int] = []  # percentages, if they are the host's own
        self.paid: list[int] = []  # by player, in money
        self.exits: list[list[int]] = []  # by player: see `table/standings.py`
        self.chips_withdrawn = False  # whether someone has walked away from real chips that nobody counted

        # The hand.
        self.seats: list[int] = []  # the players who are dealt in
        self.starting_stacks: list[int] = []  # by seat
        self.blinds = [0, 0, 0]  # small, big and ante
        self.dead_small_blind = False  # then seat 0 has the big blind
        self.shown: list[list[int]] = []  # by seat: two cards, or none
        self.proposal: Proposal | None = None  # until it is confirmed
        self.odds: Odds | None = None
        self.result: Result | None = None

    def rewinds_of_hand(self) -> list[int]:
        """Its undos and its corrections."""
        return ([row[1:] for row in self.rewinds if row[0] == self.number] or [[0, 0]])[0]


def load_state(fields: "Saved") -> State:
    return (Table() if fields["is_table"] else Adviser()).load(fields)


class Presentation:
    """What the board and the page show of a state. It is worked out once after each move."""

    def __init__(self, view: "dict[str, object]", screens: "Screens", buttons: "Sequence[str]") -> None:
        self.view: dict[str, object] | None = view
        self.screens = screens
        self.buttons = buttons  # the action of the left and of the right, or ""
        self.public: Json = {}
        self.wants_photo = self.bot_is_due = False
        self.card_counts: list[int] = []  # that the next photo may have
        # At a table.
        self.level_name = ""  # of a tournament that is in play
        self.wanted = ""  # what that photo should be of
        self.board_sizes: Sequence[int] = ()  # to which it may bring the board
        self.to_show: Sequence[int] = ()  # the seats that have yet to, but for a bot that knows its cards
