import json
import os
import random
import tty

import pytest
import serial

from picopoker_host import bundle
from picopoker_host.cli import main
from picopoker_host.usb import connection, installer
from tests.support import ROOT
from tests.support.scanner import scan_pdf

RELEASED = ROOT / "tests/fixtures/released"
SMALL_BUNDLE = {
    "/picopoker/app.mpy": b"app",
    "/picopoker/vision/reader.mpy": random.Random(1).randbytes(700),
    "/default.pack": random.Random(2).randbytes(7000),
    "/main.py": b"import picopoker.app",
}
PLAYERS_FILES = {
    "/settings.json": b"{oops",
    "/taught.deck": b"d" * 5000,
    "/balatro.json": b"{}",
    "/boot.py": b"#",
}


@pytest.fixture(autouse=True)
def files(monkeypatch):
    files = dict(SMALL_BUNDLE)
    monkeypatch.setattr(bundle, "build", lambda debug: files)
    return files


def flash(board, *options):
    assert main(["flash", "--port", board.port, *options]) == 0
    return board.files()


def password(files):
    return json.loads(files["/identity.json"])["password"]


def test_a_new_board_gets_every_file_and_is_told_its_password(plug_in, capsys):
    stored = flash(plug_in())
    assert stored.items() >= SMALL_BUNDLE.items()
    assert stored.keys() - SMALL_BUNDLE.keys() == {"/identity.json", "/join.qr", "/page.qr", "/https.keys"}
    printed = capsys.readouterr().out
    assert f"Password       {password(stored)}\n" in printed
    assert "stay connected, or turn mobile data off" in printed


def test_each_board_has_its_own_password_and_keeps_it_until_asked(plug_in):
    board = plug_in()
    first = password(flash(board))
    assert password(flash(plug_in())) != first
    assert password(flash(board)) == first
    assert password(flash(board, "--new-password")) != first


def test_each_board_has_its_own_https_keys_and_keeps_them_until_asked(plug_in):
    board = plug_in()
    first = flash(board)["/https.keys"]
    assert flash(plug_in())["/https.keys"] != first
    assert flash(board)["/https.keys"] == first
    assert flash(board, "--new-password")["/https.keys"] != first


def test_a_damaged_identity_is_replaced(plug_in):
    assert len(password(flash(plug_in({"/identity.json": b'{"version": 1, "ss'})))) == 12


def test_a_newer_identity_is_left_alone_with_its_codes(plug_in, capsys):
    newer = {"/identity.json": b'{"version": 2, "keys": []}', "/join.qr": b"\x02j", "/page.qr": b"\x02p"}
    board = plug_in(newer)
    assert flash(board).items() >= (SMALL_BUNDLE | newer).items()
    assert "from a newer picopoker" in capsys.readouterr().out
    assert len(password(flash(board, "--new-password"))) == 12


def test_the_card_can_be_written_again(plug_in, tmp_path):
    stored = flash(plug_in(), "--card", str(tmp_path / "card.pdf"))
    assert any(f"P:{password(stored)};" in text for text in scan_pdf(tmp_path / "card.pdf"))


def test_upgrading_release_0_1_removes_its_files_and_keeps_the_owner_s(plug_in):
    """The paths and sizes are those that it flashed, and the owner's files are those that it wrote."""
    sizes = json.loads((RELEASED / "flashed-sizes.json").read_text())
    names = ("identity.json", "settings.json")
    owners = PLAYERS_FILES | {f"/{name}": (RELEASED / name).read_bytes() for name in names}
    owners["/lib/mine.py"] = b"mine"
    old = {path: b"picopoker".ljust(size) for path, size in sizes.items()}
    stored = flash(plug_in(old | owners))
    assert stored.pop("/join.qr") == (RELEASED / "join.qr").read_bytes()
    del stored["/page.qr"], stored["/https.keys"]
    assert stored == SMALL_BUNDLE | owners


def test_reflashing_copies_only_changes_removes_stale_files_and_keeps_the_players(plug_in, files, capsys):
    board = plug_in(PLAYERS_FILES | {"/picopoker/app.py": b"shadows the .mpy"})
    assert "/picopoker/app.py" not in flash(board)
    files["/picopoker/app.mpy"] = b"APP"
    del files["/picopoker/vision/reader.mpy"]
    capsys.readouterr()
    stored = flash(board)
    assert "Copied and verified 1 files, removed 2;" in capsys.readouterr().out
    assert stored.items() >= (files | PLAYERS_FILES).items()
    assert "/picopoker/vision/reader.mpy" not in stored


def test_another_projects_files_are_set_aside_not_lost(plug_in, capsys):
    theirs = {
        "/main.py": b"blink()",
        "/main.py.bak": b"older",
        "/picopoker.py": b"s",
        "/lib/ssd1306.mpy": b"m",
        "/lib/microdot.mpy": b"their own",
    }
    stored = flash(plug_in(theirs))
    kept = {"/main.py.bak.bak": b"blink()", "/main.py.bak": b"older", "/picopoker.py.bak": b"s"}
    assert stored.items() >= (SMALL_BUNDLE | kept | {"/lib/ssd1306.mpy": b"m"}).items()
    assert stored["/lib/microdot.mpy"] == b"their own"
    assert "Your /main.py was in the way and is now /main.py.bak.bak" in capsys.readouterr().out


@pytest.mark.parametrize("commands", [17, 24, 31, 38])
def test_after_a_power_cut_old_and_new_code_never_run_together_and_a_rerun_repairs(
    plug_in, files, monkeypatch, refusal, commands
):
    board = plug_in(PLAYERS_FILES)
    before = flash(board)
    files.update({path: content[::-1] for path, content in files.items() if path != "/main.py"})
    run, remaining = connection.Board.run, iter(range(commands))

    def run_until_the_cut(self, source):
        if next(remaining, None) is None:
            board.power_off()
        return run(self, source)

    with monkeypatch.context() as patch:
        patch.setattr(connection.Board, "run", run_until_the_cut)
        assert "run this again" in refusal("flash", "--port", board.port)
    stored = board.files()
    assert stored["/main.py"] == installer.UNFINISHED_MAIN or stored.items() >= before.items()
    board.power_on()
    assert flash(board) == before | files


def test_a_copy_that_arrives_damaged_is_noticed(plug_in, monkeypatch, refusal):
    board, run = plug_in(), connection.Board.run
    flip = lambda self, source: run(self, source.replace("YXBw", "YXBx"))  # "app" in base64  # noqa: E731
    monkeypatch.setattr(connection.Board, "run", flip)
    assert "/picopoker/app.mpy was damaged" in refusal("flash", "--port", board.port)
    assert "/picopoker/app.mpy" not in board.files()


def test_a_full_board_is_refused_before_anything_changes(plug_in, refusal):
    theirs = {"/main.py": b"blink()", "/log": bytes(840_000)}
    board = plug_in(theirs)
    assert "KiB short" in refusal("flash", "--port", board.port)
    assert board.files() == theirs


def test_the_newest_tested_release_is_accepted(plug_in):
    assert flash(plug_in(version=[1, 29, 1, ""])).items() >= SMALL_BUNDLE.items()


def test_a_pico_2_w_is_accepted(plug_in):
    board = plug_in(_machine="Raspberry Pi Pico 2 W with RP2350", version=[1, 26, 0, ""], _mpy=7942)
    assert flash(board).items() >= SMALL_BUNDLE.items()


@pytest.mark.parametrize(
    ("implementation", "cause"),
    [
        ({"version": [1, 22, 2, ""], "_mpy": 4614}, "MicroPython 1.22.2 is older than 1.23"),
        (
            {"_machine": "Raspberry Pi Pico with RP2040"},
            "this is a Raspberry Pi Pico with RP2040, not a Pico W",
        ),
        ({"_machine": "Raspberry Pi Pico 2 W with RP2350-RISCV", "_mpy": 12038}, "RP2350-RISCV"),
        ({"version": [2, 0, 0, ""], "_mpy": 4103}, "MicroPython 2.0.0 cannot load"),
        ({"version": [1, 30, 0, "preview"]}, "MicroPython 1.30.0 is newer than 1.29"),
        ({"settrace": True}, "was built with sys.settrace"),
        ({"name": "circuitpython"}, "runs circuitpython"),
    ],
)
def test_wrong_boards_and_firmware_are_told_apart(plug_in, refusal, implementation, cause):
    board = plug_in(**implementation)
    line = refusal("flash", "--port", board.port)
    assert cause in line
    assert "picopoker firmware" in line
    assert board.files() == {}


def test_a_busy_port_is_named(plug_in, refusal):
    board = plug_in()
    with serial.Serial(board.port, exclusive=True):
        assert f"{board.port} is busy" in refusal("flash", "--port", board.port)


def test_a_busy_port_on_windows_is_named(refusal, monkeypatch, tmp_path):
    def denied(*_, **__):
        raise serial.SerialException("could not open port: PermissionError(13, 'Access is denied.', None, 5)")

    monkeypatch.setattr(serial, "serial_for_url", denied)
    assert "is busy" in refusal("flash", "--port", tmp_path / "COM5")


def test_a_port_that_does_not_exist(refusal, tmp_path):
    assert "cannot open" in refusal("flash", "--port", tmp_path / "ttyACM9")


def test_a_port_where_nothing_answers(refusal, monkeypatch):
    monkeypatch.setattr(connection, "GREETING_SECONDS", 0.05)
    silent, port = os.openpty()
    tty.setraw(port)
    assert "no MicroPython answers" in refusal("flash", "--port", os.ttyname(port))
    os.close(silent)
    os.close(port)


def test_settings_are_checked_before_they_replace_the_boards(plug_in, refusal, tmp_path):
    board, file = plug_in(PLAYERS_FILES), tmp_path / "mine.json"
    file.write_text('{"channel": 99}')
    assert "channel must be" in refusal("flash", "--port", board.port, "--settings", file)
    assert board.files() == PLAYERS_FILES
    file.write_text('{"channel": 11}', encoding="utf-8-sig")
    assert flash(board, "--settings", str(file))["/settings.json"] == file.read_bytes()
