"""When scenes come and go, in a heap whose size the test sets."""

import sys

import pytest

from picopoker.runtime import scenes
from picopoker.runtime.scenes import Scene
from picopoker_host import paths

CODE_KB = 20


class Heap:
    """Each scene's module takes CODE_KB."""

    def __init__(self, kb):
        self.kb, self.collections, self.collects_every = kb, 0, -1

    def mem_free(self):
        return (self.kb - CODE_KB * len(in_heap())) << 10

    def threshold(self, size=None):
        self.collects_every = size or self.collects_every
        return self.collects_every

    def collect(self):
        self.collections += 1


def in_heap():
    return sorted(name.removeprefix("scene_") for name in sys.modules if name.startswith("scene_"))


@pytest.fixture
def heap(monkeypatch, tmp_path):
    for name in ("a", "ab", "b", "c"):
        (tmp_path / f"scene_{name}.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(scenes, "droppers", [])
    monkeypatch.setattr(scenes, "gc", heap := Heap(55))
    yield heap
    for name in in_heap():
        del sys.modules[f"scene_{name}"]


def scene(name, **options):
    return Scene(f"scene_{name}", CODE_KB, **options)


def visit(*visited):
    for one in visited:
        with one:
            scenes.module(one.package)


def test_a_large_heap_never_unloads_or_collects(heap):
    heap.kb = 450
    visit(scene("a"), scene("b"), scene("c"))
    assert (in_heap(), heap.collections) == (["a", "b", "c"], 0)


def test_idle_scenes_stay_until_their_room_is_needed(heap):
    a, b = scene("a"), scene("b")
    visit(a, b, a)
    assert in_heap() == ["a", "b"]
    visit(scene("c"))
    assert in_heap() == ["c"]


def test_a_scene_in_use_stays_with_what_it_needs(heap):
    heap.kb = 75
    ab = scene("ab")
    visit(ab, scene("a"))
    with scene("b", needs=(ab,)):
        scenes.module("scene_b")
        visit(scene("c"))
        assert in_heap() == ["ab", "b", "c"]
    scenes.unload_idle()
    assert in_heap() == []


def test_room_for_work_is_made_even_if_the_code_is_there(heap):
    hungry = scene("a", work_kb=25)
    visit(hungry, scene("b"), hungry)
    assert in_heap() == ["a"]


@pytest.mark.parametrize(("spans_requests", "left"), [(False, ["a", "b"]), (True, ["a"])])
def test_work_that_spans_requests_has_idle_scenes_leave_room_for_them(heap, spans_requests, left):
    reading = scene("a", work_kb=10, spans_requests=spans_requests)
    visit(reading, scene("b"), reading)
    assert in_heap() == left


def test_room_for_requests_is_no_reason_for_droppers(heap):
    made = []
    scenes.droppers.append(lambda: made.append(in_heap()))
    reading = scene("a", work_kb=30, spans_requests=True)
    visit(reading, scene("b"), reading)
    assert (in_heap(), made) == (["a"], [])


def test_droppers_are_made_only_if_unloading_is_not_enough(heap):
    made = []
    scenes.droppers.append(lambda: made.append(in_heap()))
    visit(scene("a"), scene("b"), scene("c"))
    assert not made
    visit(scene("a", work_kb=40))
    assert len(made) == 1


def test_work_is_tried_again_without_idle_scenes_and_then_thriftily(heap):
    found = []

    def work():
        found.append((in_heap(), heap.collects_every > 0))
        raise MemoryError

    visit(scene("a"))
    with pytest.raises(MemoryError):
        scenes.retrying(work)
    assert found == [(["a"], False), ([], False), ([], True)]
    assert heap.collects_every == -1


def test_a_lull_leaves_the_game_s_scenes_and_the_one_that_is_due(heap, tmp_path):
    heap.kb = 450
    (tmp_path / "scene_game").mkdir()
    (tmp_path / "scene_game/rules.py").touch()
    front, due = scene("game"), scene("a")
    with front:
        visit(scene("game.rules"), due, scene("ab"), scene("b"))
        scenes.tidy(front, due)
        assert in_heap() == ["a", "game", "game.rules"]
        scenes.tidy(front, None)
        assert in_heap() == ["game", "game.rules"]


def test_a_lull_leaves_no_old_pixels_that_could_pass_for_pointers(heap):
    scenes.scratch()[-4:] = b"\0\0\2\x20"
    scenes.tidy(scene("game"), None)
    assert not any(scenes.scratch())


def test_a_scene_that_is_seldom_needed_leaves_only_when_a_photo_is_due(heap, tmp_path):
    heap.kb = 450
    (tmp_path / "scene_game").mkdir()
    (tmp_path / "scene_game/shop.py").touch()
    with (front := scene("game")):
        __import__(front.package)
        visit(Scene("scene_game.shop", CODE_KB, seldom=True))
        scenes.tidy(front, None)
        assert in_heap() == ["game", "game.shop"]
        scenes.tidy(front, scene("a"))
        assert in_heap() == ["game"]


def test_an_import_that_runs_out_of_heap_leaves_nothing_behind(micropython, tmp_path):
    (tmp_path / "half_made.py").write_text("heavy = bytearray(50_000)\nraise MemoryError")
    script = """
import gc
from picopoker.runtime import scenes

def attempt():
    try:
        with scenes.Scene("half_made", 1):
            import half_made
    except MemoryError:
        scenes.free_all()

gc.collect()
before = gc.mem_alloc()
attempt()
gc.collect()
print(gc.mem_alloc() - before)
"""
    assert int(micropython.run(script, path=[tmp_path, paths.DEVICE.parent])) < 5000


@pytest.mark.parametrize(("kb_left", "told"), [(30, ImportError), (1, MemoryError)])
def test_a_module_that_goes_missing_in_a_full_heap_is_a_want_of_memory(heap, kb_left, told):
    def look_for_it():
        with scene("a"):
            heap.kb = kb_left
            raise ImportError

    with pytest.raises(told):
        look_for_it()
