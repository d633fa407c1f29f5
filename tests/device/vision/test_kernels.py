import random
from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picopoker.vision import ARENA_BYTES, conv_ulab, conv_viper, match_ulab, match_viper, pack
from picopoker.vision.kernels import Network
from picopoker_host import bundle, paths
from picopoker_host import uf2 as uf2_files
from picopoker_host.emulator import Emulator
from picopoker_host.usb.connection import connect

# Random weights overflow their 16 bits all the time, so the twins must agree on that too.
CHECKSUMS = """
from array import array
from binascii import crc32
from picopoker.vision.%s import convolve
state, arena = 1, bytearray(4096)
for runs, length, step in ((1, 1, 1), (3, 18, 12), (2, 12, 6), (1, 64, 64), (2, 32, 16)):
    for at in range(len(arena)):
        state = state * 75 %% 65537
        arena[at] = state >> 3 & 255 if state & 4 else 0
    convolve(arena, array("i", (4, 1000, 1600, 2, 3, runs, length, 200, step, 250, 32, 100)))
    print(crc32(arena))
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
    conv_viper.convolve(arena, array("i", (0, 16, 128, 1, 1, 1, 3, 0, 3, 0, 16, 0)))
    assert list(arena[16:18]) == [(512 + 300 + 400) // 256, 0]


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(1, 3), st.integers(1, 30), st.integers(1, 20))
def test_the_ulab_convolution_is_the_viper_one(seed, runs, length, step):
    plan = array("i", (5, 600, 1000, 2, 3, runs, length, 70, step, 90, 32, 100))
    first = bytearray(random.Random(seed).randbytes(4000))
    second = first.copy()
    conv_viper.convolve(first, plan)
    conv_ulab.convolve(second, plan)
    assert first == second


@given(st.binary(min_size=288, max_size=288), st.binary(min_size=48, max_size=48))
def test_the_ulab_match_is_the_viper_one(templates, features):
    arguments = bytearray(templates), memoryview(features), memoryview(bytearray(300))
    assert match_ulab.match(*arguments) == match_viper.match(*arguments)


def test_compiled_viper_agrees(micropython, expected):
    assert micropython.run(CHECKSUMS % "conv_viper").split() == expected


def test_real_ulab_agrees(webassembly, expected):
    assert webassembly.run(CHECKSUMS % "conv_ulab").split() == expected


def test_thumb_assembly_agrees(uf2, expected):
    with Emulator(uf2_files.read(uf2), bundle.code()) as pico, connect(pico.port) as board:
        assert board.run(CHECKSUMS % "conv_thumb").split() == expected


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
    file, _, layers = pack.load(str(paths.PACK), memoryview(arena))
    before = bytes(arena)
    with file, pytest.raises(ValueError, match="6"):
        Network(arena, file, layers).apply(6, rows, 15, (source, 96, 2304), (target, 240, 0), count)
    assert arena == before
