"""Put MicroPython with ulab on a Pico W or Pico 2 W that is in BOOTSEL mode. The board's files stay."""

import argparse
import os
import time
from pathlib import Path

from picopoker.errors import InputError
from picopoker_host import download, uf2
from picopoker_host.usb import discovery

RESTART_SECONDS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    download.add_firmware_arguments(parser)
    parser.add_argument("--drive", type=Path, metavar="FOLDER", help="the board's drive, if it is not found")


def _copy(firmware: uf2.Firmware, drive: Path) -> None:
    """The drive vanishes once the board has the last block, often before the write returns."""
    complaint = "the board did not restart"
    try:
        with (drive / firmware.model.uf2_name).open("wb") as file:
            file.write(uf2.build(firmware))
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
    drive = discovery.boot_drive_at(args.drive) if args.drive else discovery.find_boot_drive()
    if drive is None:
        raise InputError(f"{args.drive} is not the drive of a Pico in BOOTSEL mode")
    firmware = download.firmware("firmware", args, drive.model)
    if firmware.model != drive.model:
        raise InputError(f"{firmware.name} is for the {firmware.model.name}, not an {drive.model.chip}")
    print(f"Copying to {drive.folder}", flush=True)
    _copy(firmware, drive.folder)
    if firmware.has_files:
        print(f"Left out the files in {firmware.name}. To replace the board's with them, drag it there.")
    print(f"Copied {firmware} to the {drive.model.name}. Next: picopoker flash")
    return 0
