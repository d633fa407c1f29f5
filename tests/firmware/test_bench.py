import contextlib
import io
import json

import pytest

from picopoker_host import paths
from picopoker_host.cli import main
from picopoker_host.emulator import Emulator, has_frozen_boot
from picopoker_host.emulator.app import on_board

pytestmark = pytest.mark.slow

PHOTO = str(paths.SAMPLES / "two-pair.jpg")


def bench(*options):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main(["bench", *options, PHOTO, "--json"]) == 0
    (line,) = printed.getvalue().splitlines()
    return json.loads(line)


@pytest.fixture(scope="module")
def emulated(uf2):
    return bench("--uf2", str(uf2), "--game", "balatro")


def test_the_figures_of_a_photo_add_up(emulated):
    assert (emulated["file"], emulated["cards"]) == (PHOTO, ["KH", "QD", "5S", "5C", "QH"])
    assert emulated["cycles"] > emulated["kernel_cycles"] > 0
    assert 500_000 > emulated["free_heap"] >= emulated["largest_block"] > 0

    assert emulated["cycles"] == sum(emulated["stages"].values()) - emulated["stages"]["display"]
    assert 0 < emulated["show_ms"] < 1000
    assert emulated["stall_ms"] == 0  # one connection carries a photo and its move


def test_an_attached_board_gives_the_emulators_figures_and_keeps_its_files(pico_w, emulated, shipped):
    if has_frozen_boot(pico_w):
        pytest.skip("nothing could replace this firmware's radio")

    radio = on_board("radio") | {"/boot.py": b"import radio"}
    files = shipped | radio | {"/balatro.json": b"the owner's run"}
    with Emulator(pico_w, files) as pico:
        attached = bench("--port", pico.port, "--game", "balatro")
        assert pico.files() == files
    for key in ("cards", "bytes", "multiply_adds"):
        assert attached[key] == emulated[key]
    assert attached["cycles"] == pytest.approx(emulated["cycles"], rel=0.2)
