"""What the displays, LEDs and buzzer do, as their pins and buses tell it."""

import pytest

from tests.support.board import TWO_PAIR, running_board, wait_for

SLOWEST = {"pace": 400}


@pytest.fixture
def board(micropython):
    with running_board(micropython) as board:
        board.get("/state")
        board.wait_for_text("Classic")
        yield board
        assert "Traceback" not in board.serial


def test_each_scoring_card_has_its_led_its_beep_and_its_count(board):
    board.post("/show", {"pace": 25})
    wait_for(lambda: board.screens()[1] == ["Photograph", "1 to 5 cards"])
    board.forget()
    board.post("/hand", "KHQD5S5CQH")
    board.wait_for_show()
    record = board.record
    assert record.texts["left"] == [["#TWO PAIR", "KH QD 5S 5C QH"]]
    counts = [lines[-1] for lines in record.texts["right"]]
    assert counts == ["#20 x 2", "#32 x 2", "#37 x 2", "#42 x 2", "#54 x 2", "#108"]
    assert record.lit == [1, 2, 3, 4]
    assert len(record.beeps) == 4
    # A busy machine can only make these longer.
    assert min(record.lit_ms) >= 200
    assert min(length for _, length in record.beeps) >= 45
    assert (any(board.rig.leds), board.rig.hertz) == (False, 0)


@pytest.mark.parametrize(
    "skip", [lambda board: board.press(1), lambda board: board.post("/show", {"skip": True})]
)
def test_the_server_answers_during_a_show_that_can_be_skipped(board, skip):
    board.post("/show", SLOWEST)
    board.post("/hand", "AS AH AD AC")
    assert board.cards() == TWO_PAIR
    assert board.get("/state")["showing"]
    skip(board)
    assert not board.get("/state")["showing"]
    board.wait_for_text("812")
    assert len(board.record.lit) < 4
    assert (any(board.rig.leds), board.rig.hertz) == (False, 0)


def test_a_new_hand_replaces_the_show(board):
    board.post("/hand", "AS AH AD AC")
    wait_for(lambda: board.record.lit)
    board.post("/show", {"pace": 5})
    board.post("/hand", "2S 3H 4D 9C KS")
    board.wait_for_show()
    assert board.record.lit[-1] == 4
    assert 3 not in board.record.lit
    assert board.screens() == (["#HIGH", "#CARD", "2S 3H 4D 9C KS"], ["18 x 1", "#18"])
    assert (any(board.rig.leds), board.rig.hertz) == (False, 0)


@pytest.mark.parametrize(("kind", "events"), [("passive", {"tone"}), ("active", {"pin"}), ("off", set())])
def test_each_kind_of_buzzer_is_driven_its_own_way(micropython, kind, events):
    listen = "heard = []; machine.listeners.append(lambda kind, at, _: at == 18 and heard.append(kind))"
    with running_board(
        micropython, {"settings.json": b'{"buzzer": "%s"}' % kind.encode()}, before=listen
    ) as board:
        board.post("/show", {"pace": 5})
        board.post("/hand", "AS AH")
        board.wait_for_show()
        assert set(board.run(expression="heard")) == events
        assert len(board.record.beeps) == (2 if events else 0)
