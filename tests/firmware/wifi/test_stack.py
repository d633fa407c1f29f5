"""The radio's interrupt runs on the app's stack, and goes on past its end into the guard."""

import pytest
from dpkt import dhcp

from picopoker.runtime.stack import STACK_BYTES, guard_bytes
from tests.support import balatro, stack
from tests.support.evening import FULL_DECK, GAMES, Evening
from tests.support.firmware import running_firmware
from tests.support.wifi.board import WirelessBoard

pytestmark = [pytest.mark.slow, pytest.mark.routine]

HEAP_END = 0x20040000
FILL_THE_HEAP = """
from picopoker.runtime import scenes
scenes.free_all()
highest, chain = 0, None
try:
    while True:
        chain = (chain,)
        highest = max(highest, id(chain))
except MemoryError:
    chain = None
"""


def test_no_object_is_ever_put_at_the_top_of_the_heap(uf2, pico_w):
    with running_firmware(uf2) as board:
        assert board.phone.state()["warnings"] == []
        highest = board.run(FILL_THE_HEAP, "highest")
    guard = guard_bytes(pico_w.version)
    assert HEAP_END - 2 * guard < highest < HEAP_END - guard


def test_the_deepest_work_bears_the_deepest_interrupt_at_any_moment(pico_w):
    """A phone asks for a lease at every look at the air, so some requests land on the app's peaks."""
    with WirelessBoard(pico_w, FULL_DECK | {"/balatro.json": balatro.largest_save()}) as board:
        board.phone, pest = board.new_phone(), board.new_phone()
        evening = Evening(board)
        pest.tick = lambda: board.radio.is_calling or pest.send_dhcp(dhcp.DHCPDISCOVER)
        pest.receive = lambda packet: None
        for game in reversed(GAMES):
            evening.choose(game)
            evening.read_a_hand()
        evening.teach()
        evening.choose("balatro")
        evening.phone.act("hint", cards=f"{balatro.LARGEST_PLAY} {balatro.LARGEST_HELD}")
        evening.phone.act("play", cards=balatro.LARGEST_PLAY, held=balatro.LARGEST_HELD)
        evening.phone.act("correct", cards="KH KD KC KS")
        evening.check()
        peaks = stack.assert_within_budget(board, pico_w)
    assert STACK_BYTES < peaks["together"] <= STACK_BYTES + guard_bytes(pico_w.version)
