import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picopoker.errors import InputError
from picopoker_host import uf2
from picopoker_host.cli import main
from picopoker_host.commands import firmware
from picopoker_host.emulator import filesystem
from picopoker_host.models import MODELS
from tests.support import boot_rom
from tests.support.made_up_firmware import (
    BANNER,
    ERRATUM,
    ESP32_S2,
    PICO_2_W,
    PICO_W,
    RP2350_RISCV,
    block,
    drive_record,
    make_uf2,
)


@pytest.mark.parametrize(
    ("board_id", "name", "file", "said"),
    [
        ("RPI-RP2", "RPI_PICO_W.uf2", PICO_W, "1.24 with ulab to the Pico W"),
        ("RP2350", "RPI_PICO2_W.uf2", PICO_2_W, "1.26 with ulab to the Pico 2 W"),
    ],
    ids=["Pico W", "Pico 2 W"],
)
def test_the_boards_own_firmware_is_downloaded_and_copied(
    drive, restarts, release, capsys, board_id, name, file, said
):
    (drive / "INFO_UF2.TXT").write_text(f"Board-ID: {board_id}\n")
    assert main(["firmware", "--drive", str(drive), "--url", release]) == 0
    assert uf2.read(drive / name).program.startswith(uf2.parse(name, file).program)
    assert said in capsys.readouterr().out


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)
@pytest.mark.parametrize("has_files", [False, True])
def test_the_boot_rom_leaves_every_byte_of_the_filesystem(
    drive, restarts, tmp_path, capsys, model, has_files
):
    start, before = model.filesystem.start, random.Random(0).randbytes(model.filesystem.stop)
    file = {"RP2040": PICO_W, "RP2350": PICO_2_W}[model.chip]
    program = uf2.parse("given", file).program
    if has_files:
        file = uf2.build(uf2.parse("given", file), filesystem.pack({"/main.py": b"theirs"}, model))
    # Dragged as it is, it would not: that is what the command is for.
    assert (boot_rom.written(before, file)[start:] != before[start:]) == (has_files or model.chip == "RP2350")
    (drive / "INFO_UF2.TXT").write_text(f"Board-ID: {model.drive_id}\n")
    (tmp_path / "given.uf2").write_bytes(file)
    assert main(["firmware", "--drive", str(drive), "--uf2", str(tmp_path / "given.uf2")]) == 0
    after = boot_rom.written(before, (drive / model.uf2_name).read_bytes())
    assert after.startswith(program)
    assert after[start:] == before[start:]
    assert ("Left out the files" in capsys.readouterr().out) == has_files


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a UF2 file"),
        (PICO_W[:-100], "cut short"),
        (PICO_W[:-512], "cut short"),
        (PICO_W[:512] * 2 + PICO_W[1024:], "cut short"),
        (PICO_W + bytes(8 << 20), "too large"),
        (PICO_2_W, "is for the Pico 2 W, not an RP2040"),
        (make_uf2(family=ESP32_S2), "not firmware for an RP2040"),
        (make_uf2(family=RP2350_RISCV), "ARM cores"),
        (make_uf2("blink"), "is not MicroPython"),
        (make_uf2("MicroPython v1.24.0; Raspberry Pi Pico with RP2040"), "for another RP2040 board"),
        (make_uf2("MicroPython v1.20.0; Raspberry Pi Pico W with RP2040"), "1.23 is the oldest"),
        (make_uf2(BANNER.replace("1.24.0", "1.23.0-preview.9")), "1.23.0-preview; 1.23 is the oldest"),
        (make_uf2(BANNER.replace("1.24.0", "1.30.0")), "newer than 1.29"),
        (make_uf2(BANNER + "\0f_lasti\0settrace\0"), "sys.settrace"),
        (make_uf2(BANNER + drive_record(0x10100000, 1 << 20)), "unusual place"),
        (make_uf2(more={0x101FFF00: b"code"}), "reaches into the part of flash"),
        (make_uf2(more={0x103FFF00: b"past the end of 2 MB"}), "reaches into the part of flash"),
        (block(ERRATUM, 0x101FFF00, 0, 1, b"data") + PICO_W, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_never_reaches_the_board(drive, refusal, tmp_path, file, cause):
    (tmp_path / "given.uf2").write_bytes(file)
    assert cause in refusal("firmware", "--drive", drive, "--uf2", tmp_path / "given.uf2")
    assert os.listdir(drive) == ["INFO_UF2.TXT"]


def test_a_board_that_does_not_take_the_file(drive, refusal, tmp_path, monkeypatch):
    monkeypatch.setattr(firmware, "RESTART_SECONDS", 0)
    (tmp_path / "given.uf2").write_bytes(PICO_W)
    assert "did not restart" in refusal("firmware", "--drive", drive, "--uf2", tmp_path / "given.uf2")


def test_a_folder_that_is_no_board(tmp_path, release, refusal):
    assert "not the drive of a Pico" in refusal("firmware", "--drive", tmp_path, "--url", release)


@given(st.integers(0, 2), st.integers(0, 31), st.integers(0, 255))
def test_a_damaged_header_is_refused_or_harmless(number, offset, value):
    file = bytearray(PICO_W)
    file[512 * number + offset] = value
    try:
        assert uf2.parse("file", bytes(file)).model.name == "Pico W"
    except InputError as error:
        assert str(error).startswith("file is ")  # noqa: PT017
