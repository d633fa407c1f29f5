"""`picopoker flash` on a littlefs that is really damaged."""

import itertools
import random

import pytest

from picopoker_host import bundle
from picopoker_host.cli import main
from picopoker_host.emulator import filesystem
from picopoker_host.models import PICO_W
from picopoker_host.usb import certificate, connection, identity, rescue
from tests.support import damage

noise = random.Random(1).randbytes
APP = {"/picopoker/code.bin": noise(9000), "/default.pack": noise(14_000), "/main.py": b"import picopoker"}
OWNERS = (
    identity.create().files()
    | certificate.create()
    | {
        "/balatro.json": noise(3000),
        "/balatro.json.old": noise(3000),
        "/1000.hands": noise(5000),
        "/taught.deck": noise(9000),
        "/settings.json": b"{}",
        "/lib/mine.py": b"mine",
        "/empty": b"",
    }
)
SOUND = filesystem.pack(APP | OWNERS)
CORRUPT = damage.with_broken_chain(SOUND, APP["/default.pack"])


@pytest.fixture(autouse=True)
def _small_app(monkeypatch):
    monkeypatch.setattr(bundle, "build", lambda debug: APP)


def flash(board):
    assert main(["flash", "--port", board.port]) == 0
    return board.files()


def rescued():
    """The files of each rescue."""
    return [
        {f"/{path.relative_to(top)}": path.read_bytes() for path in top.rglob("*") if path.is_file()}
        for top in rescue.HOME.glob("*/files")
    ]


def cut_off(board, monkeypatch, is_due):
    """Flashes until the power fails, before the first command that is due. False if none was."""
    run = connection.Board.run

    def run_until_the_cut(self, source):
        if is_due(source):
            board.power_off()
        return run(self, source)

    with monkeypatch.context() as patch:
        patch.setattr(connection.Board, "run", run_until_the_cut)
        if main(["flash", "--port", board.port]) == 0:
            return False
    board.power_on()
    return True


@pytest.mark.parametrize(
    ("volume", "lost"),
    [
        (CORRUPT, None),
        (damage.with_erased_data(SOUND, APP["/picopoker/code.bin"], 8500), None),
        (damage.with_erased_data(SOUND, OWNERS["/taught.deck"], 8500), "/taught.deck"),
        (damage.with_broken_chain(SOUND, OWNERS["/1000.hands"]), "/1000.hands"),
        (damage.with_erased_folder(SOUND, "/1000.hands", PICO_W), "/1000.hands"),
    ],
    ids=[
        "the pack's chain",
        "a block of code",
        "a block of the deck",
        "the history's chain",
        "a folder block",
    ],
)
def test_all_that_can_be_read_is_saved_and_put_back(plug_in, capsys, volume, lost):
    board, kept = plug_in(volume), {path: one for path, one in OWNERS.items() if path != lost}
    assert flash(board) == APP | kept
    assert rescued() == [kept]
    assert filesystem.free_bytes(board.volume()) > 700_000
    printed = capsys.readouterr().out
    assert f"Rescued and put back: {', '.join(sorted(kept))}\n" in printed
    assert f"Lost: {lost or 'none'}" in printed
    assert f"stay in {next(rescue.HOME.iterdir())}\n" in printed


def test_a_file_that_reads_as_erased_flash_is_called_damaged(plug_in, capsys):
    flash(plug_in(damage.with_erased_data(CORRUPT, OWNERS["/balatro.json"], 0)))
    assert "Put back, but damaged: /balatro.json\n" in capsys.readouterr().out


def test_another_project_s_main_and_awkward_names_survive(plug_in):
    theirs = {"/a:b": b"1", "/a%3Ab": b"2", "/..\\up": b"3", "/a/é": b"4"}
    volume = filesystem.pack(APP | theirs | {"/main.py": b"blink()"})
    stored = flash(plug_in(damage.with_broken_chain(volume, APP["/default.pack"])))
    assert stored.items() >= (APP | theirs | {"/main.py.bak": b"blink()"}).items()


@pytest.mark.parametrize("step", [23, pytest.param(1, marks=pytest.mark.slow)])
def test_a_power_cut_at_any_command_loses_nothing_and_a_rerun_finishes(plug_in, monkeypatch, step):
    for commands in itertools.count(0, step):
        board, sent = plug_in(CORRUPT), itertools.count(-commands)
        if not cut_off(board, monkeypatch, lambda _, sent=sent: next(sent) == 0):
            break
        assert flash(board) == APP | OWNERS
        board.power_off()
    assert commands > 60


def test_a_second_rescue_leaves_the_first_alone(plug_in, monkeypatch):
    board = plug_in(CORRUPT)
    assert cut_off(board, monkeypatch, lambda source: "vfs.umount" in source)
    assert flash(board) == APP | OWNERS
    assert rescued() == [OWNERS, OWNERS]


def test_an_unfinished_rescue_goes_only_to_its_own_board_and_only_once(plug_in, monkeypatch):
    board = plug_in(CORRUPT)
    assert cut_off(board, monkeypatch, lambda source: "'wb'" in source and "partial =" in source)
    assert "/taught.deck" not in flash(plug_in())
    assert flash(board) == APP | OWNERS
    with connection.connect(board.port) as session:
        session.remove("/taught.deck")
    assert "/taught.deck" not in flash(board)


def test_an_unfinished_rescue_never_replaces_a_newer_save(plug_in, monkeypatch, capsys):
    board = plug_in(CORRUPT)
    assert cut_off(board, monkeypatch, lambda source: "'wb'" in source and "partial =" in source)
    with connection.connect(board.port) as session:
        session.write("/balatro.json", b"played since")
    assert flash(board) == APP | OWNERS | {"/balatro.json": b"played since"}
    assert "as the board has a newer one: /balatro.json\n" in capsys.readouterr().out


def test_nothing_is_erased_if_the_files_cannot_be_saved(plug_in, refusal):
    rescue.HOME.touch()
    board = plug_in(CORRUPT)
    assert "nothing was erased" in refusal("flash", "--port", board.port)
    assert board.volume() == CORRUPT


def test_nothing_is_erased_over_a_cable_that_garbles(plug_in, refusal, monkeypatch):
    monkeypatch.setattr(connection.SerialTransport, "fs_readfile", lambda *_: b"garbled")
    board = plug_in(CORRUPT)
    assert "another cable" in refusal("flash", "--port", board.port)
    assert board.volume() == CORRUPT


def test_a_sound_board_is_not_formatted_for_another_error(plug_in, monkeypatch):
    run = connection.Board.run
    garbled = lambda self, source: run(self, source.replace('survey("/"', 'survey("/x"'))  # noqa: E731
    monkeypatch.setattr(connection.Board, "run", garbled)
    board = plug_in(SOUND)
    assert flash(board) == APP | OWNERS
    assert (board.volume(), rescued()) == (SOUND, [])


def test_a_board_without_one_free_block_is_not_formatted(plug_in):
    full = SOUND
    for number in range(filesystem.free_bytes(SOUND) // (40 * 4096)):
        full = filesystem.pack({f"/log{number}": bytes(40 * 4080)}, onto=full)
    full = filesystem.pack({"/log": bytes(filesystem.free_bytes(full) // 4096 * 4080)}, onto=full)
    assert filesystem.free_bytes(full) == 0
    board = plug_in(full)
    flash(board)
    assert (board.volume(), rescued()) == (full, [])


def test_other_commands_name_the_cause_and_the_cure(plug_in, refusal):
    line = refusal("report", "--port", plug_in(CORRUPT).port)
    assert "filesystem is corrupt: `picopoker flash`" in line
