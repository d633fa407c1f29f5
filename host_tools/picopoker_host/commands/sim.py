"""Run the board's own code on this computer, with its page beside its displays, LEDs and buttons."""

import argparse
import asyncio
import contextlib
import errno
import os
import socket
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from picopoker.errors import InputError
from picopoker.web.tls import KEYS_PATH
from picopoker_host import uf2
from picopoker_host.sim import lan
from picopoker_host.sim.door import LOOPBACK, Door
from picopoker_host.sim.firmware import FirmwareBoard
from picopoker_host.sim.native import NativeBoard
from picopoker_host.sim.view import View
from picopoker_host.usb import certificate, identity

_MOST_BALLAST_KB = 512  # the RAM of the larger chip
_LAN_SECURE_PORT = 8443
_LAST_PORT = 65535

Board = NativeBoard | FirmwareBoard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8080, help="on loopback (default: 8080)")
    parser.add_argument(
        "--secure-port",
        type=int,
        metavar="PORT",
        help=f"also serve HTTPS, which a phone's camera needs (default with --lan: {_LAN_SECURE_PORT})",
    )
    parser.add_argument(
        "--storage",
        type=Path,
        metavar="FOLDER",
        help="keep saved games, settings.json and a taught deck here (default: forget them at the end)",
    )
    parser.add_argument("--uf2", type=Path, metavar="FILE", help="run on this firmware, on an emulated board")
    parser.add_argument(
        "--ballast", type=int, metavar="KB", help="with --uf2: take this much heap away first"
    )
    parser.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="also serve the home network, at this address of this computer's (default: the likeliest)",
    )
    parser.add_argument("--self-test", action="store_true", help="start as if a button were held")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _keep_keys(path: Path) -> None:
    path.touch(mode=0o600)
    path.write_bytes(certificate.renewed(path.read_bytes())[certificate.PATH])


def _board(args: argparse.Namespace, folder: Path, host: str) -> Board:
    firmware = args.uf2 and uf2.read(args.uf2)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / "identity.json").exists():
            for name, data in identity.create().files().items():
                (folder / name.lstrip("/")).write_bytes(data)
        if args.secure_port:
            _keep_keys(folder / KEYS_PATH)
        ports = [args.port, args.secure_port]
        if firmware:
            return FirmwareBoard(folder, firmware, args.ballast or 0, ports)
        return NativeBoard(folder, host, ports)
    except OSError as error:
        raise InputError(f"cannot use {error.filename}: {error.strerror}") from None


def _listen(host: str, port: int, option: str) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise InputError(f"{host} is not one of this computer's addresses") from None
        cause = os.strerror(error.errno or 0).lower()
        raise InputError(f"cannot listen on port {port}: {cause}. Choose another with {option}") from None


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


async def _serve(
    args: argparse.Namespace,
    board: Board,
    listeners: list[socket.socket],
    secure_listeners: list[socket.socket],
) -> None:
    view = View(board)
    async with board.powered(view.hear, args.self_test) as failure:
        door = Door(view.answer, board.port)
        servers = [await asyncio.start_server(door.admit, sock=listener) for listener in listeners]
        secure_door = Door(view.answer, board.secure_port)  # the board itself does the TLS
        servers += [await asyncio.start_server(secure_door.admit, sock=one) for one in secure_listeners]
        if args.lan is not None:
            lan.invite(*listeners[-1].getsockname())
        url = f"http://{LOOPBACK}:{args.port}/sim"
        print(f"Open {url} for the phone and the board side by side. Ctrl-C stops.", flush=True)
        if sys.stdout.isatty() and not args.no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        try:
            await failure
        finally:
            for server in servers:
                server.close()


def run(args: argparse.Namespace) -> int:
    if args.lan is not None and args.secure_port is None:
        args.secure_port = _LAN_SECURE_PORT
    for option, port in (("--port", args.port), ("--secure-port", args.secure_port)):
        if port is not None and not 0 < port <= _LAST_PORT:
            raise InputError(f"{option} must be from 1 to {_LAST_PORT}")
    if args.port == args.secure_port:
        raise InputError("--port and --secure-port must differ")
    if args.ballast is not None and not args.uf2:
        raise InputError("--ballast needs --uf2, as only firmware has a heap that runs out")
    if not 0 <= (args.ballast or 0) <= _MOST_BALLAST_KB:
        raise InputError(f"--ballast must be from 0 to {_MOST_BALLAST_KB}")
    host = LOOPBACK if args.lan is None else lan.choose(args.lan)
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        folder = args.storage or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        board = _board(args, folder.expanduser().resolve(), host)
        hosts = list(dict.fromkeys((LOOPBACK, host)))
        listeners = [stack.enter_context(_listen(one, args.port, "--port")) for one in hosts]
        secure_hosts = hosts if args.secure_port else []
        secure = [
            stack.enter_context(_listen(one, args.secure_port, "--secure-port")) for one in secure_hosts
        ]
        asyncio.run(_serve(args, board, listeners, secure))
    return 0
