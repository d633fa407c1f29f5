"""UF2 files with a MicroPython's banner and nothing else."""

import struct

RP2040, RP2350, RP2350_RISCV, ERRATUM, ESP32_S2 = 0xE48BFF56, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF57, 0xBFDD4EEE
BANNER = "MicroPython v1.24.0; Raspberry Pi Pico W with RP2040"


def block(family, address, number, count, data):
    header = (0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, count, family)
    return struct.pack("<8I476sI", *header, data, 0x0AB16F30)


def make_uf2(banner=BANNER, family=RP2040, more=None):
    """`more` has further pages, by their addresses."""
    image = (bytes(250) + banner.encode("latin-1") + b"\0ulab\0").ljust(
        768, b"\0"
    )  # the banner spans two blocks
    pages = {0x10000000 + at: image[at : at + 256] for at in (0, 256, 512)} | (more or {})
    return b"".join(block(family, at, n, len(pages), pages[at]) for n, at in enumerate(pages))


def drive_record(address, size, *, writable=True):
    """What tells picotool of an embedded drive, to add to a banner."""
    return struct.pack("<H2s4IH", 7, b"MP", 0x10001000, address, size, 0, 3 if writable else 1).decode(
        "latin-1"
    )


PICO_W = make_uf2()
PICO_2_W = block(ERRATUM, 0x10FFFF00, 0, 2, b"\xef" * 256) + make_uf2(
    "MicroPython v1.26.0; Raspberry Pi Pico 2 W with RP2350", RP2350
)
