import json

import pytest

from picopoker_host.cli import main


def score(capsys, *arguments):
    status = main(["score", *arguments])
    return status, *capsys.readouterr()


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["KHQD5S5CQH"], 108),
        (["k♥", "qd,", "5s", "5c", "qh", "--rules", "balatro"], 100),
        (["KHQD5S5CQH", "--level", "2", "--boss", "the flint"], (20 + 30) * 2),
        (["KHQD5S5CQH", "--joker", "Banner", "--discards", "1", "--joker", "bull", "--money", "0"], 160),
    ],
)
def test_json_has_the_hand_and_its_total(capsys, arguments, total):
    status, out, _ = score(capsys, *arguments, "--json")
    hand = json.loads(out)
    assert (status, hand["hand"], hand["scoring"], hand["total"]) == (0, "two pair", [1, 2, 3, 4], total)
    assert hand["chips"] * hand["mult"] == total


def test_json_has_each_jokers_value_and_the_money_earned(capsys):
    jokers = ["--joker", "Green Joker=3", "--joker", "Hologram=1.25+foil", "--joker", "Baron"]
    _, out, _ = score(capsys, "KH+Glass", "+goldseal,", "KS", "--held", "KD+steel", "2C", *jokers, "--json")
    hand = json.loads(out)
    assert (hand["values"], hand["earned"], hand["chips"], hand["mult"]) == ([4, 1.25, None], 3, 80, 16.25)
    assert hand["total"] == 1300


def test_text_lists_every_step(capsys):
    _, out, _ = score(capsys, "2S", "--joker", "hack", "--joker", "joker")
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "high card 5 x 1",
        "2S +2 chips 7 x 1",
        "2S Hack again 7 x 1",
        "2S +2 chips 9 x 1",
        "Joker +4 mult 9 x 5",
        "total 45",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["KH", "Q"], '"Q" is not a card'),
        (["2S3S4S5S6S7S"], "1 to 5 cards, not 6"),
        (["KH", "--joker", "Jester"], 'No such joker: "Jester"'),
        (["KH+shiny", "--rules", "balatro"], 'KH: "shiny" is not a modifier'),
        (["KH+glass+steel"], "KH cannot be both glass and steel"),
        (["KH+glass", "--rules", "classic"], "Classic rules have no modifiers"),
        (["KH", "--joker", "Joker=3"], "Joker has no value"),
        (["KH", "--joker", "Runner=1.5"], "Runner: its value is a whole number"),
        (["KH", "--joker", "Joker+glass"], '"glass" is not an edition'),
        (["KH", "--joker", "Ancient Joker=K"], '"K" is not a suit'),
        (["KH", "--held", "Q"], "is not a card"),
        (["KH", "--hands", "-1"], "Hands must be from 0"),
        (["KH", "--joker", "face"], "Scary Face, Smiley Face"),
        (["KH", "--boss", "The Wheel"], "No such boss"),
        (["KH", "--level", "0"], "Level must be from 1"),
        (["KH", "--rules", "classic", "--joker", "Joker"], "Classic rules have no jokers"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, arguments, cause):
    status, out, err = score(capsys, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
