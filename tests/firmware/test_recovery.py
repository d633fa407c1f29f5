"""The fullest heap of the short game: a full taught deck and a late run."""

import pytest

from tests.support.evening import FLUSH, FULL_DECK, Evening
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow


@pytest.fixture(params=[0, 8], ids=["as shipped", "8 KB of ballast"])
def evening(uf2, pico_w, shared, request):
    files = FULL_DECK | {"/balatro.json": (shared / "late-balatro.json").read_bytes()}
    with running_firmware(uf2, files, ballast_kb=request.param) as board:
        evening = Evening(board)
        evening.choose("balatro")
        yield evening


def test_the_shop_opens_after_an_abandoned_photo(evening):
    evening.abandon_a_photo()
    assert evening.phone.act("play", cards=FLUSH)["view"]["phase"] == "shop"
    evening.check()


def test_two_phones_load_the_page_while_nine_cards_are_read(evening):
    evening.load_two_pages_during_a_photo()
    evening.check()
