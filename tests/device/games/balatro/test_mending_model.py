"""After any Undo or Correct, the run is what it would be had the right moves been made at once.

One player makes mistakes, and moves real cards only as the news says. Another makes just the right moves.
"""

import json
import random
import re

import pytest

from picopoker.errors import InputError
from tests.support.balatro import DECK, Table, names

JOKERS = (
    "Joker", "The Duo", "Raised Fist", "Baron", "Green Joker", "Ramen", "Blueprint", "Castle", "Luchador",
    "Trading Card", "Burnt Joker", "Misprint", "Seltzer", "Hiker", "Banner", "Bull",
)  # fmt: skip
NEED_CARDS = ("The Empress", "The Hanged Man", "Strength")
CONSUMABLES = ("Mercury", "Pluto", "The Hermit", *NEED_CARDS)
MARKS = ("+glass", "+glass", "+steel", "+lucky", "+gold", "+purple")
STEPS = {"play": 3, "discard": 4, "move": 2, "use": 2, "sell": 1, "buy": 1, "undo": 3, "correct": 4}
SHELVES = {"move": "jokers", "sell": "jokers", "use": "consumables", "buy": "offers"}
LAST_MOVE_ONLY = {"news": None, "rolled": None}


class Player:
    """With a real deck, in an order that the seed decides."""

    def __init__(self, seed, boss):
        chance = random.Random(seed)
        marked = {card: card + chance.choice(MARKS) for card in chance.sample(DECK, 26)}
        self.table = Table(
            chance.sample(JOKERS, 3),
            chance.sample(CONSUMABLES, 2),
            cards=marked,
            boss=boss,
            seed=str(seed),
            money=30,
            later={"target": chance.choice((150, 600, 5000))},
        )
        self.order = chance.sample(DECK, len(DECK))
        self.pile, self.hand = self.order[:], []
        self.played, self.discarded, self.aside = [], [], []
        self.draw_and_show()

    def is_playing(self):
        return self.table.view["phase"] == "play"

    def draw_and_show(self):
        if self.is_playing():
            while len(self.hand) < self.table.view["holding"]:
                self.hand.append(self.pile.pop(0))
            known = re.findall("..", self.table.view["held"])
            assert set(known) <= set(self.hand)
            self.table("hold", known + [card for card in self.hand if card not in known])

    def put(self, cards, place):
        for card in cards:
            for other in (self.pile, self.hand, self.played, self.discarded, self.aside):
                if card in other:
                    other.remove(card)
        place += cards
        place.sort(key=self.order.index)

    def obey(self):
        places = {
            "Take back": self.hand, "with the played cards": self.played, "[Dd]iscard": self.discarded,
            "[Ss]et (it )?aside": self.aside, "the pile|the deck": self.pile,
        }  # fmt: skip
        for line in map(" ".join, self.table.view["news"]):
            if line.startswith("If you have drawn"):
                self.put(self.hand[-int((re.findall(r"\d", line) or [1])[0]) :], self.pile)
            for words, place in places.items():
                if re.search(words, line):
                    self.put([word for word in line.split() if word in DECK], place)

    def make(self, action, cards=(), name=None, to=0):
        """Returns whether the move was made."""
        shelf = [thing["name"] for thing in getattr(self.table.run, SHELVES[action])] if name else [None]
        if name not in shelf or (cards and not (self.is_playing() and set(cards) <= set(self.hand))):
            return False
        try:
            self.table(action, list(cards), slot=shelf.index(name), to=min(to, len(shelf) - 1))
        except InputError:
            return False
        if action in ("play", "discard"):
            self.put(cards, self.played if action == "play" else self.discarded)
        self.obey()
        self.draw_and_show()
        return True

    def standing(self):
        run = json.loads(self.table.saved())["run"] | LAST_MOVE_ONLY
        cards = [sorted(place) for place in (self.hand, self.played, self.discarded, self.pile)]
        return run, sorted(self.aside), self.is_playing() and cards


def any_move(chance, action, player):
    view, hand = player.table.view, re.findall("..", player.table.view["held"])
    forced = re.findall("..", view["forced"])
    others = [card for card in hand if card not in forced]
    cards = forced + chance.sample(others, min(len(others), chance.randint(1, 4)))
    if action not in SHELVES:
        return {"action": action, "cards": cards}
    thing = chance.choice(getattr(player.table.run, SHELVES[action]) or [{"name": ""}])
    chosen = cards[:2] if action == "use" and thing["name"] in NEED_CARDS else []
    to = chance.randrange(len(view["jokers"]) or 1)
    return {"action": action, "name": thing["name"] or "nothing", "cards": chosen, "to": to}


def at_once(seed, boss, moves):
    """The player, and the moves that still count. A discard waits while the round is over."""
    player, kept = Player(seed, boss), []
    for move in moves:
        waits = move["action"] == "discard" and not player.is_playing()
        if player.make(**{key: move[key] for key in move.keys() - {"waits"}}) or waits:
            kept.append(move | {"waits": waits})
    return player, kept


def last(moves, *actions):
    return max(at for at, move in enumerate(moves) if move["action"] in actions and not move.get("waits"))


def correction(chance, seed, boss, moves):
    """Other cards of the hand that the last play was made from."""
    at = last(moves, "play")
    cards = any_move(chance, "play", at_once(seed, boss, moves[:at])[0])["cards"]
    # With more cards, the Bell would have rung for a hand that the board was never shown.
    return at, cards[: len(moves[at]["cards"])] if boss == "Cerulean Bell" else cards


def mend_at_random(seed, boss):
    """Returns how many mendings were checked."""
    chance, player, moves, checked = random.Random(f"{seed} {boss}"), Player(seed, boss), [], 0
    for action in chance.choices(list(STEPS), list(STEPS.values()), k=14):
        view = player.table.view
        if action == "undo" and view["undo"]:
            player.table("undo")
            del moves[last(moves, view["undo"])]
            moves = [move for move in moves if not move.get("waits")]
        elif action == "correct" and view["undoable"]:
            at, cards = correction(chance, seed, boss, moves)
            player.table("correct", cards)
            moves[at] = {"action": "play", "cards": cards}
        else:
            move = any_move(chance, action, player)
            if action not in ("undo", "correct") and player.make(**move):
                moves.append(move)
            continue
        player.table.restart()
        player.obey()
        player.draw_and_show()
        model, moves = at_once(seed, boss, moves)
        assert player.standing() == model.standing(), (seed, action, moves)
        checked += 1
    return checked


@pytest.mark.parametrize("boss", names("boss"))
@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 20), marks=pytest.mark.slow)])
def test_a_mended_run_is_the_run_of_the_right_moves(boss, seeds):
    assert sum(mend_at_random(seed, boss) for seed in seeds) >= len(seeds) // 2
