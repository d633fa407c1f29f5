"""The simulator's port, before a stand-in for the board."""

import asyncio
import gc

from picopoker_host.sim.door import LOOPBACK, Door
from tests.support.board import PATIENCE


def port_of(server):
    return server.sockets[0].getsockname()[1]


def test_a_client_that_has_stopped_sending_gets_its_answer_after_a_garbage_collection():
    async def echo(reader, writer):
        request = await reader.read()
        gc.collect()
        writer.write(request)
        writer.close()

    async def visit():
        async with (
            await asyncio.start_server(echo, LOOPBACK) as board,
            await asyncio.start_server(Door(None, port_of(board)).admit, LOOPBACK) as door,
        ):
            reader, writer = await asyncio.open_connection(LOOPBACK, port_of(door))
            writer.write(b"hello")
            writer.write_eof()
            answer = await asyncio.wait_for(reader.read(), PATIENCE)
            writer.close()
            return answer

    assert asyncio.run(visit()) == b"hello"
