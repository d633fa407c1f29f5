"""The loader handles MicroPython's own memory, so it must not matter when the collector runs."""

import pytest

from picopoker_host import paths
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("between", [1500, 3000, 7000, 11_000])
def test_the_app_starts_wherever_collections_fall(uf2, between):
    main = paths.MAIN.read_text("utf-8")
    assert "16_384" in main
    with running_firmware(uf2, {"/main.py": main.replace("16_384", str(between)).encode()}) as board:
        assert board.phone.post("/game", game="holdem")["warnings"] == []
        assert board.phone.act("table", players=["Ann", "Bob"], stacks=100)["table"]["pot"] == 3
