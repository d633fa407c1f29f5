"""Reads a UF2 firmware file, and what it says about itself."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from picopoker.errors import InputError

FLASH_START = 0x10000000
_FLASH_LIMIT = 16 << 20
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_CHIPS = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350"}  # by family; RISC-V builds cannot load our kernels
_ERRATUM_FAMILY = 0xE48BFF57  # one block at the start of RP2350 files, which is no part of the image


@dataclass(frozen=True)
class Firmware:
    name: str
    file: bytes
    chip: str
    image: bytes

    @property
    def version(self) -> tuple[int, ...] | None:
        found = re.search(rb"MicroPython v(\d+)\.(\d+)", self.image)
        return tuple(map(int, found.groups())) if found else None

    @property
    def has_radio(self) -> bool:
        return b"CYW43" in self.image

    @property
    def has_ulab(self) -> bool:
        return b"ulab\0" in self.image


def parse(name: str, file: bytes) -> Firmware:
    if not file.startswith(struct.pack("<2I", *_MAGIC[:2])):
        raise InputError(f"{name} is not a UF2 file")
    damaged = InputError(f"{name} is cut short or damaged: download it again")
    if len(file) % _BLOCK.size:
        raise damaged
    image, missing, chip = bytearray(), None, None
    for first, second, _, address, size, _, count, family, data, last in _BLOCK.iter_unpack(file):
        if (first, second, last) != _MAGIC or size > len(data):
            raise damaged
        if family == _ERRATUM_FAMILY:
            continue
        offset, chip = address - FLASH_START, _CHIPS.get(family)
        if chip is None or not 0 <= offset < _FLASH_LIMIT:
            raise InputError(f"{name} is not firmware for an RP2040, or for an RP2350's ARM cores")
        missing = (count if missing is None else missing) - 1
        image += b"\xff" * (offset - len(image))
        image[offset : offset + size] = data[:size]
    if chip is None or missing:
        raise damaged
    return Firmware(name, file, chip, bytes(image))


def read(path: Path) -> Firmware:
    try:
        return parse(str(path), path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
