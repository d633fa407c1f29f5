"""Migrating takes more heap and stack than opening does."""

import pytest

from tests.support import released
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow


def test_the_largest_saves_of_version_2_open_whole(uf2):
    cases = {"balatro": "balatro-largest", "holdem": "holdem-tournament"}
    files = released.files(cases["balatro"]) | released.files(cases["holdem"])
    with running_firmware(
        uf2, {f"/{name}": content for name, content in files.items()}, ballast_kb=8
    ) as board:
        for game, case in cases.items():
            opened, move, *_ = released.shown(case)
            state = board.phone.post("/game", game=game)
            assert (released.seen(state["view"], opened["view"]), state["warnings"]) == (opened["view"], [])
            view = board.phone.act(move["action"], **move["arguments"])["view"]
            assert released.seen(view, move["view"]) == move["view"]
