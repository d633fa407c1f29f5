"""Corners placed by hand, on upright cards whose indices are 160 by 280 apart and 60 tall."""

from array import array

from picopoker.vision.card import FIRST_SUIT, RANKS, SUITS
from picopoker.vision.corner import Corner
from picopoker.vision.fuse import fuse


def corner(name, card_x, side, end, judged_side=None):
    """`side` and `end` are -1 for the card's left and top. The matcher may misjudge the side."""
    x, y, judged_side = 8 * (card_x + 80 * side), 8 * (300 + 140 * end), judged_side or side
    made = Corner(x, y, 0, -480 * end, 0)
    made.centre, made.legible = (x - 640 * judged_side, 2400), 100
    made.right_hand = -100 * judged_side * end
    lit = RANKS.index(name[0]), FIRST_SUIT + SUITS.index(name[1])
    made.scores = array("h", [4000 * (row in lit) for row in range(FIRST_SUIT + 4)])
    return made


def corner_counts(corners):
    return sorted(len(card.corners) for card in fuse(corners, []))


def test_four_indices_are_one_card_even_if_a_side_is_misjudged():
    corners = [corner("TS", 300, -1, -1), corner("TS", 300, -1, 1), corner("TS", 300, 1, 1)]
    assert corner_counts([corner("TS", 300, 1, -1, judged_side=-1), *corners]) == [4]


def test_two_corners_of_a_long_edge_do_not_fix_a_card():
    (card,) = fuse([corner("TS", 300, -1, -1), corner("TS", 300, -1, 1)], [])
    assert not card.spanned


def test_a_second_copy_lower_in_a_fan_stays_a_card_of_its_own():
    top = [corner("3C", 400, -1, -1), corner("3C", 400, 1, 1)]
    assert corner_counts([*top, corner("3C", 320, -1, -1)]) == [1, 2]


def test_neighbours_that_read_differently_stay_apart():
    assert corner_counts([corner("3C", 300, -1, -1), corner("KH", 340, 1, 1)]) == [1, 1]
