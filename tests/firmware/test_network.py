"""The emulator's lwIP has the limits of the real one, and the app lives within them."""

import contextlib
import socket

import pytest

from picopoker_host.bench.phone import card_names, message
from tests.support.board import TWO_PAIR, two_pair, wait_for
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow

# In the next `read` of a socket, the heap runs out as soon as the bytes have been taken.
FULL_AFTER_TAKING = """
import mailbox, micropython
kind = mailbox.socket
read, readinto = kind.read, kind.readinto
def take(self, buffer):
    count = readinto(self, buffer)
    micropython.heap_lock()
    return count
def read_once(self, size):
    if not size:
        return read(self, size)
    kind.read, kind.readinto = read, take
    try:
        return read(self, size)
    finally:
        micropython.heap_unlock()
        kind.readinto = readinto
kind.read = read_once
"""


@pytest.fixture(scope="module")
def board(uf2):
    with running_firmware(uf2) as board:
        yield board


def test_only_a_new_connection_stalls(board):
    stalls = []
    for number in range(8):
        board.phone.hang_up()
        board.skip(37 * number)
        with board.measure() as span:
            board.phone.state()
        stalls.append(span.stall_ms)
        assert span.ms >= span.stall_ms
    assert 0 < max(stalls) <= 250
    with board.measure() as span:
        assert card_names(board.phone.read(two_pair())) == TWO_PAIR
        board.phone.act("play", cards=TWO_PAIR)
    assert span.stall_ms == 0


def test_a_sixth_client_waits_for_a_place_and_then_gets_one(board):
    board.phone.hang_up()
    with contextlib.ExitStack() as stack:
        board.command("pace", 0.001)
        stack.callback(board.command, "pace", 1)
        links = [
            stack.enter_context(socket.create_connection(("127.0.0.1", board.web_port))) for _ in range(5)
        ]
        for link in links:
            link.sendall(message("GET", "/state")[:20])
        wait_for(lambda: board.command("status")["connections"] == 5, "five connections")
        sixth = stack.enter_context(socket.create_connection(("127.0.0.1", board.web_port), timeout=0.5))
        sixth.sendall(message("GET", "/state"))
        board.skip(1000)
        with pytest.raises(TimeoutError):
            sixth.recv(1)
        links[0].close()
        board.command("pace", 1)
        sixth.settimeout(60)
        assert sixth.recv(15) == b"HTTP/1.1 200 OK"


def test_a_request_that_loses_bytes_to_a_full_heap_is_dropped_and_the_next_is_served(uf2):
    with running_firmware(uf2) as board:
        board.run(FULL_AFTER_TAKING)
        with pytest.raises(ConnectionError):
            board.phone.state()
        assert board.phone.state()["game"] == "classic"


def test_ballast_takes_that_much_heap(uf2):
    free = []
    for ballast_kb in (0, 8):
        with running_firmware(uf2, ballast_kb=ballast_kb) as board:
            board.phone.request("GET", "/")
            board.run("from picopoker.runtime import scenes\nscenes.free_all()")
            free.append(board.heap().free)
    assert free[0] - free[1] == pytest.approx(8192, abs=2048)  # what stays pinned depends on the layout
