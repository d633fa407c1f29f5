"""What each joker adds to a hand, as its description says. test_jokers.py has all else that they do."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from picopoker.poker.balatro.calculator import score
from tests.support.balatro import JOKER_NAMES

HIGH, PAIR, TWO_PAIR, TRIPS, QUADS = "6S", "6S 6H", "6S 6H 7S 7H", "6S 6H 6D", "6S 6H 6D 6C"
STRAIGHT, FLUSH = "6S 7H 8D 9C TS", "2S 4S 6S 8S TS"
HALF = Fraction(1, 2)

# A joker, a hand, what the joker makes of it, and a hand that it leaves alone. A hand is its cards, or all
# the calculator's arguments.
EXAMPLES = [
    ("Joker", HIGH, {"mult": 4}, None),
    ("Jolly Joker", PAIR, {"mult": 8}, HIGH),
    ("Zany Joker", TRIPS, {"mult": 12}, TWO_PAIR),
    ("Mad Joker", TWO_PAIR, {"mult": 10}, QUADS),
    ("Crazy Joker", STRAIGHT, {"mult": 12}, FLUSH),
    ("Droll Joker", FLUSH, {"mult": 10}, STRAIGHT),
    ("Sly Joker", TRIPS, {"chips": 50}, HIGH),
    ("Wily Joker", QUADS, {"chips": 100}, TWO_PAIR),
    ("Clever Joker", TWO_PAIR, {"chips": 80}, TRIPS),
    ("Devious Joker", STRAIGHT, {"chips": 100}, FLUSH),
    ("Crafty Joker", FLUSH, {"chips": 80}, STRAIGHT),
    ("The Duo", PAIR, {"times": 2}, HIGH),
    ("The Trio", TRIPS, {"times": 3}, PAIR),
    ("The Family", QUADS, {"times": 4}, TRIPS),
    ("The Order", STRAIGHT, {"times": 3}, FLUSH),
    ("The Tribe", FLUSH, {"times": 2}, STRAIGHT),
    ("Half Joker", TRIPS, {"mult": 20}, QUADS),
    ("Banner", {"cards": HIGH, "discards": 2}, {"chips": 60}, {"cards": HIGH, "discards": 0}),
    ("Mystic Summit", {"cards": HIGH, "discards": 0}, {"mult": 15}, HIGH),
    ("Abstract Joker", HIGH, {"mult": 3}, None),
    ("Bull", {"cards": HIGH, "money": 7}, {"chips": 14}, {"cards": HIGH, "money": 0}),
    ("Bootstraps", {"cards": HIGH, "money": 14}, {"mult": 4}, {"cards": HIGH, "money": 4}),
    ("Blue Joker", {"cards": HIGH, "deck": 30}, {"chips": 60}, {"cards": HIGH, "deck": 0}),
    ("Supernova", {"cards": HIGH, "plays": 5}, {"mult": 6}, None),
    ("Acrobat", {"cards": HIGH, "hands": 0}, {"times": 3}, HIGH),
    ("Stuntman", HIGH, {"chips": 250}, None),
    ("Gros Michel", HIGH, {"mult": 15}, None),
    ("Cavendish", HIGH, {"times": 3}, None),
    ("Joker Stencil", HIGH, {"times": 5}, None),
    ("Swashbuckler", {"cards": HIGH, "jokers": ["Juggler", "Chicot"]}, {"mult": 2 + 10}, HIGH),
    ("Baseball Card", {"cards": HIGH, "jokers": ["Showman"]}, {"times": 3 * HALF}, HIGH),
    ("Steel Joker", "6S+steel 6H+steel", {"times": Fraction(7, 5)}, PAIR),
    ("Stone Joker", "6S+stone", {"chips": 25}, HIGH),
    ("Flower Pot", QUADS, {"times": 3}, TRIPS),
    ("Seeing Double", "6C 6H", {"times": 2}, PAIR),
    ("Blackboard", {"cards": HIGH, "held": "2S 2C"}, {"times": 3}, {"cards": HIGH, "held": "2S 2H"}),
    ("Splash", "6S 2H", {"chips": 2}, PAIR),
    # For each card that scores.
    ("Greedy Joker", "6D", {"mult": 3}, PAIR),
    ("Lusty Joker", PAIR, {"mult": 3}, HIGH),
    ("Wrathful Joker", FLUSH, {"mult": 15}, "6H"),
    ("Gluttonous Joker", QUADS, {"mult": 3}, TRIPS),
    ("Arrowhead", PAIR, {"chips": 50}, "6H"),
    ("Onyx Agate", QUADS, {"mult": 7}, TRIPS),
    ("Rough Gem", TRIPS, {"earned": 1}, PAIR),
    ("Golden Ticket", "6S+gold", {"earned": 4}, HIGH),
    ("Fibonacci", "AS 2H 3D 4C 5S", {"mult": 32}, HIGH),
    ("Even Steven", FLUSH, {"mult": 20}, "QS"),
    ("Odd Todd", "AS 2H 3D 4C 5S", {"chips": 93}, "JS"),
    ("Scholar", "AS", {"chips": 20, "mult": 4}, "KS"),
    ("Walkie Talkie", FLUSH, {"chips": 20, "mult": 8}, HIGH),
    ("Scary Face", "JS JH", {"chips": 60}, "AS"),
    ("Smiley Face", "JS JH", {"mult": 10}, "AS"),
    ("Photograph", "JS JH", {"times": 2}, "AS"),
    ("Triboulet", "KS KH QS QH", {"times": 16}, "JS"),
    ("Ancient Joker=hearts", PAIR, {"times": 3 * HALF}, HIGH),
    ("The Idol=6H", PAIR, {"times": 2}, "6S 6D"),
    # Cards that act again, and held cards.
    ("Hanging Chad", "7S 7H 6S 6H", {"chips": 14}, None),
    ("Hack", "5S 5H", {"chips": 10}, PAIR),
    ("Sock and Buskin", "JS JH", {"chips": 20}, PAIR),
    ("Dusk", {"cards": PAIR, "hands": 0}, {"chips": 12}, PAIR),
    ("Seltzer", PAIR, {"chips": 12, "value": 9}, None),
    ("Mime", {"cards": HIGH, "held": "2S+steel"}, {"times": 3 * HALF}, {"cards": HIGH, "held": "2S"}),
    ("Baron", {"cards": HIGH, "held": "KS"}, {"times": 3 * HALF}, {"cards": "KH", "held": "QS"}),
    ("Shoot the Moon", {"cards": HIGH, "held": "QS QH"}, {"mult": 26}, {"cards": "QH", "held": "KS"}),
    ("Raised Fist", {"cards": HIGH, "held": "AS 7H"}, {"mult": 14}, HIGH),
    # Those with a value: what it is worth, and what this hand makes of it.
    ("Ride the Bus=3", HIGH, {"mult": 4, "value": 4}, "KS"),
    ("Green Joker=3", HIGH, {"mult": 4, "value": 4}, None),
    ("Runner", STRAIGHT, {"chips": 15, "value": 15}, FLUSH),
    ("Square Joker", QUADS, {"chips": 4, "value": 4}, TRIPS),
    ("Spare Trousers", TWO_PAIR, {"mult": 2, "value": 2}, PAIR),
    ("Wee Joker", "2S 2H", {"chips": 16, "value": 16}, PAIR),
    ("Obelisk=3", HIGH, {"value": 1}, None),
    ("Ice Cream", HIGH, {"chips": 100, "value": 95}, None),
    ("Popcorn", HIGH, {"mult": 20}, None),
    ("Ramen", HIGH, {"times": 2}, None),
    ("Castle=9", HIGH, {"chips": 9}, None),
    ("Loyalty Card=0", HIGH, {"times": 4, "value": 5}, None),
    ("Loyalty Card", HIGH, {"value": 4}, None),
    *[
        (f"{name}=7", HIGH, {"mult": 7}, None)
        for name in ("Ceremonial Dagger", "Red Card", "Flash Card", "Fortune Teller")
    ],
    *[
        (f"{name}=3", HIGH, {"times": 3}, None)
        for name in (
            "Constellation", "Madness", "Vampire", "Hologram", "Lucky Cat", "Campfire", "Throwback",
            "Glass Joker", "Hit the Road", "Canio", "Yorick",
        )
    ],
]  # fmt: skip


def scored(hand, *more):
    arguments = hand if isinstance(hand, dict) else {"cards": hand}
    return score(**arguments | {"jokers": [*more, *arguments.get("jokers", ())]})


@pytest.mark.parametrize(("joker", "hand", "gains", "other_hand"), EXAMPLES, ids=[row[0] for row in EXAMPLES])
def test_a_joker_adds_what_it_says(joker, hand, gains, other_hand):
    plain, found = scored(hand), scored(hand, joker)
    assert found["chips"] == plain["chips"] + gains.get("chips", 0)
    assert found["mult"] == pytest.approx((plain["mult"] + gains.get("mult", 0)) * gains.get("times", 1))
    assert found["earned"] == gains.get("earned", 0)
    if "value" in gains:
        assert found["values"][0] == gains["value"]
    if other_hand:
        unmoved = scored(other_hand, joker)
        assert (unmoved["total"], unmoved["earned"]) == (scored(other_hand)["total"], 0)


def test_every_joker_is_tried_in_a_test_that_needs_no_shared_data():
    files = ("test_joker_amounts.py", "test_jokers.py", "test_scoring.py")
    source = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in files)
    assert [name for name in JOKER_NAMES if not re.search(f'"{re.escape(name)}["=]', source)] == []
