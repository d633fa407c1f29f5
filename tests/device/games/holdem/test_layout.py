"""A showdown in one photo: the board and the pairs, by where they lie."""

import math
import random

import pytest

from picopoker.cards import name
from picopoker.errors import InputError
from tests.support.holdem import act, seated

WIDTH, HEIGHT = 63, 88


def _lay_out(chance, pairs):
    """The board in the middle, at any slant, and the pairs clockwise around it. Returns each card's place."""
    gap, slant, start = (
        chance.uniform(1.05, 1.4) * WIDTH,
        chance.uniform(0, math.tau),
        chance.uniform(0, math.tau),
    )
    points = [complex(gap * (place - 2), chance.gauss(0, 5)) for place in range(5)]
    for pair in range(pairs):
        angle = start + math.tau * (pair + chance.uniform(-0.1, 0.1)) / pairs
        centre = complex(6.5 * WIDTH * math.cos(angle), 3.2 * HEIGHT * math.sin(angle))
        half = (
            chance.uniform(0.2, 0.58) * WIDTH * 1j ** (angle / math.tau * 4 + 1 + chance.uniform(-0.4, 0.4))
        )
        points += [centre - half, centre + half]
    turned = [point * 1j ** (slant / math.tau * 4) + complex(600, 600) for point in points]
    return [[int(point.real), int(point.imag), HEIGHT] for point in turned]


def _read(game, cards, at):
    order = sorted(range(len(cards)), key=lambda card: (at[card][1] // HEIGHT, at[card][0]))
    act(game, "read", cards=[cards[card] for card in order], at=[at[card] for card in order])
    return game.view()["found"]


@pytest.mark.parametrize("pairs", range(2, 10))
def test_the_board_and_the_pairs_are_found_in_clockwise_order(pairs):
    chance = random.Random(pairs)
    for _ in range(15):
        cards = [name(card) for card in chance.sample(range(52), 5 + 2 * pairs)]
        found = _read(seated([100] * pairs, betting=False), cards, _lay_out(chance, pairs))
        assert set(found["board"]) == set(cards[:5])
        dealt, seen = (
            [set(cards[at : at + 2]) for at in range(5, len(cards), 2)],
            list(map(set, found["pairs"])),
        )
        first = dealt.index(seen[0])
        assert seen == dealt[first:] + dealt[:first]


def _grid(*rows):
    """Rows of text, in which each three characters are a card's width."""
    cells = [(row[at : at + 2], at, line) for line, row in enumerate(rows) for at in range(len(row) - 1)]
    cells = [cell for cell in cells if " " not in cell[0]]
    return [card for card, _, _ in cells], [[23 * at, 100 * line, HEIGHT] for _, at, line in cells]


@pytest.mark.parametrize(
    "rows",
    [
        ("AD 9C 7H 4S 2D", "AS KH 3C 3D"),
        ("AS KH", "AD  9C  7H  4S  2D", "          3C 3D"),
        ("AS KH   AD 9C 7H 4S 2D   3C 3D",),
        ("AD 9C 7H     AS KH", "4S 2D", "             3C 3D"),
    ],
)
def test_tidy_layouts(rows):
    found = _read(seated([100] * 2, betting=False), *_grid(*rows))
    assert found["board"] == ["AD", "9C", "7H", "4S", "2D"]
    assert sorted(found["pairs"]) == [["3C", "3D"], ["AS", "KH"]]


def test_one_even_row_is_a_question():
    game, (cards, at) = seated([100] * 2, betting=False), _grid("AS KH AD 9C 7H 4S 2D 3C 3D")
    with pytest.raises(InputError) as refusal:
        _read(game, cards, at)
    assert refusal.value.code == "which_board"
    act(game, "read", cards=cards, at=at, board="AD 9C 7H 4S 2D")
    assert sorted(game.view()["found"]["pairs"]) == [["3C", "3D"], ["AS", "KH"]]


@pytest.mark.parametrize("rows", [("AS KH 3C 3D",), ("AD 9C 7H 4S 2D", "", "AS KH    3C 3D")])
def test_a_known_board_may_be_in_the_photo_or_not(rows):
    game = seated([100] * 6, betting=False)
    act(game, "play", cards="AD 9C 7H")
    found = _read(game, *_grid(*rows))
    assert len(found["board"]) == (5 if rows[1:] else 3)
    assert sorted(found["pairs"]) == [["3C", "3D"], ["AS", "KH"]]


@pytest.mark.parametrize("at", [[[1], [2], [3], [4]], ["ab"] * 4, [[None, 1]] * 4])
def test_places_that_are_not_numbers_are_refused(at):
    with pytest.raises(InputError, match="an x and a y"):
        act(seated([100] * 2, betting=False), "read", cards="AS KH 3C 3D", at=at)
