"""The code as it is flashed, compiled and stripped, but for this processor: whole, on the Unix port."""

import contextlib
import subprocess
from types import SimpleNamespace

import pytest

from picopoker_host import bundle, paths, symbols
from picopoker_host.bench import measure, report
from picopoker_host.bench.rig import Rig
from picopoker_host.emulator import filesystem
from picopoker_host.usb import identity
from tests.support.board import FAKES

HEAP = "300K"  # the board's 180 KB, with objects twice as large
START = "import machine; machine.freq = lambda: 1_000_000; import sockets, main"
TWO_PAIR = measure.Photo(paths.SAMPLES / "two-pair.jpg")


@pytest.fixture(scope="module")
def shipped():
    return bundle.build() | identity.create().files()


@pytest.fixture(scope="module")
def rig(micropython, shipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    keep = symbols.shared_names(path.read_text() for path in bundle.sources().values())
    files = shipped | {
        name: symbols.strip(bundle.compile_module(path, processor="host"), keep)
        for name, path in bundle.sources().items()
        if not path.stem.endswith("_thumb")
    }
    for name, content in files.items():
        (path := folder / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    search = f":lib:.frozen:{FAKES}:{paths.HOST / 'on_board'}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 0}
    command = micropython.command("-c", START, heap=HEAP)
    with (
        subprocess.Popen(command, cwd=folder, env={"MICROPYPATH": search}, **pipes) as board,
        contextlib.ExitStack() as end,
    ):
        end.callback(board.kill)
        yield Rig(
            SimpleNamespace(write=board.stdin.write, read=board.stdout.read, readline=board.stdout.readline)
        )


def test_code_and_pack_leave_200_kib_of_flash_free(shipped):
    assert filesystem.free_bytes(filesystem.pack(shipped)) >= 200 * 1024


@pytest.mark.parametrize("game", ["classic", "balatro", "holdem"])
def test_each_game_takes_a_photo_and_the_meter_accounts_for_it(rig, game):
    (reading,) = measure.readings(rig, [TWO_PAIR], game)
    result = reading.summary()
    assert result["cards"] == ["KH", "QD", "5S", "5C", "QH"]
    assert "two pair" in str(rig.state()["view"])
    assert result["cycles"] == sum(result["stages"].values())
    assert all(result["stages"][stage] > 0 for stage in ("http", "locate", "match", "decide", "play"))
    assert result["multiply_adds"] > result["bytes"] > 10_000
    assert {heap.stage for heap in reading.sampled.heaps} >= {"locate", "match", "decide", "display"}


def test_soak_loses_no_heap(rig, request):
    photos = [measure.Photo(path) for path in sorted(paths.SAMPLES.glob("*.jpg"))]
    list(measure.soak(rig, photos, "classic", len(photos)))  # first uses intern names and grow tables
    free = [heap.free for heap in measure.soak(rig, photos, "classic", request.config.getoption("soak"))]
    print(report.soak("classic", free))
    # Stale pointers on the stack keep a little garbage alive now and then, but not on every pass.
    assert max(free[-len(photos) :]) >= max(free[: len(photos)]) - 1024
