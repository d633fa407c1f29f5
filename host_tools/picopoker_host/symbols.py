"""Strips private names from compiled modules, as a linker strips symbols.

MicroPython interns every name that it loads, for good, in pools that double in size. Numbering each
module's private names from zero lets all modules share a few dozen.
"""

import ast
import io
import itertools
from collections.abc import Iterable, Iterator

_MPY_HEADER = b"M\x06"


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def _attributes(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield node.name
        elif isinstance(node, ast.Name):
            yield node.id


def shared_names(sources: Iterable[str]) -> set[str]:
    """The names that might reach from one module into another, and so must stay as they are."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    bases = {name for cls in classes for base in cls.bases for name in _attributes(base)}
    names = {name for cls in classes if cls.bases or cls.name in bases for name in _attributes(cls)}
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id="self")):
                pass
            case ast.Attribute(attr=name) | ast.alias(name=name) | ast.keyword(arg=str(name)):
                names.add(name)
            case ast.Constant(value=str(name)):
                names.add(name)
            case ast.Constant(value=bytes(data)):
                names.add(data.decode("latin-1"))
    return names


def _read_number(stream: io.BytesIO) -> int:
    """Seven bits a byte, highest first."""
    number = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number = (number | byte & 0x7F) << 7
    return number | byte


def strip(mpy: bytes, keep: set[str]) -> bytes:
    """An .mpy refers to names only through the table at its start, so only that table changes."""
    if not mpy.startswith(_MPY_HEADER):
        raise ValueError("not an .mpy of version 6")
    stream = io.BytesIO(mpy)
    stream.seek(4)
    count, _ = _read_number(stream), _read_number(stream)
    stripped = bytearray(mpy[: stream.tell()])
    numbered = (name for number in itertools.count() if (name := f"_{number}") not in keep)
    for _ in range(count):
        start, size = stream.tell(), _read_number(stream)
        name = "" if size & 1 else stream.read((size >> 1) + 1)[:-1].decode()  # odd: built into the firmware
        if name.isidentifier() and _is_private(name) and name not in keep:
            short = next(numbered).encode()
            stripped += bytes([len(short) << 1]) + short + b"\0"
        else:
            stripped += mpy[start : stream.tell()]
    return bytes(stripped) + stream.read()
