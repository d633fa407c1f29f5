"""Run the board's own code on this computer, with its page beside its displays, LEDs and buttons."""

import argparse
import asyncio
import contextlib
import gzip
import os
import shutil
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from picopoker.errors import InputError
from picopoker.vision import ARENA_BYTES
from picopoker_host import page, paths, sim
from picopoker_host.usb import identity

_LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8080, help="on loopback (default: 8080)")
    parser.add_argument(
        "--storage",
        type=Path,
        metavar="FOLDER",
        help="keep saved games, settings.json and a taught deck here (default: forget them at the end)",
    )
    parser.add_argument("--self-test", action="store_true", help="start as if a button were held")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _flash(folder: Path) -> None:
    """Put in the folder what flashing puts on a board, the code aside."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "page.html.gz").write_bytes(gzip.compress(page.build()))
    shutil.copyfile(paths.PACK, folder / "default.pack")
    if not (folder / "identity.json").exists():
        for name, data in identity.create().files().items():
            (folder / name.lstrip("/")).write_bytes(data)


async def _serve(args: argparse.Namespace) -> None:
    sim.install()
    from picopoker import startup  # these need the stand-ins
    from picopoker_host.sim.view import View

    view = View()
    app = startup.build(bytearray(ARENA_BYTES), _LOOPBACK, args.port, dns_port=0)
    app.testing = args.self_test
    view.attach(app)
    serving = asyncio.create_task(app.serve())
    while not (app.radio or serving.done()):
        await asyncio.sleep(0.01)
    if app.radio:
        url = f"http://{_LOOPBACK}:{args.port}/sim"
        print(f"Open {url} for the phone and the board side by side. Ctrl-C stops.", flush=True)
        if sys.stdout.isatty() and not args.no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    try:
        await serving
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise InputError(f"cannot listen on port {args.port}: {cause}. Choose another with --port") from None
    finally:
        await app.close()


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def run(args: argparse.Namespace) -> int:
    if not 0 < args.port < 65536:
        raise InputError("--port must be from 1 to 65535")
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.storage or Path(scratch)
        try:
            _flash(folder)
        except OSError as error:
            raise InputError(f"cannot use {error.filename}: {error.strerror}") from None
        with contextlib.chdir(folder), contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_serve(args))
    return 0
