import json

from picopoker_host import paths
from picopoker_host.bench import boards
from picopoker_host.cli import main
from picopoker_host.emulator import Emulator

PHOTO = str(paths.SAMPLES / "two-pair.jpg")


def bench(capsys, *options):
    assert main(["bench", *options, PHOTO, "--json"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    return json.loads(line)


def test_an_attached_board_gives_the_emulators_figures_and_keeps_its_files(uf2, firmware, shipped, capsys):
    emulated = bench(capsys, "--uf2", str(uf2), "--game", "balatro")
    assert (emulated["file"], emulated["cards"]) == (PHOTO, ["KH", "QD", "5S", "5C", "QH"])
    assert emulated["cycles"] > emulated["kernel_cycles"] > 0
    assert 180_000 > emulated["free_heap"] >= emulated["largest_block"] > 0

    radio = {"/radio.mpy": boards.stand_ins()["/radio.mpy"], "/boot.py": b"import radio"}
    files = shipped | radio | {"/balatro.json": b"the owner's run"}
    with Emulator(firmware, files) as pico:
        attached = bench(capsys, "--port", pico.port, "--game", "balatro")
        assert pico.files() == files
    for key in ("cards", "bytes", "multiply_adds"):
        assert attached[key] == emulated[key]
