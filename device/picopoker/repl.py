"""Playing from the REPL, with the show on the board. See docs/repl.md."""

import asyncio

from micropython import const

from picopoker import choices
from picopoker.board.parts import Buttons
from picopoker.board.show import Show
from picopoker.games import classic
from picopoker.modules import borrow
from picopoker.notices import Notices
from picopoker.poker import scoring
from picopoker.poker.cards import parse
from picopoker.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.board.show import Steps

_notices = Notices()
_show = Show(borrow("picopoker.board.settings").load(_notices)["buzzer"], _notices, tuple)
_table = Table(_notices)
choices.restore(_table)


def _present(steps: "Steps", game: "Any") -> None:
    left, right = game.screens()
    try:
        asyncio.run(_show.perform(steps, _table.pace))
    finally:
        _show.stop()  # after Ctrl-C too
    _show.displays.draw(left, right)
    for screen in (left, right):
        print(" / ".join(line.lstrip("#") for line in screen if line))


def score(cards: str) -> "dict[str, Any]":
    """Score a hand by the classic rules, whichever game is chosen."""
    result = scoring.score(parse(cards))
    game = classic.Game(None)
    _present(asyncio.run(game.act("play", {"cards": cards})), game)
    return result


def game(name: str) -> None:
    """Choose classic, balatro or holdem. It goes on from its last save, as on the page."""
    choices.set_game(_table, name)
    _present((), _table.game)


def act(action: str, **arguments: object) -> None:
    """Make a move in the chosen game, and save it."""
    _present(asyncio.run(_table.play(_table.game.act(action, arguments))), _table.game)


def view() -> "dict[str, Any]":
    """All that the page knows of the chosen game."""
    return _table.game.view()  # type: ignore[no-any-return]


def self_test() -> list[str]:
    """Exercise every part, and return the faults that the board can sense."""
    try:
        return asyncio.run(borrow("picopoker.board.selftest").run(_show, Buttons()))  # type: ignore[no-any-return]
    finally:
        _show.stop()
