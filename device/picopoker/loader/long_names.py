"""Interns the longer names, and leaves their letters in flash.

MicroPython copies each new name into a chunk of heap, and lists its address in a pool. This turns that
address to the name in flash, so that the collector frees the chunk.
"""

import struct
from array import array

import uctypes
from micropython import const

from picopoker.loader import in_place

QSTR_TAG_BITS = const(3)
_WORD = const(4)
_RAM_START = const(0x20000000)
_RAM_BYTES = const(0x40000)  # of an RP2040. On an RP2350 the heap has not yet grown past them


class _Pools:
    def __init__(self) -> None:
        self._ram = uctypes.bytearray_at(_RAM_START, _RAM_BYTES)
        self._next_entry = 0

    def _turn(self, at: int, name: str, copy: int, original: int) -> bool:
        """Any word might hold that address by chance. Only the right one moves the name."""
        if struct.unpack_from("L", self._ram, at)[0] != copy:
            return False
        struct.pack_into("L", self._ram, at, original)
        if uctypes.addressof(name) != original:
            struct.pack_into("L", self._ram, at, copy)
            return False
        self._next_entry = at + _WORD
        return True

    def point_at(self, name: str, copy: int, original: int) -> bool:
        if self._turn(self._next_entry, name, copy, original):
            return True
        wanted, at = struct.pack("L", copy), -1
        while (at := self._ram.find(wanted, at + 1)) >= 0:  # a new pool has begun
            if self._turn(at, name, copy, original):
                return True
        return False


def intern_all(numbers: "array[int]", last_chunk: "array[int]") -> None:
    """Append their numbers. `last_chunk` is given that chunk's address, and must be kept for the collector.

    Only a chunk's first name points at its start, and later names will go into that chunk too. An integer
    would not hold it, even between one name and the next.
    """
    pools, newest, end_of_copy, can_move = _Pools(), max(numbers), 0, True
    for part in in_place.parts_of("loader/long_names.txt"):
        start = 0
        while (end := part.find(b"\0", start)) >= 0:
            letters = bytes(part[start:end])  # only from bytes does `str` look for an interned name
            hasattr(pools, str(letters, "utf-8"))
            name = str(letters, "utf-8")  # which is now the interned one
            numbers.append(id(name) >> QSTR_TAG_BITS)
            copy = uctypes.addressof(name)
            if can_move and numbers[-1] > newest and 0 <= copy - _RAM_START < _RAM_BYTES:
                if copy != end_of_copy:
                    last_chunk[0] = copy
                newest, end_of_copy = numbers[-1], copy + end - start + 1
                can_move = pools.point_at(name, copy, uctypes.addressof(part) + start)
            start = end + 1
