"""What players do to a board in a long evening. A step may be refused, but the board must never fail."""

import collections
import gzip
import random
import re
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus

from picopoker.vision import MOST_CARDS
from picopoker_host import paths
from picopoker_host.bench.phone import Refused, card_names
from tests.support import ROOT
from tests.support.board import TWO_PAIR, Photo, fetch, full_table, two_pair

FIXTURES = ROOT / "tests/fixtures"
FULL_DECK = {"/taught.deck": (FIXTURES / "released/full.deck").read_bytes()}
HISTORY_BESIDE_A_RELEASED_DECK = 3  # files of the 7. With the results, that leaves room for its first lesson
GAMES = ("classic", "balatro", "holdem")
FLUSH = "AC KC QC 9C 2C"
_PACK = [rank + suit for rank in "23456789TJQKA" for suit in "SHCD"]


class Evening:
    """`done` counts the steps that the board carried out, by name."""

    def __init__(self, board, seed=0):
        self.board, self.phone, self.chance = board, board.phone, random.Random(seed)
        self.done = collections.Counter()
        self.game = self.phone.state()["game"]
        self.page = gzip.decompress(board.files()["/page.html.gz"])
        self.nine = Photo(FIXTURES / "scenes/nine.jpg")
        self.eight = Photo(paths.SAMPLES / "eight-held.jpg")

    def check(self):
        state = self.phone.state()
        assert state["taught"] > 50
        assert (state["game"], state["warnings"]) == (self.game, [])
        assert self.board.printed.strip().splitlines()[1:] == []
        return state

    def choose(self, game):
        self.game = game
        self.phone.post("/game", game=game)

    def attempt(self, action, **arguments):
        """The state, or None if the rules refuse the move."""
        try:
            state = self.phone.act(action, **arguments)
        except Refused as refusal:
            if refusal.status != HTTPStatus.BAD_REQUEST:
                raise
            return None
        self.done[f"{self.game} {action}"] += 1
        return state

    def cards(self, count):
        return self.chance.sample(_PACK, count)

    def abandon_a_photo(self):
        """Half way, and without a word, as when the phone's tab is closed."""
        self.phone.upload(self.nine, self.phone.begin(self.nine))

    def load_the_page(self):
        phone = self.board.new_phone()
        assert gzip.decompress(phone.request("GET", "/")) == self.page
        assert phone.state()["game"] == self.game
        phone.hang_up()

    def load_two_pages_during_a_photo(self):
        job = self.phone.upload(self.nine, self.phone.begin(self.nine))
        with ThreadPoolExecutor(2) as others:
            loads = [others.submit(self.load_the_page) for _ in range(2)]
            while job["wanted"]:
                job = self.phone.upload(self.nine, job)
        for load in loads:
            load.result()
        assert len(job["result"]["cards"]) == 9

    def go_back_from_a_photo(self):
        job = self.phone.upload(self.eight, self.phone.begin(self.eight))
        self.phone.request("DELETE", f"/photo/{job['id']}")

    def read_a_hand(self):
        assert card_names(self.phone.read(two_pair())) == TWO_PAIR

    def read_the_fullest_table(self):
        assert len(self.phone.read(full_table())["cards"]) == MOST_CARDS

    def teach(self):
        assert self.phone.read(two_pair(), teach=TWO_PAIR)["taught"] > 50

    def change_the_game(self):
        self.choose(self.chance.choice([game for game in GAMES if game != self.game]))

    def score_a_typed_hand(self):
        self.phone.request("POST", "/hand", " ".join(self.cards(5)).encode())

    def save_the_history(self, most_bytes=None):
        """All of it takes minutes, and another phone loads the page meanwhile."""
        with fetch(f"{self.board.url}/history") as download:
            assert download.readline().startswith(b"[")
            self.load_the_page()
            assert len(download.read(most_bytes)) > 10_000

    def save_the_results(self):
        assert self.phone.request("GET", "/results").count(b"\n") > 900

    def abandon_the_history(self):
        self.save_the_history(20_000)

    def press_a_button(self):
        self.board.press(self.chance.randrange(2))

    def pause(self):
        self.board.skip(self.chance.choice([300, 1500, 4000]))

    def _move_in_balatro(self, view):
        pick, slot = self.chance.choice, self.chance.randrange(4)
        if view["phase"] in ("won", "lost"):
            return self.attempt("endless") or self.attempt(
                "new", seed=str(self.chance.random())[2:9], deck="red"
            )
        if view["phase"] == "pack":
            held = re.findall("..", view["held"])
            return self.attempt("take", slot=slot, cards=held[:1]) or self.attempt("skip")
        if view["phase"] == "shop":
            action = pick(["buy", "buy", "reroll", "move", "use", "next_blind", "next_blind"])
            return self.attempt(action, slot=slot, to=0)
        gone = view.get("played", "") + view.get("thrown", "")
        fresh = [card for card in self.cards(52) if card not in gone]
        hand = fresh[: view.get("holding", 8)]
        action = pick(["play", "play", "play", "hint", "hint", "advice", "preview", "discard", "undo", "use"])
        if action in ("hint", "advice"):
            return self.attempt(action, cards=hand)
        return self.attempt(action, cards=hand[:5], held=hand[5:], slot=slot)

    def _move_in_holdem(self, view):
        board = view["board"]
        fresh = [card for card in self.cards(52) if card not in board and card not in str(view["shown"])]
        if view["phase"] == "over":
            return self.attempt("next") or self.attempt("rebuy", player=self.chance.choice(view["players"]))
        if self.chance.random() < 0.15:
            giver, taker = self.chance.sample(view["players"], 2)
            action = self.chance.choice(["straddle", "void", "award", "mend", "rebuy"])
            amount = 10 if action == "mend" else None
            return self.attempt(action, seats=view["live"], player=giver, to=taker, amount=amount)
        if view["wants"] == "secret":
            return self.attempt("peek", cards=fresh[:2])
        if view["thinking"]:
            return self.attempt("tick")
        if view["phase"] == "betting":
            action = self.chance.choices(["call", "fold", "raise", "undo"], [10, 4, 1, 1])[0]
            if action == "undo":
                return self.attempt("undo")
            return self.attempt("move", move=action, amount=view["min_raise"] or 0)
        if len(board) < 5:
            return self.attempt("play", cards=board + fresh[: 1 if board else 3])
        hidden = [seat for seat in view["live"] if not view["shown"][seat]]
        return self.attempt("show", seat=hidden[0], cards=fresh[:2])

    def move(self):
        view = self.phone.state()["view"]
        if self.game == "classic":
            self.attempt("play", cards=self.cards(5))
        else:
            (self._move_in_balatro if self.game == "balatro" else self._move_in_holdem)(view)

    def take_a_random_step(self):
        (step,) = self.chance.choices(list(_STEPS), list(_STEPS.values()))
        self.done[step.__name__] += 1
        step(self)


# By how often they come.
_STEPS = {
    Evening.move: 60,
    Evening.change_the_game: 8,
    Evening.pause: 6,
    Evening.read_a_hand: 6,
    Evening.press_a_button: 4,
    Evening.abandon_a_photo: 3,
    Evening.go_back_from_a_photo: 3,
    Evening.score_a_typed_hand: 2,
    Evening.load_the_page: 2,
    Evening.load_two_pages_during_a_photo: 2,
    Evening.abandon_the_history: 1,
    Evening.save_the_results: 1,
    Evening.teach: 1,
    Evening.read_the_fullest_table: 1,
}
