"""Put picopoker on the attached board, or update it. Settings, saved games and a taught deck stay."""

import argparse
from pathlib import Path

from picopoker.board import settings
from picopoker.errors import InputError
from picopoker_host import bundle
from picopoker_host.usb import identity, installer
from picopoker_host.usb.connection import Board, add_port_argument, connect


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)
    parser.add_argument("--settings", type=Path, metavar="FILE", help="check it, and make it settings.json")
    parser.add_argument("--new-password", action="store_true", help="give the board a new Wi-Fi password")
    parser.add_argument("--debug", action="store_true", help="keep line numbers and names for tracebacks")


def _settings_file(path: Path) -> dict[str, bytes]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    settings.parse(data)
    return {"/settings.json": data}


def _stored_identity(board: Board) -> identity.Identity | None:
    return identity.parse(board.read(identity.PATH)) if board.sizes().get(identity.PATH) else None


def run(args: argparse.Namespace) -> int:
    files = bundle.build(debug=args.debug) | (_settings_file(args.settings) if args.settings else {})
    with connect(args.port) as board:
        print(installer.check_firmware(board), flush=True)
        network = (None if args.new_password else _stored_identity(board)) or identity.create()
        changes = installer.install(board, network.files() | files)
        _, free = board.space()
        board.restart()
    for path, backup in changes.set_aside.items():
        print(f"Your {path} was in the way and is now {backup}")
    print(
        f"Copied and verified {len(changes.copied)} files, removed {len(changes.removed)}; "
        f"{free // 1024} KiB free\n\n"
        f"  Wi-Fi network  {network.ssid}\n"
        f"  Password       {network.password}\n"
        f"  Page           {identity.PAGE_ADDRESS}"
    )
    return 0
