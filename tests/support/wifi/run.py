"""A round of Balatro that any phone may play in, and in which a move lost or played twice shows."""

import json

from picopoker_host.bench.phone import card_names, message
from tests.support.board import TWO_PAIR, two_pair

SERVED_WITHIN_MS = 6000
_RANKS = "2346"  # none of them is in the photo


class Run:
    """`phone` has started it. Each move spends one of the round's four hands."""

    def __init__(self, board, phone=None):
        self.board, self.phone, self.moves = board, phone or board.new_phone(), 0
        self.phone.post("/game", game="balatro")
        self._hands = self.phone.act("new", seed="AIR")["view"]["hands"]

    def next_move(self):
        """The request for it, with the token that the page would give it."""
        self.moves += 1
        fields = {"action": "play", "cards": _RANKS[self.moves - 1] + "S", "once": f"move {self.moves}"}
        return message("POST", "/act", json.dumps(fields).encode())

    def move(self, phone):
        assert phone.exchange(self.next_move())[0] == 200

    def check(self, phone):
        assert phone.state()["view"]["hands"] == self._hands - self.moves

    def serve(self, phone, since):
        """The phone must have the page and its move in time, and then its photo is read."""
        assert phone.request("GET", "/") == self.board.files()["/page.html.gz"]
        self.move(phone)
        print(f"served after {self.board.ms - since:.0f} ms")
        assert self.board.ms - since <= SERVED_WITHIN_MS
        assert card_names(phone.read(two_pair())) == TWO_PAIR
        self.check(phone)
