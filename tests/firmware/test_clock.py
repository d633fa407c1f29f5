"""What must tell one power-on from another, and one game's visit from a restart."""

import pytest

from tests.support.firmware import running_firmware


@pytest.mark.slow
def test_a_tournaments_clock_runs_through_another_game_and_is_paused_by_a_restart(uf2):
    with running_firmware(uf2) as board:
        phone = board.phone
        phone.post("/game", game="holdem")
        phone.act("table", players=["Ann", "Bob"], stacks=100, blinds=[1, 2], minutes=10)
        phone.post("/game", game="balatro")
        board.skip(20_000)
        live = phone.post("/game", game="holdem")["live"]
        assert (live["running"], live["seconds"] <= 580) == (True, True)
        board.restart()
        assert not board.phone.state()["live"]["running"]
