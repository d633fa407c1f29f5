"""Put picopoker on the attached board, or update it. Settings, saved games and a taught deck stay."""

import argparse
from pathlib import Path

from picopoker_host import bundle, files
from picopoker_host.printed import card
from picopoker_host.usb import certificate, identity, installer, recovery
from picopoker_host.usb.connection import Board, add_port_argument, connect

_NEWER_IDENTITY = (
    "identity.json is from a newer picopoker, and was left alone. "
    "The displays show a password for each power-on; --new-password replaces the file."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)
    parser.add_argument("--settings", type=Path, metavar="FILE", help="check it, and make it settings.json")
    parser.add_argument(
        "--new-password", action="store_true", help="give the board a new Wi-Fi password and certificate"
    )
    parser.add_argument(
        "--card", type=files.output_path, metavar="FILE", help="also write the card to print, as a PDF"
    )
    parser.add_argument("--debug", action="store_true", help="keep line numbers and names for tracebacks")


def _network(board: Board, renew: bool) -> identity.Identity | None:
    """None if a newer release wrote the board's."""
    stored = board.read(identity.PATH) if not renew and board.sizes().get(identity.PATH) else b""
    return None if identity.is_newer(stored) else identity.parse(stored) or identity.create()


def _keys(board: Board, renew: bool) -> dict[str, bytes]:
    is_kept = not renew and board.sizes().get(certificate.PATH)
    return certificate.renewed(board.read(certificate.PATH) if is_kept else b"")


def run(args: argparse.Namespace) -> int:
    settings, app = files.checked_settings(args.settings), bundle.build(debug=args.debug)
    with connect(args.port) as board:
        print(installer.check_firmware(board), flush=True)
        installer.check_tested(board)
        recovery.recover(board, app)
        network = _network(board, args.new_password)
        own = (network.files() if network else {}) | _keys(board, args.new_password)
        changes = installer.install(board, own | settings | app)
        _, free = board.space()
        board.restart()
    for path, backup in changes.set_aside.items():
        print(f"Your {path} was in the way and is now {backup}")
    print(
        f"Copied and verified {len(changes.copied)} files, removed {len(changes.removed)}; "
        f"{free // 1024} KiB free\n\n{network or _NEWER_IDENTITY}"
    )
    if args.card and network:
        files.write_together({args.card: card.pdf(network)})
        print(f"Wrote {args.card}, a card to print.")
    return 0
