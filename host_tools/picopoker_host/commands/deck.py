"""Put a taught deck on the attached board, or back up the one that it has."""

import argparse
import tempfile
from pathlib import Path

from picopoker.errors import InputError
from picopoker.teaching.deck import pictures
from picopoker_host.usb.connection import add_port_argument, connect

ON_BOARD = "/taught.deck"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["put", "get"], help="to the board, or from it")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--force", action="store_true", help="let `get` overwrite FILE")
    add_port_argument(parser)


def _put(file: Path, port: str | None) -> None:
    deck = file.read_bytes()
    pictures.check(str(file))
    with connect(port) as board:
        try:
            board.write(ON_BOARD, deck)
        finally:
            board.restart()
    print(f"The board now has the deck in {file}")


def _get(file: Path, port: str | None, overwrite: bool) -> None:
    if file.exists() and not overwrite:
        raise InputError(f"{file} exists: choose another name, or pass --force")
    with connect(port) as board:
        deck = board.read(ON_BOARD) if ON_BOARD in board.sizes() else None
        board.restart()
    if deck is None:
        raise InputError("the board has no taught deck")
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:  # a bad deck must not replace a good backup
        copy = Path(folder, "taught.deck")
        copy.write_bytes(deck)
        try:
            pictures.check(str(copy))
        except InputError:
            raise InputError(
                "the board's deck is damaged or of another version, so it was not saved"
            ) from None
        copy.replace(file)
    print(f"Saved the board's deck as {file}")


def run(args: argparse.Namespace) -> int:
    try:
        if args.action == "put":
            _put(args.file, args.port)
        else:
            _get(args.file, args.port, args.force)
    except OSError as error:
        raise InputError(f"cannot use {args.file}: {error.strerror}") from None
    return 0
