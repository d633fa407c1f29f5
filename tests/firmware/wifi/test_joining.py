"""From joining the board's own network to a scored hand."""

import gzip

import pytest
from dpkt import dhcp, dns

from picopoker_host import paths
from picopoker_host.bench.phone import card_names
from tests.support.board import TWO_PAIR, Photo, two_pair
from tests.support.wifi.board import WirelessBoard
from tests.support.wifi.host import dotted
from tests.support.wifi.radio import DeadRadio

pytestmark = pytest.mark.slow

BOARD = "192.168.4.1"
PROBES = [
    ("connectivitycheck.gstatic.com", "/generate_204", 204, b""),
    ("www.google.com", "/gen_204", 204, b""),
    ("captive.apple.com", "/hotspot-detect.html", 200, b"<TITLE>Success</TITLE></HEAD><BODY>Success<"),
    ("www.msftconnecttest.com", "/connecttest.txt", 200, b"Microsoft Connect Test"),
    ("detectportal.firefox.com", "/success.txt", 200, b"success\n"),
]


def test_each_phone_gets_a_lease_of_its_own_that_names_the_board_for_dns(board):
    phones = [board.new_phone() for _ in range(4)]
    assert [dotted(phone.address) for phone in phones] == [f"192.168.4.{last}" for last in range(16, 20)]
    assert dotted(phones[0].take_lease()[dhcp.DHCP_OPT_DNS_SVRS]) == BOARD
    assert dotted(phones[0].address) == "192.168.4.16"
    assert board.radio.led


def test_every_name_leads_to_the_board_even_if_a_burst_has_to_be_asked_again(phone):
    names = {host for host, *_ in PROBES}
    for _ in range(len(names)):
        answers = phone.look_up(*sorted(names)) if names else {}
        assert all(addresses == [BOARD] for addresses in answers.values())
        names -= answers.keys()
    assert not names
    assert phone.look_up("captive.apple.com", kind=dns.DNS_AAAA) == {"captive.apple.com": []}


def test_each_system_s_probe_hears_that_it_is_online(phone):
    for host, path, status, words in PROBES:
        phone.ask(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
        answer = phone.answer()
        assert (answer.status, answer.will_close) == (status, True)
        assert words in answer.body if words else answer.body == b""


def test_the_page_arrives_whole(board, phone):
    assert gzip.decompress(phone.request("GET", "/")) == gzip.decompress(board.files()["/page.html.gz"])


@pytest.mark.routine
def test_a_photo_is_scored_in_classic(board, phone):
    phone.post("/show", pace=0)
    state = phone.act("play", cards=card_names(phone.read(two_pair())))
    assert state["view"]["last"]["cards"] == TWO_PAIR
    board.wait_for(lambda: board.screens() == (["#TWO PAIR", "KH QD 5S 5C QH"], ["54 x 2", "#108"]))


def test_a_photo_is_played_in_balatro(run):
    view = run.phone.act("play", cards=card_names(run.phone.read(two_pair())))["view"]
    assert (view["score"], view["hands"]) == (100, 3)


def test_a_photo_is_dealt_in_holdem(phone):
    phone.post("/game", game="holdem")
    cards = card_names(phone.read(Photo(paths.SAMPLES / "holdem.jpg")))
    view = phone.act("play", cards=cards)["view"]
    assert len(cards) >= 5
    assert sorted(view["hole"] + view["board"]) == sorted(cards)


def test_a_move_is_no_slower_with_no_displays(pico_w):
    """In the board's own time. An empty emulated bus waits out the timeout, as a stuck one does."""
    took = {}
    for displays in (True, False):
        with WirelessBoard(pico_w, displays=displays) as board:
            phone = board.new_phone()
            phone.state()
            board.skip(10_000)
            start = board.ms
            phone.act("play", cards=TWO_PAIR)
            took[displays] = board.ms - start
    assert took[False] <= took[True]


@pytest.mark.parametrize("settings", [b"{}", b'{"home_network": "Attic"}'], ids=["own network", "home"])
def test_a_radio_that_does_not_start_is_called_dead(pico_w, settings):
    with WirelessBoard(pico_w, {"/settings.json": settings}, radio=DeadRadio()) as board:
        board.skip(12_000)
        assert "A plain Pico has none" in board.printed
        assert "ready" not in board.printed
        assert "plain Pico" in " ".join(board.screens()[1])
        board.press(1, long=True)
        board.wait_for(lambda: "Ante 1 of 8" in board.screens()[0])
