"""Put MicroPython with ulab on a Pico W or Pico 2 W that is in BOOTSEL mode. The board's files stay."""

import argparse
import http.client
import os
import time
import urllib.request
from pathlib import Path

from picopoker.errors import InputError
from picopoker_host import uf2
from picopoker_host.models import dotted
from picopoker_host.usb import discovery

RELEASE = "https://github.com/v923z/micropython-builder/releases/download/latest"
RESTART_SECONDS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--uf2", type=Path, metavar="FILE", help="use this firmware and download nothing")
    source.add_argument(
        "--url", default=RELEASE, help="the web folder to download from (default: %(default)s)"
    )
    parser.add_argument("--drive", type=Path, metavar="FOLDER", help="where the board's drive is mounted")


def _download(url: str) -> uf2.Firmware:
    print(f"Downloading {url}", flush=True)
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            file = response.read(uf2.LARGEST_FILE + 1)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise InputError(f"cannot download {url} ({error}): fetch it yourself and pass UF2=FILE") from None
    return uf2.parse(url, file)


def _copy(firmware: uf2.Firmware, drive: Path) -> None:
    """The drive vanishes once the board has the last block, often before the write returns."""
    complaint = "the board did not restart"
    try:
        with (drive / firmware.model.uf2_name).open("wb") as file:
            file.write(firmware.file)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        complaint = str(error.strerror)
    deadline = time.monotonic() + RESTART_SECONDS
    while os.path.exists(drive / discovery.DRIVE_NOTE):
        if time.monotonic() > deadline:
            raise InputError(
                f"copying to {drive} failed ({complaint}): {discovery.HOLD_BOOTSEL}, and try again"
            )
        time.sleep(0.1)


def run(args: argparse.Namespace) -> int:
    given = uf2.read(args.uf2) if args.uf2 else None
    drive = discovery.boot_drive_at(args.drive) if args.drive else discovery.find_boot_drive()
    if drive is None:
        raise InputError(f"{args.drive} is not the drive of a Pico in BOOTSEL mode")
    firmware = given or _download(f"{args.url.rstrip('/')}/{drive.model.uf2_name}")
    if firmware.model != drive.model:
        raise InputError(f"{firmware.name} is for the {firmware.model.name}, not an {drive.model.chip}")
    _copy(firmware, drive.folder)
    ulab = "with" if firmware.has_ulab else "without"
    version = dotted(firmware.version)
    print(f"Copied MicroPython {version} {ulab} ulab to the {drive.model.name}. Next: make flash")
    return 0
