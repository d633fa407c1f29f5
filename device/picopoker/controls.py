"""What a press of the buttons means. Loaded for each."""

from micropython import const

from picopoker.errors import InputError
from picopoker.modules import borrow

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.app import App

_BOTH = const(3)
_REFUSAL_MS = const(2000)


async def obey(app: "App", pressed: int, long: bool) -> None:
    table, show, button = app.table, app.show, pressed >> 1
    try:
        if pressed == _BOTH:
            app.recalled = not app.recalled
            show.play()
        elif long:
            games = borrow("picopoker.choices").GAMES
            await app.choose(games[(games.index(table.name) + (-1, 1)[button]) % len(games)])
        elif show.playing or show.noticing or app.inviting or app.recalled:
            app.play()
        else:
            async with table.turn:
                app.play(await table.play(table.game.press(button)))
    except Exception as error:  # the buttons must outlive a game's fault too
        line = str(error) if isinstance(error, InputError) else repr(error)
        show.play(borrow("picopoker.board.messages").steps("Sorry", line, _REFUSAL_MS))
