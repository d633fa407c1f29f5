import json
import os
import struct

import pypdfium2
import pytest

from picopoker_host import bundle, uf2
from picopoker_host.cli import main
from picopoker_host.emulator import filesystem
from tests.support import boot_rom
from tests.support.made_up_firmware import BANNER, PICO_2_W, PICO_W, drive_record, make_uf2
from tests.support.scanner import scan_pdf

APP = {"/main.py": b"import picopoker.app", "/picopoker/code.bin": bytes(range(256)) * 40}


@pytest.fixture(autouse=True)
def small_app(monkeypatch, tmp_path):
    monkeypatch.setattr(bundle, "build", lambda: APP)
    monkeypatch.chdir(tmp_path)


def make(tmp_path, firmware=PICO_W, *options):
    (tmp_path / "given.uf2").write_bytes(firmware)
    assert main(["image", "--uf2", "given.uf2", "--out", "board.uf2", *options]) == 0
    return (tmp_path / "board.uf2").read_bytes()


def files_in(file):
    image = uf2.parse("image", file)
    return filesystem.unpack(image.image[image.model.filesystem.start :])


def headers(file):
    """The address, number, count and family of each block."""
    return list(struct.iter_unpack("<12xI4x3I480x", file))


@pytest.mark.parametrize(
    ("firmware", "start", "end"),
    [(PICO_W, 0x1012C000, 0x10200000), (PICO_2_W, 0x10180000, 0x10400000)],
    ids=["Pico W", "Pico 2 W"],
)
def test_it_holds_the_firmware_and_all_of_the_filesystem_in_whole_sectors(tmp_path, firmware, start, end):
    file = make(tmp_path, firmware)
    assert uf2.parse("image", file).program == uf2.parse("given", firmware).image
    flash = boot_rom.written(bytes(end - uf2.FLASH_START), file)
    assert filesystem.unpack(flash[start - uf2.FLASH_START :]).items() >= APP.items()
    blocks = headers(file)
    addresses = [*range(0x10000000, 0x10001000, 256), *range(start, end, 256)]
    assert [block[:3] for block in blocks] == [(at, n, len(addresses)) for n, at in enumerate(addresses)]


@pytest.mark.parametrize(
    "banner",
    [
        BANNER + drive_record(0x1012C000, 848 << 10) + drive_record(0x1010C000, 128 << 10, writable=False),
        BANNER + "\0settrace\0",
        BANNER.replace("1.24.0", "1.29.3"),
        BANNER.replace("1.24.0", "1.29.0-preview.5"),
    ],
    ids=["a ROMFS", "a library that names settrace", "the newest release", "its preview"],
)
def test_builds_that_work_are_accepted(tmp_path, banner):
    assert files_in(make(tmp_path, make_uf2(banner))).items() >= APP.items()


def test_each_image_has_https_keys_of_its_own(tmp_path):
    assert len({files_in(make(tmp_path))["/https.keys"] for _ in range(2)}) == 2


def test_the_output_the_card_and_the_board_agree_on_a_password_of_its_own(tmp_path, capsys):
    network = json.loads(files_in(make(tmp_path))["/identity.json"])
    ssid, password = network["ssid"], network["password"]
    card = tmp_path / "board-card.pdf"
    assert scan_pdf(card) == [f"WIFI:T:WPA;S:{ssid};P:{password};;", "http://192.168.4.1/"]
    printed = capsys.readouterr().out
    for text in (printed, pypdfium2.PdfDocument(card.read_bytes())[0].get_textpage().get_text_bounded()):
        assert all(words in text for words in (ssid, password, "stay connected, or turn mobile data off"))
    assert "replaces everything" in printed
    assert "picopoker flash" in printed
    assert password.encode() not in files_in(make(tmp_path))["/identity.json"]


def test_an_image_made_from_an_image_keeps_none_of_its_files(tmp_path):
    (tmp_path / "mine.json").write_text('{"display": "sh1106"}')
    first = make(tmp_path, PICO_W, "--settings", "mine.json")
    assert files_in(first)["/settings.json"] == b'{"display": "sh1106"}'
    second = make(tmp_path, first)
    assert "/settings.json" not in files_in(second)
    assert len(second) == len(first)


@pytest.mark.parametrize(
    ("firmware", "options", "cause"),
    [
        (b"<html>", [], "not a UF2 file"),
        (PICO_W[:-512], [], "cut short"),
        (make_uf2("blink"), [], "is not MicroPython"),
        (make_uf2(BANNER + drive_record(0x10100000, 1 << 20)), [], "unusual place"),
        (make_uf2(BANNER.replace("1.24.0", "1.30.0-preview.1")), [], "newer than 1.29"),
        (make_uf2(BANNER + "\0f_lasti\0settrace\0"), [], "sys.settrace"),
        (PICO_W, ["--board", "Pico-2-W"], "is for the Pico W, not the Pico 2 W"),
        (PICO_W, ["--settings", "given.uf2"], "settings.json"),
        (PICO_W, ["--out", "given.uf2"], "the firmware itself"),
        (PICO_W, ["--out", "missing/board.uf2"], "cannot write"),
        (PICO_W, ["--out", "."], "is a folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_writes_nothing(tmp_path, refusal, firmware, options, cause):
    before = {"given.uf2": firmware, "board.uf2": b"an earlier one"}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    assert cause in refusal("image", "--uf2", "given.uf2", "--out", "board.uf2", *options)
    assert {name: (tmp_path / name).read_bytes() for name in os.listdir()} == before


def test_it_is_not_written_straight_to_the_board_where_the_card_would_be_lost(tmp_path, refusal):
    (tmp_path / "given.uf2").write_bytes(PICO_W)
    (tmp_path / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
    assert "drag it there" in refusal("image", "--uf2", "given.uf2", "--out", "board.uf2")
