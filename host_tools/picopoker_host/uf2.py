"""Reads a UF2 file, and checks that it is a MicroPython that picopoker runs on."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from picopoker.errors import InputError
from picopoker_host.models import MODELS, OLDEST_MICROPYTHON, Model, dotted

FLASH_START = 0x10000000
LARGEST_FILE = 8 << 20  # all the flash of a Pico 2 W, at 256 bytes a block
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_ERRATUM_FAMILY = 0xE48BFF57  # one block at the start of RP2350 files, which is no part of the image


@dataclass(frozen=True)
class Firmware:
    name: str
    file: bytes
    image: bytes
    model: Model
    version: tuple[int, ...]

    @property
    def has_ulab(self) -> bool:
        return b"ulab\0" in self.image


def _flash_image(name: str, file: bytes) -> tuple[bytes, int]:
    """The bytes that the file puts in flash, and the chip family that it is for."""
    if not file.startswith(struct.pack("<2I", *_MAGIC[:2])):
        raise InputError(f"{name} is not a UF2 file")
    damaged = InputError(f"{name} is cut short or damaged: download it again")
    if len(file) % _BLOCK.size:
        raise damaged
    blocks = [block for block in _BLOCK.iter_unpack(file) if block[7] != _ERRATUM_FAMILY]
    if not blocks:
        raise damaged
    image = bytearray()
    for first, second, _, address, size, _, count, family, data, last in blocks:
        if (first, second, last) != _MAGIC or size > len(data) or count != len(blocks):
            raise damaged
        offset = address - FLASH_START
        if family not in (model.uf2_family for model in MODELS) or not 0 <= offset < LARGEST_FILE // 2:
            raise InputError(f"{name} is not firmware for an RP2040, or for an RP2350's ARM cores")
        image += b"\xff" * (offset - len(image))
        image[offset : offset + size] = data[:size]
    return bytes(image), family


def parse(name: str, file: bytes) -> Firmware:
    if len(file) > LARGEST_FILE:
        raise InputError(f"{name} is over {LARGEST_FILE >> 20} MiB, too large to be a Pico's firmware")
    image, family = _flash_image(name, file)
    banner = re.search(rb"MicroPython v(\d+)\.(\d+)", image)
    if not banner:
        raise InputError(f"{name} is not MicroPython")
    model = next(model for model in MODELS if model.uf2_family == family)
    if model.machine.encode() not in image:
        raise InputError(f"{name} is MicroPython for another {model.chip} board, not for the {model.name}")
    version = tuple(map(int, banner.groups()))
    if version < OLDEST_MICROPYTHON:
        raise InputError(
            f"{name} is MicroPython {dotted(version)}; {dotted(OLDEST_MICROPYTHON)} is the oldest that works"
        )
    return Firmware(name, file, image, model, version)


def read(path: Path) -> Firmware:
    try:
        with path.expanduser().open("rb") as file:
            return parse(str(path), file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
