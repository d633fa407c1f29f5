"""Hold'em on the board: the page's actions, the two buttons, and the hand that is kept."""

import asyncio

from micropython import const

from picopoker.errors import InputError
from picopoker.games import holdem_show
from picopoker.modules import borrow
from picopoker.poker.cards import name
from picopoker.poker.holdem.evaluator import check, describe, outs
from picopoker.poker.holdem.player import STRANGERS, advise, luck
from picopoker.poker.holdem.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from picopoker.games import Screens, Step

_VERSION = const(1)
_DEALER = const("picopoker.poker.holdem.dealer")


def _names(cards: list[int]) -> list[str]:
    return [name(card) for card in cards]


def _look(table: Table) -> "dict[str, Any]":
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


class Game:
    def __init__(self, saved: "dict[str, Any] | None" = None) -> None:
        try:
            if saved is None:
                self._adopt(Table(), None)
            elif saved["version"] == _VERSION:
                self._adopt(Table(list(saved["table"])), saved["undo"] and Table(saved["undo"]).save())
            else:
                raise ValueError
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise InputError("The saved hold'em hand is damaged, or from another version")

    def _adopt(self, table: Table, undo: "list[Any] | None") -> None:
        # The page asks for the view every few seconds, so it is worked out once.
        view = _look(table)
        view["undoable"] = bool(undo)
        self._view, self._table, self._undo = view, table.save(), undo
        self.leds = holdem_show.leds(view)

    def save(self) -> "dict[str, Any]":
        return {"version": _VERSION, "table": self._table, "undo": self._undo}

    def view(self) -> "dict[str, Any]":
        return self._view

    def screens(self) -> "Screens":
        return holdem_show.screens(self._view)

    async def act(self, action: str, args: "dict[str, Any]") -> "Iterable[Step]":
        if action == "undo":
            if not self._undo:
                raise InputError("There is nothing to undo")
            self._adopt(Table(self._undo), None)
        else:
            table = Table(self._table)  # A copy, so that a refusal changes nothing.
            _apply(table, action, args)
            if table.live() and not table.odds:
                estimates = borrow("picopoker.poker.holdem.equity").estimates
                for odds in estimates(table.hole, table.board, table.opponents):
                    table.odds = list(odds)
                    await asyncio.sleep(0)
            self._adopt(table, self._undo if table.save() == self._table else self._table)
        return holdem_show.steps(self._view, action)

    async def press(self, button: int) -> "Iterable[Step]":
        """Left calls and right folds, for whoever's turn it is. After a hand, either clears the table."""
        if "equity" in self._view:
            return await self.act("fold" if button else "call", {})
        return () if self._view["phase"] == "empty" else await self.act("new", {})
