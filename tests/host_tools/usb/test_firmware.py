import functools
import http.server
import os
import ssl
import threading
import urllib.request

import pytest
import truststore
from hypothesis import given
from hypothesis import strategies as st

from picopoker.errors import InputError
from picopoker_host import uf2
from picopoker_host.cli import main
from picopoker_host.commands import firmware
from tests.support.made_up_firmware import ESP32_S2, PICO_2_W, PICO_W, RP2350_RISCV, make_uf2


@pytest.fixture
def drive(tmp_path):
    (folder := tmp_path / "drive").mkdir()
    (folder / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
    return folder


@pytest.fixture
def restarts(drive, monkeypatch):
    """As on a real board, the drive goes away under the write."""

    def vanish(_):
        (drive / "INFO_UF2.TXT").unlink()
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(os, "fsync", vanish)


@pytest.fixture
def release(tmp_path):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    (tmp_path / "RPI_PICO_W.uf2").write_bytes(PICO_W)
    (tmp_path / "RPI_PICO2_W.uf2").write_bytes(PICO_2_W)
    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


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
    assert (drive / name).read_bytes() == file
    assert said in capsys.readouterr().out


def test_a_failed_download_says_how_to_do_without(drive, release, refusal):
    line = refusal("firmware", "--drive", drive, "--url", release + "gone")
    assert "404" in line
    assert "--uf2 FILE" in line


def test_downloads_trust_the_system_s_certificates_as_python_may_have_none(
    drive, restarts, release, monkeypatch
):
    contexts, urlopen = [], urllib.request.urlopen

    def watched(url, timeout, context):
        contexts.append(context)
        return urlopen(url, timeout=timeout)

    monkeypatch.setattr(urllib.request, "urlopen", watched)
    assert main(["firmware", "--drive", str(drive), "--url", release]) == 0
    assert [(type(each), each.verify_mode) for each in contexts] == [
        (truststore.SSLContext, ssl.CERT_REQUIRED)
    ]


def test_a_download_is_checked_like_any_file(drive, release, refusal, tmp_path):
    (tmp_path / "RPI_PICO_W.uf2").write_text("<html>Sign in to this network</html>")
    assert "is not a UF2 file" in refusal("firmware", "--drive", drive, "--url", release)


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
