"""Works out what the adviser's cards are: a new hand, the next street, or other players' pairs."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealt import given, in_pairs, in_rows, once_each, without
from picopoker.games.holdem.rules.spread import sort_out
from picopoker.games.holdem.solo.bets import close_street
from picopoker.games.holdem.solo.hand import clear

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.solo.hand import State


def _show_down(state: "State", cards: list[int], arguments: "State", known: list[int]) -> None:
    board = state["board"]
    if "board" in arguments and not board:
        board = given(arguments["board"])
    more, pairs = sort_out(cards, arguments, known, board, 5 - len(board))
    close_street(state, 0)
    state.update(phase="showdown", board=board + more, rivals=state["rivals"] + pairs)


def _start(state: "State", hole: list[int], board: list[int]) -> None:
    if state["phase"] != "empty":
        clear(state)
    state.update(phase="live", hole=hole, board=board)
    if board:
        close_street(state, len(board) - 2)


def _add(state: "State", cards: list[int], arguments: "State") -> None:
    """To the hand in play."""
    board, rest, showdown = state["board"], cards, state["phase"] == "showdown"
    for pair in [state["hole"]] + state["rivals"]:
        rest = without(rest, pair)
    new = without(rest, board)
    spare = len(board) + len(new) - 5
    if spare > 0 and (showdown or len(board) == 5):
        if spare % 2:
            raise InputError("A showdown has 5 cards on the board, and 2 for each player", "card_count")
        _show_down(state, cards, arguments, [card for card in cards if card not in rest])
    elif new:
        # The LEDs follow the board's order on the table, which the latest photo of all of it shows.
        state["board"] = rest if len(rest) > len(new) else board + new
        close_street(state, min(3, len(state["board"]) - 2))


def deal(state: "State", arguments: "State") -> None:
    """Cards that fit what the screen asks for are taken as that. `take` settles a doubt, or asks about it."""
    cards, board, take = given(arguments.get("cards")), state["board"], arguments.get("take")
    twos = [row for row in in_rows(cards, arguments.get("rows")) if len(row) == 2]
    hole, count, live = twos[0] if len(twos) == 1 else cards[:2], len(cards), state["phase"] == "live"
    repeats = [known for known in (state["hole"], board) if known and set(known) <= set(cards)]
    whole_hand = 5 <= count <= 7 and (len(twos) == 1 or count > 5)
    # After the river, an even number of cards are pairs.
    is_new = (whole_hand and count % 2) if len(board) == 5 else (live and (whole_hand or count == 2))
    if (live or state["phase"] == "showdown") and (repeats or take == "board" or not is_new):
        _add(state, cards, arguments)
    elif live and take == "ask" and count == 5 and not board:
        raise InputError("Are these five the board, or a new hand?", "board_or_hand")
    elif count in (2, 5, 6, 7):
        _start(state, hole, [card for card in cards if card not in hole])
    else:
        raise InputError(
            f"A hand starts with 2 hole cards, or 5 to 7 with the board, not {count}", "card_count"
        )


def correct(state: "State", text: object) -> None:
    """Replace every card and keep the bets. The order is the hole, the board, then the other pairs."""
    cards = once_each(parse(text))
    board_at = len(state["hole"])
    rivals_at = board_at + len(state["board"])
    count = rivals_at + 2 * len(state["rivals"])
    if len(cards) != count:
        raise InputError(f"A correction gives all {count} cards, not {len(cards)}", "card_count")
    state.update(hole=cards[:board_at], board=cards[board_at:rivals_at], rivals=in_pairs(cards[rivals_at:]))
