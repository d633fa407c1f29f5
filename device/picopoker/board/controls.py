"""What a press of the buttons means."""

from micropython import const

from picopoker.errors import InputError
from picopoker.screens import message

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.board.stage import Stage
    from picopoker.play import Play

_BOTH = const(3)
_REFUSAL_MS = const(2000)


async def obey(stage: "Stage", play: "Play", pressed: int, long: bool) -> None:
    """`pressed` has a bit for each button."""
    button = pressed >> 1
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
        else:
            revision = play.revision
            async with play.lock:
                if play.revision == revision:  # or else it answers a screen that has gone
                    await play.press(button)
    except Exception as error:  # the buttons must outlive a game's fault too
        line = str(error) if isinstance(error, InputError) else repr(error)
        stage.restart([message("Sorry", line, _REFUSAL_MS)])
