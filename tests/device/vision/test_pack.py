import struct
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from picopoker.errors import InputError
from picopoker_host import paths
from tests.support.pictures import FIXTURES, LABELS, names, read

GOOD = paths.PACK.read_bytes()
FUZZ = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])


def sealed(magic, body, version=1):
    return struct.pack("<4sII", magic, version, zlib.crc32(body)) + body


def described(old, new):
    assert old in GOOD[:600]
    return sealed(b"PPAK", GOOD[12:].replace(old, new, 1), GOOD[4])


def test_the_shipped_pack_fits_48_blocks_of_flash():
    assert len(GOOD) <= 196_000


@pytest.mark.parametrize("file", ["default.pack", "version-2.pack"])
@pytest.mark.parametrize("name", ["holdem", "two-pair"])
def test_a_released_pack_still_reads(restart, file, name):
    result = read(restart(FIXTURES / "released" / file), name)
    assert (names(result), result["sure"]) == (LABELS[name].cards, True)


def test_the_pack_sets_the_thresholds(restart, tmp_path):
    (tmp_path / "wary.pack").write_bytes(described(b'"margin":', b'"margin":9'))
    result = read(restart(tmp_path / "wary.pack"), "one")
    assert [(card["card"], card["doubt"]) for card in result["cards"]] == [("7C", "unsure")]


def test_the_pack_names_its_classes(restart, tmp_path):
    (tmp_path / "swapped.pack").write_bytes(described(b"23456789", b"23456879"))
    assert names(read(restart(tmp_path / "swapped.pack"), "one")) == ["8C"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a template pack"),
        (b"\x89PNG" + GOOD[4:], "is not a template pack"),
        (GOOD[:-1], "is damaged"),
        (sealed(b"PPAK", GOOD[12:], 4), "version 4"),
        (sealed(b"PPAK", GOOD[12:-32], GOOD[4]), "wrong length"),
        (None, "missing"),
        (described(b"{", b"["), "cannot run"),
        (described(b"[16,32,3,3,2,", b"[17,32,3,3,2,"), "cannot run"),
        (described(b'"context":[[32,32,3,3,2,', b'"context":[[32,32,3,3,1,'), "cannot run"),
        (described(b'"margin"', b'"lead"'), "cannot run"),
        (described(b"TJQ", b"TJX"), "cannot run"),
    ],
    ids=[
        "empty",
        "other",
        "short",
        "newer",
        "misshapen",
        "absent",
        "no JSON",
        "layers",
        "context",
        "thresholds",
        "classes",
    ],
)
def test_a_bad_pack_is_named(restart, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.pack").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        restart(tmp_path / "bad.pack")


@FUZZ
@given(st.one_of(st.integers(0, 11), st.integers(0, len(GOOD) - 1)), st.integers(1, 255))
def test_any_changed_byte_is_noticed(restart, tmp_path, at, flip):
    content = bytearray(GOOD)
    content[at] ^= flip
    (tmp_path / "bad.pack").write_bytes(content)
    with pytest.raises(InputError):
        restart(tmp_path / "bad.pack")


@FUZZ
@given(st.binary(max_size=20), st.sampled_from([0, 100, 2308, 2308 * 61]))
def test_a_deck_of_junk_with_a_good_checksum_loads_or_is_ignored(restart, deck, start, size):
    body = start.ljust(size, b"\x07")
    deck.write_bytes(sealed(b"PDEK", body))
    sound = not body or (len(body) == 2308 and body[1] < 13 and body[2] < 4)
    reader = restart()
    assert (reader.warning is None, reader.taught) == (sound, sound and len(body) // 2308)
