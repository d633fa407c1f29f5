"""What the page sees of the adviser's hand."""

from micropython import const

from picopoker.cards import names
from picopoker.games.holdem.adviser.cards import NEW_HAND_SIZES
from picopoker.games.holdem.adviser.hand import PLAYER, PLAYERS_TURN, RAISED
from picopoker.games.holdem.adviser.screens import PRESS_FOR_NEW, Standing, at_rest
from picopoker.games.holdem.odds.evaluator import outs
from picopoker.games.holdem.rules.betting import RAISE
from picopoker.games.holdem.rules.dealing import FLOP, FULL_BOARD, HOLE_CARDS, once_each
from picopoker.games.holdem.state import LIVE, Presentation

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Adviser


def _card_counts(known: int) -> list[int]:
    """The next street: alone, with the board so far, or with the hole cards too."""
    size = max(known + 1, FLOP)
    return [size - known, size, size + HOLE_CARDS] if known < FULL_BOARD else []


def present(state: "Adviser") -> Presentation:
    once_each(state.hole + state.board)  # or the save is damaged
    standing = Standing(state)
    hand, is_live, screens = standing.hand, state.phase == LIVE, at_rest(state, standing)
    asks = standing.phase in (PLAYERS_TURN, RAISED)
    buttons = ["call", "fold"] if asks else ["new" if screens.right[-1] == PRESS_FOR_NEW else ""] * 2
    wants_photo = not (asks and RAISE in state.log)  # a player who enters the bets will tap first
    view: dict[str, object] = {
        "phase": standing.phase,
        "hole": names(state.hole),
        "board": names(state.board),
        "opponents": len(hand.live) - 1 if is_live else state.opponents,
        "pot": standing.pot,
        "to_call": hand.owed(PLAYER),
        "mine": hand.bets[PLAYER],
        "theirs": max(hand.bets[1:]),
        "bets": hand.bets,
        "live": hand.live,
        "waiting": hand.waiting,
        "position": state.position,
        "stack": state.stack,
        "wants": "cards" if wants_photo else "",
        "keys": buttons,
    }
    if state.stack:
        view["behind"] = hand.stacks[PLAYER]
    if standing.showdown:
        view["showdown"] = standing.showdown
    elif standing.strength:
        view.update(standing.strength)
    if is_live:
        view["equity"], view["outs"] = state.equity, names(outs(state.hole, state.board))
    if standing.phase == PLAYERS_TURN:
        view["advice"] = state.advice
    shown = Presentation(view, screens, buttons)
    shown.wants_photo = wants_photo
    shown.card_counts = _card_counts(len(state.board)) if is_live else list(NEW_HAND_SIZES)
    return shown
