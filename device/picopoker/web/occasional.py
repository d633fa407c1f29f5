"""The routes that most hands do without, each named as its path is. Loaded for each request."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games import classic
from picopoker.modules import borrow
from picopoker.poker.cards import parse
from picopoker.poker.scoring import score
from picopoker.web.connection import Refusal, Reply
from picopoker.web.routes import read_body, read_json, state

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.app import App

_GZIP_TRAILER = const(8)  # a checksum and a length


async def page(app: "App", request: "Any") -> Reply:
    try:
        file = open("page.html.gz", "rb")  # noqa: SIM115 - the connection closes it
    except OSError:
        raise Refusal(503, "The page is missing. Flash the board again")
    size = file.seek(0, 2)
    file.seek(max(0, size - _GZIP_TRAILER))
    version = f'"{file.read(_GZIP_TRAILER).hex()}"'
    head = f"ETag: {version}\r\nCache-Control: no-cache\r\nX-Frame-Options: SAMEORIGIN\r\n"
    head += f"Content-Type: text/html; charset=UTF-8\r\nContent-Encoding: gzip\r\nContent-Length: {size}\r\n"
    unchanged = request.stream.headers.get(b"if-none-match:") == version.encode()
    file.seek(size if unchanged else 0)
    return Reply(file, 304 if unchanged else 200, head)


async def hand(app: "App", request: "Any") -> "Any":
    body = await read_body(request)
    try:
        arguments = {"cards": str(body, "utf-8")}
    except ValueError:
        raise InputError("The hand must be UTF-8 text, such as KH QD 5S")
    result = score(parse(arguments["cards"]))
    table = app.table
    async with table.turn:
        if table.name == "classic":
            app.play(await table.play(table.game.act("play", arguments)))
        else:  # show it, but leave the game in progress alone
            app.play(await classic.Game(None).act("play", arguments))
    return result


async def game(app: "App", request: "Any") -> "Any":
    await app.choose((await read_json(request)).get("game"))
    return await state(app, request)


async def show(app: "App", request: "Any") -> "Any":
    given = await read_json(request)
    if "pace" in given:
        borrow("picopoker.choices").set_pace(app.table, given["pace"])
    elif given.get("skip") is True:
        app.play()
    else:
        raise InputError('Send {"skip": true} or {"pace": percent}')
    return await state(app, request)


async def teach(app: "App", request: "Any") -> "Any":
    given = await read_json(request)
    forget = given.get("forget") is True
    if forget == (given.get("undo") is True):
        raise InputError('Send {"undo": true} or {"forget": true}')
    await app.photos.take_turn()
    reader = app.photos.reader
    app.photos.store(reader.forget_teaching if forget else reader.undo_teaching)
    return await state(app, request)
