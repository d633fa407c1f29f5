import json

import numpy as np
import pytest
from PIL import ExifTags, Image

from picopoker_host import paths
from picopoker_host.cli import main
from tests.support.pictures import LABELS, picture

TWO_PAIR = LABELS["two-pair"]


def read(capsys, *arguments):
    status = main(["read", *map(str, arguments), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def sideways(photo, path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo.transpose(Image.Transpose.ROTATE_90).save(path, "JPEG", exif=exif)


SAVED = {
    "sideways": sideways,
    "webp": lambda photo, path: photo.save(path, "WEBP"),
    "transparent": lambda photo, path: photo.convert("RGBA").save(path, "PNG", compress_level=1),
    "palette": lambda photo, path: photo.quantize().save(path, "PNG"),
    "cmyk": lambda photo, path: photo.convert("CMYK").save(path, "JPEG", progressive=True),
    "12 megapixels": lambda photo, path: photo.resize((4233, 2822)).save(path, "JPEG"),
}


@pytest.mark.parametrize("way", SAVED)
def test_photos_as_phones_and_editors_save_them(capsys, tmp_path, way):
    SAVED[way](picture("two-pair"), tmp_path / "photo")
    status, [answer] = read(capsys, tmp_path / "photo")
    assert (status, answer["cards"], answer["sure"]) == (0, TWO_PAIR.cards, True)


def test_sixteen_bit_grey_is_not_clipped(capsys, tmp_path):
    Image.fromarray(np.asarray(picture("royal-flush").convert("L")).astype(np.uint16) * 257).save(
        tmp_path / "grey.png"
    )
    assert read(capsys, tmp_path / "grey.png")[1][0]["cards"] == LABELS["royal-flush"].cards


def test_it_goes_on_after_bad_files(capsys, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a photo")
    (tmp_path / "half.jpg").write_bytes(TWO_PAIR.photo.read_bytes()[:9000])
    Image.new("RGB", (8, 8)).save(tmp_path / "tiny.png")
    bad = [tmp_path / name for name in ("notes.jpg", "half.jpg", "tiny.png", "absent.jpg", ".")]
    status, answers = read(capsys, *bad, TWO_PAIR.photo)
    assert status == 2
    for answer, cause in zip(
        answers, ["not a JPEG", "truncated", "too small", "No such file", "directory"], strict=False
    ):
        assert cause in answer["error"]
    assert [answer["cards"] for answer in answers] == [[]] * 5 + [TWO_PAIR.cards]


def test_doubts_are_put_in_words(capsys):
    assert main(["read", str(LABELS["twice"].photo)]) == 0
    assert "KH 4S KH (card 1: twice, KH or " in capsys.readouterr().out


def test_annotated_photos_do_not_overwrite_each_other(capsys, tmp_path):
    read(capsys, TWO_PAIR.photo, TWO_PAIR.photo, "--annotate", tmp_path, "--pack", paths.PACK)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["two-pair-read-2.jpg", "two-pair-read.jpg"]
    change = np.asarray(Image.open(tmp_path / "two-pair-read.jpg"), int) - np.asarray(picture("two-pair"))
    assert (np.abs(change).max(2) > 80).sum() > 5000


@pytest.mark.parametrize(
    ("pack", "cause"), [(TWO_PAIR.photo, "is not a taught deck"), ("absent", "No such file")]
)
def test_a_bad_pack_is_named(capsys, pack, cause):
    assert main(["read", str(TWO_PAIR.photo), "--pack", str(pack)]) == 2
    assert cause in capsys.readouterr().err


def test_explain_draws_a_stage_for_each_round(tmp_path):
    heights = []
    for name in ("two-pair", "fan"):
        assert main(["explain", str(LABELS[name].photo), "--out", str(tmp_path / "stages.png")]) == 0
        heights.append(Image.open(tmp_path / "stages.png").height)
    assert 1000 < heights[0] < heights[1]
