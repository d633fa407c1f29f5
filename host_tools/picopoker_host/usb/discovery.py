"""Finds the attached board, and when there is none to use, says what is attached instead."""

import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
from serial.tools import list_ports

from picopoker.errors import InputError
from picopoker_host.models import MODELS, Model

HOLD_BOOTSEL = "hold BOOTSEL while you plug it in"
GET_FIRMWARE = f"{HOLD_BOOTSEL}, then run `picopoker firmware`"
DRIVE_NOTE = "INFO_UF2.TXT"
_RASPBERRY_PI = 0x2E8A
_MICROPYTHON = (_RASPBERRY_PI, 0x0005)
_LABELS = Path("/dev/disk/by-label")  # Linux lists a drive here even when nothing mounts it
_VOLUMES = Path("/Volumes")
_DRIVE_NAMES = tuple(model.drive_id for model in MODELS)


@dataclass(frozen=True)
class BootDrive:
    """A board in BOOTSEL mode. It shows its chip only, so a Pico looks like a Pico W."""

    folder: Path
    model: Model


def boot_drive_at(folder: Path) -> BootDrive | None:
    try:
        lines = (folder / DRIVE_NOTE).read_bytes().splitlines()
    except OSError as error:
        if isinstance(error, PermissionError) and folder.name.startswith(_DRIVE_NAMES):
            raise InputError(
                f"no permission to read {folder}: on macOS, allow this terminal Removable Volumes "
                f"under Privacy & Security, Files & Folders"
            ) from None
        return None
    for model in MODELS:
        if f"Board-ID: {model.drive_id}".encode() in lines:
            return BootDrive(folder, model)
    return None


def _mounted() -> set[Path]:
    folders = {Path(disk.mountpoint) for disk in psutil.disk_partitions()}
    if sys.platform == "darwin":  # psutil can miss the drive there. A second one is "RPI-RP2 1"
        folders.update(folder for name in _DRIVE_NAMES for folder in _VOLUMES.glob(f"{name}*"))
    return folders


def _boot_drives() -> list[BootDrive]:
    drives = [drive for folder in sorted(_mounted()) if (drive := boot_drive_at(folder))]
    for label in (_LABELS / model.drive_id for model in MODELS):
        if label.exists() and not drives:
            raise InputError(
                f"the board is in BOOTSEL mode and its drive is not mounted: "
                f"run `udisksctl mount -b {label}`, then `picopoker firmware`"
            )
    return drives


def find_boot_drive() -> BootDrive:
    drives = _boot_drives()
    if not drives:
        example = {"win32": "E:", "darwin": "/Volumes/RPI-RP2"}.get(sys.platform, "/media/RPI-RP2")
        raise InputError(
            f"no board is in BOOTSEL mode: unplug it, {HOLD_BOOTSEL}, and run this again. "
            f"If its drive is there, name it, as in --drive {example}"
        )
    if len(drives) > 1:
        folders = ", ".join(str(drive.folder) for drive in drives)
        raise InputError(f"several boards are in BOOTSEL mode ({folders}): choose one with --drive")
    return drives[0]


def find_port() -> str:
    """Goes by USB identifiers, so that nothing is ever sent to somebody's modem or 3D printer."""
    attached = sorted(port for port in list_ports.comports() if port.vid is not None)
    boards = [port.device for port in attached if (port.vid, port.pid) == _MICROPYTHON]
    if len(boards) == 1:
        return boards[0]
    if boards:
        raise InputError(f"several boards are attached ({', '.join(boards)}): choose one with --port")
    if _boot_drives():
        raise InputError(
            "the board is in BOOTSEL mode: run `picopoker firmware`, or replug it if it has MicroPython"
        )
    for port in attached:
        if port.vid == _RASPBERRY_PI or "Pico" in port.description:
            raise InputError(f"{port.device} ({port.description}) does not run MicroPython: {GET_FIRMWARE}")
    others = "".join(f"; {port.device} ({port.description}) is something else" for port in attached)
    raise InputError(
        f"found no Pico W: plug it in with a cable that carries data, or name it with --port{others}"
    )
