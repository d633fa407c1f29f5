import pytest

from picopoker_host import paths
from picopoker_host.cli import main


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deck")
    (folder / "labels.csv").write_text(f"file,cards\n{paths.SAMPLES / 'two-pair.jpg'},KH QD 5S 5C QH\n")
    assert main(["teach", str(folder / "labels.csv"), "--out", str(folder / "mine.deck")]) == 0
    return folder / "mine.deck"


def test_a_deck_goes_to_the_board_and_comes_back_the_same(plug_in, deck, tmp_path):
    board = plug_in({"/taught.deck": b"an older one"})
    assert main(["deck", "put", str(deck), "--port", board.port]) == 0
    assert board.files() == {"/taught.deck": deck.read_bytes()}
    assert main(["deck", "get", str(tmp_path / "backup"), "--port", board.port]) == 0
    assert (tmp_path / "backup").read_bytes() == deck.read_bytes()


def test_only_a_sound_deck_is_put(plug_in, deck, refusal, tmp_path):
    board = plug_in()
    (tmp_path / "short").write_bytes(deck.read_bytes()[:-1])
    assert "damaged" in refusal("deck", "put", tmp_path / "short", "--port", board.port)
    assert "not a taught deck" in refusal("deck", "put", paths.PACK, "--port", board.port)
    assert "No such file" in refusal("deck", "put", tmp_path / "absent", "--port", board.port)
    assert board.files() == {}


def test_a_full_board_keeps_its_deck(plug_in, deck, refusal):
    files = {"/taught.deck": b"an older one", "/log": bytes(856_000)}
    board = plug_in(files)
    assert "filesystem is full" in refusal("deck", "put", deck, "--port", board.port)
    assert board.files() == files


def test_a_backup_is_replaced_only_on_request_and_by_a_sound_deck(plug_in, deck, refusal, tmp_path):
    (backup := tmp_path / "backup").write_bytes(b"precious")
    sound, damaged = plug_in({"/taught.deck": deck.read_bytes()}), plug_in({"/taught.deck": b"PDEK" * 9})
    assert "--force" in refusal("deck", "get", backup, "--port", sound.port)
    assert "no taught deck" in refusal("deck", "get", backup, "--force", "--port", plug_in().port)
    assert "the board's deck is" in refusal("deck", "get", backup, "--force", "--port", damaged.port)
    assert backup.read_bytes() == b"precious"
    assert main(["deck", "get", str(backup), "--force", "--port", sound.port]) == 0
    assert backup.read_bytes() == deck.read_bytes()
