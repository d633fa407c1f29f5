"""Playing from the REPL, with the show on the board. See docs/repl.md."""

import asyncio
import json

from micropython import const

from picopoker.board import SELF_TEST, SETTINGS
from picopoker.board.parts import Buttons
from picopoker.board.show import Show
from picopoker.games import DEFAULT
from picopoker.notices import Notices
from picopoker.play import Play

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games import Game
    from picopoker.games.classic.scoring import Scored
    from picopoker.screens import Steps

_notices = Notices()
with SETTINGS:
    from picopoker.board import settings

    _show = Show(settings.load(_notices), _notices)
    del settings
_steps: "Steps" = ()


def _hold(steps: "Steps") -> None:
    global _steps
    _steps = steps


_play = Play(_notices, _hold)


def _present(game: "Game") -> None:
    screens = game.screens()
    try:
        asyncio.run(_show.perform(_steps, _play.choices["pace"]))
    finally:
        _hold(())
        _show.hush()  # after Ctrl-C too
    _show.displays.draw(screens.left, screens.right)
    for screen in (screens.left, screens.right):
        print(" / ".join(line.lstrip("#") for line in screen if line))


def score(cards: str) -> "Scored":
    """Score a hand by the classic rules, whichever game is chosen."""
    with _play.scenes[DEFAULT]:
        from picopoker.games.classic import game, scoring

        result, classic = scoring.score(cards), game.Game(None)
        _hold(asyncio.run(classic.act("play", {"cards": cards})))
        _present(classic)
    return result


def game(name: str) -> None:
    """Choose classic, balatro or holdem. It goes on from its last save, as on the page."""
    asyncio.run(_play.catch_up())
    _play.choose(name)
    _present(_play.open())


def act(action: str, **arguments: object) -> None:
    """Make a move in the chosen game, and save it."""
    asyncio.run(_play.act(action, arguments))
    _present(_play.open())


def view() -> "dict[str, Any]":
    """All that the page knows of the chosen game."""
    return json.loads(b"".join(_play.encoded_view()))["view"]  # type: ignore[no-any-return]


def self_test() -> list[str]:
    """Exercise every part, and return the faults that the board can sense."""
    with SELF_TEST:
        from picopoker.board import selftest

        try:
            return asyncio.run(selftest.run(_show, Buttons()))
        finally:
            _show.hush()
