"""The HTTP routes. docs/protocol.md describes them."""

from microdot import Microdot, Response
from micropython import const

from picopoker.board import storage
from picopoker.errors import InputError
from picopoker.games import classic
from picopoker.poker.cards import name, parse
from picopoker.poker.scoring import score
from picopoker.web import probes
from picopoker.web.connection import Refusal
from picopoker.web.server import refuse

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.app import App

_MAX_BODY = const(1024)


def _is_foreign(request: "Any") -> bool:
    """Whether the client used a name for the board. Any site can point its own name here, but no address."""
    host = request.headers.get("host", "localhost").split(":")[0]
    return bool(host != "localhost" and host.strip("0123456789."))


async def _body(request: "Any") -> bytearray:
    if request.stream.unread > _MAX_BODY:
        raise Refusal(413, f"This body is limited to {_MAX_BODY} bytes")
    body = bytearray(request.stream.unread)
    await request.stream.fill(memoryview(body))
    return body


async def _json(request: "Any") -> "dict[str, Any]":
    body = await _body(request)
    try:
        return storage.decode(body)
    except ValueError:
        raise InputError("The body must be a JSON object")


def _state(app: "App") -> "dict[str, Any]":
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


async def _get_page(app: "App", request: "Any") -> "Any":
    try:
        page = open("page.html.gz", "rb")  # noqa: SIM115 - the connection closes it
    except OSError:
        raise Refusal(503, "The page is missing. Flash the board again")
    size = page.seek(0, 2)
    page.seek(max(0, size - 8))
    version = f'"{page.read(8).hex()}"'  # gzip ends with a checksum and a length
    page.seek(0)
    headers = {"ETag": version, "Cache-Control": "no-cache", "X-Frame-Options": "SAMEORIGIN"}
    if request.headers.get("if-none-match") == version:
        page.close()
        return Response(b"", 304, headers)
    headers["Content-Type"] = "text/html; charset=UTF-8"
    headers["Content-Encoding"] = "gzip"
    headers["Content-Length"] = str(size)
    return Response(page, 200, headers)


async def _get_state(app: "App", request: "Any") -> "Any":
    app.welcome()
    return _state(app)


async def _post_photo(app: "App", request: "Any") -> "Any":
    given = await _json(request)
    lesson = given.get("teach")
    if lesson is not None:
        lesson = [name(card) for card in parse(lesson)]
    return await app.photos.start(given.get("width"), given.get("height"), lesson)


async def _post_upload(app: "App", request: "Any") -> "Any":
    return await app.photos.upload(request.url_args["number"], request.stream)


async def _post_act(app: "App", request: "Any") -> "Any":
    arguments = await _json(request)
    action, revision = arguments.pop("action", None), arguments.pop("revision", None)
    if not isinstance(action, str):
        raise InputError('Name an "action", such as "play"')
    table = app.table
    async with table.turn:
        if revision is not None and revision != table.revision:
            raise Refusal(409, "The game has moved on since that revision")
        app.play(await table.play(table.game.act(action, arguments)))
    return _state(app)


async def _post_hand(app: "App", request: "Any") -> "Any":
    body = await _body(request)
    try:
        hand = {"cards": str(body, "utf-8")}
    except ValueError:
        raise InputError("The hand must be UTF-8 text, such as KH QD 5S")
    result = score(parse(hand["cards"]))
    table = app.table
    async with table.turn:
        if table.name == "classic":
            app.play(await table.play(table.game.act("play", hand)))
        else:  # show it, but leave the game in progress alone
            app.play(await classic.Game(None).act("play", hand))
    return result


async def _post_game(app: "App", request: "Any") -> "Any":
    await app.choose((await _json(request)).get("game"))
    return _state(app)


async def _post_show(app: "App", request: "Any") -> "Any":
    given = await _json(request)
    if "pace" in given:
        app.table.set_pace(given["pace"])
    elif given.get("skip") is True:
        app.play()
    else:
        raise InputError('Send {"skip": true} or {"pace": percent}')
    return _state(app)


async def _post_teach(app: "App", request: "Any") -> "Any":
    given = await _json(request)
    forget = given.get("forget") is True
    if forget == (given.get("undo") is True):
        raise InputError('Send {"undo": true} or {"forget": true}')
    await app.photos.unteach(forget)
    return _state(app)


def _elsewhere(app: "App", request: "Any") -> "Any":
    """Every name leads to the board on its own network, so it hears requests meant for other sites."""
    probe = probes.ANSWERS.get(request.path)
    if probe is not None:
        kind = "text/html" if probe.startswith("<") else "text/plain"
        return Response(probe, 200 if probe else 204, {"Content-Type": kind, "Cache-Control": "no-store"})
    if not _is_foreign(request):
        return refuse(404, "There is no such route")
    home = f"http://{app.address()}/"
    if request.method in ("GET", "HEAD"):
        return Response.redirect(home)
    return refuse(403, f"Use the board's own address, {home}")


def guard(app: "App", handler: "Any") -> "Any":
    """A Microdot handler that turns other sites away, and answers bad input with its cause."""

    async def guarded(request: "Any", **_: object) -> "Any":
        if _is_foreign(request):
            return _elsewhere(app, request)
        origin = request.headers.get("origin")
        if origin is not None and origin != "http://" + request.headers.get("host", ""):
            return refuse(403, "Only the board's own page may ask this")
        try:
            return await handler(app, request)
        except InputError as error:
            return refuse(400, str(error))
        except Refusal as refusal:
            return refuse(*refusal.args)
        finally:
            app.announce()

    return guarded


def build(app: "App") -> "Any":
    web = Microdot()
    # Microdot tries them in order, so the busiest come first.
    web.post("/photo/<int:number>")(guard(app, _post_upload))
    web.get("/state")(guard(app, _get_state))
    web.post("/photo")(guard(app, _post_photo))
    web.post("/act")(guard(app, _post_act))
    web.get("/")(guard(app, _get_page))
    web.post("/hand")(guard(app, _post_hand))
    web.post("/game")(guard(app, _post_game))
    web.post("/show")(guard(app, _post_show))
    web.post("/teach")(guard(app, _post_teach))
    web.errorhandler(404)(lambda request: _elsewhere(app, request))
    web.errorhandler(405)(lambda _: refuse(405, "That route does not take this method"))
    web.errorhandler(Exception)(
        lambda _, error: refuse(500, f"The board failed with {type(error).__name__}. Try again")
    )
    return web
