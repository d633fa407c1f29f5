"""Four simple players. Each sees only its cards, the pot and the price, and returns the chips to put in."""

from picopoker.games.holdem.odds.evaluator import value
from picopoker.games.holdem.odds.kernels import CATEGORY_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def price(spot: "dict[str, Any]") -> int:
    return max(spot["bets"]) - spot["bets"][spot["seat"]]


def _table_bet(spot: "dict[str, Any]") -> int:
    return 1 + (value(spot["hole"] + spot["board"]) >> CATEGORY_SHIFT)


def one_to_ten(spot: "dict[str, Any]") -> int:
    """Bets the $1-10 rule's amount. Calls any bet with a pair or better, and the big blind with less."""
    bet, to_call = _table_bet(spot), price(spot)
    return max(bet, to_call) if bet > 1 or to_call <= spot["blind"] else 0


def always_call(spot: "dict[str, Any]") -> int:
    return price(spot)


def tight_value(spot: "dict[str, Any]") -> int:
    """Plays pairs, aces and two cards from nine up. Bets top pair or better, and never bluffs."""
    board, pot, to_call = spot["board"], spot["pot"], price(spot)
    low, high = sorted((card >> 2) + 2 for card in spot["hole"])
    if board:
        shared = [(card >> 2) + 2 for card in board]
        paired = [rank for rank in (low, high) if rank in shared or low == high]
        monster = _table_bet(spot) >= 5 or (len(paired) == 2 and low in shared)
        strong = monster or max(paired + [0]) >= max(shared)
        playable = strong or (bool(paired) and to_call * 3 <= pot)
    else:
        monster = low == high >= 11 or low == 13
        strong = low == high >= 7 or low >= 12 or (high == 14 and low >= 10)
        playable = strong or low == high or high == 14 or low >= 9
    if monster or (strong and to_call <= (0 if board else 1)):
        return to_call + (pot + to_call) * 3 // 4
    return to_call if playable else 0


def always_bet(spot: "dict[str, Any]") -> int:
    """Bets the pot unless it is bet into, and then calls: it punishes a player who folds too much."""
    to_call = price(spot)
    return to_call if to_call > 1 else 2 * to_call + spot["pot"]
