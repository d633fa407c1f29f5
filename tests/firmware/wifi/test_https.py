"""HTTPS through the firmware's own driver and lwIP."""

import pytest

from picopoker_host.bench.phone import card_names
from tests.support import stack
from tests.support.board import TWO_PAIR, two_pair
from tests.support.firmware import shipped
from tests.support.wifi.radio import ACCESS_POINT
from tests.support.wifi.secure import SecureWirelessPhone

pytestmark = pytest.mark.slow


def test_the_page_and_a_frame_pass_over_one_connection(board, pico_w):
    phone = SecureWirelessPhone(board, ACCESS_POINT, shipped())
    phone.take_lease()
    times = [board.ms]
    assert phone.state()["ports"] == [80, 443]
    link, times = phone.link, [*times, board.ms]
    assert phone.request("GET", "/") == shipped()["/page.html.gz"]
    times.append(board.ms)
    board.skip(1000)
    times.append(board.ms)
    assert card_names(phone.read(two_pair(), watcher="phone", picture=1)) == TWO_PAIR
    print(
        "ms:", {"handshake": times[1] - times[0], "page": times[2] - times[1], "frame": board.ms - times[3]}
    )
    assert (phone.state()["view"]["last"]["hand"], phone.link) == ("two pair", link)
    stack.assert_within_budget(board, pico_w)
