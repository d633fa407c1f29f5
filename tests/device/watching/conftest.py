from types import SimpleNamespace

import pytest

from picopoker.board import controls
from picopoker.watching import camera, offers, referee
from tests.support.watching import WatchedTable


@pytest.fixture
def watched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    clock = SimpleNamespace(ms=0)
    for module in (camera, controls, offers, referee):
        monkeypatch.setattr(module, "ticks_ms", lambda: clock.ms)
    return lambda game: WatchedTable(game, clock)
