"""What a press means, when it comes at an awkward moment."""

import pytest

from tests.support.board import wait_for
from tests.support.toy import running_toy


@pytest.fixture
def board(micropython):
    with running_toy(micropython) as board:
        yield board


def test_a_press_meant_to_skip_a_show_that_has_just_ended_makes_no_move(board):
    board.post("/show", {"pace": 400})
    board.post("/act", {"action": "play", "cards": "AS KH"})
    board.run(
        "async def press_late():\n"
        "    while app.stage.playing:\n"
        "        await asyncio.sleep(0.01)\n"
        "    hold([pins.BUTTONS[1]], 2)\n"
        "    pressed.append(1)\n"
        "from picopoker.board import pins\n"
        "pressed = []; asyncio.create_task(press_late())"
    )
    wait_for(lambda: board.run(expression="bool(pressed) and released()"), "the press")
    assert board.get("/state")["view"]["seen"] == ["AS", "KH"]
    board.press(1)
    wait_for(lambda: board.get("/state")["view"]["seen"] == [], "the next press to count")


def test_a_press_that_changes_no_save_leaves_the_revision(board):
    revision = board.post("/act", {"action": "play", "cards": "AS"})["revision"]
    board.wait_for_show()
    for _ in range(2):
        board.press(0)
    assert (
        board.request("POST", "/act", {"action": "play", "cards": "KH", "revision": revision}).status == 200
    )


def test_a_press_in_the_first_moment_of_listening_counts(board):
    board.run(
        "from picopoker.board import parts, pins\n"
        "async def press_at_once():\n"
        "    listening = asyncio.create_task(parts.Buttons().press())\n"
        "    await asyncio.sleep(0)\n"
        "    hold([pins.BUTTONS[1]], 6)\n"
        "    heard.append(await listening)\n"
        "heard = []; asyncio.create_task(press_at_once())"
    )
    assert wait_for(lambda: board.run(expression="heard"), "the press") == [[2, False]]


def test_classic_keeps_its_hand_over_a_visit_to_another_game(board):
    board.post("/game", {"game": "classic"})
    board.post("/hand", "KHQD5S5CQH")
    board.post("/game", {"game": "toy"})
    board.run("from picopoker.runtime import scenes; scenes.unload_idle()")
    assert board.post("/game", {"game": "classic"})["view"]["last"]["total"] == 108
