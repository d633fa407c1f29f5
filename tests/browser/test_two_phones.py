"""Boards have been known to stop answering within minutes of two browsers refreshing every second."""

import os
import time

import pytest

from tests.support.board import TWO_PAIR, wait_for

pytestmark = pytest.mark.slow
SECONDS = float(os.environ.get("PICOPOKER_POLL_SECONDS", "3"))


def free_heap(board, phones):
    """Once the phones have left, and with them their kept connections."""
    for phone in phones:
        phone.page.context.close()

    def when_idle():
        return board.run("import gc; gc.collect()", "not app.server.connections and gc.mem_free()")

    return wait_for(when_idle, "a moment between requests")


def test_two_browsers_poll_and_reload_every_second(board, new_phone):
    board.read()
    before = free_heap(board, [new_phone()])
    phones = [new_phone(), new_phone()]
    statuses = []
    for phone in phones:
        phone.page.on("response", lambda response: statuses.append(response.status))
    rounds, end = 0, time.monotonic() + SECONDS
    while rounds < 2 or time.monotonic() < end:
        rounds += 1
        began = time.monotonic()
        phones[rounds % 2].open()
        assert phones[1 - rounds % 2].page.evaluate("fetch('/state').then((answer) => answer.status)") == 200
        time.sleep(max(0, began + 1 - time.monotonic()))
    lost = before - free_heap(board, phones)
    print(f"{rounds} reloads, {len(statuses)} answers, {lost} bytes of heap lost")
    assert len(statuses) >= 2 * rounds
    assert set(statuses) <= {200, 304}
    assert lost < 4096
    assert board.cards() == TWO_PAIR
    assert "Traceback" not in board.serial
