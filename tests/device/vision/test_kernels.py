import random
import struct
import zlib
from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picopoker import ARENA_BYTES
from picopoker.errors import InputError
from picopoker.vision import conv_ulab, conv_viper, kernels_viper, match_ulab, match_viper, pack
from picopoker.vision.kernels import Network
from picopoker_host import bundle, paths
from picopoker_host.emulator import Emulator
from picopoker_host.usb.connection import connect

# Random weights overflow their 16 bits all the time, so the twins must agree on that too.
CHECKSUMS = """
from array import array
from binascii import crc32
from picopoker.vision.%s import convolve
state, arena = 1, bytearray(4096)
for runs, length, step in ((1, 3, 1), (3, 18, 12), (1, 48, 6), (1, 64, 64), (2, 32, 16)):
    for at in range(len(arena)):
        state = state * 75 %% 65537
        arena[at] = state >> 3 & 255 if state & 4 else 0
    ceiling = 127 * (runs & 1)
    convolve(arena, array("i", (4, 1000, 1600, 2, 3, runs, length, 200, step, 252, 32, 100, ceiling)))
    print(crc32(arena))
"""
LOOPS = """
from binascii import crc32
from picopoker.vision.%s import clear, hottest, rescale, widen
arena = bytearray([at * at %% 251 for at in range(4096)])
for loop, arguments in (
    (rescale, (1, -300, 60000)), (rescale, (4, 700, -50000)), (widen, (2400, 3040, 3)),
    (clear, (3200, 3296)),
):
    loop(arena, *arguments)
    print(crc32(arena))
for at, end in ((0, 4096), (8, 2008), (3200, 3296), (8, 24)):
    print(hottest(arena, at, end))
"""
# Across the ends of blocks, with every remainder of a copy by fours, and to the last byte.
PARTS = [(12, 4), (4000, 96), (4096, 20), (4088, 9000), (65000, 1036), (paths.PACK.stat().st_size - 400, 400)]
GATHER = f"""
from binascii import crc32
from uctypes import addressof
from picopoker.vision import pack
from picopoker.vision.kernels_thumb import gather
room = bytearray(9100)
extents = pack.extents(pack.load("default.pack", memoryview(room)))
for start, size in {PARTS}:
    room[size : size + 4] = b"kept"
    gather(addressof(room), extents, start, size)
    print(crc32(memoryview(room)[: size + 4]))
print(pack.extents(pack.load("unaligned.pack", memoryview(room))))
"""


@pytest.fixture(scope="module")
def expected():
    lines = []
    exec(CHECKSUMS % "conv_viper", {"print": lambda checksum: lines.append(str(checksum))})
    assert len(set(lines)) == 5
    return lines


def test_a_convolution_is_the_rectified_high_byte_of_each_sum():
    arena = bytearray(256)
    arena[:3] = 10, 0, 200
    words = array("i", bytes(128))
    for row, (low, high) in enumerate(
        ((512, 100), (30, -40), (999, 999), (2, 1))
    ):  # the bias, then each byte's
        words[8 * row] = low + (high << 16)
    arena[128:] = words.tobytes()
    conv_viper.convolve(arena, array("i", (0, 16, 128, 1, 1, 1, 3, 0, 3, 0, 16, 0, 0)))
    assert list(arena[16:18]) == [(512 + 300 + 400) // 256, 0]


@pytest.mark.parametrize(("weight", "output"), [(160, 125), (165, 127), (240, 127), (-20, 0)])
def test_a_last_layer_saturates_and_does_not_wrap(weight, output):
    arena = bytearray(256)
    arena[0] = 200
    arena[160:164] = array("i", [weight]).tobytes()
    conv_viper.convolve(arena, array("i", (0, 16, 128, 1, 1, 1, 3, 0, 3, 0, 16, 0, 127)))
    assert arena[16] == output


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(1, 3), st.integers(1, 30), st.integers(1, 20))
def test_the_ulab_convolution_is_the_viper_one(seed, runs, length, step):
    plan = array("i", (5, 600, 1000, 2, 3, runs, length, 70, step, 90, 32, 100, 127 * (seed % 2)))
    first = bytearray(random.Random(seed).randbytes(4000))
    second = first.copy()
    conv_viper.convolve(first, plan)
    conv_ulab.convolve(second, plan)
    assert first == second


@given(st.binary(min_size=288, max_size=288), st.binary(min_size=48, max_size=48))
def test_the_ulab_match_is_the_viper_one(templates, features):
    ulab, viper = (
        twin.Templates(bytearray(templates), 48, memoryview(bytearray(400)))
        for twin in (match_ulab, match_viper)
    )
    for _ in range(2):  # the first match must not spoil the second
        assert ulab.match(memoryview(features)) == viper.match(memoryview(features))


def test_compiled_viper_agrees(micropython, expected):
    assert micropython.run(CHECKSUMS % "conv_viper").split() == expected


def test_real_ulab_agrees(webassembly, expected):
    assert webassembly.run(CHECKSUMS % "conv_ulab").split() == expected


@pytest.mark.routine
def test_thumb_assembly_agrees(pico_w, expected):
    with Emulator(pico_w, bundle.code()) as pico, connect(pico.port) as board:
        assert board.run(bundle.linker().script(CHECKSUMS % "conv_thumb")).split() == expected


@pytest.mark.routine
def test_the_assembled_loops_are_the_viper_ones(pico_w):
    expected = []
    exec(LOOPS % "kernels_viper", {"print": lambda checksum: expected.append(str(checksum))})
    with Emulator(pico_w, bundle.code()) as pico, connect(pico.port) as board:
        assert board.run(bundle.linker().script(LOOPS % "kernels_thumb")).split() == expected


@pytest.mark.routine
def test_the_shipped_pack_is_read_where_it_lies_in_flash_and_an_unaligned_one_is_not(pico_w):
    shipped = paths.PACK.read_bytes()
    body = b" " + shipped[12:]
    unaligned = shipped[:8] + struct.pack("<I", zlib.crc32(body)) + body
    files = bundle.code() | {"/default.pack": shipped, "/unaligned.pack": unaligned}
    with Emulator(pico_w, files) as pico, connect(pico.port) as board:
        printed = board.run(bundle.linker().script(GATHER)).split()
    assert printed == [*(str(zlib.crc32(shipped[at : at + size] + b"kept")) for at, size in PARTS), "None"]


@pytest.mark.parametrize(
    ("rows", "source", "target", "count"),
    [
        (0, 0, 0, 1),
        (1, -4, 0, 1),
        (1, 0, 0, 0),
        (1, ARENA_BYTES - 900, 0, 1),
        (1, 0, ARENA_BYTES - 800, 1),
        (1, 0, 0, 99),
    ],
)
def test_a_layer_that_would_leave_the_arena_never_reaches_a_kernel(rows, source, target, count):
    arena = bytearray(ARENA_BYTES)
    layer = pack.load(str(paths.PACK), memoryview(arena))["matcher"][0]
    before = bytes(arena)
    with paths.PACK.open("rb") as file, pytest.raises(InputError, match="too large"):
        Network(arena, file).apply(layer, rows, 15, (source, 96, 2304), (target, 240, 0), count)
    assert arena == before


@given(st.lists(st.integers(-128, 127), min_size=16, max_size=16), st.integers(1, 64))
def test_byte_weights_widen_to_the_words_that_the_kernels_take(weights, gain):
    stored = [weights[first + at] + 128 for first in range(0, 16, 4) for at in (0, 2, 1, 3)]
    arena = bytearray(16) + bytes(stored)
    kernels_viper.widen(arena, 0, 32, gain)
    assert list(array("i", arena)) == [
        gain * (weights[at] + (weights[at + 1] << 16)) for at in range(0, 16, 2)
    ]
