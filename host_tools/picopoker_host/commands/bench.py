"""Measure the real app on real firmware: on an emulated Pico W with --uf2, or else on the attached board.

Photos go through the real routes. Only the sockets are stood in for, and on the emulator the radio.
"""

import argparse
import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from picopoker.errors import InputError
from picopoker_host import bundle, paths, uf2
from picopoker_host.bench import boards, measure, report
from picopoker_host.bench.rig import Rig
from picopoker_host.emulator import Emulator, filesystem
from picopoker_host.models import dotted
from picopoker_host.usb import identity, installer
from picopoker_host.usb.connection import add_port_argument, connect

GAMES = ("classic", "balatro", "holdem")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="*", type=Path, metavar="PHOTO", help="default: the sample photos")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--uf2", type=Path, metavar="FILE", help="Pico W firmware to emulate")
    add_port_argument(where)
    parser.add_argument(
        "--game", action="append", choices=GAMES, type=str.lower, help="the game to load; may be repeated"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--baseline",
        action="store_true",
        help="instead, read the first photo both as shipped and with np.dot",
    )
    instead.add_argument("--soak", type=int, metavar="N", help="instead, watch the heap over N photos")
    parser.add_argument("--json", action="store_true", help="a line of JSON a result")


@contextlib.contextmanager
def _emulated(path: Path) -> Iterator[tuple[Rig, report.Setting]]:
    firmware = uf2.read(path)
    files = bundle.build() | identity.create().files()
    free = filesystem.free_bytes(filesystem.pack(files))
    with Emulator(firmware, {**files, **boards.stand_ins()}) as pico, boards.emulated(pico) as rig:
        title = f"Emulated {firmware.model.machine}, MicroPython {dotted(firmware.version)}"
        yield rig, report.Setting.of(rig, title, filesystem.BYTES, free)


@contextlib.contextmanager
def _attached(port: str | None) -> Iterator[tuple[Rig, report.Setting]]:
    with connect(port) as board:
        title, (size, free) = installer.check_firmware(board), board.space()
        with boards.attached(board) as rig:
            yield rig, report.Setting.of(rig, title, size, free)


def _show(args: argparse.Namespace, result: dict[str, object], line: str) -> None:
    print(json.dumps(result) if args.json else line, flush=True)


def _soak(args: argparse.Namespace, rig: Rig, photos: list[measure.Photo], game: str) -> None:
    heaps = measure.soak(rig, photos, game, args.soak)
    free = [heap.free for heap in tqdm(heaps, game, args.soak, leave=False, disable=None)]
    _show(args, {"game": game, "free_heap": free}, report.soak(game, free))


def _read(
    args: argparse.Namespace, rig: Rig, photos: list[measure.Photo], game: str, setting: report.Setting
) -> None:
    if not args.json:
        print(report.heading(game), flush=True)
    results = []
    for reading in measure.readings(rig, photos, game):
        results.append({**reading.summary(), "game": game, **setting.summary()})
        _show(args, results[-1], report.row(results[-1]))
    if not args.json:
        print(report.totals(results))


def run(args: argparse.Namespace) -> int:
    if args.soak is not None and args.soak < 2:
        raise InputError("--soak needs at least 2 photos")
    photos = [measure.Photo(path) for path in args.photos or sorted(paths.SAMPLES.glob("*.jpg"))]
    with _emulated(args.uf2) if args.uf2 else _attached(args.port) as (rig, setting):
        if args.baseline and not rig.facts["ulab"]:
            raise InputError("--baseline needs firmware with ulab")
        if not args.json:
            print(setting, flush=True)
        if args.baseline:
            result = measure.baseline(rig, photos[0])
            _show(args, result, report.baseline(result))
            return 0
        for game in args.game or GAMES[:1]:
            if args.soak:
                _soak(args, rig, photos, game)
            else:
                _read(args, rig, photos, game, setting)
    return 0
