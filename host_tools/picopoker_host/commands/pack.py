"""Build a template pack and its contact sheet from fonts and artwork on npm. The defaults take about
an hour on two cores, and 12 GB of temporary files."""

import argparse
import importlib.util
import shutil
from pathlib import Path

from picopoker.errors import InputError
from picopoker.vision import pack
from picopoker_host import paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=paths.PACK.parent, metavar="FOLDER")
    parser.add_argument(
        "--scenes", type=int, default=30_000, help="how many to render (default: %(default)s)"
    )
    parser.add_argument("--steps", type=int, default=40_000, help="of training (default: %(default)s)")
    parser.add_argument("--start", type=Path, metavar="PACK", help="go on training this pack, not a new one")


def run(args: argparse.Namespace) -> int:
    if args.scenes < 20 or args.steps < 1:
        raise InputError("training needs at least 20 scenes and one step")
    if not all(map(importlib.util.find_spec, ("cv2", "resvg_py", "torch"))):
        raise InputError("building a pack needs the pack extra: run `make pack` in a checkout")
    if not shutil.which("npm"):
        raise InputError("building a pack needs Node.js and npm, to fetch its fonts and artwork")
    if args.start:
        pack.load(str(args.start), memoryview(bytearray(4096)))  # refuse a bad one before the long part
    try:
        args.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write to {args.out}: {error.strerror}") from None
    from picopoker_host.training import build

    build.save(build.train(paths.CACHE / "pack", args.scenes, args.steps, args.start), args.out)
    print(f"Wrote {paths.PACK.name} and its contact sheet to {args.out}")
    return 0
