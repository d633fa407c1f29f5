"""The attributes that objects of the firmware and the libraries may have, which must keep their names."""

import array
import ast
import asyncio
import hashlib
import io
import socket
import types

import numpy

from picopoker_host import libraries, paths

# The board's code also runs on CPython, so these have all that it uses of their MicroPython namesakes.
_TYPES = (
    *(str, bytes, bytearray, memoryview, int, float, list, dict, set, range, slice, OSError, StopIteration),
    *(
        array.array,
        io.BytesIO,
        io.StringIO,
        types.GeneratorType,
        socket.socket,
        numpy.ndarray,
        hashlib.sha256(),
    ),
    *(asyncio.Task, asyncio.Lock, asyncio.Event, asyncio.StreamReader, asyncio.StreamWriter, asyncio.Server),
)


def attributes() -> set[str]:
    names = {name for kind in _TYPES for name in dir(kind)}
    for folder in (paths.HOST / "sim/fakes", libraries.directory()):
        for path in folder.glob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                match node:
                    case ast.FunctionDef(name) | ast.Attribute(attr=name) | ast.Name(name, ast.Store()):
                        names.add(name)
    return names
