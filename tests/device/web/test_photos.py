"""Uploads that go wrong, and phones that get in each other's way."""

import random
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from picopoker_host import paths
from tests.support.board import TWO_PAIR, Photo, reply_on, running_board, two_pair, wait_for


@pytest.fixture
def impatient(abused):
    """Gives up an abandoned photo at once, so that the next need not wait."""
    abused.run(
        "import picopoker.web.photos as photos; patience = photos.ABANDONED_MS; photos.ABANDONED_MS = 0"
    )
    yield abused
    abused.read()
    abused.run("photos.ABANDONED_MS = patience")


def begin(board):
    """The first upload's path and body."""
    job = board.post("/photo", two_pair().size)
    return f"/photo/{job['id']}", two_pair().cut(job["wanted"])


def send_half(board, path, body):
    link = board.connect(f"POST {path} HTTP/1.1\r\nContent-Length: {len(body)}\r\n\r\n".encode())
    link.sendall(body[: len(body) // 2])
    wait_for(lambda: board.run(expression="app.photos._uploading"), "the upload to begin")
    return link


def test_an_upload_may_be_larger_than_any_free_block(impatient):
    path, body = begin(impatient)
    assert len(body) > 16384
    assert impatient.post(path, body)["wanted"]


def test_an_upload_that_drops_halfway(abused):
    send_half(abused, *begin(abused)).close()
    wait_for(lambda: not abused.run(expression="app.play.lock.is_taken()"), "the photo to be given up")


def test_a_stalled_upload_holds_up_others_only_for_a_while(abused):
    path, body = begin(abused)
    stalled = send_half(abused, path, body)
    assert abused.request("POST", path, body).status == 409
    assert abused.post("/hand", "KH")["hand"] == "high card"
    assert abused.cards() == TWO_PAIR
    assert reply_on(stalled).status == 408


def test_a_reload_in_mid_hand(abused):
    path, body = begin(abused)
    assert abused.request("GET", "/").status == 200
    assert abused.cards() == TWO_PAIR
    assert abused.request("POST", path, body).status == 409


def test_three_phones_at_once_each_get_their_own_cards(abused):
    photos = [two_pair(), Photo(paths.SAMPLES / "full-house.jpg"), Photo(paths.SAMPLES / "royal-flush.jpg")]
    alone = [abused.cards(photo) for photo in photos]
    assert len(set(map(tuple, alone))) == 3
    with ThreadPoolExecutor(3) as phones:
        assert list(phones.map(abused.cards, photos)) == alone


def test_a_fourth_phone_is_told_to_wait(abused):
    with ThreadPoolExecutor() as phones:
        with send_half(abused, *begin(abused)) as first:
            waiting = [phones.submit(abused.cards) for _ in range(2)]
            wait_for(lambda: first.send(b"x") and abused.run(expression="app.photos._waiting") == 2)
            reply = abused.request("POST", "/photo", two_pair().size)
        assert (reply.status, "busy" in reply.json["error"]) == (503, True)
        assert [phone.result() for phone in waiting] == [TWO_PAIR] * 2


def test_a_short_or_long_body_is_refused_and_the_photo_goes_on(impatient):
    path, body = begin(impatient)
    for wrong in (b"", body[:-1], body + b"x", body * 2):
        reply = impatient.request("POST", path, wrong)
        assert reply.status == 400
        assert f"{len(body)} bytes, not {len(wrong)}" in reply.json["error"]
    assert impatient.post(path, body)["wanted"]


def test_uploads_out_of_order_are_refused(impatient):
    path, body = begin(impatient)
    assert impatient.request("POST", f"/photo/{int(path.split('/')[2]) + 1}", body).status == 409
    impatient.post(path, body)
    assert impatient.request("POST", path, body).status == 409


def test_absurd_dimensions_are_refused(abused):
    for side in (0, -1, 31, 2049, 2**31, 2**32 + 640, 10**60, 640.0, "640", None, True, [640]):
        for size in ({"width": side, "height": 480}, {"width": 640, "height": side}):
            assert abused.request("POST", "/photo", size).status == 400, size


class Noise:
    def __init__(self, width, height):
        self.width, self.height, self._chance = width, height, random.Random(width * height)

    def cut(self, patches):
        return self._chance.randbytes(sum(patch[6] * patch[7] * 3 // 2 for patch in patches))


@pytest.mark.parametrize("size", [(32, 32), (2048, 32), (32, 2048), (641, 479), (2048, 2048)])
def test_random_pixels_are_never_a_sure_hand(abused, size):
    result = abused.read(Noise(*size))
    assert not (result["sure"] and result["cards"])


def test_the_reader_is_told_how_many_cards_the_game_expects(micropython):
    with running_board(micropython) as board:

        def patches_sent():
            with mock.patch.object(two_pair(), "cut", wraps=two_pair().cut) as cut:
                assert board.cards() == TWO_PAIR
            return sum(len(call.args[0]) for call in cut.call_args_list)

        usual = patches_sent()
        board.post("/game", {"game": "holdem"})
        board.post("/act", {"action": "play", "cards": "2S 3S 4H 9D TC"})
        assert patches_sent() > usual  # the turn is one card, four or six


def test_photos_do_not_wear_the_heap_down(micropython):
    with running_board(micropython, heap="700K") as board:

        def free_after(photos):
            for _ in range(photos):
                board.post("/act", {"action": "play", "cards": board.cards()})
            board.post("/show", {"skip": True})
            wait_for(lambda: not board.run(expression="len(app.server.connections)"))
            return board.run("import gc; gc.collect()", "gc.mem_free()")

        # Stale pointers keep the last request alive now and then. A leak would never give its bytes back.
        before = max(free_after(1) for _ in range(8))
        free_after(12)
        wait_for(lambda: before - free_after(1) < 700, "the heap to recover")  # under 64 bytes a photo
