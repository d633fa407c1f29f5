"""`picopoker report` on real firmware, and SH1106 panels on its bus."""

import json

import pytest

from picopoker_host.cli import main
from picopoker_host.emulator import Emulator, has_frozen_boot
from picopoker_host.emulator.app import on_board
from picopoker_host.sim.panel import SH1106Panel
from tests.support.board import wait_for
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow


def test_sh1106_panels_show_the_password_and_the_report_times_a_photo_without_it(uf2, capsys):
    board = running_firmware(uf2, {"/settings.json": b'{"display": "sh1106"}'})
    board.rig.panels = [SH1106Panel(), SH1106Panel()]
    with board:
        password = json.loads(board.files()["/identity.json"])["password"]
        wait_for(lambda: board.skip(100) or password in board.screens()[0], board.screens)
        assert main(["report", "--only", "wifi", "--to", board.url]) == 0
    report = capsys.readouterr().out
    assert "read rightly 5 times of 5" in report
    assert password not in report


def test_the_self_test_and_the_bench_run_over_usb_and_the_files_stay(pico_w, shipped, capsys):
    if has_frozen_boot(pico_w):
        pytest.skip("nothing could replace this firmware's radio")
    files = shipped | on_board("radio") | {"/boot.py": b"import radio"}
    with Emulator(pico_w, files) as pico:
        assert main(["report", "--only", "self-test", "--only", "bench", "--port", pico.port]) == 0
        assert pico.files() == files
    self_test, _, bench = capsys.readouterr().out.partition("== Bench")
    assert "Self-test: GP15 no press; GP16 no press" in self_test
    assert "KH QD 5S 5C QH" in bench
