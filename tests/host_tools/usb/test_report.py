import json
import re

from picopoker_host.cli import main
from tests.support.board import free_port, running_board

SECRETS = {
    "/identity.json": {"version": 1, "ssid": "picopoker-3F2A", "password": "k7m2p9q4w8xz"},
    "/settings.json": {"home_network": "Attic", "home_password": "correct horse", "display": "sh1106"},
}
# The self-test is tested on its own; this one only answers.
FLASHED = {
    "/picopoker/__init__.py": b"",
    "/picopoker/repl.py": b"def self_test():\n print('Self-test: GP16 no press')",
    **{path: json.dumps(content).encode() for path, content in SECRETS.items()},
}


def test_it_gathers_the_board_the_self_test_and_a_photo_s_time_but_no_secret(plug_in, micropython, capsys):
    wired = plug_in(FLASHED)
    with running_board(micropython) as board:
        parts = ["--only", "self-test", "--only", "wifi"]
        assert main(["report", "--port", wired.port, "--to", board.url, *parts]) == 0
        assert board.get("/state")["view"]["last"] is None
    report, prompts = capsys.readouterr()
    assert "Raspberry Pi Pico W with RP2040, MicroPython 1.24.0" in report
    assert "a home network, country XX, channel 6, buzzer passive, display sh1106" in report
    assert "== Self-test\nSelf-test: GP16 no press" in report
    assert re.search(r"read rightly 5 times of 5\nWall-clock seconds:( \d+\.\d\d){5}; median", report)
    assert not any(secret in report + prompts for secret in ("k7m2p9q4w8xz", "correct horse", "Attic"))
    assert wired.files() == FLASHED


def test_parts_that_fail_are_reported_and_the_rest_still_run(plug_in, capsys):
    broken = {"/picopoker/repl.py": b"raise OSError(5)", "/settings.json": b'{"correct horse": 1}'}
    wired, nobody = plug_in(FLASHED | broken), f"127.0.0.1:{free_port()}"
    assert (
        main(["report", "--port", wired.port, "--to", nobody, "--only", "self-test", "--only", "wifi"]) == 1
    )
    report = capsys.readouterr().out
    assert "== Self-test\nFailed: on the board: OSError" in report
    assert "== Wi-Fi\nFailed: cannot reach" in report
    assert "settings.json is not valid" in report
    assert "correct horse" not in report


def test_a_board_without_picopoker(plug_in, refusal):
    assert "run `picopoker flash` first" in refusal("report", "--port", plug_in().port, "--only", "self-test")
