"""Hold'em for typed cards, with no game in progress: for the REPL and the command line."""

from micropython import const

from picopoker.cards import name, parse
from picopoker.games.holdem import ODDS, RULES, STRATEGY
from picopoker.games.holdem.state import BIG_BLIND
from picopoker.poker.holdem.sketch import sketch

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _finish(steps: "Iterator[Any]") -> "Any":
    for step in steps:
        last = step
    return last


def weigh(
    hole: object, board: object = "", opponents: int = 1, pot: "int | None" = None, to_call: int = 0
) -> "dict[str, Any]":
    """The hand, its equity and outs, and what to do. `pot` includes the bet that is to be called."""
    held, shared = parse(hole), parse(board)
    with STRATEGY:
        from picopoker.games.holdem.odds.equity import MAX_OPPONENTS, equity
        from picopoker.games.holdem.odds.evaluator import describe, outs
        from picopoker.games.holdem.rules.betting import MAX_DOLLARS, within
        from picopoker.games.holdem.rules.requests import number
        from picopoker.games.holdem.strategy.advice import advise

        within(number(opponents), "Opponents", 1, MAX_OPPONENTS)
        within(number(to_call), "The amount to call", 0)
        pot = BIG_BLIND * (opponents + 1) + to_call if pot is None else within(number(pot), "The pot", 0)
        share = _finish(equity(held, shared, opponents))
        result: dict[str, Any] = dict(describe(held, shared))
        result["equity"] = share / 1000
        result["outs"] = [name(card) for card in outs(held, shared)]
        advice = _finish(advise(sketch(held, shared, opponents, pot, to_call, BIG_BLIND, MAX_DOLLARS)))
    for key in ("action", "amount", "reason"):
        result[key] = advice[key]
    return result


def showdown(board: object, *pairs: object, pot: int = 0) -> "dict[str, Any]":
    """Each player's hand and winnings, the winners' places from 0, and the kicker if one decides it."""
    with RULES, ODDS:
        from picopoker.games.holdem.odds.showdown import settle
        from picopoker.games.holdem.rules.betting import within
        from picopoker.games.holdem.rules.requests import number

        return dict(settle(parse(board), [parse(pair) for pair in pairs], within(number(pot), "The pot", 0)))


def all_in(board: object, *pairs: object) -> "dict[str, Any]":
    """With cards still to come: each player's hand so far, equity, and outs to the lead."""
    shared, held = parse(board), [parse(pair) for pair in pairs]
    with ODDS:
        from picopoker.games.holdem.odds.all_in import chances, outs
        from picopoker.games.holdem.odds.evaluator import describe

        players = []
        for hole, share, cards in zip(held, _finish(chances(shared, held)), outs(shared, held)):
            player: dict[str, Any] = dict(describe(hole, shared))
            player["hole"] = [name(card) for card in hole]
            player["equity"] = share / 1000
            player["outs"] = [name(card) for card in cards]
            players.append(player)
    return {"players": players}
