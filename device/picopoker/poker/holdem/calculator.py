"""Hold'em for typed cards, with no game in progress: for the REPL and the command line."""

from micropython import const

from picopoker.poker.cards import name, parse
from picopoker.poker.holdem.equity import MAX_OPPONENTS, estimates
from picopoker.poker.holdem.evaluator import describe, outs
from picopoker.poker.holdem.player import STRANGERS, advise, bet_doubt, luck
from picopoker.poker.holdem.showdown import settle
from picopoker.poker.holdem.table import BIG_BLIND, whole

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def weigh(
    hole: object, board: object = "", opponents: int = 1, pot: "int | None" = None, to_call: int = 0
) -> "dict[str, Any]":
    """The hand, its equity and outs, and what to do. `pot` includes the bet that is to be called."""
    held, shared = parse(hole), parse(board)
    whole(opponents, "Opponents", 1, MAX_OPPONENTS)
    whole(to_call, "The amount to call", 0)
    pot = BIG_BLIND * (opponents + 1) + to_call if pot is None else whole(pot, "The pot", 0)
    odds = list(estimates(held, shared, opponents))[-1]
    result = describe(held, shared)
    result["equity"] = odds[0] / 1000
    result["outs"] = [name(card) for card in outs(held, shared)]
    street = len(shared)
    doubt = bet_doubt(street, to_call, pot - to_call, STRANGERS) if to_call else 0
    die = luck(sorted(held + shared), 0)
    result.update(advise(odds, street, len(result["outs"]), opponents, pot, to_call, doubt, STRANGERS, die))
    return result


def showdown(board: object, *pairs: object, pot: int = 0) -> "dict[str, Any]":
    """Each player's hand and winnings, the winners' places from 0, and the kicker if one decides it."""
    return settle(parse(board), [parse(pair) for pair in pairs], whole(pot, "The pot", 0))
