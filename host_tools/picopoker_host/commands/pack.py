"""Build a template pack and its contact sheet from fonts and artwork on npm. The defaults are the shipped
pack's recipe, and need 11 GB of temporary files. If it is stopped, the same command goes on from there."""

import argparse
import hashlib
import importlib.util
import shutil
from pathlib import Path

from picopoker.errors import InputError
from picopoker.vision import pack
from picopoker_host import paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=paths.PACK.parent, metavar="FOLDER")
    parser.add_argument(
        "--scenes", type=int, default=36_000, help="how many to render (default: %(default)s)"
    )
    parser.add_argument("--steps", type=int, default=100_000, help="of training (default: %(default)s)")
    parser.add_argument("--start", type=Path, metavar="PACK", help="go on training this pack, not a new one")


def _workshop(args: argparse.Namespace) -> Path:
    """Each recipe has its own, so that a build never goes on from another's lessons."""
    recipe = hashlib.sha256(f"{args.scenes} {args.steps}".encode())
    code = sorted((Path(__file__).parents[1] / "training").glob("*.*"))
    for file in code + [args.start] * bool(args.start):
        recipe.update(file.read_bytes())
    return paths.CACHE / "pack" / f"workshop-{recipe.hexdigest()[:12]}"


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

    workshop = _workshop(args)
    print(f"Lessons and checkpoints wait in {workshop} until the pack is written")
    trained = build.train(paths.CACHE / "pack" / "sources", workshop, args.scenes, args.steps, args.start)
    build.save(trained, args.out)
    shutil.rmtree(workshop)
    print(f"Wrote {paths.PACK.name} and its contact sheet to {args.out}")
    return 0
