"""Compiles for the board, and takes an .mpy apart and puts it together, as py/persistentcode.c reads one."""

import io
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

import mpy_cross

from picopoker.errors import InputError

_HEADER_BYTES = 4
_STR, _BYTES, _TUPLE = 5, 6, 10  # of a constant's types, those below _STR have no content


def compiled(source: str, name: str, *, debug: bool = False, processor: str = "armv6m") -> bytes:
    """Bytecode, with machine code that both the RP2040 and the RP2350 run. -O3 drops line numbers."""
    with tempfile.TemporaryDirectory() as folder:
        text, module = Path(folder, "module.py"), Path(folder, "module.mpy")
        text.write_text(source, "utf-8")
        options = [f"-march={processor}", "-O0" if debug else "-O3", "-s", name, "-o", module]
        compiler = mpy_cross.run(*options, text, stderr=subprocess.PIPE, text=True)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise InputError(f"cannot compile {name}: {' '.join(complaint.split())}")
        return module.read_bytes()


class Kind(IntEnum):
    BYTECODE = 0
    NATIVE = 1
    VIPER = 2
    ASSEMBLY = 3


_NUMBERS_AFTER_CODE = {Kind.BYTECODE: 0, Kind.NATIVE: 1, Kind.VIPER: 1, Kind.ASSEMBLY: 3}


@dataclass(frozen=True)
class Function:
    """A module's or a class's body is one too. Its `children` are those that it defines."""

    kind: Kind
    code: bytes
    children: tuple["Function", ...]
    start: int = field(compare=False)  # of its code, in the module's

    @property
    def is_generator(self) -> bool:
        """The first of the scope's flags, in the signature's second byte if it has one."""
        return self.kind == Kind.BYTECODE and bool(self.code[0] & 0x80 and self.code[1] & 0x40)

    def descendants(self) -> Iterator["Function"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def _read_number(stream: io.BytesIO) -> int:
    """Seven bits a byte, highest first."""
    number = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number = (number | byte & 0x7F) << 7
    return number | byte


def _number(number: int, more: int = 0) -> bytes:
    return (_number(number >> 7, 0x80) if number >> 7 else b"") + bytes([number & 0x7F | more])


def _read_name(stream: io.BytesIO) -> str | int:
    size = _read_number(stream)
    return size >> 1 if size & 1 else stream.read((size >> 1) + 1)[:-1].decode()


def _name(name: str | int) -> bytes:
    if isinstance(name, int):
        return _number(name << 1 | 1)
    return _number(len(name.encode()) << 1) + name.encode() + b"\0"


def _read_constant(stream: io.BytesIO) -> bytes:
    kind = stream.read(1)
    if kind[0] < _STR:
        return kind
    size = _read_number(stream)
    if kind[0] == _TUPLE:
        return tuple_constant([_read_constant(stream) for _ in range(size)])
    return kind + _number(size) + stream.read(size + (kind[0] in (_STR, _BYTES)))


def bytes_constant(content: bytes) -> bytes:
    return bytes([_BYTES]) + _number(len(content)) + content + b"\0"


def text_of(constant: bytes) -> bytes:
    """A str's or a bytes' content, with the zero that ends it. Other constants have none."""
    if constant[0] not in (_STR, _BYTES):
        return b""
    stream = io.BytesIO(constant[1:])
    return stream.read(_read_number(stream) + 1)


def emptied(constant: bytes) -> bytes:
    """A str or a bytes, with no content."""
    return constant[:1] + _number(0) + b"\0"


def tuple_constant(constants: list[bytes]) -> bytes:
    return bytes([_TUPLE]) + _number(len(constants)) + b"".join(constants)


def _read_function(stream: io.BytesIO) -> Function:
    head = _read_number(stream)
    kind, start, code = Kind(head & 3), stream.tell(), stream.read(head >> 3)
    for _ in range(_NUMBERS_AFTER_CODE[kind]):
        _read_number(stream)
    count = _read_number(stream) if head & 4 else 0
    return Function(kind, code, tuple(_read_function(stream) for _ in range(count)), start)


@dataclass(frozen=True)
class Module:
    """A name that every firmware has is a number. The `constants` and the `code` stay as they are encoded."""

    header: bytes
    names: list[str | int]
    constants: list[bytes]
    code: bytes

    @classmethod
    def read(cls, module: bytes) -> "Module":
        stream = io.BytesIO(module)
        header, name_count, count = stream.read(_HEADER_BYTES), _read_number(stream), _read_number(stream)
        names = [_read_name(stream) for _ in range(name_count)]
        return cls(header, names, [_read_constant(stream) for _ in range(count)], stream.read())

    @property
    def body(self) -> Function:
        return _read_function(io.BytesIO(self.code))

    def __bytes__(self) -> bytes:
        counts = _number(len(self.names)) + _number(len(self.constants))
        return b"".join([self.header, counts, *map(_name, self.names), *self.constants, self.code])


def names(module: bytes) -> list[str]:
    """What importing it interns."""
    return [name for name in Module.read(module).names if isinstance(name, str)]
