"""Small programs whose linked form must print what their plain form prints, on real MicroPython."""

import re

import pytest

from picopoker_host import archive, bundle, mpy
from picopoker_host.linker import Linker, firmware_names
from picopoker_host.linker.modules import LinkError
from tests.support.linking import LOADER, printed, run_linked, sources
from tests.support.runtimes import ON_BOARD

SCENE = "class Scene:\n    def __init__(self, package): pass\n"

PROGRAMS = {
    "the same name in two modules": {
        "app": "from picopoker import a, b\nvalue = 3\ndef App(): print(a.value, b.value, b.get(), value)",
        "a": "value = 1",
        "b": "from picopoker.a import value as other\nvalue = 2\ndef get(): return other",
    },
    "locals, parameters and comprehensions hide globals": {
        "app": """
            size, step = 1, 2
            def outer(size, extra=size):
                def inner(step, *rest, **named):
                    nonlocal size
                    size += step
                    return [step for step in (step, size)], (lambda extra, one=step: extra + one)(size), named
                return inner(10, flag=extra), size, step
            def App():
                global step
                step += 1
                try:
                    raise KeyError(size)
                except KeyError as outer_error:
                    print(outer(5), outer(5, extra=7), outer_error.args, [last := n for n in (1, 2)], last)
        """,
    },
    "a class's names are attributes, and hide no global from its methods": {
        "app": """
            limit = 5
            class Box:
                limit = limit + 1
                double = 2 * limit
                def __init__(self): self.items, self.count = [], 0
                def append(self, item): self.items.append(item); self.count += limit
                @property
                def full(self): return self.count, self.limit, self.double
            def App():
                box = Box(); box.append(1); box.looked_up = 4
                print(box.full, box.items.count(1), getattr(box, "looked_up"))
        """,
    },
    "attributes of different scenes meet in one object": {
        "app": SCENE
        + """
ONE, TWO = Scene("picopoker.one"), Scene("picopoker.two")
def App():
    from picopoker.one.base import Base
    from picopoker.two import Child
    child = Child()
    print(child.own_part(), child.base_part(), isinstance(child, Base))
""",
        "one": "",
        "one.base": """
            class Base:
                def __init__(self): self.alpha = 1
                def base_part(self): return self.alpha
        """,
        "two": """
            from picopoker.one import base
            class Child(base.Base):
                def __init__(self): super().__init__(); self.aardvark = 2
                def own_part(self): return self.aardvark
        """,
    },
    "a global that another unit rebinds": {
        "app": SCENE
        + """
from picopoker import counter
ONE = Scene("picopoker.one")
def App():
    from picopoker import one
    one.bump(); counter.add(); one.bump()
    print(counter.total)
""",
        "counter": "total = 0\ndef add():\n    global total\n    total += 10",
        "one": "from picopoker import counter\ndef bump(): counter.total += 1",
    },
    "constants, f-strings and viper": {
        "app": """
            import micropython
            from picopoker.limits import LOW, WORDS
            @micropython.viper
            def swap(first: int, second: int) -> int:
                first, second = second, first
                return first - second + int(LOW)
            def App():
                name, width = {"a": "x"}, 6
                print(swap(1, 5), LOW**2, WORDS, f"{{{name['a']!r}}} {LOW:{width}d} {7.5:.2f}")
        """,
        "limits": """
            from micropython import const
            _BASE = const(2)
            LOW = const(-_BASE - 1)
            WORDS = const(("a", "b"))
        """,
    },
    "a choice between kernels, and a module that is passed around": {
        "app": """
            from picopoker import actions
            try:
                from picopoker.fast import work
            except ImportError:
                from picopoker.slow import work
            def App(): print(work(), getattr(actions, "bu" + work())())
        """,
        "fast": "import no_such_module\ndef work(): return no_such_module.y",
        "slow": "def work(): return 'y'",
        "actions": "def buy(): return 'bought'",
    },
    "methods that share a name with the firmware's": {
        "app": """
            import io, json, re
            from collections import deque
            class Mine:
                def group(self): return "mine"
                def popleft(self): return "mine too"
            class Shouting(io.IOBase):
                def write(self, data): print(bytes(data).upper()); return len(data)
            def App():
                print(Mine().group(), re.match("(a)b", "ab").group(1))
                print(Mine().popleft(), deque([1, 2], 2).popleft())
                json.dump("only the firmware calls it", Shouting())
        """,
    },
    "a namedtuple whose fields a class has too": {
        "app": """
            from collections import namedtuple
            Point = namedtuple("Point", "across downwards")
            class Cursor:
                def __init__(self): self.across, self.downwards = 1, 2
            def App(): print(Point(3, 4).across, Point(3, 4).downwards, Cursor().downwards)
        """,
    },
    "decorators, and what only they know of": {
        "app": """
            from picopoker.registry import known, register
            from picopoker import late
            @register
            class Counted:
                def __str__(self): return "an instance"
            @register
            def never_named(): return "called"
            def App(): print([str(one()) for one in known])
        """,
        "registry": "known = []\ndef register(one):\n    known.append(one)\n    return one",
        "late": "from picopoker.registry import register\n@register\ndef third(): return 3",
    },
    "a class that lists its own fields, and a base under another name": {
        "app": """
            from picopoker.bases import Listed, Plain as Renamed
            class Saved(Listed):
                def __init__(self): self.some_field = 1
            class Heir(Renamed):
                def __init__(self): super().__init__(); self.heirs_own = 2
            def App(): print(Saved().listing(), Heir().heirs_own, Heir().bases_own)
        """,
        "bases": """
            class Listed:
                def listing(self): return [(name, getattr(self, name)) for name in self.__dict__]
            class Plain:
                def __init__(self): self.bases_own = 3
        """,
    },
    "sentences come from the flash": {
        "app": """
            def App():
                for number in (1, 2):
                    print(f"Hand {number} has no 10♠ in it yet", "Then comes another sentence")
        """,
    },
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_linking_changes_nothing_that_a_program_does(micropython, tmp_path, name):
    plain = sources(PROGRAMS[name])
    linked = run_linked(micropython, tmp_path / "linked", PROGRAMS[name])
    assert linked == printed(micropython, tmp_path / "plain", bundle.unlinked_files(plain, "host")) != ""


def test_the_core_is_one_module_with_few_names_and_no_sentences():
    linker = Linker(sources(PROGRAMS["the same name in two modules"]))
    assert set(linker.linked) == LOADER | {"picopoker.app"}
    assert set(mpy.names(mpy.compiled(linker.linked["picopoker.app"], "app"))) == {
        "app",
        "App",
        "_0",
        "_1",
        "_2",
        "_3",
    }
    linker = Linker(sources(PROGRAMS["sentences come from the flash"]))
    assert ("another" in linker.linked["picopoker.app"], "another" in str(linker.sentences)) == (False, True)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("getattr(App, 'do_' + other)", "name written out"),
        ("App(**other)", "write these arguments out"),
        ("table = {App.__name__: App}", "__name__ is not"),
        ("print(__file__)", "__file__ is not"),
        ("App.__dict__", "__dict__ is not"),
        ("globals()['App']", "globals"),
        ("namedtuple('Point', other)", "fields written out"),
        ("def __getattr__(name): pass", "wrong text"),
        ("LIMIT = const(other + 1)", "'other' is not defined"),
        ("from picopoker.a import *", "each thing"),
        ("from .a import other", "in full"),
        ("from picopoker.a import total", "assigns to total again"),
        ("import picopoker.a; picopoker.a.other", "from ... import"),
        ("match other:\n    case 1: pass", "no match statement"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_its_file_and_line(line, why):
    a = "from picopoker.b import App\nother = total = 1\ndef add():\n    global total\n    total += 1"
    modules = {"app": f"def App(): pass\n\n{line}", "a": a, "b": "App = 1"}
    with pytest.raises(LinkError, match=rf"^picopoker/app\.py:3: .*{why}"):
        Linker(sources(modules))


def test_a_circle_is_named():
    with pytest.raises(LinkError, match=r"a\.py:1: .*picopoker\.app > picopoker\.a > picopoker\.app"):
        Linker(sources({"app": "from picopoker.a import one", "a": "from picopoker.app import App"}))


def test_the_safe_names_cover_what_a_real_micropython_s_objects_have(micropython):
    script = """
import array, asyncio, collections, deflate, hashlib, io, re, select, socket
kinds = [str, bytes, bytearray, memoryview, int, list, dict, set, array.array, collections.deque, io.BytesIO]
kinds += [io.StringIO, deflate.DeflateIO, hashlib.sha256, asyncio.Lock, asyncio.Event, asyncio.StreamWriter]
kinds += [type(one) for one in (re.compile("a"), re.match("a", "a"), select.poll(), (x for x in ()))]
kinds += [socket.socket, asyncio.Task, OSError(1), StopIteration(), range(1), open("/dev/null")]
print(*{name for kind in kinds for name in dir(kind) if name[0] != "_"})
"""
    assert set(micropython.run(script).split()) - firmware_names.attributes() == set()


def test_two_paths_with_one_checksum_are_refused():
    with pytest.raises(ValueError, match="rename"):
        archive.build({"/plumless": b"", "/buckeroo": b""})


def test_a_script_reaches_renamed_things_and_imports_in_its_own_order(micropython, tmp_path):
    linker = Linker(sources(PROGRAMS["the same name in two modules"]))
    printed(micropython, tmp_path, bundle.linked_files(linker, "host") | {"/later/loud.py": b"print('loud')"})
    script = f"import sys; sys.path.append({str(tmp_path / 'later')!r}); import loud\n"
    script += "from picopoker import a, b; a.value += 4; print(b.get())"
    (tmp_path / "script.py").write_text(linker.script(script))
    assert micropython.run("import script", path=[tmp_path, ON_BOARD]).split() == ["loud", "5"]


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_readable_link_does_the_same(micropython, tmp_path, name):
    files = bundle.linked_files(Linker(sources(PROGRAMS[name]), readable=True), "host")
    assert printed(micropython, tmp_path / "readable", files) == run_linked(
        micropython, tmp_path, PROGRAMS[name]
    )


def test_a_readable_traceback_has_the_source_s_names_and_lines(micropython, tmp_path):
    modules = {
        "sums": "# a comment\n\n\ndef share(\n    pot,\n):\n    pot += 1\n\n    return pot // 0\n",
        "app": "import sys\nfrom picopoker.sums import share\n\ndef App():\n try:\n\n  share(1)\n"
        " except Exception as error:\n  sys.print_exception(error)",
    }
    files = bundle.linked_files(Linker(sources(modules), readable=True), "host")
    places = re.findall(r"line (\d+), in (\w+)", printed(micropython, tmp_path, files))
    assert [(int(line) % 1000, function) for line, function in places] == [(7, "App"), (9, "share_")]
