import pytest

from picopoker.vision.locate import View
from picopoker.vision.table import Spots
from picopoker.vision.tiles import is_left_to_another, tiles_over

WIDTH, HEIGHT = 8 * 1600, 8 * 1200
FIRST = View(0, 0, WIDTH, HEIGHT)


def crowd(columns, rows, tall):
    marks = Spots(columns * rows)
    for row in range(rows):
        for column in range(columns):
            marks.add(tall + column * tall * 7 // 8, tall + row * tall * 9 // 8, 0, tall, 30)
    return marks, tiles_over(marks, marks.rows(), FIRST, WIDTH, HEIGHT)


@pytest.mark.parametrize(("columns", "rows", "count"), [(7, 4, 4), (7, 2, 2), (2, 2, 1)])
def test_tiles_show_every_index_of_a_crowd_closer_and_leave_it_to_no_other(columns, rows, count):
    tall = 1700
    marks, tiles = crowd(columns, rows, tall)
    assert len(tiles) == count
    assert all(8 * tall >= 48 * tile.pitch for tile in tiles)
    for mark in marks.rows():
        for way in (1, -1):
            index = marks.x[mark] + way * tall // 4, marks.y[mark] + way * tall * 3 // 8, tall // 5
            assert is_left_to_another(tiles, FIRST, *index)
            assert any(tile.shows(*index) and not is_left_to_another(tiles, tile, *index) for tile in tiles)


def test_an_index_far_from_the_crowd_is_taken_from_the_first_view():
    _, tiles = crowd(2, 2, 1700)
    assert not is_left_to_another(tiles, FIRST, WIDTH - 500, HEIGHT - 500, 340)


def test_large_cards_need_no_tiles():
    assert crowd(4, 3, 2400)[1] == []
