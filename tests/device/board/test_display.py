"""Displays that are missing, come loose, or come back."""

import numpy as np
import pytest

from picopoker_host.sim.panel import Panel, SH1106Panel
from tests.support.board import TWO_PAIR, running_board, wait_for


def test_with_no_displays_it_plays_and_says_what_is_missing(micropython):
    with running_board(micropython, before="machine.panels.clear()") as board:
        state = board.post("/act", {"action": "play", "cards": board.cards()})
        assert state["view"]["last"]["cards"] == TWO_PAIR
        assert sorted(state["warnings"]) == [
            "No left display: check SDA on GP4 and SCL on GP5.",
            "No right display: check SDA on GP26 and SCL on GP27.",
        ]
        assert all(warning in board.serial for warning in state["warnings"])
        wait_for(lambda: board.record.lit)


@pytest.mark.parametrize(("missing", "side"), [(0, "left"), (1, "right")])
def test_one_display_does_the_work_of_both(micropython, missing, side):
    with running_board(micropython, before=f"del machine.panels[{missing}]") as board:
        board.wait_for_text(f"No {side} display")
        board.post("/show", {"pace": 0})
        board.post("/hand", "KHQD5S5CQH")
        wait_for(lambda: board.screens()[1 - missing] == ["TWO PAIR", "KH QD 5S 5C QH", "54 x 2", "#108"])


def test_a_display_may_come_loose_and_come_back_at_its_other_address(micropython):
    with running_board(micropython) as board:
        board.post("/show", {"pace": 0})
        board.run("del machine.panels[1]")
        board.post("/hand", "AS")
        board.wait_for_text("No right display")
        board.run("machine.panels[1] = 0x3D")
        board.post("/hand", "KHQD5S5CQH")
        wait_for(lambda: board.screens() == (["#TWO PAIR", "KH QD 5S 5C QH"], ["54 x 2", "#108"]))
        assert board.get("/state")["warnings"] == []


@pytest.mark.parametrize(("setting", "chip"), [("ssd1306", Panel), ("SH1106", SH1106Panel)])
def test_either_chip_shows_every_pixel_in_its_place_and_again_after_losing_power(micropython, setting, chip):
    with running_board(micropython, {"settings.json": f'{{"display": "{setting}"}}'.encode()}) as board:
        board.rig.panels = [chip(), chip()]
        board.run(
            "app.stage.stop(); displays = app.stage.show.displays\n"
            "displays.put(1, lambda panel: (panel.pixel(0, 0, 1), panel.pixel(127, 63, 1)))"
        )
        assert np.argwhere(board.rig.panels[1].pixels()).tolist() == [[0, 0], [63, 127]]
        board.rig.panels[1] = chip()
        board.run("displays.revive(1)")
        assert np.argwhere(board.rig.panels[1].pixels()).tolist() == [[0, 0], [63, 127]]


def test_large_letters_are_the_small_ones_doubled_and_long_lines_are_cut(micropython):
    with running_board(micropython) as board:
        board.run(
            "app.stage.stop(); app.stage.show.displays.draw(['Jg@8', 'x' * 20], ['#Jg@8', '#' + 'x' * 20])"
        )
        assert board.screens() == (["Jg@8", "x" * 16], ["#Jg@8", "#" + "x" * 8])
        small, large = (np.count_nonzero(panel.pixels()[:32]) for panel in board.rig.panels)
        assert large == 4 * small
