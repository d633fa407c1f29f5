"""What a boot ROM makes of a UF2 file that is copied to its drive, on a board with no partition table."""

import struct

FLASH_START, SECTOR, PAGE = 0x10000000, 4096, 256


def written(flash, file):
    """The flash afterwards. A chip ignores the address bits above its size, so a high address wraps round."""
    flash, transfer, erased = bytearray(flash), None, set()
    for address, count, family, data in struct.iter_unpack(f"<12xI8x2I{PAGE}s224x", file):
        if (count, family) != transfer:
            transfer, erased = (count, family), set()
        at = (address - FLASH_START) % len(flash)
        if address // SECTOR not in erased:
            erased.add(address // SECTOR)
            flash[at - at % SECTOR : at - at % SECTOR + SECTOR] = b"\xff" * SECTOR
        flash[at : at + PAGE] = [old & new for old, new in zip(flash[at : at + PAGE], data, strict=True)]
    return bytes(flash)
