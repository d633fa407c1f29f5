"""The one owner of what is loaded.

Code stays in flash, but its functions, classes and constants take heap, and the Pico W's cannot hold them
all. Nobody reads a photo, shops and teaches at the same moment, so all outside the core belongs to a scene:

    SHOP = Scene("picopoker.games.balatro.shop", code_kb=14, work_kb=6, needs=(RULES,))

    with SHOP:
        from picopoker.games.balatro.shop import buying

A scene stays loaded after its block, until another needs its room or a lull finds it of no use. Whatever
outlives the block must be plain data: an instance of one of its classes would keep all of it in the heap.
"""

import gc
import sys

from micropython import const

from picopoker import ARENA_BYTES, IS_FLASHED
from picopoker.runtime import stack

if IS_FLASHED:
    from picopoker import loader

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Result = TypeVar("Result")

# For the requests that arrive meanwhile, and because the last free bytes lie scattered.
_SPARE_KB = const(10)
_THRIFTY_BYTES = const(4096)
# A file could take the place of these, so each import of one searches the flash unless it is on record.
_BUILT_IN = const("array binascii errno hashlib io json os random select socket struct time")

loaded: "list[Scene]" = []
# Called when unloading does not make enough room. Each lets go of something that the board can do without.
droppers: "list[Callable[[], None]]" = []
last_resorts: "list[Callable[[], None]]" = []  # the same, for what takes seconds to get back
# Called when even a second try has failed. Each gives up what a player will miss, and says if it has.
sacrifices: "list[Callable[[], bool]]" = []
_arena = memoryview(b"")
_last_at_work: "Scene | None" = None


class Scene:
    """A package or a module that can leave the heap.

    `code_kb` is what its code takes on the Pico W and `work_kb` what running it does; `picopoker bench`
    measures both. `needs` are the scenes that it imports. A game's scene is `seldom` if the move after a
    photo seldom needs it. It then leaves while the player aims, since a photo is slow in a full heap.
    If its work `spans_requests`, as a photo's does, idle scenes make room for those too.
    """

    def __init__(
        self,
        package: str,
        code_kb: int,
        work_kb: int = 0,
        needs: "tuple[Scene, ...]" = (),
        seldom: bool = False,
        spans_requests: bool = False,
    ) -> None:
        self.package, self.code_kb, self.work_kb, self.needs = package, code_kb, work_kb, needs
        self.seldom, self.spans_requests, self.users = seldom, spans_requests, 0
        # Listed now, as leaving must work when the heap is full.
        beneath: list[Scene] = []  # each after those that it needs
        for need in needs:
            beneath += [scene for scene in need._beneath + (need,) if scene not in beneath]
        self._beneath: tuple[Scene, ...] = tuple(beneath)

    def enter(self, working: bool = True) -> None:
        global _last_at_work
        scenes = self._beneath + (self,)
        missing = [scene for scene in scenes if scene not in loaded]
        wanted_kb = sum([scene.code_kb for scene in missing])
        # Counting the free heap takes 5 ms, and what the last work needed is still there.
        if working and not self.users and (missing or self is not _last_at_work):
            wanted_kb += self.work_kb
        _last_at_work = self if working else None
        loaded.extend(missing)
        for scene in scenes:
            scene.users += 1
        if wanted_kb:
            try:
                _make_room(wanted_kb << 10, _SPARE_KB << 10 if missing or self.spans_requests else 0, self)
                for scene in missing:  # an import within an import takes 1 KB of the 8 KB stack
                    if scene is not self:
                        __import__(scene.package)
            except (MemoryError, ImportError) as error:
                self.__exit__(type(error), error, None)
                raise

    def leave(self) -> None:
        self.users -= 1
        for scene in self._beneath:
            scene.users -= 1

    def __enter__(self) -> None:
        self.enter()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        """Not `*arguments`, which would need the heap."""
        self.leave()
        if kind is ImportError:
            _unmask(error)


def _unmask(error: object) -> None:
    """MicroPython swallows a MemoryError as it looks for a module. A flashed board has all of ours."""
    if (IS_FLASHED and "picopoker" in str(error)) or _is_short(_THRIFTY_BYTES):
        raise MemoryError


def _collect() -> None:
    stack.wipe()
    gc.collect()


def _is_short(size: int) -> bool:
    return gc.mem_free() < size  # type: ignore[attr-defined,no-any-return]


def _make_room(size: int, spare: int, for_scene: Scene) -> None:
    """A collection takes 20 ms, so each remedy is tried only if the one before it was not enough."""
    if _is_short(size + spare):
        _collect()
        if _is_short(size + spare):
            # Its siblings, such as the other scenes of its game, will probably be wanted next.
            if not _unload_idle_outside(for_scene.package.rpartition(".")[0]) or _is_short(size + spare):
                unload_idle()
            if _is_short(size):
                free_all()


def _forget(name: str) -> None:
    package, _, child = name.rpartition(".")
    sys.modules.pop(name, None)  # an import that ran out of memory can leave a key with no value
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)


def _unload(leaving: "list[Scene]") -> None:
    for scene in loaded:
        if scene.package not in sys.modules:
            # An import that fails leaves its half-made module in the emptied slot. This overwrites it.
            sys.modules[scene.package] = sys
            del sys.modules[scene.package]
    for scene in leaving:
        inside = scene.package + "."
        for name in [name for name in sys.modules if name == scene.package or name.startswith(inside)]:
            _forget(name)
        loaded.remove(scene)
    if leaving and IS_FLASHED:
        loader.forget_last_buffer()


def _unload_idle_outside(package: str) -> bool:
    idle = [scene for scene in loaded if not (scene.users or scene.package.startswith(package + "."))]
    _unload(idle)
    if idle:
        _collect()
    return bool(idle)


def unload_idle() -> bool:
    """All of them at once: the heap never compacts, so this is what joins its free blocks up again."""
    return _unload_idle_outside("")


def tidy(front: Scene, next_up: "Scene | None") -> None:
    """For a lull. A fuller heap is a slower one, so only the game's scenes stay, and the one that is due."""
    inside = front.package + "."
    staying = [one for one in loaded if one.package.startswith(inside) and not (next_up and one.seldom)]
    _unload([one for one in loaded if not (one.users or one is next_up or one in staying)])
    wipe_scratch()
    _collect()


def free_all() -> None:
    for drop in droppers:
        drop()
    _collect()
    unload_idle()


class SecondTry:
    """Frees all that can be, then collects often. That is slow, but keeps garbage out of the large blocks."""

    def __enter__(self) -> None:
        for drop in last_resorts:
            drop()
        free_all()
        self._before = gc.threshold()  # type: ignore[attr-defined]
        gc.threshold(_THRIFTY_BYTES)  # type: ignore[attr-defined]

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        gc.threshold(self._before)  # type: ignore[attr-defined]


def give_way() -> bool:
    """Say whether another try now has more room."""
    for sacrifice in sacrifices:  # noqa: SIM110 - a generator would need the heap
        if sacrifice():
            return True
    return False


def retrying(work: "Callable[[], Result]") -> "Result":
    """Do something that is safe to repeat, and do it again if the heap runs out."""
    for is_first in (True, False):
        try:
            return work()
        except MemoryError:
            pass
        if not (is_first and unload_idle()):  # that is often enough, and far quicker
            break
    with SecondTry():
        return work()


def module(name: str) -> "Any":
    """For code that is chosen by name, as a game is. All other code has ordinary imports."""
    try:
        __import__(name)
    except ImportError as error:
        _unmask(error)
        raise
    return sys.modules[name]


def set_up(arena: bytearray) -> None:
    global _arena
    _arena = memoryview(arena)
    for name in _BUILT_IN.split():
        sys.modules[name] = __import__(name)
    for part in ("names", "long_names", "flash_map"):  # their work is done
        if "picopoker.loader." + part in sys.modules:
            _forget("picopoker.loader." + part)


def wipe_scratch() -> None:
    """The collector takes any word there for a pointer, so old pixels could hold a scene in the heap."""
    if _arena:
        _arena[:8], size = bytes(8), 8
        while size < len(_arena):
            more = min(size, len(_arena) - size)
            _arena[size : size + more][:] = _arena[:more]  # assigning to a slice moves all that follows
            size += more


def scratch() -> memoryview:
    """The reader's arena, which a move may use until it returns: no photo is read meanwhile."""
    global _arena
    if not _arena:  # a calculator, with no app around it
        _arena = memoryview(bytearray(ARENA_BYTES))
    return _arena
