"""Clients that idle, stall, crowd and babble, against real MicroPython with five connections."""

import random
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import lwip
from tests.support.board import TWO_PAIR, reply_on, running_board, wait_for


def test_five_idle_sockets_do_not_lock_a_player_out(abused, monkeypatch):
    monkeypatch.setattr(lwip, "CLOSE_TIMEOUT", 1)
    wait_for(lambda: abused.lwip.open == 0)
    idle = [abused.connect() for _ in range(lwip.CONNECTIONS)]
    wait_for(lambda: abused.lwip.open == lwip.CONNECTIONS, "every connection to be taken")
    assert abused.cards() == TWO_PAIR
    for link in idle:
        with link:
            assert link.recv(1) == b""  # an error page here would be taken for the answer to its first use


def test_requests_that_stall_are_told_so(abused):
    stalled = [
        b"GET /sta",
        b"GET /state HTTP/1.1\r\nHost: 1",
        b"POST /hand HTTP/1.1\r\nContent-Length: 9\r\n\r\nKH",
    ]
    for reply in map(reply_on, [abused.connect(start) for start in stalled]):
        assert reply.status == 408
        assert "stalled" in reply.json["error"]


def test_a_client_that_trickles_or_never_reads_is_cut_off(micropython):
    files = {"page.html.gz": bytes(16_000_000)}  # more than the buffers on the way will hold
    with running_board(
        micropython, files, before="import picopoker.app as s; s.TICK_SECONDS = 0.03"
    ) as board:
        with board.connect(b"GET / HTTP/1.1\r\n\r\n"), board.connect(b"GET / HTTP/1.1\r\n") as trickle:
            ages = "[connection.age for connection in app.server.connections]"
            wait_for(lambda: len(board.run(expression=ages)) == 2, "both to be accepted")
            wait_for(lambda: trickle.send(b"x") and not board.run(expression=ages), "both to be closed")
        board.run("s.TICK_SECONDS = 0.25")
        assert board.request("HEAD", "/").status == 200
        assert board.cards() == TWO_PAIR


def test_a_page_of_eight_requests_gets_all_eight(abused):
    with ThreadPoolExecutor(8) as browser:
        pages = list(browser.map(lambda _: abused.request("GET", "/").body, range(8)))
    assert pages == [(abused.folder / "page.html.gz").read_bytes()] * 8


def test_reloads_that_hang_up_halfway_leave_nothing_open(abused):
    for _ in range(10):
        with abused.connect(b"GET / HTTP/1.1\r\n\r\n") as link:
            link.recv(100)
    wait_for(lambda: abused.run(expression="len(app.server.connections)") == 0, "the sockets to close")
    assert abused.request("GET", "/").status == 200


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        (b"GET /" + b"a" * 600 + b" HTTP/1.1\r\n\r\n", 414, "512"),
        (b"POST /photo/" + b"9" * 400 + b" HTTP/1.1\r\n\r\n", 414, "64"),
        (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 100_000 + b"\r\n\r\n", 431, "8192"),
        (b"GET / HTTP/1.1\r\n" + b"X-Many: 1\r\n" * 5000 + b"\r\n", 431, "8192"),
        (b"GET / HTTP/1.1\r\nHost: " + b"1" * 2000 + b"\r\n\r\n", 431, "512"),
        (b"POST /hand HTTP/1.1\r\nContent-Length: 2049\r\n\r\n" + b" " * 2049, 413, "2048"),
        (b"POST /act HTTP/1.1\r\nContent-Length: 99999999999999999999\r\n\r\n", 413, "2048"),
        (b"POST /hand HTTP/1.1\r\nContent-Length: -2\r\n\r\nKH", 400, "Content-Length"),
        (
            b"POST /hand HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nKH\r\n0\r\n\r\n",
            411,
            "Content-Length",
        ),
        (b"GET /\xff\xfe HTTP/1.1\r\n\r\n", 400, "HTTP"),
        (b"\x16\x03\x01\x02\x00\x01\n\r\n", 400, "HTTP"),
    ],
    ids=lambda value: repr(value[:40]) if isinstance(value, bytes) else None,
)
def test_past_a_limit_comes_a_refusal_that_names_it(abused, sent, status, cause):
    reply = reply_on(abused.connect(sent))
    assert reply.status == status
    assert cause in reply.json["error"]


def test_up_to_the_limits_all_is_well(abused):
    assert (
        abused.request("POST", "/hand", "KH".ljust(400), {"Cookie": "a" * 7900}).json["hand"] == "high card"
    )
    assert abused.request("POST", "/show", '{"skip": true}'.ljust(2048)).status == 200
    assert reply_on(abused.connect(b"GET /state HTTP/1.0\nhOsT:127.0.0.1\n\n")).status == 200


def test_a_request_may_be_split_anywhere(abused):
    sent = b"POST /hand HTTP/1.1\r\nContent-Length: 4\r\n\r\nKHKD"
    heard = "[c.head_bytes for c in app.server.connections if c.head_bytes]"
    for split in range(1, len(sent), 3):
        link = abused.connect(sent[:split])
        wait_for(lambda split=split: abused.run(expression=heard) == [split], "the first part to arrive")
        link.sendall(sent[split:])
        assert reply_on(link).json["hand"] == "pair"


def _mangled(chance, request):
    data = bytearray(request)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.choice([0, 1, 1, 8])] = chance.choice(
            [
                chance.randbytes(1),
                chance.randbytes(9),
                b"",
                b"\n",
                b"\r\n\r\n",
                b" ",
                b":",
                b"%",
                b"?",
                b"9" * 600,
            ]
        )
    return bytes(data[: chance.choice([None, None, None, chance.randrange(1, 200)])]) or b" "


def test_mangled_requests_each_get_an_answer(abused):
    chance = random.Random(3)
    head = b" HTTP/1.1\r\nHost: 192.168.4.1\r\nOrigin: http://192.168.4.1\r\nContent-Length: %d\r\n\r\n%s"
    bodies = {
        b"GET /state?a=b": b"",
        b"GET /generate_204": b"",
        b"POST /hand": b"KH QD 5S",
        b"POST /act": b'{"action": "play", "cards": ["KH"], "revision": -1.5}',
        b"POST /photo": b'{"width": "wide", "height": 480, "teach": ["AS"]}',
        b"POST /photo/-7": b"\0" * 40,
        b"POST /game": b'{"game": "balatro"}',
    }
    requests = [line + head % (len(body), body) for line, body in bodies.items()]
    statuses = set()
    for _ in range(500):
        sent = _mangled(chance, chance.choice(requests))
        link = abused.connect(sent)
        link.shutdown(socket.SHUT_WR)
        reply = reply_on(link)
        assert reply.status < 400 or (reply.status < 500 and reply.json["error"]), sent
        statuses.add(reply.status)
    assert statuses >= {200, 204, 302, 400, 403, 404, 405, 409, 414, 431}
