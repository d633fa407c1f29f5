"""Later frames of a picture are read closer, and weighed with the earlier ones."""

import pytest
from PIL import ImageOps

from picopoker_host import paths, photos
from picopoker_host.camera import Camera, open_photo
from picopoker_host.films.baize import sample_table
from picopoker_host.films.film import Film
from picopoker_host.films.watcher import watching
from tests.support.watching import CARD_HEIGHT, reading, scored

HAND = "KH QD 5S 5C QH"


@pytest.fixture
def table(watched):
    return watched("classic")


def test_cards_that_are_each_sure_in_some_frame_score(table):
    table.lay("KH! QD 5S 5C QH", "KH QD! 5S 5C QH")
    assert (scored(table), table.frames) == ([HAND], 2)


def test_frames_that_agree_on_an_unsure_card_do_not_make_it_sure(table):
    table.lay("KH! QD 5S 5C QH")
    assert (scored(table), table.told["asks"]) == ([], True)


def test_a_card_that_is_read_twice_stays_unsure(table):
    table.lay("KH! QD 5S 5C QH", "KH QD! QD! 5S 5C QH", "KH QD! QD! 5S 5C QH")
    assert [one[-1] for one in table.play.watch.seen] == [True, False, False, True, True, True]


def test_a_card_that_was_read_surely_is_not_dropped_when_later_frames_miss_it(table):
    table.lay("KH QD 5S 5C", "KH QD . 5C")
    table.wait(10)
    assert (scored(table), table.told["asks"]) == ([], True)


def test_that_card_is_forgotten_once_the_table_has_moved(table):
    table.lay("KH QD 5S 5C")
    table.lay("KH QD . 5C")
    table.wait(3)
    assert scored(table) == ["KH QD 5C"]


def test_an_unsure_card_is_given_up_only_when_two_frames_lack_it(table):
    table.lay(f"{HAND} 2S!", HAND)
    assert (scored(table), table.frames) == ([HAND], 3)


def test_a_short_hand_needs_a_second_frame_however_long_the_first_took(table):
    table.move()
    table.clock.ms += 7000
    table.rest("KH QD 5S", "KH QD 5S 5C")
    table.wait(3)
    assert scored(table) == ["KH QD 5S 5C"]


def test_a_frame_that_missed_a_card_does_not_start_the_wait_anew(table):
    table.lay("KH QD", "KH", "KH QD")
    table.wait(2)
    assert (scored(table), table.frames) == (["KH QD"], 3)


def test_an_arm_that_is_taken_for_a_card_does_not_make_the_cards_under_it_new(table):
    for layout in (HAND, "/ / 4S!", ". . . . QH"):
        table.lay(layout)
        table.wait(3)
    assert scored(table) == [HAND]


def test_a_dark_bare_table_takes_two_frames_and_its_cards_may_be_dealt_again(table):
    table.lay(HAND)
    table.lay(reading("", ["dark"]))
    assert table.frames == 3
    table.lay("2S 3S / / / . . . . KH")
    table.wait(3)
    assert scored(table) == [HAND, "2S 3S KH"]


def test_each_window_holds_every_card_and_gap_at_a_new_scale_until_the_table_moves(table):
    table.move()
    windows = []
    for _ in range(3):
        frame = reading("KH QD", unexplained=[[900, 500, 25]])
        table.routes.see({"watcher": "phone", "picture": table.picture}, frame)
        windows.append(table.play.watch.window)
    assert len(set(windows)) == 3
    for left, top, right, bottom in windows:
        assert min(-left, -top, right - 900, bottom - 500) >= CARD_HEIGHT
    table.move()
    assert not table.play.watch.window


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_window_is_all_that_is_read_and_its_cards_keep_their_places(is_mirrored):
    picture = open_photo(paths.SAMPLES / "two-pair.jpg")
    camera, reader = Camera(ImageOps.mirror(picture) if is_mirrored else picture), photos.open_reader()
    whole = {card["card"]: card for card in photos.read(reader, camera)["cards"]}
    window = (-50, 200, 695, 600) if is_mirrored else (505, 200, 1300, 600)
    part = photos.run_job(reader.read(camera.width, camera.height, window=window), camera)["cards"]
    assert [card["card"] for card in part] == ["5S", "5C", "QH"]
    for card in part:
        same = whole[card["card"]]
        assert card["at"] == pytest.approx(same["at"], abs=12)
        for axis in (0, 1):
            middles = [sum(corner[axis] for corner in one["outline"]) / 4 for one in (card, same)]
            assert middles[0] == pytest.approx(middles[1], abs=12)


def test_the_board_asks_for_only_the_window_of_a_later_frame(node, monkeypatch):
    asked, cut = [], Camera.cut
    monkeypatch.setattr(
        Camera, "cut", lambda self, patches: asked.append((self, patches)) or cut(self, patches)
    )
    film = Film(sample_table("two-pair"))
    film.put(film.table.cutouts[-2:])
    with watching("classic", node) as watcher:
        watcher.cut_to(film)
        watcher.wait_until(lambda: watcher.states, 10_000)
    lefts = {camera: patches[0][0] / 256 for camera, patches in reversed(asked)}
    assert lefts[asked[0][0]] <= 0 < 300 < lefts[asked[-1][0]]
