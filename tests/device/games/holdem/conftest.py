import time

import pytest

from picopoker.games.holdem.advice import adviser, seat
from picopoker.games.holdem.solo import hand


@pytest.fixture(autouse=True)
def flash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def _quick(monkeypatch, request):
    """Most tests here are about the flow of a hand. They skip the mathematics, which is slow on CPython."""
    if "real_odds" not in request.node.name:
        monkeypatch.setattr(hand, "equity", lambda *_: [500])
        for module in (adviser, seat):
            monkeypatch.setattr(module, "advise", lambda spot: [adviser.easy(spot)])


@pytest.fixture
def wait(monkeypatch):
    """MicroPython's ticks, which pass only when this is called with a number of seconds."""
    now = [0]
    monkeypatch.setattr(time, "ticks_ms", lambda: now[0], raising=False)
    monkeypatch.setattr(time, "ticks_diff", lambda end, start: end - start, raising=False)
    monkeypatch.setattr(time, "ticks_add", lambda start, more: start + more, raising=False)

    def advance(seconds):
        now[0] += int(1000 * seconds)

    return advance
