"""A full taught deck on a Pico W, whose flash must hold two copies of it while it changes."""

import pytest

from picopoker_host.bench.phone import Refused, card_names
from picopoker_host.camera import Camera
from tests.support.firmware import running_firmware
from tests.support.pictures import FIXTURES, LABELS, picture

FULL = {"/taught.deck": (FIXTURES / "released/full.deck").read_bytes()}
LESSON = {"teach": LABELS["greek/lesson3"].cards, "insist": True}
FILL_THE_FLASH = """
import os
with open("other", "wb") as file:
    while os.statvfs("/")[3] > 12:
        file.write(bytes(512))
"""


def counts(board):
    state = board.phone.state()
    assert state["warnings"] == []
    return state["taught"], state["lessons"]


@pytest.mark.slow
def test_a_full_deck_takes_and_undoes_a_lesson_beside_saves_and_histories(uf2):
    with running_firmware(uf2, FULL | {"/other": bytes(48 * 1024)}, ballast_kb=8) as board:
        phone = board.phone
        assert counts(board) == (60, 11)
        deck = phone.state()["deck"]
        phone.post("/game", game="balatro")
        assert card_names(phone.read(Camera(picture("hand2")))) == LABELS["hand2"].cards
        assert phone.read(Camera(picture("greek/lesson3")), **LESSON) == {"taught": 60}
        reading = phone.read(Camera(picture("greek/hand4")))
        assert card_names(reading)[:4] == LABELS["greek/hand4"].cards[:4]  # a taught jack and queen
        assert "KC" in (reading["cards"][4]["options"] or card_names(reading))  # its Σ is much like a 2
        phone.post("/teach", undo=True)
        assert counts(board) == (60, 11)
        board.restart()
        assert (counts(board), board.phone.state()["deck"]) == ((60, 11), deck)


@pytest.mark.slow
def test_with_no_room_for_a_copy_the_deck_stays_and_can_still_be_forgotten(uf2):
    with running_firmware(uf2, FULL) as board:
        board.run(FILL_THE_FLASH)
        with pytest.raises(Refused, match="Storage is full"):
            board.phone.read(Camera(picture("greek/lesson3")), **LESSON)
        assert board.phone.state()["taught"] == 60
        board.phone.post("/teach", forget=True)
        assert counts(board) == (0, 0)
