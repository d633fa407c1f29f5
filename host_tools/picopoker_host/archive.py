"""Writes the one file from which the board imports its code. `picopoker.loader` reads it."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

HEADER_BYTES = 6
_ENTRY_BYTES = 7


def _listings(paths: list[str]) -> dict[str, bytes]:
    children: dict[str, set[str]] = defaultdict(set)
    for path in map(PurePosixPath, paths):
        for child in (path, *path.parents[:-1]):
            children[str(child.parent)].add(child.name)
    return {folder: " ".join(sorted(names)).encode() + b"\n" for folder, names in children.items()}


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
