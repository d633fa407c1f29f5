"""Viper is 32-bit on the board, 64-bit on the Unix port, and ordinary Python elsewhere. All must agree."""

import pytest

from picopoker_host import bundle
from picopoker_host import uf2 as firmware
from picopoker_host.emulator import Emulator
from picopoker_host.usb.connection import connect
from tests.support.runtimes import CPython

SCRIPT = """
from array import array
from picopoker.poker.holdem import calculator, kernels

hands, values = array("H", [0] * 4000), array("i", [0] * 1000)
# A full deck, one crowded with pairs, and one crowded with straights and flushes.
for deck in (range(52), range(36, 52), [card for card in range(52) if card & 2 and not 20 < card < 32]):
    for size in (5, 6, 7):
        unseen = array("H", [len(deck)] + list(deck))
        print(kernels.deal_hands(size, 1000, 1, size, array("H", [0] * 8), unseen, hands))
        kernels.rank_hands(1000, size, hands, values)
        print(sum(values), max(values))
for spot in (("ASAH", "", 1, 30, 20), ("9S9H", "9C8S7S", 3, 40, 0), ("7D2C", "ASKSQS3D", 9, 900000, 400000)):
    print(sorted(calculator.weigh(*spot).items()))
print(calculator.showdown("AD 9C 7H 4S 2D", "AS QH", "AH KC")["kicker"])
"""


@pytest.fixture(scope="module")
def on_cpython():
    return CPython().run(SCRIPT).splitlines()


@pytest.mark.parametrize("runtime", ["micropython", "webassembly"])
def test_a_port_agrees_with_cpython(runtime, request, on_cpython):
    assert request.getfixturevalue(runtime).run(SCRIPT).splitlines() == on_cpython


def test_real_firmware_agrees_with_cpython(uf2, on_cpython):
    with Emulator(firmware.read(uf2), bundle.code()) as pico, connect(pico.port) as board:
        assert board.run(SCRIPT, timeout=600).splitlines() == on_cpython
