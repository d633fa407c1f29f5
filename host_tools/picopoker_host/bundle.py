"""The files that `picopoker flash` puts on a board, by their paths there."""

import functools
import itertools
import re
from pathlib import Path

import zopfli.gzip

from picopoker.board import pins
from picopoker_host import archive, frames, in_place, libraries, mpy, page, paths
from picopoker_host.balatro_words import checking
from picopoker_host.linker import Linker, firmware_names

_PACKAGE = "/picopoker"
# These run before code.bin is mounted, so they are ordinary files. A folder would take 8 KB of flash.
_LOADER = "/loader/__init__.mpy"
_LOOSE = {"/__init__.mpy": "/__init__.mpy", _LOADER: "/loader.mpy"}
_CORE = "/app.mpy"
_NAMES = "/loader/names.mpy"
_LAST_WORDS = "/loader/display.mpy"  # a board that works never loads it, and so need not intern its names
_MOUNT_POINT = "/pp"  # as picopoker.loader has it
_BOARD = "armv6m"
# An import copies these to the heap, as it ordinarily does. All others run in place.
_COPIED = re.compile(
    r"/(__init__|loader/.*"  # they make that possible
    r"|.*_thumb"  # assembly, which no cache miss should slow
    # Seldom used, so better compressed:
    r"|repl|spelling|poker/.*|board/.*|teaching/.*|web/(history|camera_address|tls/handshake)|vision/(pack|conv_ulab)"
    r"|.*/(start|migrations)"
    r")\.mpy"
)
_TWINS_OF_ASSEMBLY = ("conv_viper", "kernels_viper", "kernels_plain")
_SENTENCES_A_PAGE = 32  # as picopoker.loader has it
_TABLE_ENDINGS = (".txt", ".bin")
_DESCRIBED = ("/games/balatro/jokers.txt", "/games/balatro/items.txt")


def sources() -> dict[str, str]:
    """The text of each of the board's modules, by its dotted name."""
    found = {
        ".".join(path.relative_to(paths.DEVICE.parent).parts): path for path in paths.DEVICE.rglob("*.py")
    }
    return {
        name.removesuffix(".py").removesuffix(".__init__"): path.read_text("utf-8")
        for name, path in found.items()
    }


def with_driver() -> dict[str, str]:
    """The display's driver goes inside the package, as a file and a folder of its own would take 12 KB."""
    texts = {
        name: text.replace("from ssd1306 ", "from picopoker.ssd1306 ") for name, text in sources().items()
    }
    return texts | {"picopoker.ssd1306": (libraries.directory() / "ssd1306.py").read_text("utf-8")}


@functools.cache
def linker(*, debug: bool = False) -> Linker:
    return Linker(with_driver(), readable=debug)


def compile_module(source: Path, *, processor: str = _BOARD) -> bytes:
    """A module that is lent to a flashed board, and may import from the linked code there."""
    return mpy.compiled(linker().script(source.read_text("utf-8")), source.name, processor=processor)


def _tables() -> dict[str, bytes]:
    checking.check()
    found = [path for path in sorted(paths.DEVICE.rglob("*.*")) if path.suffix in _TABLE_ENDINGS]
    return {"/" + path.relative_to(paths.DEVICE).as_posix(): path.read_bytes() for path in found}


def _compiled(texts: dict[str, str], processor: str, *, debug: bool) -> dict[str, bytes]:
    modules = {}
    for name, text in texts.items():
        if not name.endswith(_TWINS_OF_ASSEMBLY if processor == _BOARD else "_thumb"):
            is_package = any(other.startswith(f"{name}.") for other in texts)
            path = "/" + name.replace(".", "/") + ("/__init__.mpy" if is_package else ".mpy")
            compiled = mpy.compiled(text, name, debug=debug, processor=processor)
            modules[path.removeprefix(_PACKAGE)] = frames.padded(compiled)
    return modules


def _archived(contents: dict[str, bytes], start: bytes) -> dict[str, bytes]:
    loose = {_PACKAGE + file: contents.pop(path) for path, file in _LOOSE.items()}
    packed = {path: archive.compressed(one) for path, one in contents.items() if path.endswith(".mpy")}
    return loose | {f"{_PACKAGE}/code.bin": archive.build(contents | packed, start)}


def _known_early(modules: dict[str, mpy.Module]) -> set[str | int]:
    """Names that a board may have before its loader interns them all."""
    early = [one for path, one in modules.items() if path == "/__init__.mpy" or path.startswith("/loader/")]
    return {*firmware_names.attributes(), *(name for one in early for name in one.names)}


def _in_place(files: dict[str, bytes], processor: str, tables: dict[str, bytes]) -> dict[str, bytes]:
    modules = {path: mpy.Module.read(content) for path, content in files.items() if path.endswith(".mpy")}
    staying = {path: module for path, module in modules.items() if not _COPIED.fullmatch(path)}
    parts = {path: in_place.parts(path, table) for path, table in tables.items()}
    # Elsewhere than on a board, only code.bin has a place in flash.
    loader_bytes = len(files[_LOADER]) if processor == _BOARD else in_place.BLOCK_BYTES
    reserved = (loader_bytes, archive.HEADER_BYTES)
    del modules[_LAST_WORDS]
    names = [
        *(name for one in (staying | modules).values() for name in one.names),
        *sorted(_MOUNT_POINT + path for path in modules if path not in _LOOSE),
    ]
    # Only the core's: uncompressed they take more flash, and a scene's leave the heap with it.
    texts = {path: in_place.texts(one, names) if path == _CORE else {} for path, one in staying.items()}
    long_names = in_place.long_names(names, _known_early(modules))
    parts["/loader/long_names.txt"] = in_place.name_parts(long_names)
    data = itertools.chain(*parts.values(), texts.get(_CORE, {}).values())
    blocks = in_place.Blocks(staying.values(), reserved, data)
    holder = in_place.holding(modules[_NAMES], [name for name in names if name not in long_names])
    word = "I" if processor == _BOARD else "Q"
    stubs = {
        path: in_place.stub(module, blocks, [*holder.names, *long_names], word, texts[path])
        for path, module in staying.items()
    }
    listings = {path: in_place.listing(table, blocks) for path, table in parts.items()}
    for_loader = {
        _LOADER: files[_LOADER] + blocks.spare_end,
        _NAMES: bytes(holder),
        "/loader/names.txt": in_place.line([len(holder.names), len(blocks), int(bool(blocks.spare_end))]),
        "/loader/display.txt": in_place.line(itertools.chain(*pins.DISPLAYS)),
    }
    return _archived(files | stubs | listings | for_loader, bytes(blocks))


def unlinked_files(texts: dict[str, str], processor: str) -> dict[str, bytes]:
    """For tests to compare with."""
    return _in_place(_compiled(texts, processor, debug=True), processor, _tables())


def _without_descriptions(table: bytes, sentences: list[str]) -> bytes:
    """The last field of each row is seldom read, so it joins the sentences, which are compressed."""
    rows = [""]  # the board finds a row by the line break before it
    for row in table.decode().splitlines():
        start, _, description = row.rpartition("|")
        if start and not row.startswith("#"):
            rows.append(f"{start}|{len(sentences)}")
            sentences.append(description)
    return "\n".join([*rows, ""]).encode()


def linked_files(linked: Linker, processor: str, tables: dict[str, bytes] | None = None) -> dict[str, bytes]:
    sentences = list(linked.sentences)
    tables = {
        path: _without_descriptions(table, sentences) if path in _DESCRIBED else table
        for path, table in (tables or {}).items()
    }
    files = _compiled(linked.linked, processor, debug=linked.readable)
    for number, start in enumerate(range(0, len(sentences), _SENTENCES_A_PAGE)):
        lines = sentences[start : start + _SENTENCES_A_PAGE]
        files[f"/{number}.txt"] = archive.compressed("\n".join([*lines, ""]).encode())
    return _in_place(files, processor, tables)


def code(*, debug: bool = False, processor: str = _BOARD) -> dict[str, bytes]:
    """`debug` keeps names and line numbers for tracebacks, at the heap's expense."""
    return linked_files(linker(debug=True) if debug else linker(), processor, _tables())


def build(*, debug: bool = False) -> dict[str, bytes]:
    return {
        **code(debug=debug),
        "/page.html.gz": zopfli.gzip.compress(page.build(), numiterations=5),
        "/default.pack": paths.PACK.read_bytes(),
        "/main.py": paths.MAIN.read_bytes(),
    }
