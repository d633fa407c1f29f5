import pytest

from picopoker_host.bench.phone import card_names
from tests.support.board import TWO_PAIR, two_pair
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow


def test_it_has_the_heap_for_a_photo_in_each_game(uf2):
    with running_firmware(uf2, debug=True) as board:
        for game in ("classic", "balatro", "holdem"):
            board.phone.post("/game", game=game)
            assert card_names(board.phone.read(two_pair())) == TWO_PAIR
            assert board.phone.act("play", cards="AS KS")["warnings"] == []
