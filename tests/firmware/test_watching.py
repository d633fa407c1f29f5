"""A phone that watches over HTTPS, with the true heap, less 8 KB, and with the cipher's assembly."""

import contextlib

import pytest

from picopoker.board import pins
from picopoker.screens import LEFT, RIGHT
from picopoker_host import paths
from picopoker_host.bench.phone import Refused, card_names
from tests.support import balatro, stack
from tests.support.board import TWO_PAIR, Photo, two_pair
from tests.support.evening import FULL_DECK
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow

ROYAL, BESIDE_IT = "TS JS QS KS AS", "2S 3S 4S 5S 6S 7S 8S 9S KH KD KC"


@pytest.fixture
def board(uf2, firmware):
    with running_firmware(uf2, FULL_DECK | {"/balatro.json": balatro.largest_save()}, ballast_kb=8) as board:
        board.phone.post("/show", pace=0)
        yield board
        assert "Traceback" not in board.printed
        if firmware.model.chip == "RP2040":
            stack.assert_within_budget(board, firmware)


def assert_the_link_held(board):
    assert (board.printed.strip().splitlines()[1:], board.handshakes()) == ([], 1)


def lay(phone, photo):
    assert phone.report(moved=True)["watch"]["wanted"]
    return phone.send_frame(photo)


@pytest.mark.routine
def test_classic_scores_once_and_a_still_table_writes_nothing(board):
    phone = board.new_secure_phone()
    assert phone.request("GET", "/") == board.files()["/page.html.gz"]
    writes = board.command("status")["flashWrites"]
    first, again = lay(phone, two_pair()), lay(phone, two_pair())
    assert (card_names(first["result"]), again["revision"]) == (TWO_PAIR, first["revision"])
    for _ in range(10):
        board.skip(1000)
        assert not phone.report()["watch"]["wanted"]
    assert (board.screens()[0][0], board.command("status")["flashWrites"]) == ("#TWO PAIR", writes)
    assert_the_link_held(board)


def test_the_largest_run_is_previewed_and_a_press_that_has_waited_plays_into_the_shop(board):
    """With a full deck too, that move may need the link's heap."""
    phone = board.new_secure_phone()
    phone.post("/game", game="balatro")
    before = phone.act("hold", cards=f"{ROYAL} {BESIDE_IT}")["revision"]
    royal = Photo(paths.SAMPLES / "royal-flush.jpg")
    assert lay(phone, royal)["watch"]["buttons"][RIGHT] == "Play"
    phone.report(moved=True)
    board.press(RIGHT)
    with contextlib.suppress(Refused):  # its last round is sent again, and is then too late
        phone.send_frame(royal)
    state = phone.state()
    assert (state["view"]["last"]["cards"], state["view"]["phase"]) == (ROYAL.split(), "shop")
    assert state["revision"] == before + 1
    assert ("link gave way" in board.printed) == (board.handshakes() > 1)


def test_hold_em_takes_a_hand_with_its_board(board):
    phone = board.new_secure_phone()
    phone.post("/game", game="holdem")
    lay(phone, Photo(paths.SAMPLES / "holdem.jpg"))
    view = phone.state()["view"]
    assert (view["hole"], len(view["board"])) == (["JH", "JS"], 5)
    assert_the_link_held(board)


@pytest.mark.parametrize(("milliseconds", "shows"), [(100, 1), (5, 0)])
def test_a_press_counts_though_the_board_is_busy_throughout_and_a_glitch_does_not(
    pico_w, board, milliseconds, shows
):
    before = board.phone.act("play", cards="AS")["show"]["id"]
    board.skip(2000)
    board.command("pace", 0.02)
    busy = "import time\nend = time.ticks_ms() + 600\nwhile time.ticks_ms() < end: pass"
    board.command("groundLater", pins.BUTTONS[LEFT], 200, milliseconds)
    board.run(busy)
    board.command("pace", 1)
    board.skip(200)
    assert board.phone.state()["show"]["id"] == before + shows
