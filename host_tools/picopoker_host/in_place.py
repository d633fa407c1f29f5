"""Lays code out to run where it lies in flash. `picopoker.loader.in_place` is the board's half."""

import dataclasses
import functools
import re
import struct
from collections.abc import Collection, Iterable, Mapping, Sequence

from picopoker.errors import InputError
from picopoker_host import mpy
from picopoker_host.mpy import Function, Kind

_BLOCK_BYTES = 4096
_PART_BYTES = 4000
_MOST_COPIED_BYTES = 900
_IN_FLASH, _IN_TABLE = 1, 2  # in a word's two low bits: what the board must add to the rest
_CONTEXT_WORDS = 4
_FIRST_KIND = 2  # MP_CODE_BYTECODE
# The linker's `if not __name__: __name__.a.b.c`, whose work is done once the compiler has numbered the names.
_NUMBERING = re.compile(rb"(?<=\A...)\x11(..?)\x43..?\x11\1(?:\x13[\x00-\x7f])+\x59", re.DOTALL)
_SET_UP = "from picopoker.loader.in_place import set_up\nset_up({blocks}, {names}, lambda: 0)"
_STUB = "from picopoker.loader.in_place import body\nbody(globals(), b'parts')()"


def _taken(block: int) -> int:
    """littlefs starts each block of a file but the first with pointers, to the one before it and further."""
    return 4 * (block & -block).bit_length()


def _statements(module: mpy.Module) -> bytes:
    """The bytecode that an import runs."""
    return _NUMBERING.sub(b"", module.body.code)


def _stays_in_flash(statements: bytes) -> bool:
    """They run once, and so are better compressed. But a busy heap may have no gap to unpack many into."""
    return _MOST_COPIED_BYTES < len(statements) <= _PART_BYTES


class Blocks:
    """The start of a file. Its blocks lie anywhere in flash, so nothing in one may run on into the next."""

    def __init__(self, modules: Collection[mpy.Module], reserved: int, data: Iterable[bytes] = ()) -> None:
        functions = [function for module in modules for function in module.body.descendants()]
        statements = filter(_stays_in_flash, map(_statements, modules))
        alignments = dict.fromkeys([*data, *statements], 1) | {
            function.code: 1 if function.kind == Kind.BYTECODE else 4 for function in functions
        }
        self._blocks = [bytearray(reserved)]
        self.places: dict[bytes, int] = {}
        # Machine code comes first, so that its alignment wastes least.
        for content in sorted(alignments, key=lambda one: (-alignments[one], -len(one))):
            self._place(content, alignments[content])

    def _place(self, code: bytes, alignment: int) -> None:
        if len(code) > _BLOCK_BYTES - _taken(1):
            raise InputError(
                f"a function or table of {len(code)} bytes does not fit a block of flash: split it"
            )
        for number, block in enumerate(self._blocks):
            start = len(block) + -len(block) % alignment
            if start + len(code) <= _BLOCK_BYTES:
                block += bytes(start - len(block)) + code
                self.places[code] = number * _BLOCK_BYTES + start
                return
        self._blocks.append(bytearray(_taken(len(self._blocks))))
        self._place(code, alignment)

    def __len__(self) -> int:
        return len(self._blocks)

    def __bytes__(self) -> bytes:
        filled = [*(block.ljust(_BLOCK_BYTES, b"\0") for block in self._blocks[:-1]), self._blocks[-1]]
        return b"".join(block[_taken(number) :] for number, block in enumerate(filled))


def parts(path: str, table: bytes) -> list[bytes]:
    """A text is cut at line breaks, each of which stays in both its parts. Other tables stay whole."""
    found = []
    while path.endswith(".txt") and len(table) > _PART_BYTES:
        end = table.rindex(b"\n", 1, _PART_BYTES)
        found.append(table[: end + 1])
        table = table[end:]
    return [*found, table]


def listing(table: Iterable[bytes], blocks: Blocks) -> bytes:
    return " ".join(f"{blocks.places[part]} {len(part)}" for part in table).encode() + b"\n"


def _table(body: Function, places: Mapping[bytes, int], word_bytes: int) -> list[int]:
    """Room for a context, then the body's children, as MicroPython's own loader would have described them."""
    words = [0] * _CONTEXT_WORDS

    def reserve(count: int) -> int:
        words.extend([0] * count)
        return len(words) - count

    def pointer(at: int) -> int:
        return at * word_bytes << 2 | _IN_TABLE

    def children(function: Function) -> int:
        at = reserve(len(function.children))
        words[at : at + len(function.children)] = [described(child) for child in function.children]
        return pointer(at)

    def described(function: Function) -> int:
        code = places[function.code] << 2 | _IN_FLASH
        if function.kind == Kind.BYTECODE and not function.children:
            return code  # bytecode alone says all that MicroPython needs
        if function.kind not in (Kind.BYTECODE, Kind.VIPER):
            raise InputError("only viper runs in place: put assembly in a module named *_thumb")
        at = reserve(3)
        kind = (_FIRST_KIND + function.kind) << 16 | function.is_generator << 24
        words[at : at + 3] = kind, code, children(function)
        return pointer(at)

    children(body)
    return words


@functools.cache
def _empty_stub() -> mpy.Module:
    return mpy.Module.read(mpy.compiled(_STUB, "picopoker.loader.in_place"))


def stub(module: mpy.Module, blocks: Blocks, names: Sequence[str | int], word: str) -> bytes:
    """What is imported in the module's place. `word` is the processor's, as `struct` spells it."""
    words = _table(module.body, blocks.places, struct.calcsize(word))
    places = struct.pack(f"<{len(module.names)}H", *map(names.index, module.names))
    statements = _statements(module)
    place = blocks.places[statements].to_bytes(3, "big") if _stays_in_flash(statements) else b""
    parts = [
        mpy.bytes_constant(places[::2] + places[1::2]),  # the high bytes compress well when together
        mpy.bytes_constant(struct.pack(f"<{len(words)}{word}", *words)),
        mpy.tuple_constant(module.constants),
        mpy.bytes_constant(b"" if place else statements),
        mpy.bytes_constant(place),
    ]
    # With the module's header, firmware that cannot run its machine code still refuses it.
    return bytes(
        dataclasses.replace(_empty_stub(), header=module.header, constants=[mpy.tuple_constant(parts)])
    )


def holding(wanted: Iterable[str | int], blocks: Blocks) -> mpy.Module:
    """The module whose import interns these names, and prepares the board for the stubs."""

    def set_up(name_count: int) -> mpy.Module:
        source = _SET_UP.format(blocks=len(blocks), names=name_count)
        return mpy.Module.read(mpy.compiled(source, "picopoker.loader.names"))

    names = list(dict.fromkeys([*set_up(0).names, *_empty_stub().names, *wanted]))
    return dataclasses.replace(set_up(len(names)), names=names)
