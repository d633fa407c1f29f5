"""One hand at a time: the shared cases, and the rules that they leave out, worked by hand."""

import csv
import json
import random
from fractions import Fraction

import pytest

from picopoker.errors import InputError
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.shop import antes
from picopoker.games.balatro.start.spelling import find
from picopoker.games.balatro.tally.numbers import dollars, figure
from picopoker.poker.balatro.calculator import score
from picopoker_host import bundle
from picopoker_host.emulator import Emulator
from picopoker_host.emulator.app import PROMPT
from picopoker_host.uf2 import read as read_uf2
from tests.support.balatro import JOKER_NAMES, names
from tests.support.firmware import shipped

# Mult is 1.5 ** 240, far past what any float on the board can hold.
VAST = {
    "cards": "KS",
    "held": " ".join(["KH+steel+red"] * 12),
    "jokers": ["Blueprint", "Mime", "Brainstorm", "Blueprint", "Baron", "Baron"],
}
VAST_TOTAL = int(15 * Fraction(3, 2) ** (12 * 5 * 4))
IMPORT = "from picopoker.poker.balatro.calculator import score\n"
ON_THE_BOARD = f"""{IMPORT}import json
for line in open("/cases.jsonl"):
    hand = score(**json.loads(line))
    print("@" + json.dumps([hand["total"], hand["values"], hand["earned"]]))
"""


def read_cases(path):
    """Each is the calculator's arguments, and what they should give."""
    for line in path.read_text("utf-8").splitlines():
        case = json.loads(line)
        values = case.pop("values", [None] * len(case.get("jokers", ())))
        yield case, [case.pop("total"), values, case.pop("earned", 0)]


def outcome(case):
    hand = score(**case)
    return [hand["total"], hand["values"], hand["earned"]]


@pytest.mark.parametrize(("name", "count"), [("balatro/cases.jsonl", 3000), ("balatro_cases.jsonl", 2000)])
@pytest.mark.parametrize("stride", [10, pytest.param(1, marks=pytest.mark.slow)])
def test_the_shared_cases(shared, name, count, stride):
    cases = list(read_cases(shared / name))
    assert len(cases) >= count
    assert [case for case, expected in cases[::stride] if outcome(case) != expected] == []


def as_the_board_has_it(expected):
    total, values, earned = expected
    return [total, [value and pytest.approx(value) for value in values], earned]


@pytest.mark.slow
def test_a_sample_of_the_cases_on_firmware(shared, uf2):
    cases = [*random.Random(1).sample(list(read_cases(shared / "balatro/cases.jsonl")), 40)]
    cases.append((VAST, [VAST_TOTAL, [None] * 6, 0]))
    lines = "".join(json.dumps(case) + "\n" for case, _ in cases)
    files = {"/cases.jsonl": lines.encode(), "/main.py": bundle.linker().script(ON_THE_BOARD).encode()}
    with Emulator(read_uf2(uf2), shipped() | files) as pico:
        printed = ""
        while PROMPT not in printed:
            pico.skip(1000)
            printed += "".join(event.get("printed", "") for event in pico.take_events())
    found = [json.loads(line[1:]) for line in printed.splitlines() if line.startswith("@")]
    assert found == [as_the_board_has_it(expected) for _, expected in cases], printed


@pytest.mark.parametrize("runtime", ["micropython", "webassembly"])
def test_a_vast_total_is_exact_on_every_runtime(request, runtime):
    assert score(**VAST)["total"] == VAST_TOTAL > 10**39
    printed = request.getfixturevalue(runtime).run(f"{IMPORT}print(score(**{VAST})['total'])")
    assert int(printed) == VAST_TOTAL


OOPS = "Oops! All 6s"  # makes one time in two certain
WORKED = [
    # Vampire strips before the cards score, grows once for each, and multiplies once.
    ("KS+glass KH+bonus", ["Vampire"], {}, int(30 * 2 * Fraction(12, 10))),
    ("KS+glass KH+bonus", ["Vampire"], {"boss": "goad"}, int(20 * 2 * Fraction(11, 10))),
    ("KS+glass KH", ["Midas Mask", "Vampire"], {}, int(30 * 2 * Fraction(12, 10))),
    ("KS+glass KH", ["Vampire", "Midas Mask", "Golden Ticket"], {}, int(30 * 2 * Fraction(11, 10))),
    ("KS+mult", ["Blueprint", "Vampire=2"], {}, int(15 * Fraction(21, 10) ** 2)),
    ("2S+stone", ["Vampire"], {}, int(7 * Fraction(11, 10))),
    # Money that is earned during the hand counts, and debt does not.
    ("KD+goldseal", ["Rough Gem", "Bull"], {"money": 1}, 15 + 2 * 5),
    ("KD+goldseal", ["Bootstraps"], {"money": 7}, 15 * 5),
    ("KD", ["Bull", "Bootstraps"], {"money": -12}, 15),
    ("KD", ["Matador", "Bull"], {"boss": "flint", "money": 0}, 3 + 10 + 16),
    ("KD KS", ["Bull"], {"boss": "tooth"}, (30 + 4) * 2),
    ("KD", ["Bull"], {"boss": "ox", "plays": 3}, 15),
    # A debuffed wild card has only its printed suit.
    ("AH 9H 7H 4H 2S+wild", [], {"boss": "club"}, 16),
    ("AH 9H 7H 4H 2H+wild", [], {"boss": "club"}, (35 + 31) * 4),
    ("KS KC", ["Smeared Joker"], {"boss": "club"}, 20),
    ("2S+stone", ["Pareidolia"], {"boss": "plant"}, 5),
    ("KS+stone", ["Scary Face"], {}, 55),
    ("KS", ["Chicot"], {"boss": "goad"}, 15),
    ("KS KH", ["Joker"], {"boss": "psychic"}, 0),
    ("2S", ["Pareidolia", "Ride the Bus=9"], {}, 7),
    ("2S", ["Brainstorm", "Joker"], {}, 7 * 5),
    ("2S", ["Blueprint", "Brainstorm", "Joker"], {}, 7 * 5),
    ("2S", ["Blackboard"], {}, 21),
    ("2S", ["Blackboard"], {"held": "3S+stone"}, 7),
    ("2S", ["Raised Fist"], {"held": "3S 3H+red"}, 7 * 13),
    ("2S", ["Raised Fist"], {"held": "3S 3H", "boss": "head"}, 7),
    ("2S 3S 4S 9S 5H", ["Four Fingers"], {}, (100 + 23) * 8),
    ("AS 3H 5S 7S 9S", ["Shortcut"], {}, (30 + 35) * 4),
    ("QS AH 2S 3S 4S", ["Shortcut"], {}, 16),
    ("2S", ["Throwback=1.5"], {}, 10),
    ("2S", ["Joker Stencil", "Joker Stencil", "Joker+negative"], {}, 7 * (25 + 4)),
    ("2S+10", ["Hiker", "Hack"], {}, 5 + 12 + 17),
    # Targets, and dice that are certain.
    ("KH KS+wild KD", ["Ancient Joker=hearts"], {}, int(60 * 3 * Fraction(9, 4))),
    ("KH KS", ["The Idol=KH"], {}, 30 * 4),
    ("KH KS", ["Bloodstone", OOPS], {}, 30 * 3),
    ("KH KS", ["Space Joker", OOPS, OOPS], {}, 45 * 3),
    ("KH+lucky", ["Lucky Cat", OOPS, OOPS, OOPS], {}, int(15 * 21 * Fraction(5, 4))),
    ("KH+glass", ["Glass Joker", OOPS, OOPS], {}, 30),
    ("KH+steel", ["DNA", "Hologram", "Baron"], {}, int(15 * Fraction(9, 4) * Fraction(5, 4))),
    ("KH KS", [], {"plasma": True}, 16 * 16),
    ("KH KS", [], {"planets": 2}, int(60 * Fraction(9, 4))),
]


@pytest.mark.parametrize(("cards", "jokers", "rest", "total"), WORKED)
def test_hands_worked_from_the_rules(cards, jokers, rest, total):
    assert score(cards, jokers, **rest)["total"] == total


@pytest.mark.parametrize(
    ("cards", "jokers", "rest", "earned"),
    [
        ("KH KS", ["To Do List=pair"], {}, 4),
        ("KH KS", ["To Do List=flush"], {}, 0),
        ("KH KS 2D", ["Business Card", OOPS], {}, 4),
        ("2D", ["Reserved Parking", "Mime", OOPS], {"held": "KH 3S"}, 2),
        ("KH+lucky", [OOPS] * 4, {}, 20),
        ("KH", ["Matador"], {"boss": "psychic"}, 8),
        ("KH", ["Matador"], {"boss": "head"}, 8),
        ("KH", ["Matador"], {"boss": "arm"}, 0),
        ("KH", ["Matador"], {"boss": "arm", "level": 2}, 8),
    ],
)
def test_money_worked_from_the_rules(cards, jokers, rest, earned):
    assert score(cards, jokers, **rest)["earned"] == earned


def test_a_forbidden_hand_grows_nothing_but_still_melts_ice_cream():
    assert score("KH", ["Green Joker=3", "Ice Cream"], boss="psychic")["values"] == [3, 95]


def test_dice_fail_without_a_seed_and_keep_their_odds_with_one():
    assert (score("2S", ["Misprint"])["total"], score("2S", ["Misprint"])["chancy"]) == (7, True)
    assert {score("2S", ["Misprint"], seed=seed)["mult"] for seed in range(200)} == set(range(1, 25))
    lucky = [score("2S+lucky", seed=seed) for seed in range(900)]
    assert sum(hand["mult"] > 1 for hand in lucky) == pytest.approx(900 / 5, rel=0.2)
    assert sum(hand["earned"] > 0 for hand in lucky) == pytest.approx(900 / 15, rel=0.3)


def test_the_table_has_every_joker_with_its_rarity_and_price(shared):

    with (shared / "balatro/jokers.csv").open(encoding="utf-8") as file:
        rules = list(csv.DictReader(file))
    assert sorted(JOKER_NAMES) == sorted(rule["name"] for rule in rules)
    for rule in rules:
        row = tables.joker(rule["name"])
        found = (row.rarity, row.price, "n" not in row.flags, bool(row.first_value))
        assert found == (
            rule["rarity"],
            int(rule["price"]),
            rule["copyable"] == "yes",
            rule["value"] != "-",
        ), rule


def test_the_other_table_is_complete():
    counts = {"boss": 24, "planet": 12, "tarot": 22, "spectral": 16, "secret": 2, "pack": 15, "voucher": 32}
    counts |= {"tag": 24, "deck": 15, "stake": 8}
    assert {kind: len(names(kind)) for kind in counts} == counts


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("chad", "Hanging Chad"),
        ("SOCK & buskin", "Sock and Buskin"),
        ("8ball", "8 Ball"),
        ("tod", "Odd Todd"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert score("2S", [typed])["jokers"] == [name]


def test_a_short_form_that_fits_two_jokers_is_refused_with_both():
    with pytest.raises(InputError, match=r"Which joker.*Greedy Joker, Green Joker"):
        score("2S", ["gre"])


def test_too_many_jokers_are_refused():
    with pytest.raises(InputError, match="the limit is 20"):
        score("2S", ["Joker"] * 21)


def test_large_numbers_read_as_in_the_game():
    numbers = [
        figure(99_999_999_999),
        figure(123_456_789_012),
        figure(10**400 - 1),
        figure(45, 4),
        figure(5, 2),
    ]
    assert numbers == ["99999999999", "1.234e11", "9.999e399", "11.25", "2.5"]
    assert (dollars(-6), dollars(0)) == ("-$6", "$0")


def test_endless_targets():
    assert [antes.base(ante, 0) for ante in (0, 9, 10, 11, 12, 13)] == [
        100, 110_000, 560_000, 7_200_000, 300_000_000, 47_000_000_000,
    ]  # fmt: skip
    for past in range(1, 31):
        exact = 200_000 * (1.6 + (0.75 * past) ** (1 + 0.2 * past)) ** past
        assert 0.9 * exact < antes.base(8 + past, 2) <= exact


@pytest.mark.parametrize("typed", ["Séance", "SÉANCE", "Se\u0301ance"])
def test_a_joker_may_be_spelt_with_its_accent(typed):
    assert find(JOKER_NAMES, typed, "joker") == "Seance"
