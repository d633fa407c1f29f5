import shutil

import pytest

from picopoker_host import labels
from picopoker_host.cli import main
from tests.support.pictures import FIXTURES, LABELS

SAVED = {
    "plain": "file,cards\na b/1.jpg,AS TH\n",
    "windows": '\ufefffile,cards\r\na b\\1.jpg,"AS, 10H"\r\n,\r\n',
    "semicolons": "sep=;\nFile ;Cards;;\na b/1.jpg;as th;;\n",
    "tabs": "cards\tnote\tfile\nA♠ 10♥\tgood\t a b/1.jpg \n",
    "title": "My deck,,\n\nfile,cards\n\na b/1.jpg,AS,TH\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_labels_as_spreadsheets_save_them(tmp_path, way):
    (tmp_path / "labels.csv").write_bytes(SAVED[way].encode())
    [label] = labels.read(tmp_path / "labels.csv")
    assert (label.photo, label.cards) == (tmp_path / "a b/1.jpg", ["AS", "TH"])


def test_what_is_taught_is_then_read(capsys, tmp_path):
    deck = str(tmp_path / "french.deck")
    assert main(["teach", str(FIXTURES / "french/labels.csv"), "--out", deck]) == 0
    assert main(["read", str(LABELS["hand2"].photo), "--pack", deck]) == 0
    assert capsys.readouterr().out.endswith("hand2.jpg: QC QH KD AH JS\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"photo,hand\none.jpg,7C\n", "no header row"),
        (b"file,cards\n", "lists no photos"),
        (b"file,cards\none.jpg,7C\none.jpg,7X\n", "line 3"),
        (b"file,cards\none.jpg\n", "line 2: it names no cards"),
        (b"file,cards\nabsent.jpg,7C\n", "No such file"),
        (b"file,cards\none.jpg,2H\n", "line 2 (one.jpg): card 1 should be 2H but looks like 7C"),
        (b"file,cards\n" + b"one.jpg,7C\n" * 61, "at most 60"),
        ("file,cards\n".encode("utf-16"), "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_labels_are_named_and_the_old_deck_stays(capsys, tmp_path, content, cause):
    shutil.copy(LABELS["one"].photo, tmp_path)
    (tmp_path / "labels.csv").write_bytes(content)
    (tmp_path / "old.deck").write_text("old")
    assert main(["teach", str(tmp_path / "labels.csv"), "--out", str(tmp_path / "old.deck")]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "old.deck").read_text() == "old"
