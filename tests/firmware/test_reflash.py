import dataclasses
import random
import re
import subprocess
import sys

import pytest

from picopoker_host.cli import main
from picopoker_host.emulator import Emulator, filesystem, has_frozen_boot
from picopoker_host.usb import connection, installer, rescue
from tests.support import damage
from tests.support.firmware import FirmwareBoard

pytestmark = pytest.mark.slow

OLD = {"/picopoker/table.mpy": b"an older version", "/picopoker/app.py": b"raise SystemExit"}


def test_a_running_board_keeps_its_game_through_an_interrupted_reflash(pico_w, shipped, monkeypatch):
    older_page = {"/page.html.gz": b"older", "/picopoker/gone.mpy": b"stale"}
    if has_frozen_boot(pico_w):
        pytest.skip("flashing replaces main.py, which is all that can replace this firmware's radio")
    with FirmwareBoard(pico_w, shipped | older_page) as pico:
        pico.phone.post("/game", game="balatro")
        view = pico.phone.act("play", cards="KH KD")["view"]
        before, write = pico.files(), connection.Board.write

        def cut_power_in_the_page(self, path, content, progress=None):
            write(self, path, content, lambda _: path == "/page.html.gz" and pico.power_off())

        with monkeypatch.context() as patch:
            patch.setattr(connection.Board, "write", cut_power_in_the_page)
            assert main(["flash", "--port", pico.port]) == 2
        assert pico.files()["/main.py"] == installer.UNFINISHED_MAIN

        Emulator.power_on(pico)  # the app cannot start
        assert main(["flash", "--port", pico.port]) == 0
        del before["/picopoker/gone.mpy"]
        assert pico.files() == before | shipped

        pico.restart()
        restored = pico.phone.state()["view"]
    assert (restored["seed"], restored["score"]) == (view["seed"], view["score"])


@pytest.mark.parametrize("kind", ["erased data", "erased folder", "broken chain"])
def test_a_corrupt_board_is_recovered_with_its_game(pico_w, shipped, monkeypatch, tmp_path, capsys, kind):
    monkeypatch.setattr(rescue, "HOME", tmp_path)
    history = random.Random(0).randbytes(9000)
    with FirmwareBoard(pico_w, shipped | {"/1000.hands": history}) as pico:
        pico.phone.post("/game", game="balatro")
        view = pico.phone.act("play", cards="KH KD")["view"]
        pico.skip(1000)
        pico.power_off()
        volume, expected = pico.volume(), pico.files() | {"/main.py": shipped["/main.py"]}
    if kind == "erased data":
        volume = damage.with_erased_data(volume, shipped["/default.pack"], 75_000)
    else:
        del expected["/1000.hands"]
        if kind == "erased folder":
            volume = damage.with_erased_folder(volume, "/1000.hands", pico_w.model)
        else:
            volume = damage.with_broken_chain(volume, history)

    image = pico_w.image.ljust(pico_w.model.filesystem.start, b"\xff") + volume
    with Emulator(dataclasses.replace(pico_w, image=image), {}) as pico:
        assert main(["flash", "--port", pico.port]) == 0
        recovered = pico.files()
    assert f"Lost: {'none' if kind == 'erased data' else '/1000.hands'}" in capsys.readouterr().out
    # The app may have started before it was stopped, and tried to save the same game again.
    saves = {f"/{path.name}": path.read_bytes() for path in tmp_path.glob("*/files/balatro.json*")}
    assert "/balatro.json" in saves
    assert recovered == {path: one for path, one in expected.items() if "balatro" not in path} | saves
    with FirmwareBoard(pico_w, recovered) as pico:
        restored = pico.phone.state()["view"]
    assert (restored["seed"], restored["score"]) == (view["seed"], view["score"])


def test_reflashing_on_a_second_emulator_with_the_real_flash_routines(
    uf2, pico_w, shipped, tmp_path, monkeypatch
):
    """rp2040py models the flash chip's bus, but is too slow for a whole copy."""
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 600)
    image = tmp_path / "flash.lfs"
    image.write_bytes(filesystem.pack(shipped | OLD | {"/main.py": b"import picopoker\nwhile True: pass"}))
    options = [
        "--board=pico_w",
        f"--image={uf2}",
        f"--littlefs={image}",
        f"--dump-fs={image}",
        "--tcp-port=0",
    ]
    command = [sys.executable, "-m", "rp2040py", "micropython", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as pico:
        try:
            port = next(found[0] for line in pico.stderr if (found := re.search(r"socket://[\d.:]+", line)))
            assert main(["flash", "--port", port]) == 0
        finally:
            pico.terminate()
    assert filesystem.unpack(image.read_bytes()) == shipped
