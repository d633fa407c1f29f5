"""The board's own code on this computer, with stand-ins for its pins, buses and radio."""

import asyncio
import sys

from picopoker_host import libraries
from picopoker_host.sim.fakes import framebuf, machine, network


async def _readinto(reader: asyncio.StreamReader, buffer: memoryview) -> int:
    data = await reader.read(len(buffer))
    buffer[: len(data)] = data
    return len(data)


def install() -> None:
    """Give CPython what `picopoker.board` and `picopoker.web` expect of MicroPython."""
    libraries.add_to_path()
    sys.modules.update(framebuf=framebuf, machine=machine, network=network)
    asyncio.StreamReader.readinto = _readinto  # type: ignore[attr-defined]
