"""The games as they are flashed, linked and renamed, answer exactly as their source does."""

import contextlib
import json
import random

import pytest

from picopoker.errors import InputError
from picopoker.games.balatro.game import Game as Balatro
from picopoker.games.holdem.game import Game as Holdem
from picopoker_host import bundle
from tests.support import holdem
from tests.support.balatro import finish
from tests.support.balatro_player import Player
from tests.support.board import FAKES
from tests.support.runtimes import ON_BOARD

pytestmark = pytest.mark.slow

# Every so often it goes on from its save, with nothing loaded.
REPLAY = """
import asyncio, json, sys
from picopoker.runtime import pieces, scenes
from picopoker.errors import InputError
scenes.set_up(bytearray(41472))
kind = scenes.module("picopoker.games." + sys.argv[1] + ".game").Game
game = kind(None)
for number, line in enumerate(open("moves")):
    action, arguments = json.loads(line)
    try:
        steps = asyncio.run(game.press(arguments) if action == "press" else game.act(action, arguments))
        answer = [[step.left, step.right, step.leds, step.hold_ms] for step in steps]
    except InputError as error:
        answer = [error.code, str(error)]
    view, saved, screens = game.view(), b"".join(pieces.encode(game.save())), game.screens()
    seen = {"answer": answer, "view": view, "screens": [screens.left, screens.right]}
    print(b"".join(pieces.encode(seen)).decode())
    if number % 7 == 0:
        scenes.unload_idle()
        game = kind(json.loads(saved))
"""


def recorded(kind):
    class Recorded(kind):
        moves = []  # noqa: RUF012

        async def act(self, action, arguments):
            self.moves.append([action, json.loads(json.dumps(arguments))])
            return await super().act(action, arguments)

    return Recorded(None)


def balatro_moves():
    game, chance = recorded(Balatro), random.Random(1)

    def act(action, **arguments):
        finish(game.act(action, arguments))
        if action == "play" and chance.random() < 0.1:
            with contextlib.suppress(InputError):
                finish(game.act("undo", {}))
                finish(game.act(action, arguments))
        return game.view()

    for seed, deck, stake in (("B1", "red", "white"), ("B2", "ghost", "gold"), ("B3", "magic", "white")):
        Player(act).play_run(seed, deck=deck, stake=stake)
    presses = [["press", chance.randrange(2)] for _ in range(60)]
    return [*game.moves, ["new", {"seed": "short"}], ["play", {"cards": "AS KS QS JS TS"}], *presses]


def holdem_moves():
    game, chance = recorded(Holdem), random.Random(2)
    for cards in ("AH KH", "QH 7H 2C", "3D"):
        holdem.act(game, "play", cards=cards)
        holdem.act(game, "call")
    holdem.seated([300, 60, 200, 900], game=game)
    holdem.act(game, "own", player=holdem.NAMES[3])
    with contextlib.suppress(InputError):  # once too few have chips
        for _ in range(12):
            holdem.play_out(game, chance)
            holdem.act(game, "next")
    return [*game.moves, ["undo", {}], ["snap", {}], *(["press", chance.randrange(2)] for _ in range(20))]


def replayed(micropython, folder, name, moves, *, linked):
    code = bundle.code(processor="host") if linked else bundle.unlinked_files(bundle.with_driver(), "host")
    files = code | {
        "/moves": "\n".join(map(json.dumps, moves)).encode(),
        "/replay.py": (bundle.linker().script(REPLAY) if linked else REPLAY).encode(),
    }
    for path, content in files.items():
        (path := folder / path.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    source = f"import sys; sys.argv[1:] = [{name!r}]; import replay"
    return list(
        map(json.loads, micropython.run(source, cwd=folder, path=[folder, FAKES, ON_BOARD]).splitlines())
    )


@pytest.mark.parametrize(("name", "record"), [("balatro", balatro_moves), ("holdem", holdem_moves)])
def test_long_games_go_the_same_way(micropython, tmp_path, monkeypatch, name, record):
    monkeypatch.chdir(tmp_path)
    moves = record()
    plain = replayed(micropython, tmp_path / "plain", name, moves, linked=False)
    assert len(plain) == len(moves) > 150
    for move, *answers in zip(
        moves, plain, replayed(micropython, tmp_path / "linked", name, moves, linked=True), strict=True
    ):
        assert answers[0] == answers[1], move
