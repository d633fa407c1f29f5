"""Connections that carry several requests, and that drop between them."""

import contextlib
import http
import http.client
import json

import pytest

from picopoker.web.reply import Reply
from picopoker_host.client import Client
from tests.support import lwip
from tests.support.board import PATIENCE, TWO_PAIR, two_pair, wait_for
from tests.support.toy import running_toy

COUNT_CONNECTIONS = """
from picopoker.web.connection import Connection
opened, start = [], Connection.__init__
Connection.__init__ = lambda *arguments: opened.append(1) or start(*arguments)
"""


@pytest.fixture(scope="module")
def toy(micropython):
    with running_toy(micropython, before=COUNT_CONNECTIONS) as board:
        yield board


@pytest.fixture
def board(toy):
    toy.post("/act", {"action": "restart"})
    wait_for(lambda: toy.lwip.open == 0)
    return toy


@pytest.fixture
def link(board):
    """Gives a new kept connection with each call."""
    with contextlib.ExitStack() as links:
        yield lambda: links.enter_context(
            contextlib.closing(http.client.HTTPConnection("127.0.0.1", board.port, timeout=PATIENCE))
        )


def ask(link, path="/state", body=None):
    link.request("POST" if body else "GET", path, body and json.dumps(body))
    reply = link.getresponse()
    return reply, json.loads(reply.read())


def test_one_connection_carries_a_photo_and_its_move(board):
    board.run("opened.clear()")
    with Client(board.url) as phone:
        cards = [card["card"] for card in phone.read(two_pair())["cards"]]
        assert phone.post("/act", {"action": "play", "cards": cards})["view"]["seen"] == sorted(TWO_PAIR)
    assert board.run(expression="len(opened)") == 1


def test_a_refusal_keeps_the_connection(link):
    phone = link()
    reply, refusal = ask(phone, "/act", {"action": "snap"})
    assert (reply.status, reply.reason, refusal["code"]) == (400, "Bad Request", "no_such_action")
    kept = phone.sock
    assert ask(phone)[0].status == 200
    assert phone.sock is kept is not None


def test_requests_sent_back_to_back_are_answered_in_order(board):
    hand = b"POST /hand HTTP/1.1\r\nContent-Length: 4\r\n\r\n"
    with board.connect(hand + b"KHKD" + hand + b"KH2D" + b"GET /no HTTP/1.0\r\n\r\n") as link:
        answers = link.makefile("rb").read()
    assert answers.index(b'"pair"') < answers.index(b'"high card"') < answers.index(b"404 Not Found")


def test_idle_connections_give_way_with_no_wait(board, link):
    board.run("import picopoker.app; picopoker.app.TICK_SECONDS = 1000")  # so that no timer can help
    idle = [link() for _ in range(lwip.CONNECTIONS + 3)]
    for phone in idle:
        assert ask(phone)[0].status == 200
    assert board.lwip.open < lwip.CONNECTIONS
    assert board.cards() == TWO_PAIR
    board.restart(COUNT_CONNECTIONS)


def test_the_longest_idle_goes_when_the_last_place_is_taken(board, link):
    oldest, *others = [link() for _ in range(3)]
    for phone in (oldest, *others):
        ask(phone)
    with board.connect(b"GET"), board.connect(b"GET"):
        assert oldest.sock.recv(1) == b""
    assert [ask(phone)[0].status for phone in others] == [200, 200]


@pytest.mark.parametrize("guard", ["once", "revision"])
def test_a_move_whose_answer_was_lost_is_not_made_twice(board, link, guard):
    revision = board.get("/state")["revision"]
    move = {"action": "restart", guard: revision}
    dropped = link()
    dropped.request("POST", "/act", json.dumps(move))
    wait_for(lambda: board.get("/state")["revision"] == revision + 1)
    dropped.close()
    board.post("/act", {"action": "play", "cards": "KH"})
    reply, answer = ask(link(), "/act", move)
    assert (reply.status, answer.get("code")) == ((200, None) if guard == "once" else (409, "moved_on"))
    assert board.get("/state")["view"]["seen"] == ["KH"]


@pytest.mark.parametrize(
    "status", [200, 204, 302, 304, 400, 403, 404, 405, 408, 409, 411, 431, 500, 503, 507]
)
def test_a_status_line_has_its_own_reason(status):
    line = Reply([], status).head(True).split(b"\r\n")[0].decode()
    assert line == f"HTTP/1.1 {status} {http.HTTPStatus(status).phrase}"
