"""Brings a board's files into line with a bundle. Stopped at any point, it can simply be run again."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from tqdm import tqdm

from picopoker.errors import InputError
from picopoker_host.models import MODELS, OLDEST_MICROPYTHON, dotted, why_untested
from picopoker_host.usb import identity
from picopoker_host.usb.connection import PARTIAL, Board
from picopoker_host.usb.discovery import GET_FIRMWARE

MAIN = "/main.py"
UNFINISHED_MAIN = b'print("picopoker is half copied: run picopoker flash again")\n'
_MPY_FORMAT = (6, 3)
_ARM_ARCHITECTURES = range(4, 9)  # armv6m to armv7emdp, in py/persistentcode.h
_BLOCK = 4096
# MicroPython would import these in place of ours.
_SHADOWS = {"/picopoker.py", "/picopoker.mpy"}
# What release 0.1 put outside /picopoker. On a board without its marker, these are the owner's.
_RELEASED = {"/lib/microdot.mpy", "/lib/ssd1306.mpy", "/page.html.gz", "/default.pack"}
_RELEASED_MARKER = "/picopoker/modules.mpy"


@dataclass(frozen=True)
class Changes:
    copied: list[str]
    removed: list[str]
    set_aside: dict[str, str]


def check_firmware(board: Board) -> str:
    """Describes the board and its MicroPython, or refuses them."""
    board.run("import sys")
    name, version, machine, mpy = board.evaluate(
        "[getattr(sys.implementation, key, 0) for key in ('name', 'version', '_machine', '_mpy')]"
    )
    running = f"MicroPython {dotted(version[:3])}"
    if name != "micropython":
        raise InputError(f"the board runs {name}, not MicroPython: {GET_FIRMWARE}")
    if version[:2] < OLDEST_MICROPYTHON:
        raise InputError(f"the board's {running} is older than {dotted(OLDEST_MICROPYTHON)}: {GET_FIRMWARE}")
    if not any(machine == model.machine for model in MODELS):
        raise InputError(f"this is a {machine}, not a Pico W or Pico 2 W; if it is one, {GET_FIRMWARE}")
    if (mpy & 0xFF, mpy >> 8 & 3) != _MPY_FORMAT or mpy >> 10 & 0xF not in _ARM_ARCHITECTURES:
        raise InputError(f"the board's {running} cannot load ARM .mpy files of format 6.3: {GET_FIRMWARE}")
    return f"{machine}, {running}"


def check_tested(board: Board) -> None:
    """Apart from `check_firmware`, since a report on an untested build is still of use."""
    board.run("import sys")
    version, has_settrace = board.evaluate("(sys.implementation.version[:3], hasattr(sys, 'settrace'))")
    if reason := why_untested(version, has_settrace):
        raise InputError(f"the board's MicroPython {dotted(version)} {reason}: {GET_FIRMWARE}")


def _stale(present: Mapping[str, int | None], wanted: set[str]) -> list[str]:
    """In the order of removal: a folder after its files, and the marker after what it marks."""
    outside = _RELEASED & present.keys() if _RELEASED_MARKER in present else set()
    if outside and {path for path in present if path.startswith("/lib/")} <= outside:
        outside |= {"/lib"} & present.keys()
    if identity.PATH in wanted:
        outside |= {identity.JOIN_QR} & present.keys()
    inside = {path for path in present if path.startswith("/picopoker/")}
    return [path for ours in (outside, inside) for path in sorted(ours - wanted, reverse=True)]


def replaceable(present: Mapping[str, int | None], files: Mapping[str, bytes]) -> set[str]:
    """The paths that installing these files overwrites or removes. A main.py may be somebody else's."""
    return {*files, *_stale(present, set()), "/picopoker", PARTIAL} - {MAIN}


def is_our_main(content: bytes) -> bool:
    return b"picopoker" in content


def _blocks(size: int | None) -> int:
    """About what littlefs takes: a tiny file lives in its folder, and a folder in two blocks."""
    return 2 if size is None else 0 if size <= 512 else -(-size // (_BLOCK - 8))


def _set_aside(board: Board, present: dict[str, int | None]) -> dict[str, str]:
    """Renames the owner's files that are in our way."""
    in_the_way = sorted(_SHADOWS & present.keys())
    if MAIN in present and not is_our_main(board.read(MAIN)):
        in_the_way.append(MAIN)
    moves = {}
    for path in in_the_way:
        backup = f"{path}.bak"
        while backup in present:
            backup += ".bak"
        board.rename(path, backup)
        moves[path] = backup
    return moves


def install(board: Board, files: Mapping[str, bytes]) -> Changes:
    """Copies what differs and removes what is stale. The player's own files are never touched."""
    present = board.sizes()
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents} - {"/"}
    stale = _stale(present, {*files, *folders})
    new_folders = sorted(folders - present.keys())
    changed = [
        path
        for path, content in files.items()
        if present.get(path) != len(content) or not board.holds(path, content)
    ]
    needed = sum(_blocks(len(files[path])) for path in changed) + len(new_folders) * _blocks(None)
    released = sum(_blocks(present[path]) for path in [*stale, *changed, PARTIAL] if path in present)
    if (short := (needed - released) * _BLOCK - board.space()[1]) > 0:
        raise InputError(
            f"the board's filesystem is {short // 1024} KiB short: remove files with `mpremote rm`"
        )

    set_aside = _set_aside(board, present)
    if not (stale or changed):
        return Changes([], [], set_aside)
    # Half-copied code must not start, so main.py changes first and last.
    board.write(MAIN, UNFINISHED_MAIN)
    to_copy = [path for path in changed if path != MAIN]
    # There is no room for two packs, so large files go first. Small ones are replaced in one step.
    for path in [*stale, *(path for path in to_copy if (present.get(path) or 0) > _BLOCK)]:
        board.remove(path)
    for folder in new_folders:
        board.make_folder(folder)
    total = sum(len(files[path]) for path in to_copy)
    with tqdm(total=total, desc="copying", unit="B", unit_scale=True, leave=False, disable=None) as bar:
        for path in to_copy:
            board.write(path, files[path], bar.update)
    board.write(MAIN, files[MAIN])
    return Changes(changed, stale, set_aside)
