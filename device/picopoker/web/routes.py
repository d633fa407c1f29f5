"""The routes that every hand takes, and the guard on all routes. docs/protocol.md describes them."""

from micropython import const

from picopoker.board import storage
from picopoker.errors import InputError
from picopoker.modules import borrow
from picopoker.poker.cards import name, parse
from picopoker.web.connection import Refusal, Reply, refuse

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.app import App

_MAX_BODY = const(1024)


def is_foreign(request: "Any") -> bool:
    """Whether the client used a name for the board. Any site can point its own name here, but no address."""
    host = request.stream.headers.get(b"host:", b"").split(b":")[0]
    return bool(host.strip(b"0123456789.") and host != b"localhost")


def guard(app: "App", route: "Any") -> "Any":
    """A Microdot handler that turns other sites away, and answers bad input with its cause."""

    async def guarded(request: "Any", **_: object) -> "Any":
        if is_foreign(request):
            return borrow("picopoker.web.elsewhere").answer(app, request)
        origin = request.stream.headers.get(b"origin:")
        if origin is not None and origin != b"http://" + request.stream.headers.get(b"host:", b"?"):
            return refuse(403, "Only the board's own page may ask this")
        try:
            answer = await route(app, request)
        except InputError as error:
            answer = refuse(400, str(error))
        except Refusal as refusal:
            answer = refuse(*refusal.args)
        app.announce()
        return answer if isinstance(answer, Reply) else Reply(storage.encode(answer))

    return guarded


def fallback(app: "App", status: int) -> "Any":
    """A handler for one of Microdot's own errors."""

    def answer(request: "Any", error: object = None) -> "Any":
        if status == 404:
            return borrow("picopoker.web.elsewhere").answer(app, request)
        if status == 405:
            return refuse(status, "That route does not take this method")
        return refuse(status, f"The board failed with {type(error).__name__}. Try again")

    return answer


async def read_body(request: "Any") -> bytearray:
    if request.stream.unread > _MAX_BODY:
        raise Refusal(413, f"This body is limited to {_MAX_BODY} bytes")
    body = bytearray(request.stream.unread)
    await request.stream.fill(memoryview(body))
    return body


async def read_json(request: "Any") -> "dict[str, Any]":
    body = await read_body(request)
    try:
        return storage.decode(body)
    except ValueError:
        raise InputError("The body must be a JSON object")


async def state(app: "App", request: "Any") -> "Any":
    app.welcome()
    table, reader = app.table, app.photos.reader
    return {
        "game": table.name,
        "view": table.game.view(),
        "revision": table.revision,
        "pace": table.pace,
        "showing": app.show.playing,
        "taught": reader.taught if reader else 0,
        "lessons": reader.lessons if reader else 0,
        "warnings": list(app.notices.lines.values()),
    }


async def photo(app: "App", request: "Any") -> "Any":
    given = await read_json(request)
    lesson = given.get("teach")
    if lesson is not None:
        lesson = [name(card) for card in parse(lesson)]
    return await app.photos.start(given.get("width"), given.get("height"), lesson)


def upload(app: "App", request: "Any") -> "Any":
    return app.photos.upload(request.url_args["id"], request.stream)


async def act(app: "App", request: "Any") -> "Any":
    arguments = await read_json(request)
    action, revision = arguments.pop("action", None), arguments.pop("revision", None)
    if not isinstance(action, str):
        raise InputError('Name an "action", such as "play"')
    table = app.table
    async with table.turn:
        if revision is not None and revision != table.revision:
            raise Refusal(409, "The game has moved on since that revision")
        app.play(await table.play(table.game.act(action, arguments)))
    return await state(app, request)


def occasional(app: "App", request: "Any") -> "Any":
    return getattr(borrow("picopoker.web.occasional"), request.path[1:] or "page")(app, request)
