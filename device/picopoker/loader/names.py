"""The first module to be loaded. Flashing fills its table with the names (qstrs) in the linked code.

MicroPython never frees a name. Interned at the start, they lie together. Met one scene at a time, they would
be strewn through the heap, and their pool would have to double when no block is large enough.

To read that table, it first checks on its own objects that MicroPython's structs are as `in_place` has them.
"""

import gc
import struct
from array import array

import uctypes
from micropython import const

from picopoker import loader
from picopoker.loader import in_place, long_names

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_WORD = struct.calcsize("L")
_WORDS_READ = const(5)
_GENERATOR_KIND = const(2 << 16 | 1 << 24)  # a raw code's first word: MP_CODE_BYTECODE, is_generator
_UNKNOWN_LAYOUT = "this firmware lays out its objects in an unknown way"
_CANNOT_START = "picopoker cannot start: %s. Replug the board with BOOTSEL held, then run picopoker firmware"


def _expect(is_as_known: bool) -> None:
    if not is_as_known:
        raise ImportError(_UNKNOWN_LAYOUT)


def _checked_names(module: object, count: int) -> "array[int]":
    """The number that MicroPython gave each name in this module's table."""
    heap_bytes = gc.mem_free() + gc.mem_alloc()  # type: ignore[attr-defined]

    def words(address: int) -> list[int]:
        """Reading through a word that is no pointer would be a hard fault."""
        _expect(not address % _WORD and abs(address - id(module)) < heap_bytes)
        return list(array("L", uctypes.bytes_at(address, _WORDS_READ * _WORD)))

    def parent(default: object = module) -> "Callable[[], Iterator[None]]":
        def child() -> "Iterator[None]":
            yield

        return child

    pair, child = (module, parent), parent()
    _expect(words(id(pair))[:4] == [id(tuple), 2, id(module), id(parent)])

    # With sys.settrace, a further field comes before the default arguments.
    kind, context, children, _, default = words(id(parent))
    _expect(kind == id(type(parent)) and context == default == id(module))
    _, _, no_children, code, _ = words(id(child))
    _expect(not no_children and words(words(children)[0])[:3] == [_GENERATOR_KIND, code, 0])

    # The constants follow the names, which take two bytes each.
    _, scope, names, constants, _ = words(context)
    _expect(scope == id(globals()) and 0 <= constants - names - 2 * count < _WORD)
    _expect(id(_UNKNOWN_LAYOUT) in words(constants))
    kind, _, length, _, _ = words(id(_UNKNOWN_LAYOUT))
    _expect((kind, length) == (id(str), len(_UNKNOWN_LAYOUT)))
    numbers = array("H", uctypes.bytes_at(names, 2 * count))
    _expect(numbers[0] == id(__name__) >> long_names.QSTR_TAG_BITS)
    return numbers


def start(module: object) -> None:
    """Prepares `in_place`, or else says on the displays that it cannot. `module` is this one."""
    from picopoker.loader import flash_map

    name_count, block_count, uses_loader_s_block = in_place.numbers("loader/names.txt")
    try:
        names = _checked_names(module, name_count)
        first = flash_map.blocks(loader.__file__ if uses_loader_s_block else loader.path(), 1)
        in_place.set_up(names, first + flash_map.blocks(loader.path(), block_count))
        in_place.last_chunk = array("L", [0])
        long_names.intern_all(names, in_place.last_chunk)
    except ImportError as error:
        from picopoker.loader import display

        display.show()
        raise ImportError(_CANNOT_START % error)
