"""What each of the page's actions does to a hold'em hand, and what the page then sees."""

import asyncio

from micropython import const

from picopoker.errors import InputError
from picopoker.modules import borrow
from picopoker.poker.cards import name
from picopoker.poker.holdem.evaluator import check, describe, outs
from picopoker.poker.holdem.player import STRANGERS, advise, luck
from picopoker.poker.holdem.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_DEALER = const("picopoker.poker.holdem.dealer")


def _names(cards: list[int]) -> list[str]:
    return [name(card) for card in cards]


def look(table: Table) -> "dict[str, Any]":
    hole, board, pot, to_call = table.hole, table.board, table.pot(), table.to_call()
    pairs = ([hole] if hole else []) + table.rivals
    check(board, pairs)
    view: dict[str, Any] = {
        "phase": table.phase,
        "hole": _names(hole),
        "board": _names(board),
        "opponents": table.opponents if table.live() else table.seats,
        "pot": pot,
        "to_call": to_call,
        "mine": table.mine,
        "theirs": table.theirs,
        "habits": table.habits,
    }
    if table.rivals:
        view["showdown"] = borrow("picopoker.poker.holdem.showdown").settle(board, pairs, pot)
    elif hole:
        view.update(describe(hole, board))
    if table.live():
        view["equity"] = table.odds[0]
        view["outs"] = _names(outs(hole, board))
    if table.phase == "turn":
        die = luck(sorted(hole + board), table.number)
        view["advice"] = advise(
            table.odds,
            len(board),
            len(view["outs"]),
            table.opponents,
            pot,
            to_call,
            table.doubt,
            table.habits,
            die,
        )
    return view


def _apply(table: Table, action: str, args: "dict[str, Any]") -> None:
    amount = args.get("amount")
    if action == "play":
        borrow(_DEALER).deal(table, args.get("cards"), args.get("rows"))
    elif action == "correct":
        borrow(_DEALER).correct(table, args.get("cards"))
    elif action == "opponents":
        table.set_opponents(args.get("count"))
    elif action == "pot":
        table.set_pot(amount)
    elif action == "forget":
        table.habits = list(STRANGERS)
    elif action == "new":
        table.clear()
    elif action == "showdown":
        table.clear()
        table.close_street()
        table.phase, table.middle = "showdown", 0
    elif action not in ("blind", "bet", "raise", "call", "fold"):
        raise InputError("Hold'em has no such action")
    elif not table.live():
        raise InputError("No hand is being played: start with your two cards")
    elif action == "blind":
        table.post(amount)
    elif action == "bet":
        table.they_bet(amount)
    elif action == "raise":
        table.raise_to(amount)
    else:
        getattr(table, action)()


async def move(table: Table, action: str, args: "dict[str, Any]") -> None:
    _apply(table, action, args)
    if table.live() and not table.odds:
        estimates = borrow("picopoker.poker.holdem.equity").estimates
        for odds in estimates(table.hole, table.board, table.opponents):
            table.odds = list(odds)
            await asyncio.sleep(0)
