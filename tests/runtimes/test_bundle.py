"""The code as it is flashed, compiled and linked, but for this processor: whole, on the Unix port."""

import contextlib
import statistics
import subprocess
from types import SimpleNamespace

import pytest

from picopoker.games.holdem.history import folder as history
from picopoker.teaching.deck.pictures import MOST_STORED
from picopoker.teaching.deck.squeeze import SQUEEZED_BYTES
from picopoker_host import bundle, paths
from picopoker_host.bench import measure, report
from picopoker_host.bench.attached import SerialRig
from picopoker_host.emulator import filesystem
from picopoker_host.usb import certificate, identity
from tests.support import balatro, holdem
from tests.support.board import FAKES
from tests.support.evening import FIXTURES, FULL_DECK, HISTORY_BESIDE_A_RELEASED_DECK
from tests.support.runtimes import ON_BOARD

HEAP = "300K"  # the board has 180 KB, and its objects are half as large
# This port has fewer names built in, so its pool of names must grow once more. It should do so at the start.
START = """
import machine
machine.freq = lambda: 1_000_000
for number in range(100):
    hasattr(machine, f"spare{number}")
import halved_gc, sockets, main
"""
TWO_PAIR = measure.Photo(paths.SAMPLES / "two-pair.jpg")


@pytest.fixture(scope="module")
def shipped():
    return bundle.build() | identity.create().files() | certificate.create()


@pytest.fixture(scope="module")
def rig(micropython, shipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    files = shipped | bundle.code(processor="host")
    for name in ("meter", "sockets"):
        files[f"/{name}.mpy"] = bundle.compile_module(paths.HOST / f"on_board/{name}.py", processor="host")
    for name, content in files.items():
        (path := folder / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    search = f":.frozen:{FAKES}:{ON_BOARD}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 0}
    command = micropython.command("-c", START, heap=HEAP)
    with (
        subprocess.Popen(command, cwd=folder, env={"MICROPYPATH": search}, **pipes) as board,
        contextlib.ExitStack() as end,
    ):
        end.callback(board.kill)
        wire = SimpleNamespace(
            write=board.stdin.write, read=board.stdout.read, readline=board.stdout.readline
        )
        rig = SerialRig(wire)
        rig.wait = lambda milliseconds: None  # nothing here is timed
        yield rig


@pytest.mark.parametrize("is_released_deck", [False, True])
def test_the_fullest_board_still_has_room_for_a_lesson(shipped, tmp_path, monkeypatch, is_released_deck):
    """A lesson writes its draft beside the deck, in place of the saves before the last if it must.

    A deck of version 1 is larger, until its first lesson.
    """
    monkeypatch.chdir(tmp_path)
    deck = bytes(12 + MOST_STORED * (5 + SQUEEZED_BYTES))
    table = holdem.full_evening(tmp_path)
    saves = {"balatro": balatro.largest_save(), "holdem": table["/holdem.json"].ljust(8000)}
    saves["choices"] = (FIXTURES / "released/choices.json").read_bytes()
    history_files = HISTORY_BESIDE_A_RELEASED_DECK if is_released_deck else history.MOST_FILES
    stored = (FULL_DECK if is_released_deck else {"/taught.deck": deck}) | {
        "/settings.json": (FIXTURES / "released/settings.json").read_bytes(),
        **{f"/{name}.json": save for name, save in saves.items()},
        **{path: content for path, content in table.items() if path.endswith(".results")},
        **{f"/{1000 + number}.hands": bytes(history.FILE_BYTES) for number in range(history_files)},
    }
    draft = {"/taught.deck.tmp": deck[: (60 + 9) * (5 + SQUEEZED_BYTES)] if is_released_deck else deck}
    image = filesystem.pack(shipped | stored | draft)  # littlefs raises an error if they do not fit
    assert filesystem.unpack(image) == shipped | stored | draft
    print(f"{filesystem.free_bytes(image) >> 10} KiB are spare")


@pytest.mark.parametrize("game", ["classic", "balatro", "holdem"])
def test_each_game_takes_a_photo_and_the_meter_accounts_for_it(rig, game):
    (reading,) = measure.readings(rig, [TWO_PAIR], game)
    result = reading.summary()
    assert result["cards"] == ["KH", "QD", "5S", "5C", "QH"]
    assert "two pair" in str(rig.state()["view"])
    assert result["cycles"] == sum(result["stages"].values()) - result["stages"]["display"]
    assert all(result["stages"][stage] > 0 for stage in ("http", "locate", "match", "decide", "play"))
    assert result["multiply_adds"] > result["bytes"] > 10_000
    assert {stage for _, stage in reading.sampled.heaps} >= {"locate", "match", "decide"}


@pytest.mark.slow
def test_soak_loses_no_heap(rig, request):
    photos = [measure.Photo(path) for path in sorted(paths.SAMPLES.glob("*.jpg"))]
    list(measure.soak(rig, photos, "classic", len(photos)))  # first uses intern names and grow tables
    free = [heap.free for heap in measure.soak(rig, photos, "classic", request.config.getoption("soak"))]
    print(report.soak("classic", free))
    # Medians, as stale pointers on the stack keep a little garbage alive now and then. The least that can
    # leak is a block of 32 bytes, and this allows 6 a photo.
    quarter = len(free) // 4
    assert statistics.median(free[-quarter:]) >= statistics.median(free[:quarter]) - 512
