"""Sorts the cards of a showdown into the board and the players' pairs, by where they lie."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealing import FLOP, HOLE_CARDS, in_pairs
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.games.holdem.rules.requests import Photo

_CANDIDATES = const(6)  # boards that are tried with their pairs
_EIGHTHS_SHIFT = const(3)
_QUARTER = const(1 << 16)  # of a full turn, as a bearing


def _unclear() -> InputError:
    return InputError("Which of these cards are the board?", "which_board")


def _gaps(points: list[tuple[int, int]]) -> list[list[int]]:
    """The distance between each two, to within 7%."""
    gaps = [[0] * len(points) for _ in points]
    for one, (x, y) in enumerate(points):
        for other in range(one):
            across, down = abs(x - points[other][0]), abs(y - points[other][1])
            gap = (
                across + (3 * down >> _EIGHTHS_SHIFT)
                if across > down
                else down + (3 * across >> _EIGHTHS_SHIFT)
            )
            gaps[one][other] = gaps[other][one] = gap
    return gaps


def _grow(
    gaps: list[list[int]], group: list[int], among: "Sequence[int]", size: int
) -> tuple[int, list[int]]:
    """Add the nearest card until there are `size`. Wide gaps cost more, and so does a bend in the line."""
    cost = length = 0
    while len(group) < size:
        nearest = gaps[group[0]] if len(group) == 1 else list(map(min, *[gaps[card] for card in group]))
        gap, card = min([(nearest[card], card) for card in among if card not in group])
        group, cost, length = group + [card], cost + gap * gap, length + gap
    bend = length - max([gaps[one][other] for one in group for other in group])
    return cost + bend * bend // 2, sorted(group)


def _pair_off(gaps: list[list[int]], free: list[int]) -> tuple[int, list[list[int]]]:
    """The outermost card chooses first, so that four in a row make two pairs."""
    free = sorted_by(free, lambda card: sum(gaps[card]))
    cost, pairs = 0, []
    while free:
        card = free.pop()
        gap, other = min([(gaps[card][other], other) for other in free])
        free.remove(other)
        cost += gap * gap
        pairs.append(sorted([card, other]))
    return cost, pairs


def _bearing(across: int, down: int) -> int:
    """A number that grows clockwise from the left, like atan2, whose floats differ between runtimes."""
    slope = _QUARTER * down // max(1, abs(across) + abs(down))
    return slope if across >= 0 else (2 * _QUARTER if down >= 0 else -2 * _QUARTER) - slope


def _by_place(
    points: list[tuple[int, int]], known: list[int], size: int
) -> tuple[list[int], list[list[int]]]:
    gaps, everyone = _gaps(points), range(len(points))
    boards = [(0, known)]
    if size > len(known):
        runs = [list(everyone[start : start + size]) for start in everyone[: len(points) - size + 1]]
        seeds = [known[:1]] if known else [[card] for card in everyone]
        runs += [_grow(gaps, known or seed, everyone, size)[1] for seed in seeds]
        fitting = {tuple(run) for run in runs if not [card for card in known if card not in run]}
        boards = sorted([_grow(gaps, [run[0]], run, size) for run in fitting])[:_CANDIDATES]
    ways = []
    for cost, board in boards:
        more, pairs = _pair_off(gaps, [card for card in everyone if card not in board])
        ways.append((cost + more, board, pairs))
    ways.sort()
    costs = [cost for cost, _, _ in ways]
    if len(costs) > 1 and 10 * costs[1] <= 11 * costs[0]:  # another is within a tenth of the best
        raise _unclear()
    _, board, pairs = ways[0]
    middle = [points[card] for card in board or everyone]
    x, y = sum([x for x, _ in middle]) // len(middle), sum([y for _, y in middle]) // len(middle)
    return board, sorted_by(pairs, lambda pair: _bearing(points[pair[0]][0] - x, points[pair[0]][1] - y))


def _by_rows(rows: list[list[int]], known: list[int], size: int) -> list[int]:
    """The row that is as long as the board, or all but a lone pair, or the first cards that were typed."""
    cards = [card for row in rows for card in row]
    if size in (len(known), len(cards)):
        return known if size == len(known) else cards
    fitting = [row for row in rows if len(row) == size]
    if not fitting and len(cards) == size + HOLE_CARDS:
        fitting = [[card for card in cards if card not in row] for row in rows if len(row) == HOLE_CARDS]
    if len(rows) == 1:
        fitting = [(known + [card for card in cards if card not in known])[:size]]
    if len(fitting) != 1 or [card for card in known if card not in fitting[0]]:
        raise _unclear()
    return fitting[0]


def board_row_size(photo: "Photo", known: list[int]) -> int:
    """The length of the row that the board's `known` cards lie in, if it is evenly spaced. Otherwise 0."""
    rows = [row for row in photo.rows if len(row) >= FLOP and all([card in row for card in known])]
    if len(rows) != 1 or len(photo.rows) == 1:
        return 0
    if photo.points:
        gaps = _gaps([photo.points[photo.cards.index(card)] for card in rows[0]])
        steps = [gaps[place - 1][place] for place in range(1, len(gaps))]
        if 2 * max(steps) > 3 * min(steps):  # a pair lies beside it
            return 0
    return len(rows[0])


def sort_out(
    photo: "Photo", ignored: list[int], known: list[int], missing: int
) -> tuple[list[int], list[list[int]]]:
    """The board's `missing` cards, and the pairs, clockwise if their places are given.

    The photo may show the board's `known` cards too, and the `ignored` ones that belong to neither.
    """
    rows = [[card for card in row if card not in ignored] for row in photo.rows]
    rest = [card for card in photo.cards if card not in ignored]
    seen = [card for card in rest if card in known]
    size = len(seen) + missing
    if photo.points and len(rest) > size:
        points = [photo.points[photo.cards.index(card)] for card in rest]
        places, twos = _by_place(points, [rest.index(card) for card in seen], size)
        board, pairs = [rest[place] for place in places], [[rest[one], rest[other]] for one, other in twos]
    else:
        board = _by_rows([row for row in rows if row], seen, size)
        pairs = in_pairs([card for card in rest if card not in board])
    return [card for card in board if card not in known], pairs
