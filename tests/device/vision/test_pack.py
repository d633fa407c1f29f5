import struct
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from picopoker.errors import InputError
from picopoker_host import paths

GOOD = paths.PACK.read_bytes()
FUZZ = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])


def sealed(magic, body, version=1):
    return struct.pack("<4sII", magic, version, zlib.crc32(body)) + body


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a template pack"),
        (b"\x89PNG" + GOOD[4:], "is not a template pack"),
        (GOOD[:-1], "is damaged"),
        (sealed(b"PPAK", GOOD[12:], 2), "version 2"),
        (sealed(b"PPAK", GOOD[12:-32]), "wrong length"),
        (None, "missing"),
    ],
    ids=["empty", "other", "short", "newer", "misshapen", "absent"],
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
