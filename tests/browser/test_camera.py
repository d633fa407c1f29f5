"""The page must upload the bytes that the host's camera does, or name what stops it."""

import random

import numpy as np
import pytest
from PIL import Image, ImageOps

from picopoker_host.camera import Camera, open_photo
from tests.browser.phone import TABLE, encode, reading

pytestmark = pytest.mark.slow
ORIENTATION = 0x0112


def speckles(width, height, channels=3):
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, (height, width, channels), np.uint8))


def patches(width, height):
    """At every angle and zoom, some hanging over the edges, and some at the very step where levels change."""
    chance = random.Random(2)
    chosen = [[0, 0, step, 0, 0, step, 32, 24] for step in (256, 511, 512, 1024, 8 * width)]
    for _ in range(40):
        reach = chance.choice([100, 400, 1500, 9000])
        corner = [chance.randrange(-20 * 256, side * 256) for side in (width, height)]
        chosen.append([*corner, *(chance.randint(-reach, reach) for _ in range(4)), 16, 22])
    return chosen


def assert_same_upload(phone, tmp_path, photo, decode=open_photo):
    path = tmp_path / "photo.jpg"
    path.write_bytes(photo)
    camera = Camera(decode(path))
    wanted = patches(camera.width, camera.height)
    phone.script_reader(reading(""), wanted)
    with phone.page.expect_request("**/photo/1") as upload:
        phone.upload(path)
    phone.sees("No cards found")
    assert phone.sent("/photo")[-1].post_data_json == {"width": camera.width, "height": camera.height}
    assert upload.value.post_data_buffer == camera.cut(wanted)


def test_odd_sizes_halving_and_formats(phone, tmp_path):
    clear_corner = speckles(200, 150).convert("RGBA")
    clear_corner.paste((255, 0, 0, 0), (0, 0, 90, 70))
    for photo in (
        encode(speckles(333, 35)),
        encode(speckles(2048, 101)),
        encode(speckles(2051, 1031), compress_level=0),
        encode(speckles(301, 203), "JPEG"),
        encode(speckles(301, 203), "WEBP", lossless=True),
        encode(clear_corner),
    ):
        assert_same_upload(phone, tmp_path, photo)


def test_each_exif_rotation(phone, tmp_path):
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[ORIENTATION] = orientation
        assert_same_upload(phone, tmp_path, encode(speckles(160, 96), "JPEG", exif=exif))


def test_48_megapixels_pass_through_a_canvas_that_ios_allows(phone, tmp_path):
    phone.page.evaluate("""() => {
        const getContext = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (...options) {
            return Math.max(this.width, this.height) > 4096 ? null : getContext.apply(this, options);
        };
    }""")
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    photo = speckles(504, 378).resize((8064, 6048), Image.Resampling.BILINEAR)
    # The host would decode so large a JPEG at reduced size, which rounds differently.
    stored = encode(photo, "JPEG", exif=exif)
    assert_same_upload(phone, tmp_path, stored, lambda path: ImageOps.exif_transpose(Image.open(path)))


def test_files_that_cannot_be_used_are_named(phone):
    for photo, cause in [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200), "cannot open HEIC"),
        (b"%PDF-1.7 the rules of poker", "not an image"),
        (encode(speckles(64, 64), "JPEG")[:100], "damaged"),
        (b"", "not an image"),
        (encode(speckles(5000, 2)), "too narrow"),
        (encode(speckles(10, 10)), "10 × 10, is too small: each side needs at least 32 pixels"),
    ]:
        phone.upload(photo)
        phone.sees(cause)
    assert not phone.sent("/photo")


def tamper_with_canvas(phone, statement):
    phone.page.evaluate(f"""() => {{
        const getImageData = CanvasRenderingContext2D.prototype.getImageData;
        CanvasRenderingContext2D.prototype.getImageData = function (...box) {{
            const pixels = getImageData.apply(this, box), data = pixels.data;
            {statement};
            return pixels;
        }};
    }}""")


@pytest.mark.parametrize(
    "statement",
    [
        "data.fill(255)",
        "data.set(data.map((_, at) => at * 91 % 251))",
        "throw new DOMException('SecurityError')",
    ],
    ids=["blank", "noise", "refused"],
)
def test_a_blocked_canvas_is_named(phone, statement):
    tamper_with_canvas(phone, statement)
    phone.upload()
    phone.sees("blocks or scrambles the canvas")
    assert not phone.sent("/photo")


def test_a_level_of_noise_does_no_harm(phone):
    tamper_with_canvas(phone, "for (let at = 0; at < data.length; at += 7) data[at] ^= 1")
    phone.script_reader(reading("KH KD"))
    phone.upload(TABLE)
    phone.sees_total(72)
