"""Runs the linked code where it lies in flash, as MicroPython runs its own frozen modules.

An ordinary import copies every function into the heap. Flashing leaves a stub instead, which calls `body`,
and that makes only the small tables that point at them. Their layouts are MicroPython's, as `names` checks:

    context     (unused), globals, names, constants     py/bc.h, fixed by the .mpy format's version
    function    type, context, children, code           py/objfun.h, likewise
    raw code    kind, code, children                    py/emitglue.h
    text        type, hash, length, content             py/objstr.h
"""

import struct
from array import array

import uctypes
from micropython import const

from picopoker import loader

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    # A module's names, table and constants; which of those are texts in flash; then its own statements' code,
    # or else where in flash that lies.
    Parts = tuple[bytes, bytes, tuple[object, ...], bytes, bytes, bytes]

_IN_FLASH = const(1)
_IN_TABLE = const(2)
_PLACE_MASK = const(0xFFFFF)
_TEXT_ENTRY = const(8)
_WORD = struct.calcsize("L")

_blocks: "array[int]"
_names: "array[int]"
last_chunk: "array[int]"  # see `long_names`


def set_up(names: "array[int]", blocks: "array[int]") -> None:
    """Every name's number, and the address of every block of code."""
    global _blocks, _names
    _names, _blocks = names, blocks


def _address(place: int) -> int:
    return _blocks[place >> 12] + (place & 4095)


def numbers(path: str) -> list[int]:
    """Those that flashing has left under this path."""
    return [int(word) for word in loader.line("/" + path).split()]


def parts_of(table: str) -> list[bytearray]:
    places = numbers(table)
    return [uctypes.bytearray_at(_address(places[at]), places[at + 1]) for at in range(0, len(places), 2)]


def _point_at_texts(constants: "tuple[object, ...]", texts: bytes) -> None:
    """Each of these constants is an empty str or bytes. It makes way for one whose content is in flash."""
    items = uctypes.bytearray_at(id(constants) + 2 * _WORD, len(constants) * _WORD)
    for at in range(0, len(texts), _TEXT_ENTRY):
        index, length, place = struct.unpack_from("<HHI", texts, at)
        text = array("L", (id(type(constants[index])), 0, length, _address(place)))
        struct.pack_into("L", items, index * _WORD, uctypes.addressof(text))


def body(scope: "dict[str, object]", parts: "Parts") -> "Callable[[], None]":
    """A module's own statements, as a function that runs them in `scope`."""
    name_places, words, constants, texts, code, code_place = parts
    _point_at_texts(constants, texts)
    names, count = array("H", name_places), len(name_places) // 2
    # The stub's own bytes become the table. A copy would need a second block of up to 2 KB.
    start, length = uctypes.addressof(words), len(words) // _WORD
    table = uctypes.struct(start, (uctypes.ARRAY, uctypes.ULONG | length))
    low = place = 0  # each is stored as the step from the one before, which compresses well
    for at in range(count):
        low = (low + name_places[at]) & 0xFF
        names[at] = _names[low | name_places[count + at] << 8]
    for at in range(length):
        word = table[at]
        if word & _IN_FLASH:
            place = (place + (word >> 2)) & _PLACE_MASK
            table[at] = _address(place)
        elif word & _IN_TABLE:
            table[at] = start + (at + (word >> 2)) * _WORD
    # Every function points at the context, which is the table's start. So the collector keeps all of this
    # for as long as one of them lives, and frees it when a scene has left.
    items = id(constants) + 2 * _WORD
    table[0], table[1], table[2], table[3] = id(constants), id(scope), uctypes.addressof(names), items
    function = lambda: None  # noqa: E731
    fields = uctypes.bytearray_at(id(function), 4 * _WORD)
    code_address = _address(int.from_bytes(code_place, "big")) if code_place else uctypes.addressof(code)
    struct.pack_into("3L", fields, _WORD, start, start + 4 * _WORD, code_address)
    # The stub's constants last as long as the module does, so they must let go of what has been copied.
    struct.pack_into("5L", uctypes.bytearray_at(id(parts) + 2 * _WORD, 5 * _WORD), 0, 0, 0, 0, 0, 0)
    return function
