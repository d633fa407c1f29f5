"""Runs the linked code where it lies in flash, as MicroPython runs its own frozen modules.

An ordinary import copies every function into the heap. Flashing leaves a stub instead, which calls `body`,
and that makes only the small tables that point at them. Their layouts are MicroPython's:

    context     (unused), globals, names, constants     py/bc.h, fixed by the .mpy format's version
    function    type, context, children, code           py/objfun.h, likewise
    raw code    kind, code, children                    py/emitglue.h
"""

import struct
from array import array

import uctypes
from micropython import const

from picopoker import loader

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    # A module's names, table and constants; then its own statements' code, or else where in flash that lies.
    Parts = tuple[bytes, bytes, tuple[object, ...], bytes, bytes]

_IN_FLASH = const(1)
_IN_TABLE = const(2)
_WORD = struct.calcsize("L")

_blocks: "array[int]"
_names: "array[int]"


def _words(address: int) -> "array[int]":
    return array("L", uctypes.bytes_at(address, 4 * _WORD))


def set_up(block_count: int, name_count: int, function: object) -> None:
    """Called by the module of names, with one of its functions. Its table has every name's number."""
    global _blocks, _names
    from picopoker.loader import flash_map

    context = _words(id(function))[1]
    _names = array("H", uctypes.bytes_at(_words(context)[2], 2 * name_count))
    _blocks = flash_map.blocks(loader.path(), block_count)


def _address(place: int) -> int:
    return _blocks[place >> 12] + (place & 4095)


def parts_of(table: str) -> list[bytearray]:
    numbers = [int(word) for word in loader.line("/" + table).split()]
    return [uctypes.bytearray_at(_address(numbers[at]), numbers[at + 1]) for at in range(0, len(numbers), 2)]


def body(scope: "dict[str, object]", parts: "Parts") -> "Callable[[], None]":
    """A module's own statements, as a function that runs them in `scope`."""
    name_places, words, constants, code, code_place = parts
    names, table, count = array("H", name_places), array("L", words), len(name_places) // 2
    start = uctypes.addressof(table)
    for at in range(count):
        names[at] = _names[name_places[at] | name_places[count + at] << 8]
    for at in range(len(table)):
        word = table[at]
        if word & _IN_FLASH:
            table[at] = _address(word >> 2)
        elif word & _IN_TABLE:
            table[at] = start + (word >> 2)
    # Every function points at the context, which is the table's start. So the collector keeps all of this
    # for as long as one of them lives, and frees it when a scene has left.
    items = id(constants) + 2 * _WORD
    struct.pack_into("4L", table, 0, id(constants), id(scope), uctypes.addressof(names), items)
    function = lambda: None  # noqa: E731
    fields = uctypes.bytearray_at(id(function), 4 * _WORD)
    code_address = _address(int.from_bytes(code_place, "big")) if code_place else uctypes.addressof(code)
    struct.pack_into("3L", fields, _WORD, start, start + 4 * _WORD, code_address)
    # The stub's constants last as long as the module does, so they must let go of what has been copied.
    struct.pack_into("4L", uctypes.bytearray_at(id(parts) + 2 * _WORD, 4 * _WORD), 0, 0, 0, 0, 0)
    return function
