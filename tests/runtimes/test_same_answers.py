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
