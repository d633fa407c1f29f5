"""Corners placed by hand, on upright cards whose indices are 160 by 280 apart and 60 tall."""

from picopoker.vision.card import RANKS, SPANNED, SUITS, Cards
from picopoker.vision.corner import FIRST_SUIT, SCORES, Corners
from picopoker.vision.fuse import fuse


def corner(name, card_x, side, end, judged_side=None, card_y=300, score=4000):
    """`side` and `end` are -1 for the card's left and top. The matcher may misjudge the side."""

    def add(corners):
        x, y, judged = 8 * (card_x + 80 * side), 8 * (card_y + 140 * end), judged_side or side
        row = corners.add(x, y, 0, -480 * end)
        corners.centre_x[row], corners.centre_y[row] = x - 640 * judged, 8 * card_y
        corners.inwards[row] = 64 * 80 // 60
        corners.legible[row], corners.right_hand[row], corners.strange[row] = 100, -100 * judged * end, -100
        lit = RANKS.index(name[0]), FIRST_SUIT + SUITS.index(name[1])
        corners.score(row, [score * (at in lit) for at in range(SCORES)])
        return row

    return add


def fused(*placed):
    cards = Cards(Corners(), {"margin": 72, "legible": 40, "heat": -8})
    fuse(cards, [add(cards.corners) for add in placed])
    return cards


def corner_counts(*placed):
    cards = fused(*placed)
    return sorted(len(cards.corners_of(card)) for card in cards.rows())


def test_four_indices_are_one_card_even_if_a_side_is_misjudged():
    corners = [corner("TS", 300, -1, -1), corner("TS", 300, -1, 1), corner("TS", 300, 1, 1)]
    assert corner_counts(corner("TS", 300, 1, -1, judged_side=-1), *corners) == [4]


def test_two_corners_of_a_long_edge_do_not_fix_a_card():
    cards = fused(corner("TS", 300, -1, -1), corner("TS", 300, -1, 1))
    (card,) = cards.rows()
    assert not cards.flags[card] & SPANNED


def test_a_second_copy_lower_in_a_fan_stays_a_card_of_its_own():
    top = [corner("3C", 400, -1, -1), corner("3C", 400, 1, 1)]
    assert corner_counts(*top, corner("3C", 320, -1, -1)) == [1, 2]


def test_like_corners_too_far_apart_or_too_close_for_one_card_stay_apart():
    assert corner_counts(corner("7C", 300, -1, -1), corner("7C", 470, 1, 1)) == [1, 1]
    assert corner_counts(corner("AH", 300, -1, -1), corner("AH", 220, 1, -1)) == [1, 1]


def test_neighbours_that_read_differently_stay_apart():
    assert corner_counts(corner("3C", 300, -1, -1), corner("KH", 340, 1, 1)) == [1, 1]


def test_a_doubtful_corner_in_a_cascade_is_not_swallowed_by_the_next_card():
    assert corner_counts(corner("KD", 300, -1, -1), corner("QS", 300, 1, -1, card_y=365, score=300)) == [1, 1]
