"""Photos of every size: read within a gigabyte, or refused in one line by every command that opens one."""

import io
import json
import os
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image

from picopoker_host import cli, paths, photo_files
from picopoker_host.camera import Camera
from picopoker_host.photo_files import open_photo

SAMPLE = paths.SAMPLES / "two-pair.jpg"
WITHIN_A_GIGABYTE = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from picopoker_host.cli import main
sys.exit(main())
"""


def jpeg_that_claims(width, height, **options):
    """Only the header is that large, so a refusal that decoded anything would show."""
    file = io.BytesIO()
    Image.new("RGB", (77, 55)).save(file, "JPEG", **options)
    return file.getvalue().replace(struct.pack(">HH", 55, 77), struct.pack(">HH", height, width))


@pytest.mark.parametrize("command", ["read", "explain", "send", "teach"])
@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ((20000, 13000), {}, "20000x13000 pixels, and the limit for this JPEG is 250 megapixels"),
        ((16000, 12000), {"progressive": True, "subsampling": 0}, "progressive JPEG is 125 megapixels"),
        ((10, 10), {}, "10x10 pixels, too small to show a card: each side needs at least 32"),
        ((5000, 100), {}, "5000x100 pixels, too long and narrow"),
    ],
)
def test_a_photo_past_a_limit_is_refused_in_one_line(command, size, options, cause, tmp_path, capsys):
    photo, labels = tmp_path / "photo.jpg", tmp_path / "labels.csv"
    photo.write_bytes(jpeg_that_claims(*size, **options))
    labels.write_text("file,cards\nphoto.jpg,AS\n")
    arguments = {
        "read": [photo],
        "explain": [photo, "--out", tmp_path / "out.png"],
        "send": [photo, "--to", "127.0.0.1:1"],
        "teach": [labels, "--out", tmp_path / "out.deck"],
    }
    assert cli.main([command, *map(str, arguments[command])]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
@pytest.mark.parametrize(("suffix", "mode"), [("jpg", "RGB"), ("png", "RGBA"), ("webp", "RGB")])
def test_a_large_photo_gives_the_same_picture_as_if_it_were_decoded_whole(
    suffix, mode, orientation, tmp_path, monkeypatch
):
    path, exif = tmp_path / f"photo.{suffix}", Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    with Image.open(SAMPLE) as sample:
        sample.resize((2064, 160)).convert(mode).save(path, exif=exif)
    whole = np.asarray(Camera(open_photo(path)).photo, int)
    monkeypatch.setattr(photo_files, "_WHOLE_PIXELS", 0)
    monkeypatch.setattr(photo_files, "_BAND_PIXELS", 100_000)
    assert np.abs(np.asarray(open_photo(path)) - whole).mean() < 1.5


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(
    ("name", "size", "options"),
    [
        ("baseline.jpg", (18257, 13693), {}),
        ("progressive.jpg", (18257, 13693), {"progressive": True}),
        ("largest.png", (15490, 11617), {"compress_level": 1}),
        ("largest.webp", (8246, 6184), {"method": 0}),
    ],
)
def test_the_largest_photo_of_each_kind_is_read_within_a_gigabyte(name, size, options, tmp_path):
    with Image.open(SAMPLE) as sample:
        sample.resize(size, Image.Resampling.NEAREST).save(tmp_path / name, **options)
    command = [sys.executable, "-c", WITHIN_A_GIGABYTE, "read", "--json", SAMPLE, tmp_path / name]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
    assert (done.returncode, done.stderr) == (0, "")
    small, large = (json.loads(line)["cards"] for line in done.stdout.splitlines())
    assert large == small
    assert len(large) == 5
