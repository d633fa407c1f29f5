"""The boards and the MicroPython versions that picopoker runs on."""

from dataclasses import dataclass

OLDEST_MICROPYTHON = (1, 23)  # the first to load the .mpy format, 6.3, that mpy-cross 1.29 writes


@dataclass(frozen=True)
class Model:
    name: str
    chip: str
    uf2_family: int  # for the ARM cores; the kernels do not load on an RP2350's RISC-V ones
    drive_id: str  # what the BOOTSEL drive calls itself
    uf2_name: str
    filesystem: range  # where in flash MicroPython keeps its littlefs

    @property
    def machine(self) -> str:
        """MicroPython's name for the board."""
        return f"Raspberry Pi {self.name} with {self.chip}"


PICO_W = Model("Pico W", "RP2040", 0xE48BFF56, "RPI-RP2", "RPI_PICO_W.uf2", range(0x12C000, 0x200000))
PICO_2_W = Model("Pico 2 W", "RP2350", 0xE48BFF59, "RP2350", "RPI_PICO2_W.uf2", range(0x180000, 0x400000))
MODELS = (PICO_W, PICO_2_W)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
