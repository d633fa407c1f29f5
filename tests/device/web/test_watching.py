"""The routes of a page that watches. tests/device/watching has what the cards mean."""

import pytest

from picopoker_host.client import Client
from tests.support.board import PATIENCE, running_board, two_pair, wait_for

PHONE = {"watcher": "phone", "picture": 7}


@pytest.fixture
def board(micropython):
    with running_board(micropython) as board:
        yield board


def send_frame(board, photo=None):
    photo = photo or two_pair()
    with Client(board.url, PATIENCE) as client:
        job = client.post("/photo", {"width": photo.width, "height": photo.height, **PHONE})
        while job["wanted"]:
            job = client.post(f"/photo/{job['id']}", photo.cut(job["wanted"]))
    return job


def test_a_frame_is_scored_by_its_last_round_and_may_be_sent_again(board):
    before = board.post("/watch", PHONE)
    first, again = send_frame(board), send_frame(board)
    assert (before["watch"]["wanted"], first["watch"]["wanted"]) == (True, False)
    assert first["revision"] == again["revision"] == before["revision"] + 1
    assert len(first["result"]["cards"]) == 5
    board.wait_for_text("TWO PAIR")


def test_balatro_s_preview_is_on_the_displays_and_the_board_s_button_plays_it(board):
    board.post("/game", {"game": "balatro"})
    board.post("/act", {"action": "new", "deck": "red", "seed": "WATCH"})
    board.post("/act", {"action": "next_blind"})
    send_frame(board)
    board.wait_for_text("<Discard   Play>")
    assert board.get("/state")["watch"]["cards"] == ["KH", "QD", "5S", "5C", "QH"]
    board.press(1)
    wait_for(lambda: board.get("/state")["view"]["score"] == 100)


def test_a_frame_for_the_board_s_own_seat_gives_the_page_no_card(board):
    board.post("/game", {"game": "holdem"})
    board.post("/act", {"action": "table", "players": ["Ann", "Pico"], "stacks": 100, "own": "Pico"})
    answer = send_frame(board)
    assert (answer["result"], answer["watch"]["hidden"], answer["watch"]["cards"]) == ({}, True, [])
    assert "KH" not in str(answer)


def test_a_page_that_falls_silent_is_named_on_the_displays(board):
    board.post("/watch", PHONE)
    board.wait_for_text("The camera is lost")
    assert board.get("/state")["watch"] is None


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("http://192.168.1.50/capture", "http://192.168.1.50/capture"),
        (" HTTP://LocalHost:8081/Shot.jpg?size=2\n", "http://localhost:8081/Shot.jpg?size=2"),
        ("10.0.0.7/capture", "http://10.0.0.7/capture"),
        ("http://172.31.0.1", "http://172.31.0.1"),
    ],
)
def test_a_camera_s_address_is_kept_over_a_restart_until_it_is_removed(board, typed, kept):
    assert board.post("/camera", {"url": typed})["camera"] == kept
    board.restart()
    assert board.get("/state")["camera"] == kept
    assert board.post("/camera", {"url": None})["camera"] is None


def test_any_other_address_is_refused_with_its_cause_and_the_old_one_stays(board):
    causes = {
        "private network": [
            "http://203.0.113.9/capture", "http://camera.example/", "http://172.32.0.1/", "http://010.0.0.1/",
            "http://10.0.0.1.example/", "http://169.254.0.1/", "http://10.1/", "http://[::1]/",
            "http://10.0.0.256/", "javascript:x", "//10.0.0.1/",
        ],
        "starts with http://": ["https://10.0.0.1/", "rtsp://10.0.0.1/", "file:///x"],
        "password": ["http://10.0.0.1@camera.example/", "http://me:pw@10.0.0.1/"],
        "port": ["http://10.0.0.1:0/", "http://10.0.0.1:70000/", "http://10.0.0.1:/"],
        "plain characters": ["http://10.0.0.1\\@x/", "http://10.0.0.1/a b", "http://10.0.0.1/" + "x" * 200],
        "as text": ["", 5, ["http://10.0.0.1/"]],
    }  # fmt: skip
    board.post("/camera", {"url": "http://127.0.0.1/capture"})
    for cause, urls in causes.items():
        for url in urls:
            reply = board.request("POST", "/camera", {"url": url})
            assert (reply.status, reply.json["code"], cause in reply.json["error"]) == (
                400,
                "bad_camera",
                True,
            ), url
    assert board.get("/state")["camera"] == "http://127.0.0.1/capture"
