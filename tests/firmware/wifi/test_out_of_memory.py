"""Whichever allocation fails, a move is made whole or refused whole, and the board goes on."""

import contextlib
import math
import random

import pytest

from picopoker_host import paths
from picopoker_host.bench.phone import Refused, card_names
from tests.support.board import TWO_PAIR, Photo, two_pair
from tests.support.wifi.phone import Dropped
from tests.support.wifi.shortage import Act, post, short_of_memory

pytestmark = pytest.mark.slow

EDGE = 200  # allocations


def choose(chance, allocations):
    """Half are near the start or the end, where locks are taken and changes are stored."""
    near = chance.randrange(min(EDGE, allocations))
    return chance.choice([1 + near, allocations - near, *[chance.randint(1, allocations)] * 2])


def load_the_page(phone, _):
    phone.hang_up()
    return phone.request("GET", "/")


def undo_a_lesson(phone, token):
    return phone.post("/teach", undo=True, once=token)["taught"]


def watch(photo):
    """A frame that fails may have made its move, and the page sends it again either way."""

    def step(phone, token):
        with contextlib.suppress(Refused, Dropped):
            phone.read(photo, watcher="phone", picture=token)
            return
        phone.read(photo, watcher="phone", picture=token)

    return step


def wait(phone, _):
    phone.look_up("example.com")


ROUNDS = {
    "classic": {
        "play": Act("play", cards="AH KH QH JH TH"),
        "type": lambda phone, _: phone.request("POST", "/hand", b"2S 2D"),
        "photo": lambda phone, _: card_names(phone.read(two_pair())),
        "watch": watch(two_pair()),
        "watch another": watch(Photo(paths.SAMPLES / "full-house.jpg")),
        "teach": lambda phone, token: phone.read(two_pair(), teach=TWO_PAIR, once=str(token)),
        "unteach": undo_a_lesson,
        "teach with no token": lambda phone, _: phone.read(two_pair(), teach=TWO_PAIR),
        "forget": lambda phone, token: phone.post("/teach", forget=True, once=token)["taught"],
        "pace": post("/show", pace=50),
        "page": load_the_page,
        "leave": post("/game", game="balatro"),
        "return": post("/game", game="classic"),
        "no pace": post("/show", pace=0),
        "wait": wait,
    },
    "balatro": {
        "new": Act("new", seed="SHORT", deck="red"),
        "discard": Act("discard", cards="2S 3D"),
        "undo": Act("undo"),
        "hint": Act("hint", cards="AH KH 9H 4H 2H 7S 7D 3C"),
        "play": Act("play", cards="7S 7D"),
        "correct": Act("correct", cards="8S 8D"),
        "win": Act("play", cards="AH KH QH JH TH"),
        "buy": Act("buy", slot=0),
        "leave the shop": Act("next_blind"),
    },
    "holdem": {
        "advise": Act("play", cards=TWO_PAIR),
        "table": Act("table", players=["Ann", "Bob"], stacks=100, blinds=[1, 2]),
        "call": Act("move", move="call"),
        "undo": Act("undo"),
        "fold": Act("move", move="fold"),
        "next": Act("next"),
        "rebuy": Act("rebuy", player="Bob", amount=50),
        "history": lambda phone, _: phone.request("GET", "/history"),
        "close": Act("close"),
        "forget": Act("forget"),
    },
}


@pytest.mark.parametrize("game", ROUNDS)
def test_a_move_is_made_whole_or_refused_whole(pico_w, game, request):
    steps, chance = ROUNDS[game], random.Random(game)
    rounds = math.ceil(request.config.getoption("allocations") / sum(map(len, ROUNDS.values())))
    with short_of_memory(pico_w) as shortage:
        board, phone = shortage.board, shortage.phone
        shortage.take(post("/show", pace=0))
        shortage.take(post("/game", game="balatro"))  # its first run is random
        shortage.take(post("/game", game=game))
        for _ in range(rounds):
            for name, step in steps.items():
                print(name, end=": ")
                shortage.take(step, lambda allocations: choose(chance, allocations))
        print(shortage.outcomes)

        # Each of the board's own tasks is still alive.
        assert phone.look_up("example.com")
        unused = phone.connect()
        board.wait_for(lambda: unused.ended)
        board.press(1, long=True)
        board.wait_for(lambda: board.skip(100) or phone.state()["game"] != game)
