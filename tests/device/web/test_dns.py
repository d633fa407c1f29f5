"""The captive DNS server: its parser on CPython, its socket on real MicroPython."""

import random
import socket
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picopoker.web.dns import answer
from tests.support.board import PATIENCE

BOARD = bytes([192, 168, 4, 1])
A, AAAA, HTTPS = 1, 28, 65
EDNS = b"\0\0\x29\x04\xd0\0\0\0\0\0\0"


def question(labels, kind=A):
    return b"".join(bytes([len(label)]) + label for label in labels) + struct.pack("!BHH", 0, kind, 1)


def query(asked, *, number=0x1234, flags=0x0100, questions=1, extra=b""):
    return struct.pack("!6H", number, flags, questions, 0, 0, bool(extra)) + asked + extra


APPLE = question([b"captive", b"apple", b"com"])


@given(st.lists(st.binary(min_size=1, max_size=63), max_size=3), st.sampled_from([b"", EDNS]))
def test_every_name_has_the_board_s_address(labels, extra):
    asked = question(labels)
    header = struct.pack("!6H", 0x1234, 0x8580, 1, 1, 0, 0)
    record = struct.pack("!HHHIH", 0xC00C, A, 1, 10, 4) + BOARD
    assert answer(query(asked, extra=extra), BOARD) == header + asked + record


@pytest.mark.parametrize("kind", [AAAA, HTTPS])
def test_other_records_are_absent_without_an_error(kind):
    asked = question([b"example", b"com"], kind)
    assert answer(query(asked), BOARD) == struct.pack("!6H", 0x1234, 0x8580, 1, 0, 0, 0) + asked


@pytest.mark.parametrize(
    "malformed",
    [
        query(APPLE, flags=0x8180),  # an answer: replying could start a loop
        query(APPLE, flags=0x2800),
        query(APPLE, questions=0),
        query(APPLE * 2, questions=2),
        query(b"\xc0\x0c\0\x01\0\x01"),  # a name that points at itself
        query(question([b"a" * 63] * 4)),
        *(query(APPLE)[:length] for length in range(len(query(APPLE)))),
    ],
)
def test_a_malformed_query_is_ignored(malformed):
    assert answer(malformed, BOARD) is None


def test_the_board_answers_between_mangled_datagrams(abused):
    chance = random.Random(53)
    with socket.socket(type=socket.SOCK_DGRAM) as phone:
        phone.settimeout(PATIENCE)
        phone.connect(("127.0.0.1", abused.dns_port))
        for number in range(1000):
            mangled = bytearray(query(APPLE, number=0xFFFF) + chance.randbytes(chance.choice([0, 20, 1400])))
            for _ in range(chance.randint(1, 3)):
                mangled[chance.randrange(2, 35)] = chance.randrange(256)
            sent = [
                bytes(mangled[: chance.choice([None, chance.randrange(40)])]),
                query(APPLE, number=number),
            ]
            for datagram in sent:
                phone.send(datagram)
            for expected in filter(
                None, [answer(datagram[:300], bytes([127, 0, 0, 1])) for datagram in sent]
            ):
                assert phone.recv(2000) == expected
