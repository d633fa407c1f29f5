"""The template pack: checks it, and runs its layers with weights read from flash as they are needed."""

import struct
from array import array
from binascii import crc32

from micropython import const

from picopoker.errors import InputError
from picopoker.vision import ARENA_BYTES, kernels

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Map = tuple[
        int, int, int
    ]  # where pictures start in the arena, and the steps between rows and between pictures

MAGIC = b"PPAK"
VERSION = const(1)
HEADER = "<4sII"  # magic, version, CRC-32 of all that follows
LETTERS = const(21)  # the 13 ranks, then letters of other countries
FEATURES = const(48)
RANK_FEATURES = const(32)
# Input channels, output channels, window rows and columns, and stride: the locator's six, the matcher's six.
LAYERS = (
    (6, 16, 3, 3, 2), (16, 32, 3, 3, 2), (32, 32, 3, 3, 1), (32, 32, 3, 3, 1), (32, 32, 3, 3, 1), (32, 16, 1, 1, 1),
    (6, 16, 2, 2, 1), (16, 32, 3, 3, 2), (32, 32, 3, 3, 1), (32, 64, 3, 3, 2), (64, 96, 4, 2, 1), (96, 64, 1, 1, 1),
)  # fmt: skip
_TEMPLATE_BYTES = const(2 * (LETTERS + 4) * FEATURES)


class PackError(InputError):
    """A pack or a taught deck is missing, damaged or of another version."""


def check(path: str, magic: bytes, kind: str, scratch: memoryview) -> int:
    """The length of what follows the file's header, once its version and checksum are found good."""
    try:
        with open(path, "rb") as file:
            header = file.read(12)
            if len(header) < 12 or header[:4] != magic:
                raise PackError("%s is not a %s" % (path, kind))
            _, version, expected = struct.unpack(HEADER, header)
            if version != VERSION:
                raise PackError("%s is a version %d %s; this is version %d" % (path, version, kind, VERSION))
            checksum = length = 0
            while count := file.readinto(scratch):
                checksum, length = crc32(scratch[:count], checksum), length + count
    except OSError:
        raise PackError("the %s %s is missing or unreadable" % (kind, path))
    if checksum != expected:
        raise PackError("the %s %s is damaged" % (kind, path))
    return length


class Pack:
    def __init__(self, arena: bytearray, path: str) -> None:
        if len(arena) != ARENA_BYTES:
            raise ValueError("the arena must be ARENA_BYTES long")
        self.arena, self.memory = arena, memoryview(arena)
        self._plan = array("i", range(12))
        self._starts = [12 + _TEMPLATE_BYTES]
        for inputs, outputs, rows, columns, _ in LAYERS:
            self._starts.append(self._starts[-1] + 2 * outputs * (1 + inputs * rows * columns))
        if check(path, MAGIC, "template pack", self.memory) != self._starts[-1] - 12:
            raise PackError("the template pack %s has the wrong length" % path)
        self._file = open(path, "rb")  # noqa: SIM115  (opening costs as much as a small layer)

    def templates(self) -> bytearray:
        """A row of 16-bit numbers for each letter, and then for each suit."""
        self._file.seek(12)
        return bytearray(self._file.read(_TEMPLATE_BYTES))

    def apply(
        self, layer: int, rows: int, columns: int, source: "Map", target: "Map", count: int = 1
    ) -> None:
        """Compute `rows` by `columns` outputs of a layer, for each of `count` pictures.

        The weights go at the arena's end, 16 channels at a time.
        """
        inputs, outputs, window_rows, window_columns, stride = LAYERS[layer]
        weights = ARENA_BYTES - 32 * (1 + inputs * window_rows * window_columns)
        source_at, source_row, source_picture = source
        target_at, target_row, target_picture = target
        # The kernels check no bounds.
        read_to = (
            source_at + (count - 1) * source_picture + ((rows - 1) * stride + window_rows - 1) * source_row
        )
        read_to += ((columns - 1) * stride + window_columns) * inputs
        written_to = target_at + (count - 1) * target_picture + (rows - 1) * target_row + columns * outputs
        if (
            min(rows, columns, count) < 1
            or min(source_at, target_at) < 0
            or max(read_to, written_to) > weights
        ):
            raise ValueError("layer %d does not fit the arena" % layer)
        arena, plan, file, convolve = self.arena, self._plan, self._file, kernels.convolve
        struct.pack_into(
            "10i", plan, 8, weights, rows, columns, window_rows, window_columns * inputs, source_row,
            stride * inputs, stride * source_row, outputs, target_row,
        )  # fmt: skip
        room = self.memory[weights:]
        file.seek(self._starts[layer])
        for channel in range(0, outputs, 16):
            file.readinto(room)
            for picture in range(count):
                plan[0] = source_at + picture * source_picture
                plan[1] = target_at + picture * target_picture + channel
                convolve(arena, plan)
