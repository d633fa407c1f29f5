"""The rules of `motion.js`, which Node runs on thumbnails of made-up films."""

import base64
import io
import json
import re
import subprocess

import pytest
from PIL import Image

from picopoker_host import paths
from tests.browser.watching import SIZE, filmed, table, with_arm

SOURCE = (paths.PAGE / "watching/motion.js").read_bytes()
WIDTH = int(re.search(rb"THUMBNAIL_WIDTH = (\d+)", SOURCE)[1])
HEIGHT = WIDTH * 2 // 3
FRAME_MS, SLOW_FRAME_MS = 80, 500
HAND = "AH KH 7H 7C"
_RUN = """
import { readFileSync } from "node:fs";
const [source, width, height, ms] = JSON.parse(process.argv[1]);
const { Motion } = await import("data:text/javascript;base64," + source);
const [film, motion, grey, seen] = [readFileSync(0), new Motion(), new Uint8Array(width * height), []];
for (let frame = 0; frame * grey.length < film.length; frame++) {
  film.copy(grey, 0, frame * grey.length);
  motion.see(grey, width, height, frame * ms);
  const { picture, isAtRest, isCovered, isRestless } = motion;
  seen.push({ picture, isAtRest, isCovered, isRestless });
}
console.log(JSON.stringify(seen));
"""


def thumbnail(picture, seed=0, **camera):
    """Of a camera with 600 x 400 pixels, where noise and shake count for more than in a phone's."""
    frame = Image.open(io.BytesIO(filmed(picture.reduce(2), seed, **{"shake": 1} | camera)))
    return frame.convert("L").resize((WIDTH, HEIGHT), Image.Resampling.BOX).tobytes()


def still(picture, count=5, **camera):
    return [thumbnail(picture, seed, **camera) for seed in range(count)]


@pytest.fixture
def run(node):
    def run(thumbnails, ms=FRAME_MS):
        """What is known after each frame, as a list for each property."""
        given = json.dumps([base64.b64encode(SOURCE).decode(), WIDTH, HEIGHT, ms])
        command = [node, "--input-type=module", "-e", _RUN, given]
        seen = json.loads(subprocess.check_output(command, input=b"".join(thumbnails)))
        return {name: [frame[name] for frame in seen] for name in seen[0]}

    return run


@pytest.mark.parametrize("sample", ["two-pair", "holdem", "eight-held"])
def test_noise_shake_flicker_and_exposure_are_no_motion(run, sample):
    picture = Image.open(paths.SAMPLES / f"{sample}.jpg")
    gains = [1] * 5 + [1.4, 0.7, 1.25, 0.6] * 8
    seen = run([thumbnail(picture, seed, noise=10, gain=gain) for seed, gain in enumerate(gains)])
    assert set(seen["picture"]) == {0}
    assert all(seen["isAtRest"][3:])


def test_an_arm_begins_one_picture_at_once_and_rest_follows_in_160_ms(run):
    arm = [thumbnail(with_arm(table(HAND), x), x) for x in range(0, 900, 150)]
    seen = run(still(table(HAND)) + arm + still(table(HAND)))
    assert seen["picture"] == [0] * 5 + [1] * 11
    assert seen["isAtRest"][4:] == [True] + [False] * 8 + [True] * 3


@pytest.mark.parametrize(
    ("after", "distance"),
    [("AH KH 7H 7C 3H", 3), ("AH KH 7H", 3), ("AH KH 3H 7C", 2), ("2D KH 7H 7C", 2), ("AH JH 7H 7C", 1)],
)
def test_one_card_that_changes_between_two_slow_frames_is_motion(run, after, distance):
    """A swapped card takes exactly the other's place. At a distance of 1, a card is a sixth of the width."""
    view = 0, 0, SIZE[0] * distance, SIZE[1] * distance
    before, after = [table(cards).crop(view).reduce(distance) for cards in (HAND, after)]
    seen = run(still(before, 2) + still(after, 2), SLOW_FRAME_MS)
    assert seen["picture"] == [0, 0, 1, 1]
    assert seen["isAtRest"] == [False, True, False, True]


def test_a_drift_too_slow_for_two_frames_adds_up(run):
    film = [
        thumbnail(table(HAND).transform(table().size, Image.AFFINE, (1, 0, x, 0, 1, 0)), shake=0)
        for x in range(30)
    ]
    assert run(film)["picture"][-1] >= 1


def test_a_light_that_comes_on_makes_a_new_picture(run):
    assert run(still(table(HAND), gain=0.25) + still(table(HAND)))["picture"][-1] == 1


def test_a_covered_lens_is_told_from_a_bare_dark_cloth(run):
    cloth = Image.open(paths.SAMPLES / "royal-flush.jpg").crop((0, 0, 300, 200)).resize(table().size)
    seen = run([thumbnail(table(HAND)), thumbnail(table(HAND), gain=0.02), thumbnail(cloth)])
    assert seen["isCovered"] == [False, True, False]


def test_what_never_rests_is_named_until_it_does(run):
    fidgeting = [thumbnail(with_arm(table(HAND), x)) for x in (1100, 1150)] * 12
    seen = run(fidgeting + still(table(HAND), 2), SLOW_FRAME_MS)
    assert seen["isRestless"] == [False] * 21 + [True] * 4 + [False]
