"""Each route, used as it is meant to be, on real MicroPython."""

import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest

from picopoker.games.classic.scoring import score
from picopoker_host import page
from tests.support import ROOT
from tests.support.board import TWO_PAIR, Photo, running_board

FRENCH = ROOT / "tests/fixtures/french"


@pytest.fixture(scope="module")
def shared_board(micropython):
    with running_board(micropython) as board:
        yield board


@pytest.fixture
def board(shared_board):
    shared_board.post("/show", {"pace": 0})
    shared_board.post("/game", {"game": "classic"})
    yield shared_board
    assert "Traceback" not in shared_board.serial


def test_the_page_is_one_compressed_file(board):
    reply = board.request("GET", "/")
    assert gzip.decompress(reply.body) == page.build()
    assert reply.headers["Content-Encoding"] == "gzip"
    assert reply.headers["X-Frame-Options"] == "SAMEORIGIN"


def test_a_reload_does_not_fetch_the_page_again(board):
    version = board.request("GET", "/").headers["ETag"]
    assert board.request("GET", "/", headers={"If-None-Match": version}).status == 304
    assert board.request("GET", "/", headers={"If-None-Match": '"older"'}).status == 200


@pytest.mark.parametrize(("path", "status"), [("/", 200), ("/state", 200), ("/nothing", 404)])
def test_head_has_no_body(board, path, status):
    with board.connect(f"HEAD {path} HTTP/1.0\r\n\r\n".encode()) as link:
        head, _, body = link.makefile("rb").read().partition(b"\r\n\r\n")
    assert (int(head.split()[1]), body) == (status, b"")


@pytest.mark.parametrize(
    "typed", ["KHQD5S5CQH", "kh qd 5s 5c qh\r\n", "\ufeffK♥, Q♦, 5♠, 5♣, Q♥", '"KH QD 5S 5C QH"']
)
def test_a_typed_hand_is_answered_as_score_does(board, typed):
    answer = board.post("/hand", typed)
    assert answer == score("KHQD5S5CQH")
    assert answer["total"] == board.get("/state")["view"]["last"]["total"] == 108


@pytest.mark.parametrize(
    ("body", "cause"), [("KH QX", '"QX" is not a card'), ("", "cards"), ("KH".encode("utf-16"), "UTF-8")]
)
def test_a_bad_hand_is_refused_with_its_cause(board, body, cause):
    reply = board.request("POST", "/hand", body)
    assert reply.status == 400
    assert cause in reply.json["error"]


def test_a_typed_hand_leaves_another_game_alone(board):
    before = board.post("/game", {"game": "balatro"})
    assert board.post("/hand", "AS AH")["hand"] == "pair"
    board.wait_for_text("AS AH")
    after = board.get("/state")
    assert (after["view"], after["revision"]) == (before["view"], before["revision"])


def test_reading_a_photo_plays_nothing(board):
    revision = board.get("/state")["revision"]
    assert board.cards() == TWO_PAIR
    assert board.get("/state")["revision"] == revision


def test_a_double_tap_plays_once(board):
    state = board.post("/game", {"game": "balatro"})
    tap = {"action": "play", "cards": ["3D"], "revision": state["revision"]}
    with ThreadPoolExecutor() as thumbs:
        replies = list(thumbs.map(lambda _: board.request("POST", "/act", tap), range(2)))
    assert sorted(reply.status for reply in replies) == [200, 409]
    assert board.get("/state")["revision"] == state["revision"] + 1


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/act", "play", "JSON object"),
        ("/act", [], "JSON object"),
        ("/act", "{[1]: 2}", "JSON object"),
        ("/act", "[" * 1000, "JSON object"),
        ("/act", {"action": 1}, "action"),
        ("/game", {"game": "snap"}, "classic, balatro, holdem"),
        ("/game", {"game": ["classic"]}, "classic, balatro, holdem"),
        ("/show", {"pace": 401}, "0 to 400"),
        ("/show", {"pace": True}, "0 to 400"),
        ("/show", {}, "skip"),
        ("/teach", {"undo": True, "forget": True}, "undo"),
        ("/teach", {"undo": True}, "nothing to undo"),
        ("/photo", {"width": 640, "height": 480, "teach": ["ZZ"]}, "not a card"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(board, path, body, cause):
    reply = board.request("POST", path, body)
    assert reply.status == 400
    assert cause in reply.json["error"]


@pytest.mark.parametrize(("method", "path"), [("GET", "/act"), ("POST", "/state"), ("OPTIONS", "/act")])
def test_a_wrong_method_is_refused(board, method, path):
    assert board.request(method, path).status == 405


def test_lessons_are_kept_undone_and_forgotten(board):
    def stored():
        state = board.get("/state")
        return state["taught"], state["lessons"]

    assert board.read(Photo(FRENCH / "lesson1.jpg"), teach=["as", "2h", "3c", "4d", "5s"]) == {"taught": 5}
    assert board.read(Photo(FRENCH / "lesson2.jpg"), teach=["6H", "7C", "8D", "9S"]) == {"taught": 9}
    board.restart()
    assert stored() == (9, 2)
    board.post("/teach", {"undo": True})
    assert stored() == (5, 1)
    board.post("/teach", {"forget": True})
    assert stored() == (0, 0)


def test_a_key_that_is_not_text_is_refused(micropython):
    with running_board(micropython) as board:
        board.post("/game", {"game": "balatro"})
        reply = board.request("POST", "/act", '{"action":"helps",1:true}')
        assert (reply.status, reply.json["error"]) == (400, "The body must be a JSON object")
