"""After the flop: deal the opponents hands from their ranges, and take the move that wins most."""

from micropython import const

from picopoker.games.holdem.odds.evaluator import value
from picopoker.games.holdem.odds.kernels import CATEGORY_SHIFT
from picopoker.games.holdem.odds.simulation import TOTAL, WON, Simulation, new_tally
from picopoker.games.holdem.strategy.ranges import Ranges, has_draw
from picopoker.games.holdem.strategy.situation import Option, Situation, percent
from picopoker.hands import TRIPS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.games.holdem.strategy.situation import Advice

_DEALS = const(2048)
_GRIPS = const(16)
# Pots are counted in so many parts of the largest, which keeps their sum a small integer.
_PARTS = const(1 << 18)
# In thousandths: the chance that can stand a raise, that below which a bet is a bluff, and few folds.
_STRONG = const(600)
_BLUFF = const(330)
_SELDOM = const(150)
# Thousandths of its winnings that a hand gains in later betting.
_IN_POSITION = const(60)
_DRAWING = const(250)
_SIZES = (55, 100)  # percent of the pot


class _Simulated(Option):
    """Going to `to`, with each rival staying or folding as their habits and their cards say."""

    def __init__(self, situation: Situation, to: int, poor: list[int]) -> None:
        super().__init__(situation, to)
        self._situation, self._unraised = situation, 1000
        terms = [(0, situation.pot + self.put)]
        for seat, share in zip(situation.rivals, poor):
            staying, raising, owed = situation.answer(seat, to)
            # Even good hands fold to a raise now and then.
            most = share + (1000 - share) * situation.betting.raises // (situation.betting.raises + 3)
            grip = min(_GRIPS - 1, (min(1000 - staying, most) * _GRIPS + 500) // 1000)
            self.folds = self.folds * grip // _GRIPS
            self._unraised = self._unraised * (1000 - raising) // 1000
            terms.append((grip, owed))
        self._largest = max(1, sum(owed for _, owed in terms))
        self.tally = new_tally([(grip, owed * _PARTS // self._largest) for grip, owed in terms])

    def weigh(self, drawing: bool) -> None:
        """Set the chance and what it needs if the hand goes on, and the worth in thousandths of a chip."""
        situation, put = self._situation, self.put
        # In thousandths of a chip a deal: the pots, and our winnings, where someone stays.
        taken = self.folds * (situation.pot + put)
        pots = max(1, self.tally[TOTAL] * 1000 * self._largest // (_PARTS * _DEALS) - taken)
        won = max(0, self.tally[WON] * 1000 * self._largest // (_PARTS * _DEALS) - taken)
        played = 1000 - self.folds
        self.chance = chance = min(1000, (1000 * won + pots // 2) // pots)
        self.needed = min(1000, (1000 * put * played + pots - 1) // pots)
        if len(situation.board) < 5:
            # Later bets pay off strong hands and draws, and push out the rest, more so out of position.
            bonus = (
                (chance - _STRONG) // 2
                + (_IN_POSITION if situation.is_last else -_IN_POSITION)
                + _DRAWING * drawing
            )
            won += won * bonus * min(1000, 2 * situation.room(self.to, pots // played)) // 1_000_000
        if chance < _STRONG:  # A raise ends the hand, though mostly where it was lost anyway.
            won -= won * min(played, 1000 - self._unraised) // (3 * played)
        self.worth = self.folds * situation.pot + won - played * put


def advise(situation: Situation) -> "Iterator[Advice | None]":
    hole, board = situation.hole, situation.board
    ranges = Ranges(hole, board)
    for street in range(len(board) - 1):
        ranges.rank_street(street)
        yield None
    simulation = Simulation(board, hole + board)
    simulation.add_pair(hole)
    poor = []
    for seat in situation.rivals:
        poor.append(ranges.seat(simulation, situation.reads[seat]))
        yield None

    raises = {
        situation.raise_to(situation.call + (situation.pot + situation.owed) * size // 100) for size in _SIZES
    } - {0}
    options = [_Simulated(situation, to, poor) for to in [situation.call] + sorted(raises)]
    yield from simulation.deal(_DEALS, [option.tally for option in options])
    made = value(hole + board)
    unfinished = len(board) < 5 and made >> CATEGORY_SHIFT < TRIPS
    drawing = unfinished and has_draw(hole + board) and not has_draw(board)
    for option in options:
        option.weigh(drawing)
    yield _choose(situation, options, made >= ranges.best, made < ranges.weak, drawing)


def _choose(
    situation: Situation, options: list[_Simulated], nuts: bool, weak: bool, drawing: bool
) -> "Advice":
    best = passive = options[0]
    worth = max(passive.worth, 0)
    # A bluff must beat the other moves by a margin that the cards choose, so that it is not automatic.
    caution = ((0 if drawing else 30) + situation.die // 5) * (1 + situation.betting.raises)
    for option in options[1:]:
        margin = (option.to - situation.call) * caution if option.chance < 500 else 0
        if option.worth - margin > worth:
            best, worth = option, option.worth - margin
    if best is passive:
        return situation.price(passive, nuts)
    reason, folds = f"{percent(passive.chance)} to win", f"they fold about {percent(best.folds)} of the time"
    if nuts:
        reason += ", and no hand beats it now"
    elif best.chance >= 500:
        reason += ", and worse hands will pay"
    elif best.folds < _SELDOM:
        reason += ", so build the pot" if best.chance >= best.needed else ", so thin the field"
    elif drawing:
        reason += f" with a strong draw, and {folds}"
    elif weak and passive.chance < _BLUFF:
        reason = f"a bluff: {folds}"
    else:
        reason += f", and {folds}"
    best.chance = passive.chance
    return situation.advice(best, reason)
