"""Write one UF2 file of MicroPython and picopoker, and a card to print with its Wi-Fi password.

Dragged onto a board's BOOTSEL drive, the file replaces everything there. `picopoker flash` is the update that
keeps saved games.
"""

import argparse
from pathlib import Path

from picopoker.errors import InputError
from picopoker_host import bundle, download, files, uf2
from picopoker_host.emulator import filesystem
from picopoker_host.models import PICO_2_W, PICO_W
from picopoker_host.printed import card
from picopoker_host.usb import certificate, discovery, identity

BOARDS = {"pico-w": PICO_W, "pico-2-w": PICO_2_W}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=files.output_path, required=True, metavar="FILE", help="the card goes beside it"
    )
    parser.add_argument(
        "--board", choices=BOARDS, type=str.lower, help="default: pico-w, or the board of a named file"
    )
    download.add_firmware_arguments(parser)
    parser.add_argument("--settings", type=Path, metavar="FILE", help="check it, and make it settings.json")


def _firmware(args: argparse.Namespace) -> uf2.Firmware:
    model = BOARDS.get(args.board)
    firmware = download.firmware("image", args, model or PICO_W)
    if args.uf2 and args.out.exists() and args.out.samefile(args.uf2.expanduser()):
        raise InputError(f"{args.out} is the firmware itself: choose another name for --out")
    if model and firmware.model != model:
        raise InputError(f"{firmware.name} is for the {firmware.model.name}, not the {model.name}")
    return firmware


def run(args: argparse.Namespace) -> int:
    if discovery.boot_drive_at(args.out.parent):
        raise InputError(
            "the board's drive cannot keep the card: write the file elsewhere, then drag it there"
        )
    settings, firmware, network = files.checked_settings(args.settings), _firmware(args), identity.create()
    volume = filesystem.pack(
        bundle.build() | network.files() | certificate.create() | settings, firmware.model
    )
    card_path = args.out.parent / f"{args.out.stem}-card.pdf"
    files.write_together({args.out: uf2.build(firmware, volume), card_path: card.pdf(network)})
    print(
        f"Wrote {args.out} for the {firmware.model.name}: picopoker on {firmware}.\n"
        f"Wrote {card_path}, a card to print.\n\n"
        f"Hold BOOTSEL while you plug the board in, then drag {args.out.name} "
        f"onto its drive, {firmware.model.drive_id}.\n"
        f"That replaces everything on the board. To update one and keep its saved games, "
        f"run `picopoker flash`.\n\n{network}"
    )
    return 0
