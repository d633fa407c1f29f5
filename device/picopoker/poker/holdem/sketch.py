"""Makes a spot for the adviser from what is typed: the cards, the pot, the price and a head count."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Spot

_BLINDS_BEHIND = const(100)
_POTS_BEHIND = const(6)


def sketch(
    hole: list[int], board: list[int], opponents: int, pot: int, to_call: int, blind: int, limit: int
) -> "Spot":
    """The first to act has made the bet, which `pot` includes. The player is next, before the rest."""
    seats, street = opponents + 1, max(0, len(board) - 2)
    big_blind = 1 if seats > 2 else 0
    first = 0 if board else (big_blind + 1) % seats
    seat, bets, moves = (first + 1) % seats, [0] * seats, []
    if to_call > (0 if board else blind):
        bets[first] = to_call
        moves = [(street, first, to_call, 0 if board else blind, max(pot - to_call, 0))]
    elif board:
        seat = first
    elif to_call:  # a big blind to pay, or the rest of one
        seat = first if to_call == blind else (big_blind - 1) % seats
        bets[big_blind], bets[seat] = blind, blind - to_call
    else:  # everyone has called the player's big blind
        seat, bets = big_blind, [blind] * seats
        moves = [(0, other, blind, blind, pot) for other in range(seats) if other != seat]
    pot = max(pot, sum(bets))
    most = min(limit, max(_BLINDS_BEHIND * blind, _POTS_BEHIND * pot))
    return {
        "hole": hole,
        "board": board,
        "seat": seat,
        "blind": blind,
        "bets": bets,
        "stacks": [most - bet for bet in bets],
        "live": [True] * seats,
        "pot": pot,
        "least": max(bets) + max(bets + [blind]),
        "most": most,
        "moves": moves,
        "habits": [""] * seats,
        "salt": 0,
    }
