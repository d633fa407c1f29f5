"""What a joker's clause can look at and change, while an event is being answered."""

from micropython import const

from picopoker.cards import RANK_MASK, RANK_SHIFT, RANKS, SUIT_MASK, SUITS, name
from picopoker.games.balatro.rules import chance
from picopoker.games.balatro.rules.ledger import DEBUFFED, ENHANCEMENT, STONE_CARD, WILD_CARD
from picopoker.games.balatro.rules.vocabulary import bosses, perks
from picopoker.games.balatro.tally.steps import MONEY
from picopoker.hands import MAX_PLAYED, shape

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.games.balatro.state import Pending, Run
    from picopoker.games.balatro.tally.arithmetic import Tally
    from picopoker.games.balatro.tally.steps import StepWriter

# Sets of suits, with a bit for each in the order of SUITS.
ALL_SUITS = const(0b1111)
BLACK_SUITS = const(0b0101)  # shifted left by one, these are the red ones
CLUBS = const(0b0100)
FACE = const("face")  # as SIGNS, in a table
_FACE_RANKS = const("JQK")


class Context:
    """It works on its own copy of the money and the jokers' values, so a hint leaves the run as it is.

    Only if it is `rolling` does it read the run's chance. Otherwise all that is not certain fails.
    """

    # Whoever fires an event sets those of these that the event offers.
    card: int  # the one that is scoring, held, discarded or lost
    cards: list[int]  # those that score, or that are discarded
    how_many: int  # were laid down by the player
    physical: list[int]  # the cards of a discard, as they lie on the table
    # For a played hand.
    played: list[int]
    held: list[int]
    hand: int  # its row in HAND_NAMES
    contained: int  # a bit for each hand that it contains
    level: int
    scoring: list[int]  # places among those played
    place: int  # of `card`, as in a step of the count
    first_card: int  # the place of the first card that scores
    first_face: int  # and of the first face card that does
    boss_hit: bool  # whether the boss's rule has hurt the hand, other than by a debuff
    destroyed: list[int]  # places
    tally: "Tally"
    steps: "StepWriter | None" = None
    copies: "Sequence[int]" = ()  # cards that it adds to the deck

    def __init__(self, run: "Run", rolling: bool) -> None:
        self.run, self.rolling = run, rolling
        self.jokers = run.jokers[:]
        self.perks = dict(run.perks)
        self.reset()

    def reset(self) -> None:
        self.values = [joker.get("value", 0) for joker in self.jokers]
        self.money, self.earned = self.run.money, 0
        self.chancy = False  # whether chance has had a say
        self.pending: list[Pending] = []

    def perk(self, perk: str) -> int:
        return self.perks.get(perk, 0)

    def gain(self, slot: int, mark: str, operation: str, amount: int) -> None:
        """A joker or a mark changes the tally."""
        self.tally.apply(operation, amount)
        if self.steps:
            self.steps.write(slot, mark, operation, amount)

    def pay(self, slot: int, mark: str, amount: int) -> None:
        self.money += amount
        self.earned += amount
        if self.steps:
            self.steps.write(slot, mark, MONEY, amount)
        else:
            self.pending.append((slot, MONEY, "", amount))  # for the news, or the cash-out

    def caption(self, slot: int, mark: str, words: str, amount: int | str = 0) -> None:
        """A step of the count that changes neither chips, mult nor money."""
        if self.steps:
            self.steps.write(slot, mark, words, amount)

    def is_lucky(self, stream: str, one_in: int) -> bool:
        wins = 1 << self.perk(perks.DOUBLED_ODDS)
        self.chancy = self.chancy or wins < one_in
        return wins >= one_in or (self.rolling and chance.roll(self.run, stream, one_in) < wins)

    def suits(self, card: int) -> int:
        """A bit for each suit that the card counts as."""
        if card & ENHANCEMENT == STONE_CARD:
            return 0
        if card & (ENHANCEMENT | DEBUFFED) == WILD_CARD:
            return ALL_SUITS
        suit = card & SUIT_MASK
        return BLACK_SUITS << suit % 2 if perks.SMEARED in self.perks else 1 << suit

    def shape(self, card: int) -> int:
        return shape(card, self.suits(card))

    def straight_rules(self) -> tuple[int, int]:
        """The `needed` and the `gap` for `hands.classify`."""
        return MAX_PLAYED - bool(self.perk(perks.FOUR_FINGERS)), min(1, self.perk(perks.SHORTCUT))

    def matches(self, card: int, signs: str) -> bool:
        """`signs` is a suit such as "D", ranks such as "A2358", or FACE. A debuffed card matches none."""
        if card & DEBUFFED:
            return False
        if signs == FACE:
            if perks.PAREIDOLIA in self.perks:
                return True
            signs = _FACE_RANKS
        elif signs in SUITS:
            return bool(self.suits(card) >> SUITS.find(signs) & 1)
        return card & ENHANCEMENT != STONE_CARD and RANKS[card >> RANK_SHIFT & RANK_MASK] in signs

    def under_boss(self, card: int) -> int:
        """The card, with DEBUFFED set if the boss's rule debuffs it for what it is."""
        run = self.run
        is_debuffed = run.boss_rule == bosses.LEAF or (run.debuff and self.matches(card, run.debuff))
        return card | DEBUFFED if is_debuffed else card

    def look_up(self, physical: list[int]) -> list[int]:
        """The cards that these now stand for, debuffs included."""
        run, ledger = self.run, self.run.ledger
        if run.boss_rule == bosses.PILLAR:
            return [ledger[one] | DEBUFFED * (name(one) in run.ante_played) for one in physical]
        return [self.under_boss(ledger[one]) if run.boss_rule else ledger[one] for one in physical]
