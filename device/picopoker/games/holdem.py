"""Hold'em on the board: the hand that is kept, undo, and the two buttons.

Between actions only the view is needed, so the rules leave the heap to the next photo. The kernels stay:
machine code needs the longest free blocks, which are surest to be found now.
"""

from micropython import const

import picopoker.poker.holdem.kernels  # noqa: F401
from picopoker import modules
from picopoker.errors import InputError
from picopoker.games import holdem_show

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from picopoker.games import Screens, Step
    from picopoker.poker.holdem.table import Table

_VERSION = const(1)
_MOVES = const("picopoker.games.holdem_moves")


def _drop_rules() -> None:
    for name in ("evaluator", "player", "table"):
        modules.drop("picopoker.poker.holdem." + name)


class Game:
    def __init__(self, saved: "dict[str, Any] | None" = None) -> None:
        moves = modules.borrow(_MOVES)
        try:
            if saved is None:
                self._adopt(moves, moves.Table(), None)
            elif saved["version"] == _VERSION:
                undo = saved["undo"] and moves.Table(saved["undo"]).save()
                self._adopt(moves, moves.Table(list(saved["table"])), undo)
            else:
                raise ValueError
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise InputError("The saved hold'em hand is damaged, or from another version")
        finally:
            _drop_rules()

    def _adopt(self, moves: "Any", table: "Table", undo: "list[Any] | None") -> None:
        view: dict[str, Any] = moves.look(table)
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
        if action == "undo" and not self._undo:
            raise InputError("There is nothing to undo")
        moves = modules.borrow(_MOVES)
        try:
            if action == "undo":
                self._adopt(moves, moves.Table(self._undo), None)
            else:
                table = moves.Table(self._table)  # A copy, so that a refusal changes nothing.
                await moves.move(table, action, args)
                self._adopt(moves, table, self._undo if table.save() == self._table else self._table)
        finally:
            _drop_rules()
        return holdem_show.steps(self._view, action)

    async def press(self, button: int) -> "Iterable[Step]":
        """Left calls and right folds, for whoever's turn it is. After a hand, either clears the table."""
        if "equity" in self._view:
            return await self.act("fold" if button else "call", {})
        return () if self._view["phase"] == "empty" else await self.act("new", {})
