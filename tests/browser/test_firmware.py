"""The page against `picopoker sim --uf2`: real firmware, its heap, and its five connections."""

from types import SimpleNamespace

import pytest

from picopoker_host.client import Client
from picopoker_host.paths import SAMPLES
from tests.support.simulator import simulator

pytestmark = pytest.mark.slow


@pytest.fixture
def board(uf2):
    with simulator("--uf2", uf2) as address, Client(address) as client:
        client.post("/show", {"pace": 0})
        yield SimpleNamespace(url=f"http://{address}")


def test_a_photo_is_left_then_scored_corrected_and_seen_by_a_second_phone(phone, new_phone):
    held = phone.hold(r"/photo/\d+")
    phone.upload(SAMPLES / "straight-in-a-fan.jpg")
    phone.wait_until(lambda: held.routes)
    phone.back()
    held.release()
    phone.upload(SAMPLES / "two-pair.jpg")
    other = new_phone()
    phone.sees_total(108)
    assert "DELETE" in [request.method for request in phone.requests]
    phone.lose()
    phone.tap("Correct this hand", "king of hearts", "Q", "clubs", "Done", "Score")
    phone.sees("Cannot reach the board")
    phone.reload()
    phone.sees_total(344)
    other.sees_total(344)

    phone.choose_game("Balatro")
    phone.upload(SAMPLES / "two-pair.jpg")
    phone.sees("Correct hand")
    other.sees("100")

    phone.choose_game("Hold'em")
    phone.upload(SAMPLES / "holdem.jpg")
    phone.sees("$1–10 bet: $9")
