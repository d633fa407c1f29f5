"""Every route, and what it is handed. docs/protocol.md describes them."""

from micropython import const

from picopoker.runtime.scenes import Scene
from picopoker.web import page
from picopoker.web.lessons import Lessons
from picopoker.web.moves import Moves
from picopoker.web.once import Once
from picopoker.web.router import Router
from picopoker.web.state import State

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.board.link import Link
    from picopoker.board.stage import Stage
    from picopoker.notices import Notices
    from picopoker.play import Play
    from picopoker.web.connection import Connection
    from picopoker.web.photos import Photos
    from picopoker.web.reply import Reply
    from picopoker.web.router import Route
    from picopoker.web.watching import Watching


_HISTORY = Scene("picopoker.web.history", code_kb=2)


def build(
    play: "Play", photos: "Photos", watching: "Watching", stage: "Stage", link: "Link", notices: "Notices"
) -> Router:
    state, once = State(play, photos, stage, link, notices), Once()
    moves, lessons = Moves(play, stage, state, once), Lessons(play.lock, photos, state, once)

    def between_photos(route: "Route") -> "Route":
        """For an answer that streams a file, for which the heap has no room beside a photo."""

        async def waiting(request: "Connection") -> "Reply":
            await photos.wait_for_the_end()
            return await route(request)

        return waiting

    async def send_history(request: "Connection") -> "Reply":
        await play.catch_up()
        with _HISTORY:
            from picopoker.web import history

            return history.reply(request.path, play, notices)

    routes: dict[str, dict[str, Route]] = {
        "/": {"GET": between_photos(page.serve)},
        "/state": {"GET": state.serve},
        "/history": {"GET": between_photos(send_history)},
        "/results": {"GET": between_photos(send_history)},
        "/photo": {"POST": photos.begin},
        "/photo/": {"POST": watching.upload, "DELETE": photos.leave},
        "/watch": {"POST": watching.report},
        "/camera": {"POST": moves.camera},
        "/act": {"POST": moves.act},
        "/hand": {"POST": moves.hand},
        "/game": {"POST": moves.game},
        "/show": {"POST": moves.show},
        "/letters": {"POST": moves.letters},
        "/teach": {"POST": lessons.take_back},
    }
    return Router(routes, link.address, stage.announce, play.lock)
