"""UF2 files with a MicroPython's banner and nothing else."""

import struct

RP2040, RP2350, RP2350_RISCV, ERRATUM, ESP32_S2 = 0xE48BFF56, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF57, 0xBFDD4EEE


def block(family, address, number, count, data):
    header = (0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, count, family)
    return struct.pack("<8I476sI", *header, data, 0x0AB16F30)


def make_uf2(banner="MicroPython v1.24.0; Raspberry Pi Pico W with RP2040", family=RP2040):
    image = (bytes(250) + banner.encode() + b"\0ulab\0").ljust(768, b"\0")  # the banner spans two blocks
    return b"".join(block(family, 0x10000000 + 256 * n, n, 3, image[256 * n :][:256]) for n in range(3))


PICO_W = make_uf2()
PICO_2_W = block(ERRATUM, 0x10FFFF00, 0, 2, b"") + make_uf2(
    "MicroPython v1.26.0; Raspberry Pi Pico 2 W with RP2350", RP2350
)
