"""The routes that play, and those that choose how."""

from micropython import const

from picopoker.errors import InputError, Refusal
from picopoker.games import DEFAULT
from picopoker.runtime import pieces
from picopoker.runtime.scenes import Scene
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.board.stage import Stage
    from picopoker.play import Play
    from picopoker.web.connection import Connection
    from picopoker.web.once import Once
    from picopoker.web.state import State

_CAMERA_ADDRESS = Scene("picopoker.web.camera_address", code_kb=2)


class Moves:
    def __init__(self, play: "Play", stage: "Stage", state: "State", once: "Once") -> None:
        self._play, self._stage, self._state, self._once = play, stage, state, once

    async def act(self, request: "Connection") -> Reply:
        arguments, play = await request.json(), self._play
        action, revision, token = [arguments.pop(key, None) for key in ("action", "revision", "once")]
        if not isinstance(action, str):
            raise InputError('Name an "action", such as "play"')
        async with play.lock:
            if not self._once.is_repeat(token):
                if revision is not None and revision != play.revision:
                    raise Refusal(409, "moved_on", "The game has moved on since that revision")
                await play.act(action, arguments)
                self._once.record(token)
            request.ask_for_state()
            return self._state.under_lock()

    async def hand(self, request: "Connection") -> Reply:
        body, play = await request.body(), self._play
        try:
            cards = str(body, "utf-8")
        except ValueError:
            raise InputError("The hand must be UTF-8 text, such as KH QD 5S")
        async with play.lock:
            with play.scenes[DEFAULT]:
                from picopoker.games.classic import game, scoring

                reply = Reply(pieces.encode(scoring.score(cards)))
                if play.name == DEFAULT:
                    await play.act("play", {"cards": cards})
                else:  # show it, but leave the game in progress alone
                    self._stage.present(await game.Game(None).act("play", {"cards": cards}))
        return reply

    async def game(self, request: "Connection") -> Reply:
        name = (await request.repeatable_json()).get("game")
        await self._play.catch_up()
        async with self._play.lock:
            self._play.choose(name)
            return self._state.under_lock()

    async def show(self, request: "Connection") -> Reply:
        given = await request.repeatable_json()
        if "pace" in given:
            self._play.choices["pace"] = given["pace"]
        elif given.get("skip") is True:
            self._stage.present()
        else:
            raise InputError('Send {"skip": true} or {"pace": percent}')
        return await self._state.serve()

    async def camera(self, request: "Connection") -> Reply:
        url = (await request.repeatable_json()).get("url", "")
        if url is not None:
            with _CAMERA_ADDRESS:
                from picopoker.web import camera_address

                url = camera_address.checked(url)
        self._play.choices["camera"] = url
        return await self._state.serve()

    async def letters(self, request: "Connection") -> Reply:
        self._play.choices["letters"] = (await request.repeatable_json()).get("letters")
        return await self._state.serve()
