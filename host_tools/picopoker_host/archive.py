"""Writes the one file from which the board imports its code. `picopoker.loader` reads it."""

import functools
import struct
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath

HEADER_BYTES = 6
_ENTRY_BYTES = 7
_WINDOW_BITS = 9  # the board needs a block of that size to unpack a module
_MEMORY_LEVEL = 6  # with more, zlib is slow to copy; with less, it makes cuts of its own
_MOST_CUTS = 32
_SHORTEST_PIECE = 32


@functools.cache
def compressed(content: bytes) -> bytes:
    """A module's names, tables and code each want Huffman codes of their own, so this seeks the best cuts.

    Zopfli would, but it cannot keep to so small a window.
    """
    step = max(_SHORTEST_PIECE, len(content) // _MOST_CUTS)
    # The shortest stream for each length of the content, and the compressor that can continue it.
    shortest = {0: (b"", zlib.compressobj(9, wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL))}
    for end in [*range(step, len(content), step), len(content)]:
        tries = []
        for start, (stream, before) in shortest.items():
            packer = before.copy()
            piece = packer.compress(content[start:end])
            piece += packer.flush(zlib.Z_FINISH if end == len(content) else zlib.Z_BLOCK)
            tries.append((stream + piece, packer))
        shortest[end] = min(tries, key=lambda one: len(one[0]))
    return shortest[len(content)][0]


def _listings(paths: list[str]) -> dict[str, bytes]:
    """A folder lists only its folders: that is how the board finds its games, and it looks for no more."""
    folders = {folder for path in paths for folder in PurePosixPath(path).parents}
    return {
        str(folder): " ".join(sorted(one.name for one in folders - {folder} if one.parent == folder)).encode()
        + b"\n"
        for folder in folders
    }


def _key(path: str) -> bytes:
    return zlib.crc32(path.encode()).to_bytes(4, "big")


def build(modules: Mapping[str, bytes], in_place: bytes = bytes(HEADER_BYTES)) -> bytes:
    """`modules` are keyed like "/games/classic/game.mpy". `in_place` starts with room for the header."""
    contents = dict(sorted({**modules, **_listings(list(modules))}.items()))
    index, start = b"", len(in_place) + _ENTRY_BYTES * len(contents)
    for path, content in contents.items():
        index += _key(path) + start.to_bytes(3, "big")
        start += len(content)
    for number, path in enumerate(contents):
        if index.find(_key(path)) != number * _ENTRY_BYTES:
            raise ValueError(f"the checksum of {path} stands twice in the index: rename that module")
    header = struct.pack(">IH", len(in_place), len(index))
    return header + in_place[HEADER_BYTES:] + index + b"".join(contents.values())
