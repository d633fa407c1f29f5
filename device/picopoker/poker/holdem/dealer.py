"""Works out what a photo's cards are: a new hand, the next street, or an opponent's pair."""

from micropython import const

from picopoker.errors import InputError
from picopoker.poker.cards import parse
from picopoker.poker.holdem.evaluator import check

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.poker.holdem.table import Table


def _without(cards: list[int], known: list[int]) -> list[int]:
    """A photo may show again what is known, but only all of it: a part is a card dealt twice."""
    rest = [card for card in cards if card not in known]
    return rest if len(rest) + len(known) == len(cards) else cards


def _pairs(cards: list[int]) -> list[list[int]]:
    return [cards[at : at + 2] for at in range(0, len(cards), 2)]


def _row_of_two(rows: object, count: int) -> int:
    """Where the only row of two starts, or -1."""
    if rows is None:
        return -1
    if (
        not isinstance(rows, list)
        or any(type(row) is not int or row < 0 for row in rows)
        or sum(rows) != count
    ):
        raise InputError(f"The rows must add up to the {count} cards")
    return sum(rows[: rows.index(2)]) if rows.count(2) == 1 else -1


def deal(table: "Table", text: object, rows: object) -> None:
    cards = parse(text)
    if not cards:
        raise InputError("There are no cards")
    check([], _pairs(cards) if len(set(cards)) < len(cards) else [])
    row = _row_of_two(rows, len(cards))
    start = max(row, 0)
    pair, others = cards[start : start + 2], cards[:start] + cards[start + 2 :]
    showdown = table.phase == "showdown"
    playing = showdown or table.live()
    beside_hole = _without(cards, table.hole)
    new = _without(beside_hole, table.board)
    all_new = len(new) == len(cards)
    whole_hand = all_new and 5 <= len(cards) <= 7 and (row >= 0 or len(cards) > 5)

    if playing and not new:
        return
    if showdown and not table.board and whole_hand:
        table.board, table.rivals = others, [pair]
    elif playing and len(table.board) == 5 and not len(new) % 2 and not (whole_hand and row >= 0):
        table.close_street()
        table.phase, table.rivals = "showdown", table.rivals + _pairs(new)
    elif playing and not whole_hand and (showdown or not all_new or len(cards) != 2):
        table.close_street()
        # The LEDs follow the board's order on the table, which the latest photo of all of it shows.
        table.board = beside_hole if len(beside_hole) > len(new) else table.board + new
        if not showdown:
            table.open_street()
    elif len(cards) in (2, 5, 6, 7):
        if table.phase != "empty":
            table.clear()
        table.hole = pair
        if others:
            table.close_street()
        table.board = others
        table.open_street()
    else:
        raise InputError(f"A hand starts with 2 hole cards, or 5 to 7 with the board, not {len(cards)}")
    table.odds = []


def correct(table: "Table", text: object) -> None:
    """Replace every card and keep the bets. The order is the hole, the board, then the other pairs."""
    cards = parse(text)
    board_at = len(table.hole)
    rivals_at = board_at + len(table.board)
    count = rivals_at + 2 * len(table.rivals)
    if len(cards) != count:
        raise InputError(f"A correction gives all {count} cards, not {len(cards)}")
    table.hole, table.board, table.rivals = (
        cards[:board_at],
        cards[board_at:rivals_at],
        _pairs(cards[rivals_at:]),
    )
    table.odds = []
