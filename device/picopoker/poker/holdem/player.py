"""The smart player: fold, check, call or raise, and why. Chances are in thousandths, so every runtime agrees.

Equity is measured against random hands, but a player who bets or calls holds better than that. Each such
move adds *doubt*: at a doubt of 100, the deals that we lose count double. How much a move adds depends on
how rarely these opponents make it, which `habits` counts.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# Chances to bet, bets made, bets faced, folds. Strangers are taken to bet a third and fold two fifths.
STRANGERS = (12, 4, 10, 4)
# By cards on the board: with more still to come, a bet says less about who wins.
_WEIGHT = (25, 0, 0, 60, 80, 120)
_STRONG_DRAW = const(8)


def bet_doubt(street: int, bet: int, pot: int, habits: "list[int] | tuple[int, ...]") -> int:
    """The doubt from their bet into `pot`, with `street` cards on the board."""
    rarity = max(25, min(600, 100 * (habits[0] - habits[1]) // max(habits[1], 1)))
    size = min(200, 50 + 75 * bet // max(pot, 1))
    return _WEIGHT[street] * rarity * size // 10_000


def call_doubt(street: int, habits: "list[int] | tuple[int, ...]") -> int:
    """The doubt from their calling a bet."""
    return min(400, _WEIGHT[street] * habits[3] // max(habits[2] - habits[3], 1))


def luck(cards: list[int], salt: int) -> int:
    """A die of 1,000 sides that the cards throw, so that asking again never changes the advice."""
    for card in cards:
        salt = (salt * 251 + card * card * 97 + 1) % 65_521
    return salt % 1000


def advise(
    odds: "list[int] | tuple[int, int]",
    street: int,
    outs: int,
    opponents: int,
    pot: int,
    to_call: int,
    doubt: int,
    habits: "list[int] | tuple[int, ...]",
    die: int,
) -> "dict[str, Any]":
    """`odds` is (equity, chance of losing), and `pot` includes their bet. The amount is to put in now."""
    equity, losing = odds
    facing = bool(to_call and doubt)
    chance = equity * 1000 // (1000 + losing * doubt // 100)
    doubt_if_called = doubt + call_doubt(street, habits) * (2 if facing else 1)
    if_called = equity * 1000 // (1000 + losing * doubt_if_called // 100)
    fair = 1000 // (opponents + 1)
    edge = (if_called - fair) * 1000 // (1000 - fair)

    all_fold = 1000
    for _ in range(opponents):
        all_fold = all_fold * habits[3] // max(habits[2], 1)
    drawing = outs >= _STRONG_DRAW and street < 5
    # A bet of two thirds of the pot pays once two in five fold, and sooner when it can still improve.
    bluffs = (all_fold - (150 if drawing else 280)) * 200 // (100 + doubt)
    if facing:
        bluffs = bluffs // 2 if drawing else 0

    holding = f"{(chance + 5) // 10}% to win" + (" given their play" if doubt else "")
    needed = (to_call * 1000 + pot + to_call - 1) // max(pot + to_call, 1)
    price = f"a call needs {(needed + 5) // 10}%"
    stake = 0
    if edge > (400 if facing else 80):
        stake = 50 if edge < 300 else 75 if edge < 600 else 100
        reason = f"{holding}: {'far ahead, so bet big' if stake == 100 else 'ahead, so build the pot'}"
    elif die < bluffs and (drawing or chance < fair):
        stake = 66
        reason = f"a bluff: they fold about {all_fold // 10}% of the time"
        if drawing:
            reason += f", and you have {outs} outs"
    elif not to_call:
        return _advice("check", 0, f"{holding}: too little to bet, and checking is free")
    elif chance >= needed:
        return _advice("call", to_call, f"{holding}, and {price}")
    else:
        return _advice("fold", 0, f"{holding}, but {price}")
    return _advice("raise", to_call + max((pot + to_call) * stake // 100, to_call, 2), reason)


def _advice(action: str, amount: int, reason: str) -> "dict[str, Any]":
    return {"action": action, "amount": amount, "reason": reason}
