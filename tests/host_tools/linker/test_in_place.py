"""Code that runs where it lies in flash, on the Unix port with a littlefs at the Pico's address."""

import random
import zlib

import pytest

from picopoker.errors import InputError
from picopoker_host import archive, bundle, in_place, mpy
from picopoker_host.linker import Linker
from tests.support import strange_layout
from tests.support.board import FAKES
from tests.support.linking import printed, run_linked, sources
from tests.support.runtimes import ON_BOARD

EVERY_KIND = """
import gc
import micropython

@micropython.viper
def total(data: object, count: int) -> int:
    found, source = 0, ptr8(data)
    for at in range(count):
        found += source[at] * int(len(WORDS))
    return found

WORDS = ("a long constant that is no name", b"\\x00\\xff", 2.5, 1 << 70, (None, True))

class Counter:
    def __init__(self, start=3, *, step=2):
        self.at, self.step = start, step

    def each(self):
        yield self.at
        yield from [self.at + self.step * number for number in (1, 2)]

def plain_generator():
    yield "leaf"

def App():
    gc.collect()
    litter = [bytearray(b"\\xff" * size) for size in range(1, 400)]
    print(total(b"\\x01\\x02\\x03", 3), list(Counter().each()), list(plain_generator()), WORDS)
"""


def many_functions(count):
    """Each has about 1 KB of bytecode, and returns its number plus 19,900."""
    sums = "".join(f"    found += {number}\n" for number in range(200))
    functions = "".join(f"def part_{n}():\n    found = {n}\n{sums}    return found\n" for n in range(count))
    return functions + f"PARTS = ({', '.join(f'part_{n}' for n in range(count))})\n"


def test_every_kind_of_function_and_constant_outlives_a_collection(micropython, tmp_path):
    assert run_linked(micropython, tmp_path, {"app": EVERY_KIND}).strip() == (
        "30 [3, 5, 7] ['leaf'] "
        "('a long constant that is no name', b'\\x00\\xff', 2.5, 1180591620717411303424, (None, True))"
    )


def test_code_in_scattered_blocks_runs_and_takes_next_to_no_heap(micropython, tmp_path):
    app = """
import gc

def Scene(name):
    return name

def App():
    Scene("picopoker.large")
    gc.collect()
    before = gc.mem_free()
    from picopoker.large import PARTS
    gc.collect()
    print(before - gc.mem_free(), *[part() - 19_900 for part in PARTS])
"""
    taken, *numbers = run_linked(micropython, tmp_path, {"app": app, "large": many_functions(70)}).split()
    assert numbers == [str(number) for number in range(70)]
    assert int(taken) < 8000  # of 70,000, with this port's 8-byte words


def test_no_coroutine_s_frame_ends_where_the_next_object_begins(micropython, tmp_path):
    """Each takes as many blocks as it would, compiled plainly, with one more parameter."""
    app, calls = "import gc\n", ""
    for count in range(1, 25):
        app += f"def steps_{count}({', '.join(f'a{number}' for number in range(count))}):\n    yield\n"
        calls += f"    before = gc.mem_alloc()\n    steps_{count}({'0, ' * count})\n"
        calls += "    print(gc.mem_alloc() - before)\n"
    app += f"def App():\n    gc.disable()\n{calls}"
    plain, flashed = micropython.run(app + "App()"), run_linked(micropython, tmp_path, {"app": app})
    assert flashed.split()[:-1] == plain.split()[1:]


def test_an_mpy_is_put_together_as_it_was():
    compiled = mpy.compiled(EVERY_KIND, "app")
    assert bytes(mpy.Module.read(compiled)) == compiled


def test_a_function_longer_than_a_block_is_refused():
    module = mpy.Module.read(mpy.compiled("def long(x):\n" + "    x += 1000\n" * 900, "app"))
    with pytest.raises(InputError, match="does not fit a block of flash"):
        in_place.Blocks([module], (0, 0))


def test_assembly_outside_its_own_module_is_refused():
    module = mpy.Module.read(mpy.compiled("@micropython.asm_thumb\ndef one():\n    mov(r0, 1)", "app"))
    with pytest.raises(InputError, match=r"\*_thumb"):
        in_place.stub(module, in_place.Blocks([module], (0, 0)), module.names, "I", {})


def test_a_table_longer_than_a_block_is_read_whole_from_flash(micropython, tmp_path):
    app = """
from picopoker.loader.in_place import parts_of

def App():
    parts = parts_of("rows.txt")
    print(len(parts), sum([part.find(b"\\n%d|row\\n" % n) >= 0 for part in parts for n in range(1200)]))
"""
    rows = b"heading\n" + b"".join(b"%d|row\n" % number for number in range(1200))
    files = bundle.linked_files(Linker(sources({"app": app})), "host", {"/rows.txt": rows})
    assert printed(micropython, tmp_path, files).split() == ["3", "1200"]


def test_a_wrong_word_in_any_struct_is_refused_and_never_read_through(micropython, tmp_path):
    assert run_linked(micropython, tmp_path, {"app": "def App():\n    print(1)"}) == "1\n"
    start = "try:\n    import picopoker\nexcept ImportError as error:\n    print(error)"
    for struct, words in strange_layout.PROBED.items():
        for word in words:
            source = strange_layout.with_wrong_word(struct, word) + start
            said = micropython.run(source, path=[tmp_path, ON_BOARD, FAKES])
            assert "lays out its objects in an unknown way" in said, (struct, word)


@pytest.mark.parametrize("size", [1, 31, 32, 33, 5000])
def test_what_is_compressed_unpacks_within_the_board_s_window(size):
    content = (random.Random(0).randbytes(600) * 9)[:size]  # its repeats are just out of reach
    unpacker, unpacked, rest = zlib.decompressobj(wbits=9), b"", archive.compressed(content)
    while not unpacker.eof:  # a byte at a time, or zlib would look back into its output
        unpacked += unpacker.decompress(rest, 1)
        rest = unpacker.unconsumed_tail
    assert unpacked == content
