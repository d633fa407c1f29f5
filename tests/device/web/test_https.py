"""The board's TLS against OpenSSL's, on MicroPython."""

import contextlib
import json
import socket
import ssl

import pytest

from picopoker_host.usb import certificate
from tests.support.board import PATIENCE, TWO_PAIR, running_board, two_pair, wait_for
from tests.support.https import SecureClient, trusting

KEYS = certificate.create()
ON_THE_BOARD = {path.lstrip("/"): content for path, content in KEYS.items()}
GET_STATE = b"GET /state HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


@pytest.fixture(scope="module")
def shared_board(micropython):
    with running_board(micropython, ON_THE_BOARD) as board:
        yield board


@pytest.fixture
def board(shared_board):
    """Whatever a test does to it, the next client gets the link."""
    yield shared_board
    wait_for(lambda: not shared_board.run(expression="len(app.server.connections)"))
    with SecureClient(shared_board.secure_port, KEYS) as client:
        assert client.request("GET", "/state")[0] == 200
    wait_for(lambda: not shared_board.run(expression="len(app.server.connections)"))
    assert "Traceback" not in shared_board.serial


@pytest.fixture
def client(board):
    with SecureClient(board.secure_port, KEYS) as client:
        yield client


def connect(board):
    return socket.create_connection(("127.0.0.1", board.secure_port), PATIENCE)


def handshakes(board):
    return board.run(expression="app.secure.handshakes")


def until_closed(link):
    with contextlib.suppress(ConnectionError):
        return b"".join(iter(lambda: link.recv(4096), b""))
    return b""


class Records:
    """A client whose records a test can change before it sends them."""

    def __init__(self, link):
        self.link, self._incoming, self._outgoing = link, ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = trusting(KEYS).wrap_bio(self._incoming, self._outgoing, server_hostname="127.0.0.1")

    def _wait_for(self, step):
        while True:
            try:
                return step()
            except ssl.SSLWantReadError:
                self.link.sendall(self._outgoing.read())
                self._incoming.write(self.link.recv(4096)) or self._incoming.write_eof()

    def hello(self):
        with contextlib.suppress(ssl.SSLWantReadError):
            self._tls.do_handshake()
        return self._outgoing.read()

    def shake_hands(self):
        self._wait_for(self._tls.do_handshake)
        self.link.sendall(self._outgoing.read())
        return self

    def sealed(self, data):
        self._tls.write(data)
        return bytearray(self._outgoing.read())

    def read(self):
        return self._wait_for(self._tls.read)


def test_the_page_a_photo_and_a_move_pass_over_one_connection(board, client):
    before = handshakes(board)
    assert client.request("GET", "/") == (200, (board.folder / "page.html.gz").read_bytes())
    cards = [card["card"] for card in client.read(two_pair())["cards"]]
    state = client.post("/act", {"action": "play", "cards": cards})
    assert (cards, state["view"]["last"]["hand"]) == (TWO_PAIR, "two pair")
    assert (state["ports"][1], handshakes(board)) == (board.secure_port, before + 1)


@pytest.mark.parametrize("curve", ["X25519", None])
def test_a_client_gets_in_whichever_curve_it_tries_first(board, curve):
    context = trusting(KEYS)
    if curve:
        context.set_ecdh_curve(curve)
    with context.wrap_socket(connect(board), server_hostname="localhost") as link:
        link.sendall(GET_STATE)
        assert (link.version(), link.recv(12)) == ("TLSv1.3", b"HTTP/1.1 200")


@pytest.mark.parametrize("size", [1, 47, 48])
def test_a_request_may_come_in_records_of_any_size_and_a_byte_at_a_time(board, size):
    request = b"POST /hand HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 4\r\n\r\nASAD"
    with connect(board) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        records = Records(link).shake_hands()
        for start in range(0, len(request), size):
            for byte in records.sealed(request[start : start + size]):
                link.send(bytes([byte]))
        assert records.read().startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize("place", [-1, -17, -18, 4])
def test_a_record_that_was_changed_on_the_way_makes_no_move(board, place):
    revision = board.get("/state")["revision"]
    with connect(board) as link:
        records = Records(link).shake_hands()
        record = records.sealed(b"POST /hand HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 4\r\n\r\nASAD")
        record[place] ^= ord("D") ^ ord("H") if place < 0 else 1
        link.sendall(record + b"\0")
        link.shutdown(socket.SHUT_WR)
        until_closed(link)
    assert board.get("/state")["revision"] == revision


def test_the_checks_and_limits_hold_here_too(board, client):
    here = f"127.0.0.1:{board.secure_port}"
    assert client.request("POST", "/hand", "AS", {"Origin": f"https://{here}"})[0] == 200
    for status, headers, body in (
        (403, {"Origin": f"http://{here}"}, "AS"),
        (403, {"Origin": "https://other.example"}, "AS"),
        (403, {"Host": "other.example"}, "AS"),
        (413, {}, "AS " * 700),
        (431, {"Cookie": "x" * 9000}, ""),
    ):
        assert client.request("POST", "/hand", body, headers)[0] == status
        client.link.close()
    origin = {"Origin": f"https://127.0.0.1:{board.port}"}
    assert board.request("POST", "/hand", "AS", origin).status == 403


def test_no_route_serves_the_keys(board, client):
    for path in (certificate.PATH, f"/..{certificate.PATH}", f"/photo{certificate.PATH}"):
        assert (client.request("GET", path)[0], board.request("GET", path).status) == (404, 404)


@pytest.mark.parametrize(
    ("name", "version", "alert"),
    [("other.example", "TLSv1_3", "UNRECOGNIZED_NAME"), ("localhost", "TLSv1_2", "PROTOCOL_VERSION")],
)
def test_another_site_s_visitor_or_an_old_client_is_told_why_before_any_arithmetic(
    board, name, version, alert
):
    context, before = trusting(KEYS), handshakes(board)
    context.maximum_version = ssl.TLSVersion[version]
    with pytest.raises(ssl.SSLError, match=alert), connect(board) as link:
        context.wrap_socket(link, server_hostname=name)
    assert handshakes(board) == before


def test_a_damaged_hello_is_turned_away(board):
    with connect(board) as link:
        hello = Records(link).hello()
    longer = bytes([hello[43] + 1])  # its session's length
    for damaged in (GET_STATE, b"\x16\x03\x01\xff\xff", hello[:43] + longer + hello[44:], hello[:60]):
        with connect(board) as link:
            link.sendall(damaged)
            link.shutdown(socket.SHUT_WR)
            assert until_closed(link)[:1] in (b"", b"\x15")
        wait_for(lambda: not board.run(expression="len(app.server.connections)"))


def test_others_are_turned_away_while_the_link_is_in_use_and_plain_clients_never_take_its_place(
    board, client
):
    client.request("GET", "/state")
    before = handshakes(board)
    with connect(board) as waiting, connect(board) as third:
        assert until_closed(third) == b""
        client.request("GET", "/state")
        assert until_closed(waiting) == b""
    with contextlib.ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(board.connect(GET_STATE[:9]))
        wait_for(lambda: board.run(expression="len(app.server.connections)") == 5)
    client.request("GET", "/state")
    assert handshakes(board) == before


def test_a_link_that_has_fallen_silent_goes_to_the_next_client(board, client):
    client.request("GET", "/state")
    with SecureClient(board.secure_port, KEYS) as other:
        assert other.request("GET", "/state")[0] == 200


def test_when_the_heap_runs_short_the_link_gives_way_and_says_so_and_the_move_is_made(board, client):
    client.request("GET", "/state")
    board.run(
        "adopt = app.play._adopt\n"
        "def short_of_heap(game):\n"
        "    if app.secure._stream: raise MemoryError\n"
        "    return adopt(game)\n"
        "app.play._adopt = short_of_heap"
    )
    try:
        before = board.get("/state")["revision"]
        state = client.post("/act", {"action": "play", "cards": "2S 2D"})  # which it sends again
    finally:
        board.run("del app.play._adopt")
    assert (state["revision"], state["view"]["last"]["cards"]) == (before + 1, ["2S", "2D"])
    assert "link gave way" in state["warnings"][0]
    board.run("app.secure._notice_ticks = 1")
    wait_for(lambda: not json.loads(client.request("GET", "/state")[1])["warnings"], "the notice to go")


def test_a_board_with_no_keys_offers_no_https(micropython):
    with running_board(micropython) as board:
        assert board.get("/state")["ports"][1] is None
        with pytest.raises(ConnectionRefusedError):
            connect(board)
