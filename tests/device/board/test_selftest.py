"""Holding a button at power-on tests every part."""

import pytest

from picopoker_host.sim.panel import Panel, SH1106Panel
from tests.support.board import running_board, wait_for

HASTY = "import picopoker.board.selftest as test; test.STEP_MS = 20\n"


def test_every_part_is_exercised_in_order(micropython):
    with running_board(micropython, before=HASTY + "hold([15], 1)") as board:
        for button, side in enumerate(("left", "right")):
            board.wait_for_text(f"the {side} button")
            board.press(button)
        board.wait_for_text("Passed")
        record = board.record
        assert any(frame.all() for frame in record.frames["left"])
        assert ["#LEFT", "SDA GP4", "SCL GP5"] in record.texts["left"]
        assert ["#RIGHT", "SDA GP26", "SCL GP27"] in record.texts["right"]
        assert record.lit == [0, 1, 2, 3, 4]
        assert [hertz for hertz, _ in record.beeps] == [523, 784, 1047]
        wait_for(lambda: "Join Wi-Fi" in board.screens()[0])


@pytest.mark.parametrize(
    ("setting", "left", "right"),
    [
        ("ssd1306", ["#SSD1306", "as it is set"], ["#SH1106", 'Set "display"', 'to "sh1106"']),
        ("sh1106", ["#SSD1306", 'Set "display"', 'to "ssd1306"'], ["#SH1106", "as it is set"]),
    ],
)
def test_each_panel_names_its_own_chip_whatever_the_setting(micropython, setting, left, right):
    settings = {"settings.json": f'{{"display": "{setting}"}}'.encode()}
    lingering = "import picopoker.board.selftest as test; test.STEP_MS = 10**6; hold([15], 1)"
    with running_board(micropython, settings, before=lingering) as board:
        board.rig.panels = [Panel(), SH1106Panel()]
        wait_for(lambda: board.screens() == (left, right), board.screens)


def test_swapped_buttons_are_named(micropython):
    with running_board(micropython, before=HASTY + "hold([15], 1)") as board:
        for button, side in enumerate(("right", "left")):
            board.wait_for_text(f"the {('left', 'right')[button]} button")
            board.press(("left", "right").index(side))
        board.wait_for_text("left: wrong pin right: wrong pin")


def test_a_missing_display_and_dead_or_stuck_buttons_are_named_and_the_board_still_plays(micropython):
    faults = "test.POLL_SECONDS = 0.001; hold([15], 10**9); del machine.panels[1]"
    with running_board(micropython, before=HASTY + faults) as board:
        board.wait_for_text("No right display GP15 stuck down GP16 no press")
        wait_for(lambda: not board.run(expression="app.stage.testing"))
        board.run("hold([16], 33)")
        wait_for(lambda: board.get("/state")["game"] == "balatro")
