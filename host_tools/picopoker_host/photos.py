"""Runs the board's reader on this computer."""

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from picopoker import ARENA_BYTES
from picopoker.errors import InputError
from picopoker.sight import Sight
from picopoker.vision import MOST_CARDS, pack
from picopoker.vision.job import Job
from picopoker_host import paths
from picopoker_host.camera import Camera

ADVICE = {
    "dark": "too dark: add light",
    "far": "too far: move closer",
    "blurred": "blurred: hold still",
    "glare": "glare: tilt away from the lamp",
    "cut off": "a card is cut off by the frame",
    "no cards": "no cards found: lay them face up and fill the frame",
    "too many": f"more than {MOST_CARDS} cards",
    "missed": "a card may have been missed",
    "letters": "a V is a French jack or a Dutch queen: say which with --letters",
    "stranger": "a card of another game was left out",
}


def open_reader(chosen: Path | None = None) -> Sight:
    """A reader with the shipped pack. `chosen` may be another pack to use, or a taught deck to add."""
    pack_path, taught_path = paths.PACK, Path(os.devnull, "nothing")
    if chosen:
        try:
            is_pack = chosen.read_bytes().startswith(pack.MAGIC)
        except OSError as error:
            raise InputError(f"cannot read {chosen}: {error.strerror}") from None
        pack_path, taught_path = (chosen, taught_path) if is_pack else (pack_path, chosen)
    reader = Sight(bytearray(ARENA_BYTES), str(pack_path), str(taught_path))
    if reader.warning:
        raise InputError(reader.warning)
    return reader


def run_job(job: Job, camera: Camera) -> Any:
    while job.wanted:
        body = io.BytesIO(camera.cut(job.wanted))
        while job.buffer is not None:
            body.readinto(job.buffer)
            job.advance()
        job.next_round()
    return job.result


def read(
    reader: Sight, camera: Camera, letters: str | None = None, expected: Sequence[int] = ()
) -> dict[str, Any]:
    result: dict[str, Any] = run_job(reader.read(camera.width, camera.height, letters, expected), camera)
    return result
