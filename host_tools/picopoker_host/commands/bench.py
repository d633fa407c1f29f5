"""Measure the real app on real firmware: on an emulated board with --uf2, or else on the attached board.

Photos go through the real routes. Only the sockets are replaced, and on the emulator the radio.
"""

import argparse
import contextlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from picopoker.errors import InputError
from picopoker_host import bundle, paths, uf2
from picopoker_host.bench import attached, emulated, measure, report, scenes
from picopoker_host.bench.rig import Rig
from picopoker_host.emulator import filesystem
from picopoker_host.models import dotted
from picopoker_host.usb import certificate, identity, installer
from picopoker_host.usb.connection import add_port_argument, connect

GAMES = ("classic", "balatro", "holdem")
_NEEDS_ULAB = "--baseline needs firmware with ulab"
_HAS_ULAB = "try:\n    import ulab\n    print(True)\nexcept ImportError:\n    pass"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="*", type=Path, metavar="PHOTO", help="default: the sample photos")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--uf2", type=Path, metavar="FILE", help="Pico W or Pico 2 W firmware to emulate")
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


def _setting(
    rig: Rig, photo: measure.Photo, title: str, size: int, free: int, weights: Sequence[scenes.Weight] = ()
) -> report.Setting:
    room = measure.game_heap(rig, photo).free
    return report.Setting(title, size - free, free, rig.ready_ms, rig.megahertz, rig.own_heap, room, weights)


@contextlib.contextmanager
def _emulated(args: argparse.Namespace, photo: measure.Photo) -> Iterator[tuple[Rig, report.Setting]]:
    firmware = uf2.read(args.uf2)
    if args.baseline and not firmware.has_ulab:
        raise InputError(_NEEDS_ULAB)
    model, files = firmware.model, bundle.build() | identity.create().files() | certificate.create()
    title = f"Emulated {model.machine}, MicroPython {dotted(firmware.version)}"
    free = filesystem.free_bytes(filesystem.pack(files, model))
    weights = () if args.baseline or args.soak else scenes.weigh(firmware, files)
    with emulated.rig_on(firmware, files) as rig:
        yield rig, _setting(rig, photo, title, len(model.filesystem), free, weights)


@contextlib.contextmanager
def _attached(args: argparse.Namespace, photo: measure.Photo) -> Iterator[tuple[Rig, report.Setting]]:
    with connect(args.port) as board:
        title, (size, free) = installer.check_firmware(board), board.space()
        if args.baseline and board.run(_HAS_ULAB).strip() != "True":
            raise InputError(_NEEDS_ULAB)
        with attached.rig_on(board) as rig:
            yield rig, _setting(rig, photo, title, size, free)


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
    with (_emulated if args.uf2 else _attached)(args, photos[0]) as (rig, setting):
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
