"""A board's littlefs, as the bytes of its flash."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from littlefs import LittleFS, UserContext

from picopoker_host.models import PICO_W, Model

BLOCK_BYTES = 4096


def _mount(context: UserContext) -> LittleFS:
    """With MicroPython's geometry, so that a file takes as many blocks as on a board."""
    return LittleFS(
        context,
        block_size=BLOCK_BYTES,
        block_count=len(context.buffer) // BLOCK_BYTES,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
    )


def pack(files: Mapping[str, bytes], model: Model = PICO_W, onto: bytes = b"") -> bytes:
    """A new filesystem, or the one that `onto` is the start of, with these files added."""
    context = UserContext(buffer=bytearray(onto.ljust(len(model.filesystem), b"\xff")))
    volume = _mount(context)
    for name, content in files.items():
        volume.makedirs(str(PurePosixPath(name).parent), exist_ok=True)
        with volume.open(name, "wb") as file:
            file.write(content)
    return bytes(context.buffer)


def unpack(image: bytes) -> dict[str, bytes]:
    volume = _mount(UserContext(buffer=bytearray(image)))
    files = {}
    for folder, _, names in volume.walk("/"):
        for name in names:
            path = str(PurePosixPath(folder, name))
            with volume.open(path, "rb") as file:
                files[path] = file.read()
    return files


def free_bytes(image: bytes) -> int:
    used: int = _mount(UserContext(buffer=bytearray(image))).used_block_count
    return len(image) - used * BLOCK_BYTES
