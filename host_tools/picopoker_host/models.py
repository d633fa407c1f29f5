"""The boards and the MicroPython versions that picopoker runs on."""

from dataclasses import dataclass

OLDEST_MICROPYTHON = (1, 23)  # the first to load the .mpy format, 6.3, that mpy-cross 1.29 writes
# The code that runs in place fills MicroPython's private structs, which any later release may change.
NEWEST_MICROPYTHON = (1, 29)


@dataclass(frozen=True)
class Model:
    name: str
    chip: str
    uf2_family: int  # for the ARM cores; the kernels do not load on an RP2350's RISC-V ones
    drive_id: str  # what the BOOTSEL drive calls itself
    uf2_name: str
    official_uf2_name: str  # of the build at micropython.org that the firmware tests have run on
    filesystem: range  # where in flash MicroPython keeps its littlefs

    @property
    def machine(self) -> str:
        """MicroPython's name for the board."""
        return f"Raspberry Pi {self.name} with {self.chip}"


PICO_W = Model(
    name="Pico W",
    chip="RP2040",
    uf2_family=0xE48BFF56,
    drive_id="RPI-RP2",
    uf2_name="RPI_PICO_W.uf2",
    official_uf2_name="RPI_PICO_W-20251209-v1.27.0.uf2",
    filesystem=range(0x12C000, 0x200000),
)
PICO_2_W = Model(
    name="Pico 2 W",
    chip="RP2350",
    uf2_family=0xE48BFF59,
    drive_id="RP2350",
    uf2_name="RPI_PICO2_W.uf2",
    official_uf2_name="RPI_PICO2_W-20250911-v1.26.1.uf2",
    filesystem=range(0x180000, 0x400000),
)
MODELS = (PICO_W, PICO_2_W)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def why_untested(version: tuple[int, ...], has_settrace: bool) -> str | None:
    """What may keep code from running in place on this build. A preview counts as the release it leads to."""
    if version[:2] > NEWEST_MICROPYTHON:
        return f"is newer than {dotted(NEWEST_MICROPYTHON)}, the newest that this picopoker was tested on"
    if has_settrace:
        return "was built with sys.settrace, which changes structs that picopoker relies on"
    return None
