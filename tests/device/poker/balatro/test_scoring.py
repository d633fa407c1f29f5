import json

import pytest

from picopoker.poker.balatro.calculator import score
from picopoker.poker.balatro.tables import BOSSES, JOKERS
from tests.support.runtimes import CPython

SCORE_CASES = """
import json
from picopoker.poker.balatro.calculator import score
for line in open("balatro_cases.jsonl"):
    case = json.loads(line)
    del case["total"]
    print(score(**case)["total"])
"""


@pytest.mark.parametrize(
    ("cards", "setup", "total"),
    [
        ("AS 9D 7C 4H 2S", {}, 16),
        ("KH QD 5S 5C QH", {}, 100),
        ("AS 2D 3C 4H 5S", {}, 220),
        ("AH KH QH JH TH", {}, 1208),
        ("9S 9H 9D 9C KS", {}, 672),
        ("KS KH KD 2C 2S", {"level": 3}, 992),
        ("KH KH KH KH KH", {}, 3360),
        ("8S 8H", {"jokers": ["Joker", "Duo"]}, 312),
        ("8S 8H", {"jokers": ["Duo", "Joker"]}, 208),
        ("KS KH 3D", {"jokers": ["Photograph", "Chad"]}, 800),
        ("AH JH 8H 5H 2H", {"jokers": ["Lusty", "Droll"], "boss": "Head"}, 490),
        ("AD JD 8D 5D 2D", {"boss": "Flint"}, 108),
        ("8S 8H", {"boss": "Psychic"}, 0),
        ("8S 8H", {"boss": "Arm", "level": 3}, (25 + 16) * 3),
        ("8S 8H", {"boss": "Arm"}, 52),
        ("KS KH 2S 2H", {"boss": "Plant", "jokers": ["Scary Face"]}, (20 + 4) * 2),
        ("8S 8H", {"boss": "Tooth", "jokers": ["Bull"], "money": 5}, (26 + 6) * 2),
        ("8S 8H", {"jokers": ["Bull"], "money": -5}, 52),
        # A debuffed card in front wastes the retriggers, but the next face counts as the first.
        ("KS KH", {"boss": "Goad", "jokers": ["Photograph", "Chad"]}, 20 * 4),
    ],
)
def test_worked_examples(cards, setup, total):
    assert score(cards, **setup)["total"] == total


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_reference_cases(runtime, shared, request):
    cases = [json.loads(line) for line in (shared / "balatro_cases.jsonl").read_text().splitlines()]
    python = CPython() if runtime == "cpython" else request.getfixturevalue(runtime)
    assert len(cases) == 2000
    assert python.run(SCORE_CASES, cwd=shared).split() == [str(case["total"]) for case in cases]


def test_steps_follow_cards_then_retriggers_then_whole_hand_jokers():
    hand = score("3D KS KH", ["The Duo", "Sock and Buskin", "Smiley Face"], boss="The Head")
    assert hand["steps"] == [
        (1, -1, "card", 20, 2),
        (1, 2, "plus", 20, 7),
        (1, 1, "again", 30, 7),
        (1, 2, "plus", 30, 12),
        (2, -1, "debuffed", 30, 12),
        (-1, 0, "times", 30, 24),
    ]


@pytest.mark.parametrize("name", [joker[0] for joker in JOKERS])
def test_every_joker_raises_some_score(name):
    """A misspelt condition in a new row would otherwise go unnoticed."""
    hands = ["AS AH AD AC 2S", "KS KH KD TC TS", "2H 3H 4H 5H 6H", "8S"]
    assert any(
        score(cards, [name], discards=discards)["total"] > score(cards)["total"]
        for cards in hands
        for discards in (0, 1)
    )


def test_names_and_rules_fit_the_displays():
    assert (len(JOKERS), len(BOSSES)) == (37, 20)
    texts = [row[0] for row in (*JOKERS, *BOSSES)] + [line for boss in BOSSES for line in boss[5].split("/")]
    assert [text for text in texts if len(text) > 16] == []
