"""Lays code out to run where it lies in flash. `picopoker.loader.in_place` is the board's half."""

import dataclasses
import functools
import itertools
import re
import struct
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from picopoker.errors import InputError
from picopoker_host import mpy
from picopoker_host.mpy import Function, Kind

BLOCK_BYTES = 4096
_PART_BYTES = 4000
_MOST_COPIED_BYTES = 900
_SHORTEST_LONG_NAME = 6
_NAME_PART_BYTES = 1900
_IN_FLASH, _IN_TABLE = 1, 2  # in a word's two low bits: what the board must add to the rest
_PLACE_MASK = 0xFFFFF  # a step backwards wraps round
_CONTEXT_WORDS = 4
_FIRST_KIND = 2  # MP_CODE_BYTECODE
# The linker's `if not __name__: __name__.a.b.c`, whose work is done once the compiler has numbered the names.
_NUMBERING = re.compile(rb"(?<=\A...)\x11(..?)\x43..?\x11\1(?:\x13[\x00-\x7f])+\x59", re.DOTALL)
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


def _is_plain(function: Function) -> bool:
    """Its bytecode alone says all that MicroPython needs."""
    return function.kind == Kind.BYTECODE and not function.children


def _in_table_order(parent: Function) -> Iterator[Function]:
    """Laid out so, each function is a short step from the one before it in its module's table."""
    yield from filter(_is_plain, parent.children)
    for child in itertools.filterfalse(_is_plain, parent.children):
        yield child
        yield from _in_table_order(child)


class Blocks:
    """The spare end of one file's only block, and then the start of another file.

    They lie anywhere in flash, so nothing in one may run on into the next. `reserved` is how many bytes
    each of the two files starts with.
    """

    def __init__(
        self, modules: Collection[mpy.Module], reserved: tuple[int, int], data: Iterable[bytes] = ()
    ) -> None:
        functions = [function for module in modules for function in _in_table_order(module.body)]
        statements = filter(_stays_in_flash, map(_statements, modules))
        alignments = dict.fromkeys(sorted([*data, *statements], key=len, reverse=True), 1) | {
            function.code: 1 if function.kind == Kind.BYTECODE else 4 for function in functions
        }
        self._reserved = reserved
        self._blocks = [bytearray(size) for size in reserved]
        self.places: dict[bytes, int] = {}
        for content, alignment in alignments.items():
            self._place(content, alignment)

    def _place(self, code: bytes, alignment: int) -> None:
        if len(code) > BLOCK_BYTES - _taken(1):
            raise InputError(
                f"a function or table of {len(code)} bytes does not fit a block of flash: split it"
            )
        for number, block in enumerate(self._blocks):
            start = len(block) + -len(block) % alignment
            if start + len(code) <= BLOCK_BYTES:
                block += bytes(start - len(block)) + code
                self.places[code] = number * BLOCK_BYTES + start
                return
        self._blocks.append(bytearray(_taken(len(self))))
        self._place(code, alignment)

    @property
    def spare_end(self) -> bytes:
        """What follows the first file."""
        return bytes(self._blocks[0][self._reserved[0] :])

    def __len__(self) -> int:
        """Of the second file."""
        return len(self._blocks) - 1

    def __bytes__(self) -> bytes:
        filled = [*(block.ljust(BLOCK_BYTES, b"\0") for block in self._blocks[1:-1]), self._blocks[-1]]
        return b"".join(block[_taken(number) :] for number, block in enumerate(filled))


def parts(path: str, table: bytes) -> list[bytes]:
    """A text is cut at line breaks, each of which stays in both its parts. Other tables stay whole."""
    found = []
    while path.endswith(".txt") and len(table) > _PART_BYTES:
        end = table.rindex(b"\n", 1, _PART_BYTES)
        found.append(table[: end + 1])
        table = table[end:]
    return [*found, table]


def line(numbers: Iterable[int]) -> bytes:
    """For the board's `in_place.numbers`."""
    return " ".join(map(str, numbers)).encode() + b"\n"


def listing(table: Iterable[bytes], blocks: Blocks) -> bytes:
    return line(number for part in table for number in (blocks.places[part], len(part)))


def _table(body: Function, places: Mapping[bytes, int]) -> list[int]:
    """Room for a context, then the body's children, as MicroPython's own loader would have described them."""
    words = [0] * _CONTEXT_WORDS

    def reserve(count: int) -> int:
        words.extend([0] * count)
        return len(words) - count

    def pointer(at: int) -> int:
        return at << 2 | _IN_TABLE

    def children(function: Function) -> int:
        at = reserve(len(function.children))
        words[at : at + len(function.children)] = [described(child) for child in function.children]
        return pointer(at)

    def described(function: Function) -> int:
        code = places[function.code] << 2 | _IN_FLASH
        if _is_plain(function):
            return code
        if function.kind not in (Kind.BYTECODE, Kind.VIPER):
            raise InputError("only viper runs in place: put assembly in a module named *_thumb")
        at = reserve(3)
        kind = (_FIRST_KIND + function.kind) << 16 | function.is_generator << 24
        words[at : at + 3] = kind, code, children(function)
        return pointer(at)

    children(body)
    return words


def _as_steps(words: Iterable[int]) -> Iterator[int]:
    """A place in flash counts from the last one, and one in the table from itself. That compresses better."""
    last = 0
    for at, word in enumerate(words):
        if word & _IN_FLASH:
            yield ((word >> 2) - last & _PLACE_MASK) << 2 | _IN_FLASH
            last = word >> 2
        else:
            yield word - (at << 2) if word & _IN_TABLE else word


def _name_places(module: mpy.Module, names: Sequence[str | int]) -> bytes:
    """The low bytes, each as the step from the one before, and then the high bytes."""
    places = [names.index(name) for name in module.names]
    steps = [(place - last) & 0xFF for last, place in itertools.pairwise([0, *places])]
    return bytes([*steps, *(place >> 8 for place in places)])


@functools.cache
def _empty_stub() -> mpy.Module:
    return mpy.Module.read(mpy.compiled(_STUB, "picopoker.loader.in_place"))


def texts(module: mpy.Module, names: Collection[str | int]) -> dict[int, bytes]:
    """Its str and bytes constants by their places, but for those that are in the heap anyway, as names."""
    found = {at: mpy.text_of(constant) for at, constant in enumerate(module.constants)}
    return {at: text for at, text in found.items() if text[1:] and text[:-1].decode("latin-1") not in names}


def stub(
    module: mpy.Module, blocks: Blocks, names: Sequence[str | int], word: str, in_flash: Mapping[int, bytes]
) -> bytes:
    """What is imported in the module's place.

    `word` is the processor's, as `struct` spells it. `in_flash` are those of its `texts` that stay there.
    """
    constants = [mpy.emptied(one) if at in in_flash else one for at, one in enumerate(module.constants)]
    places = [struct.pack("<HHI", at, len(text) - 1, blocks.places[text]) for at, text in in_flash.items()]
    words = list(_as_steps(_table(module.body, blocks.places)))
    statements = _statements(module)
    place = blocks.places[statements].to_bytes(3, "big") if _stays_in_flash(statements) else b""
    parts = [
        mpy.bytes_constant(_name_places(module, names)),
        mpy.bytes_constant(struct.pack(f"<{len(words)}{word}", *words)),
        mpy.tuple_constant(constants),
        mpy.bytes_constant(b"".join(places)),
        mpy.bytes_constant(b"" if place else statements),
        mpy.bytes_constant(place),
    ]
    # With the module's header, firmware that cannot run its machine code still refuses it.
    return bytes(
        dataclasses.replace(_empty_stub(), header=module.header, constants=[mpy.tuple_constant(parts)])
    )


def long_names(wanted: Iterable[str | int], known: Collection[str | int]) -> list[str]:
    """Those whose letters are worth leaving in flash. A board may have met the `known` ones already."""
    texts = [name for name in dict.fromkeys(wanted) if isinstance(name, str) and name not in known]
    return [name for name in texts if len(name) >= _SHORTEST_LONG_NAME and "\0" not in name]


def name_parts(names: Iterable[str]) -> list[bytes]:
    """For the board's `long_names`: each name, and a zero."""
    found = [b""]
    for name in names:
        if len(found[-1]) > _NAME_PART_BYTES:
            found.append(b"")
        found[-1] += name.encode() + b"\0"
    return found


def holding(holder: mpy.Module, wanted: Iterable[str | int]) -> mpy.Module:
    """The same module, whose import now also interns these names and those of the stubs."""
    return dataclasses.replace(
        holder, names=list(dict.fromkeys([*holder.names, *_empty_stub().names, *wanted]))
    )
