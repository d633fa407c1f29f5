"""Crowds, losses and phones that vanish. No move is lost or doubled, and the next phone is served."""

import random

import pytest
from dpkt.tcp import TCP

from picopoker_host.bench.phone import card_names, message
from tests.support.board import TWO_PAIR, two_pair
from tests.support.wifi.run import SERVED_WITHIN_MS

pytestmark = pytest.mark.slow

STATE, PAGE = message("GET", "/state"), message("GET", "/")
HALF_A_MOVE = message("POST", "/act", b'{"action": "play", "cards": "AS"}')[:-10]
PROBE = b"GET /generate_204 HTTP/1.1\r\nHost: example.com\r\n\r\n"


def test_four_phones_load_the_page_and_move_at_once(board, run):
    phones = [run.phone, *(board.new_phone() for _ in range(3))]
    start = board.ms
    for phone in phones:
        phone.connect()  # a browser's spare
        phone.ask(PAGE)
    assert {phone.answer().body for phone in phones} == {board.files()["/page.html.gz"]}
    assert board.ms - start <= SERVED_WITHIN_MS
    start = board.ms
    for phone in phones:
        phone.ask(run.next_move() if phone is not run.phone else STATE)
    assert [phone.answer().status for phone in phones] == [200] * 4
    assert board.ms - start <= SERVED_WITHIN_MS
    for phone in phones[1:]:
        phone.ask(STATE)
    assert card_names(run.phone.read(two_pair())) == TWO_PAIR
    assert [phone.answer().status for phone in phones[1:]] == [200] * 3
    run.check(run.phone)


@pytest.mark.parametrize(
    "last_words",
    [
        [b""] * 5,
        [STATE[:20]] * 5,
        [HALF_A_MOVE] * 5,
        [STATE] * 5,
        [PROBE] * 5,
        [b"", STATE[:20], HALF_A_MOVE, STATE, PAGE],
    ],
    ids=["unused", "in a head", "in a body", "kept", "told to go", "mixed"],
)
def test_five_dead_connections_make_way(board, run, last_words):
    run.phone.hang_up()
    gone, newcomer = board.new_phone(), board.new_phone()
    links = [gone.connect() for _ in last_words]
    board.wait_for(lambda: all(link.established for link in links))
    for link, words in zip(links, last_words, strict=True):
        link.write(words)
    gone.in_range = False
    board.skip(10)
    run.serve(newcomer, since=board.ms)


def test_a_phone_may_vanish_while_it_loads_the_page(board, run):
    newcomer = board.new_phone()
    run.phone.ask(PAGE)
    board.wait_for(lambda: len(run.phone.link.incoming) > 10_000)
    run.phone.in_range = False
    run.serve(newcomer, since=board.ms)


@pytest.mark.parametrize("leave", ["vanish", "close", "abort"])
def test_a_phone_may_leave_in_the_middle_of_an_upload(board, run, leave):
    phone, newcomer = run.phone, board.new_phone()
    job = phone.begin(two_pair())
    phone.link.write(message("POST", f"/photo/{job['id']}", two_pair().cut(job["wanted"]))[:20_000])
    board.skip(200)
    if leave == "vanish":
        phone.in_range = False
    else:
        getattr(phone.link, leave)()
    run.serve(newcomer, since=board.ms)


@pytest.mark.parametrize("seed", range(3))
def test_segments_may_be_lost_and_repeated(board, run, seed):
    phone, chance, fates = run.phone, random.Random(seed), []

    def copies(packet, outgoing):
        fates.append(chance.choices([0, 1, 2], [3, 87, 10])[0])
        return fates[-1]

    phone.copies = copies
    assert phone.request("GET", "/") == board.files()["/page.html.gz"]
    for _ in range(2):
        assert card_names(phone.read(two_pair())) == TWO_PAIR
        run.move(phone)
    assert set(fates) == {0, 1, 2}
    run.serve(board.new_phone(), since=board.ms)


def test_a_move_whose_answer_is_lost_is_made_once_however_often_it_is_sent(board, run):
    phone, move = run.phone, run.next_move()
    phone.copies = lambda packet, outgoing: (
        outgoing or not (isinstance(packet.data, TCP) and packet.data.data)
    )
    phone.link.write(move)
    board.skip(1000)
    assert phone.link.incoming == b""
    phone.link.abort()
    phone.copies = lambda packet, outgoing: 2
    assert [phone.exchange(move)[0] for _ in range(2)] == [200, 200]
    run.serve(board.new_phone(), since=board.ms)
