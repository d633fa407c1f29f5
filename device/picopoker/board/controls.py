"""What a press of the buttons means."""

from time import ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.errors import InputError
from picopoker.screens import message

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.board.stage import Stage
    from picopoker.play import Play

_BOTH = const(3)
_REFUSAL_MS = const(2000)
_WAIT_MS = const(600)


async def obey(stage: "Stage", play: "Play", pressed: int, long: bool) -> None:
    """`pressed` has a bit for each button."""
    button, watch = pressed >> 1, play.watch
    try:
        if pressed == _BOTH:
            stage.recalled = not stage.recalled
            stage.restart()
        elif long:
            games = play.choices.games
            async with play.lock:
                play.choose(games[(games.index(play.name) + (-1, 1)[button]) % len(games)])
        elif stage.playing or stage.noticing or stage.inviting or stage.recalled or stage.has_just_ended():
            stage.present()
        elif watch and watch.revision == play.revision and (watch.screens or button in watch.guarded):
            watch.pressed = button, watch.number, ticks_ms()
            async with play.lock:
                await play.follow_the_watch()
            if watch.pressed:
                stage.restart([message("Wait", "Keep the table still", _WAIT_MS)])
            else:
                stage.redraw()
        else:
            revision = play.revision
            async with play.lock:
                if play.revision == revision:  # or else it answers a screen that has gone
                    await play.press(button)
    except Exception as error:  # the buttons must outlive a game's fault too
        line = str(error) if isinstance(error, InputError) else repr(error)
        stage.restart([message("Sorry", line, _REFUSAL_MS)])
