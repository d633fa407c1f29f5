import time

import pytest

from picopoker.games.holdem.adviser import hand
from picopoker.games.holdem.strategy import advice


@pytest.fixture(autouse=True)
def flash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def _quick(monkeypatch, request):
    """Most tests here are about the flow of a hand. They skip the mathematics, which is slow on CPython."""
    if "real_odds" not in request.node.name:
        monkeypatch.setattr(hand, "equity", lambda *_: [500])
        monkeypatch.setattr(advice, "advise", lambda spot: [advice.easy(spot)])


@pytest.fixture
def wait(monkeypatch):
    """Stops the computer's clock under the simulator's ticks. Call it to let so many seconds pass."""
    now_ns = [((1 << 30) - 5000) * 10**6]  # five seconds before the ticks wrap around
    monkeypatch.setattr(time, "monotonic_ns", lambda: now_ns[0])

    def advance(seconds):
        now_ns[0] += int(seconds * 10**9)

    return advance
