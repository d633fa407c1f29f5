"""UF2 files: checks that one is a MicroPython that picopoker runs on, and makes the one that a board gets."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from picopoker.errors import InputError
from picopoker_host.models import MODELS, OLDEST_MICROPYTHON, Model, dotted, why_untested

FLASH_START = 0x10000000
LARGEST_FILE = 8 << 20  # all the flash of a Pico 2 W, at 256 bytes a block
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
# The number, count and family of the block that RP2350 files start with, for erratum RP2350-E10.
_ERRATUM_BLOCK = (0, 2, 0xE48BFF57)
_HAS_FAMILY = 0x2000
_PAGE = 256
_SECTOR = 4096
# What picotool lists as an embedded drive. The groups are its address and size, and its flags.
_DRIVE_RECORD = re.compile(rb"\x07\0MP...\x10(...\x10....)....(.)", re.DOTALL)
_WRITABLE = 2  # the filesystem is, and a ROMFS is not
# Only a build with sys.settrace has both names. A frozen library may well mention the first.
_SETTRACE_NAMES = (b"settrace\0", b"f_lasti\0")
_LITTLEFS_MAGIC = b"littlefs"


@dataclass(frozen=True)
class Firmware:
    name: str
    file: bytes
    image: bytes
    model: Model
    version: tuple[int, ...]

    @property
    def has_ulab(self) -> bool:
        return b"ulab\0" in self.program

    @property
    def program(self) -> bytes:
        """The image without the filesystem that it may bring."""
        return self.image[: self.model.filesystem.start].rstrip(b"\xff") if self.has_files else self.image

    @property
    def has_files(self) -> bool:
        return len(self.image) > self.model.filesystem.start

    def __str__(self) -> str:
        return f"MicroPython {dotted(self.version)} {'with' if self.has_ulab else 'without'} ulab"


def _flash_image(name: str, file: bytes) -> tuple[bytes, int]:
    """The bytes that the file puts in flash, and the chip family that it is for."""
    if not file.startswith(struct.pack("<2I", *_MAGIC[:2])):
        raise InputError(f"{name} is not a UF2 file")
    damaged = InputError(f"{name} is cut short or damaged: download it again")
    if len(file) % _BLOCK.size:
        raise damaged
    blocks = [block for block in _BLOCK.iter_unpack(file) if block[5:8] != _ERRATUM_BLOCK]
    if not blocks:
        raise damaged
    image = bytearray()
    if sorted(block[5] for block in blocks) != list(range(len(blocks))):
        raise damaged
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
    banner = re.search(rb"MicroPython v(\d+)\.(\d+)(\.0-preview)?", image)
    if not banner:
        raise InputError(f"{name} is not MicroPython")
    model = next(model for model in MODELS if model.uf2_family == family)
    if model.machine.encode() not in image:
        raise InputError(f"{name} is MicroPython for another {model.chip} board, not for the {model.name}")
    version = (int(banner[1]), int(banner[2]))
    if version < OLDEST_MICROPYTHON or (version == OLDEST_MICROPYTHON and banner[3]):
        raise InputError(
            f"{name} is {banner[0].decode()}; {dotted(OLDEST_MICROPYTHON)} is the oldest that works"
        )
    return Firmware(name, file, image, model, version)


def read(path: Path) -> Firmware:
    try:
        with path.expanduser().open("rb") as file:
            return parse(str(path), file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def check_installable(firmware: Firmware) -> None:
    """Refuses what is good enough to try on the emulator, but not to put on somebody's board."""
    program, usual = firmware.program, firmware.model.filesystem
    if reason := why_untested(firmware.version, all(name in program for name in _SETTRACE_NAMES)):
        raise InputError(f"{firmware.name}, {firmware}, {reason}")
    places = {place for place, flags in _DRIVE_RECORD.findall(program) if flags[0] & _WRITABLE}
    if places - {struct.pack("<2I", FLASH_START + usual.start, len(usual))}:
        raise InputError(f"{firmware.name} keeps its files in an unusual place, and would lose the board's")
    # A filesystem can be left out, but anything else there may be part of the program.
    if firmware.has_files and _LITTLEFS_MAGIC not in firmware.image[usual.start :][: 2 * _SECTOR]:
        raise InputError(f"{firmware.name} reaches into the part of flash that holds the board's files")


def build(firmware: Firmware, filesystem: bytes = b"") -> bytes:
    """A UF2 file that writes the program and this filesystem, and touches no other sector.

    So it has no RP2350-E10 block. That is aimed at the end of 16 MB, which on a smaller chip is the
    filesystem's last sector, and only a board with a partition table needs it.
    """
    model = firmware.model
    # The boot ROM erases a sector at every sixteenth block, whatever its address (RP2040-E14).
    program = firmware.program + b"\xff" * (-len(firmware.program) % _SECTOR)
    pages = [
        (FLASH_START + start + offset, part[offset : offset + _PAGE])
        for start, part in ((0, program), (model.filesystem.start, filesystem))
        for offset in range(0, len(part), _PAGE)
    ]
    blocks = []
    for number, (address, data) in enumerate(pages):
        header = (_HAS_FAMILY, address, _PAGE, number, len(pages), model.uf2_family)
        blocks.append(_BLOCK.pack(*_MAGIC[:2], *header, data, _MAGIC[2]))
    return b"".join(blocks)
