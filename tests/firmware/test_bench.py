import json

import pytest

from picopoker_host import paths
from picopoker_host.cli import main
from picopoker_host.emulator import Emulator, has_frozen_boot
from picopoker_host.emulator.app import on_board

pytestmark = pytest.mark.slow

PHOTO = str(paths.SAMPLES / "two-pair.jpg")


def bench(capsys, *options):
    assert main(["bench", *options, PHOTO, "--json"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    return json.loads(line)


def test_an_attached_board_gives_the_emulators_figures_and_keeps_its_files(uf2, pico_w, shipped, capsys):
    emulated = bench(capsys, "--uf2", str(uf2), "--game", "balatro")
    assert (emulated["file"], emulated["cards"]) == (PHOTO, ["KH", "QD", "5S", "5C", "QH"])
    assert emulated["cycles"] > emulated["kernel_cycles"] > 0
    assert 500_000 > emulated["free_heap"] >= emulated["largest_block"] > 0

    assert emulated["cycles"] == sum(emulated["stages"].values()) - emulated["stages"]["display"]
    assert 0 < emulated["show_ms"] < 1000
    assert emulated["stall_ms"] == 0  # one connection carries a photo and its move
    if has_frozen_boot(pico_w):
        return  # nothing could replace its radio before the bench starts the app

    radio = on_board("radio") | {"/boot.py": b"import radio"}
    files = shipped | radio | {"/balatro.json": b"the owner's run"}
    with Emulator(pico_w, files) as pico:
        attached = bench(capsys, "--port", pico.port, "--game", "balatro")
        assert pico.files() == files
    for key in ("cards", "bytes", "multiply_adds"):
        assert attached[key] == emulated[key]
    assert attached["cycles"] == pytest.approx(emulated["cycles"], rel=0.2)
