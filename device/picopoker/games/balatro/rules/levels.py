"""Each kind of hand's level, and how often it has been played."""

from micropython import const

from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.vocabulary import kinds
from picopoker.hands import BASE_CHIPS, BASE_MULT, FIVE_OF_A_KIND, HAND_NAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run

# What each level adds, in the order of HAND_NAMES.
_CHIPS_A_LEVEL = (10, 15, 20, 20, 30, 15, 25, 30, 40, 35, 40, 50)
_MULT_A_LEVEL = (1, 1, 1, 2, 3, 2, 2, 3, 4, 3, 4, 3)


def chips_and_mult(hand: int, level: int) -> tuple[int, int]:
    above = level - 1
    return BASE_CHIPS[hand] + _CHIPS_A_LEVEL[hand] * above, BASE_MULT[hand] + _MULT_A_LEVEL[hand] * above


def level_of(run: "Run", hand: int) -> int:
    return run.levels.get(HAND_NAMES[hand], 1)


def level_up(run: "Run", hand: int, levels: int = 1) -> str:
    """Returns words for the news, such as "pair to level 3"."""
    run.levels[HAND_NAMES[hand]] = level = level_of(run, hand) + levels
    return f"{HAND_NAMES[hand]} to level {level}"


def known_hands(run: "Run") -> list[int]:
    """The last three need duplicate cards, and are secret until they have been played."""
    return [hand for hand, name in enumerate(HAND_NAMES) if hand < FIVE_OF_A_KIND or name in run.plays]


def most_played(run: "Run") -> int:
    """Before this round. Of equals, the highest."""
    earlier = [run.plays.get(name, 0) - run.round_hands.count(name) for name in HAND_NAMES]
    return max([(earlier[hand], hand) for hand in known_hands(run)])[1]


def planet_of(hand: int) -> str:
    return catalogue.name_at(tables.ITEMS, catalogue.rows(tables.ITEMS, kinds.PLANET)[hand])
