import functools
import http.server
import os
import threading

import pytest

from picopoker_host import paths
from picopoker_host.cli import main
from picopoker_host.usb import rescue
from tests.support.made_up_firmware import PICO_2_W, PICO_W
from tests.support.pretend_board import PretendBoard


@pytest.fixture(autouse=True)
def _own_folders(monkeypatch, tmp_path_factory):
    """Made-up firmware in the user's real cache would be taken for real by the firmware tests."""
    monkeypatch.setattr(paths, "CACHE", tmp_path_factory.mktemp("cache"))
    monkeypatch.setattr(rescue, "HOME", tmp_path_factory.mktemp("data") / "rescued")


@pytest.fixture
def plug_in(micropython, tmp_path):
    boards = []

    def plug_in(files=None, **implementation):
        image = tmp_path / f"flash{len(boards)}"
        boards.append(PretendBoard(micropython, image, files or {}, **implementation))
        return boards[-1]

    yield plug_in
    for board in boards:
        board.power_off()


@pytest.fixture
def refusal(capsys):
    """Runs the command, expects it to refuse with one line, and returns the line."""

    def refusal(*words):
        assert main([str(word) for word in words]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refusal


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
