"""The board's code gives CPython's answers on the Unix port (viper) and on WebAssembly (real ulab)."""

import json
import random
import shutil
from types import SimpleNamespace

import pytest
from PIL import ImageEnhance

from picopoker import ARENA_BYTES
from picopoker.games.classic.scoring import score
from picopoker.sight import Sight
from picopoker_host import labels, paths, photos
from picopoker_host.camera import Camera, open_photo
from tests.support.balatro import Table
from tests.support.balatro_hints import any_position
from tests.support.runtimes import CPython

SAMPLES = labels.read(paths.SAMPLES / "labels.csv")
# Replays the uploads that CPython asked for, and prints what it asks for itself.
REPLAY = """
import json
from picopoker import ARENA_BYTES
from picopoker.sight import Sight
reader, uploads, answers = Sight(bytearray(ARENA_BYTES), "pack", "deck"), open("uploads", "rb"), []
for method, arguments in {jobs}:
    job = getattr(reader, method)(*arguments)
    while job.wanted:
        answers.append(job.wanted)
        while job.buffer is not None:
            uploads.readinto(job.buffer)
            job.advance()
        job.next_round()
    answers.append(job.result)
print(json.dumps(answers))
"""
# Makes each saved run's moves, and prints all that a player would see after each.
GAMES = """
import json
from picopoker.games.balatro.game import Game
for line in open("moves"):
    saved, moves = json.loads(line)
    game = Game(saved)
    for action, arguments in moves:
        move = game.act(action, arguments)
        try:
            while True:
                move.send(None)
        except StopIteration:
            print(json.dumps([game.view(), game.screens().left, game.screens().right]))
"""
# Nothing else has to run meanwhile, so a search need not pause.
NO_PAUSES = """
import asyncio
async def no_pause(seconds):
    pass
asyncio.sleep = no_pause
"""


@pytest.fixture(params=["micropython", "webassembly"])
def runtime(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """Every sample is read; then one is taught, and another read in dim light with what that taught."""
    folder, deck = tmp_path_factory.mktemp("recording"), tmp_path_factory.mktemp("cpython") / "deck"
    shutil.copy(paths.PACK, folder / "pack")
    reader, jobs, answers = Sight(bytearray(ARENA_BYTES), str(paths.PACK), str(deck)), [], []
    steps = [*(("read", label, 1) for label in SAMPLES), ("teach", SAMPLES[0], 1), ("read", SAMPLES[1], 0.2)]
    with (folder / "uploads").open("wb") as uploads:
        for method, label, light in steps:
            camera = Camera(ImageEnhance.Brightness(open_photo(label.photo)).enhance(light))

            def cut(wanted, camera=camera):
                answers.append(wanted)
                uploads.write(body := camera.cut(wanted))
                return body

            jobs.append((method, [camera.width, camera.height, *[label.cards] * (method == "teach")]))
            answers.append(photos.run_job(getattr(reader, method)(*jobs[-1][1]), SimpleNamespace(cut=cut)))
    return SimpleNamespace(folder=folder, jobs=jobs, answers=json.loads(json.dumps(answers)))


def test_photos_get_the_same_requests_and_readings(runtime, recording, tmp_path):
    shutil.copytree(recording.folder, tmp_path, dirs_exist_ok=True)
    assert json.loads(runtime.run(REPLAY.format(jobs=recording.jobs), cwd=tmp_path)) == recording.answers
    assert [card["card"] for card in recording.answers[-1]["cards"]] == SAMPLES[1].cards


def test_hands_get_the_same_scores(runtime):
    dice = random.Random(1)
    few_cards = [rank * 4 + suit for rank in (8, 9, 10, 11, 12) for suit in (0, 1)]  # for the rare hands
    hands = [dice.sample(range(52), dice.randint(1, 5)) for _ in range(500)]
    hands += [dice.choices(few_cards, k=5) for _ in range(1500)]
    hands += [[48] * 5, [48, 49, 50, 51, 48], [48, 0, 4, 8, 12], [48, 48, 48, 0, 0]]
    expected = json.loads(json.dumps([score(hand) for hand in hands]))
    assert len({answer["hand"] for answer in expected}) == 12
    script = "import json\nfrom picopoker.games.classic.scoring import score\n"
    script += f"print(json.dumps([score(hand) for hand in {hands}]))"
    assert json.loads(runtime.run(script)) == expected


def games_to_compare(count):
    """Many cards and plays are worth the same, and each runtime must break those ties in the same way."""
    reported = [["new", {"seed": "A", "deck": "red"}], ["advice", {"cards": "3H 9H 6S 4C 3C 9C 2D 6H"}]]
    yield json.loads(Table().saved()), reported
    for seed in range(count):
        dice = random.Random(seed)
        table, held = any_position(dice, seed % 2)
        if seed % 3 == 0:  # with no jokers there are most ties, and a win brings a shop
            table = Table(seed=str(seed), later={"target": 2000})
        table.set(score=table.run.target * 9 // 10)
        moves = [["advice", {"cards": held[: table.run.in_hand]}], ["play", {"cards": held[:5]}]]
        yield json.loads(table.saved()), moves


@pytest.fixture(scope="module", params=[3, pytest.param(60, marks=pytest.mark.slow)])
def games(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    (folder / "moves").write_text("\n".join(map(json.dumps, games_to_compare(request.param))))
    return SimpleNamespace(folder=folder, printed=CPython().run(NO_PAUSES + GAMES, cwd=folder).splitlines())


def test_balatro_gives_the_same_hints_advice_and_shops(runtime, games):
    printed = runtime.run(NO_PAUSES + GAMES, cwd=games.folder).splitlines()
    assert len(printed) >= 8
    for ours, theirs in zip(games.printed, printed, strict=True):
        assert json.loads(ours) == json.loads(theirs)
