"""Works out what the adviser's cards are: a new hand, the next street, or other players' pairs."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.adviser.bets import reach_street
from picopoker.games.holdem.adviser.hand import clear
from picopoker.games.holdem.rules.betting import RIVER
from picopoker.games.holdem.rules.dealing import (
    FLOP,
    FULL_BOARD,
    HOLE_CARDS,
    in_pairs,
    once_each,
    replaced,
    street_of,
    without,
)
from picopoker.games.holdem.rules.layout import sort_out
from picopoker.games.holdem.state import LIVE, NO_HAND, SHOWDOWN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.adviser.requests import Move
    from picopoker.games.holdem.rules.requests import Photo
    from picopoker.games.holdem.state import Adviser

NEW_HAND_SIZES = (HOLE_CARDS, HOLE_CARDS + FLOP, HOLE_CARDS + FLOP + 1, HOLE_CARDS + FULL_BOARD)


def _show_down(state: "Adviser", photo: "Photo", known: list[int]) -> None:
    board = state.board or photo.board
    more, pairs = sort_out(photo, known, board, FULL_BOARD - len(board))
    reach_street(state, 0)
    state.phase, state.board, state.rivals = SHOWDOWN, board + more, state.rivals + pairs


def _start(state: "Adviser", hole: list[int], board: list[int]) -> None:
    if state.phase != NO_HAND:
        clear(state)
    state.phase, state.hole, state.board = LIVE, hole, board
    if board:
        reach_street(state, street_of(board))


def _add(state: "Adviser", photo: "Photo") -> None:
    """To the hand in play."""
    rest = photo.cards
    for pair in [state.hole] + state.rivals:
        rest = without(rest, pair)
    new = without(rest, state.board)
    beyond_the_board = len(state.board) + len(new) - FULL_BOARD
    if beyond_the_board > 0 and (state.phase == SHOWDOWN or len(state.board) == FULL_BOARD):
        if beyond_the_board % HOLE_CARDS:
            raise InputError("A showdown has 5 cards on the board, and 2 for each player", "card_count")
        _show_down(state, photo, [card for card in photo.cards if card not in rest])
    elif new:
        # The LEDs follow the board's order on the table, which the latest photo of all of it shows.
        state.board = rest if len(rest) > len(new) else state.board + new
        reach_street(state, min(RIVER, street_of(state.board)))


def deal(state: "Adviser", move: "Move") -> None:
    """Cards that fit what the screen asks for are taken as that."""
    if move.replaced:
        known = state.hole + state.board + [card for pair in state.rivals for card in pair]
        correct(state, once_each(replaced(known, move.replaced)))
    cards, count, is_live = move.photo.cards, len(move.photo.cards), state.phase == LIVE
    twos = [row for row in move.photo.rows if len(row) == HOLE_CARDS]
    hole = twos[0] if len(twos) == 1 else cards[:HOLE_CARDS]
    shows_known = any([known and set(known) <= set(cards) for known in (state.hole, state.board)])
    has_hole_and_board = count in NEW_HAND_SIZES[1:] and (len(twos) == 1 or count > FULL_BOARD)
    if len(state.board) == FULL_BOARD:
        looks_new = has_hole_and_board and count % HOLE_CARDS == 1  # an even number are other players' pairs
    else:
        looks_new = is_live and (has_hole_and_board or count == HOLE_CARDS)
    if (is_live or state.phase == SHOWDOWN) and (shows_known or move.takes_board or not looks_new):
        _add(state, move.photo)
    elif is_live and move.asks and count == FULL_BOARD and not state.board:
        raise InputError("Are these five the board, or a new hand?", "board_or_hand")
    elif count in NEW_HAND_SIZES:
        _start(state, hole, [card for card in cards if card not in hole])
    else:
        raise InputError(
            f"A hand starts with 2 hole cards, or 5 to 7 with the board, not {count}", "card_count"
        )


def correct(state: "Adviser", cards: list[int]) -> None:
    """Replace every card and keep the bets. The order is the hole, the board, then the other pairs."""
    board_at = len(state.hole)
    rivals_at = board_at + len(state.board)
    count = rivals_at + HOLE_CARDS * len(state.rivals)
    if len(cards) != count:
        raise InputError(f"A correction gives all {count} cards, not {len(cards)}", "card_count")
    state.hole = cards[:board_at]
    state.board = cards[board_at:rivals_at]
    state.rivals = in_pairs(cards[rivals_at:])
