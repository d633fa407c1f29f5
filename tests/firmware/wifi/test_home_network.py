"""A home network that is slow to let the board in, goes away and comes back."""

import contextlib
import itertools

import pytest
from dpkt import dhcp

from tests.support.wifi.board import WirelessBoard
from tests.support.wifi.host import DHCP_CLIENT_PORT
from tests.support.wifi.phone import WirelessPhone
from tests.support.wifi.radio import ACCESS_POINT, STATION, Radio
from tests.support.wifi.router import Router
from tests.support.wifi.run import Run

pytestmark = pytest.mark.slow

HOME = {"/settings.json": b'{"home_network": "Attic", "home_password": "secret phrase"}'}


@contextlib.contextmanager
def near_home(firmware, *refusals):
    radio = Radio()
    radio.home, radio.refusals = "Attic", itertools.chain(*refusals)
    with WirelessBoard(firmware, HOME, radio=radio) as board:
        yield board, Router(board, lends="10.0.0.7")


def phone_at_home(board, router):
    """Once the displays have the board's address there."""
    board.wait_for(lambda: board.skip(100) or router.lends in itertools.chain(*board.screens()), 60_000)
    assert board.radio.up == {STATION}
    return WirelessPhone(board, STATION, f"10.0.0.{20 + len(board.hosts)}", router.lends)


def test_a_game_goes_on_through_a_drop_and_a_new_address(pico_w):
    with near_home(pico_w) as (board, router):
        run = Run(board, phone_at_home(board, router))
        run.move(run.phone)
        router.lends = "10.0.0.8"
        board.radio.lose_home()
        start = board.ms
        run.serve(phone_at_home(board, router), since=start)


def test_a_game_goes_on_at_the_board_s_own_network_which_then_stays(pico_w):
    with near_home(pico_w) as (board, router):
        run = Run(board, phone_at_home(board, router))
        run.move(run.phone)
        board.radio.home = None
        board.radio.lose_home()
        start = board.ms
        run.serve(phone := board.new_phone(), since=start)
        board.radio.home = "Attic"
        board.skip(40_000)
        run.check(phone)


def test_an_unused_board_goes_back_to_a_router_that_starts_late_and_lends_no_addresses_there(pico_w):
    with near_home(pico_w) as (board, router):
        board.radio.home = None
        board.wait_until_ready()
        assert board.radio.up == {ACCESS_POINT}
        board.skip(20_000)
        board.radio.home = "Attic"
        run = Run(board, phone := phone_at_home(board, router))
        run.serve(phone, since=board.ms)
        assert phone.state()["warnings"] == []
        assert phone.look_up("example.com") == {}
        phone.send_dhcp(dhcp.DHCPDISCOVER)
        board.skip(1000)
        assert DHCP_CLIENT_PORT not in [datagram.dport for datagram in phone.datagrams]


@pytest.mark.parametrize("by_itself", [True, False], ids=["the chip tries again", "the board does"])
def test_one_bad_authentication_is_not_final(pico_w, by_itself):
    with near_home(pico_w, itertools.repeat(True) if by_itself else [True]) as (board, router):
        if by_itself:
            board.wait_for(lambda: board.radio.attempts)
            board.skip(600)
            board.radio.authenticate()
        assert phone_at_home(board, router).state()["warnings"] == []


def test_a_wrong_password_is_named_and_not_tried_for_ever(pico_w):
    with near_home(pico_w, itertools.repeat(True)) as (board, _):
        board.wait_until_ready()
        attempts = board.radio.attempts
        board.skip(40_000)
        assert board.radio.attempts == attempts
        assert "Cannot join Attic: wrong password" in board.new_phone().state()["warnings"][0]
