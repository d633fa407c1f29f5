"""A relay on loopback that gives a server the Pico's limit of five TCP connections."""

import asyncio
import contextlib
import socket
import threading

CONNECTIONS = 5
SEGMENT = 800
# MicroPython keeps a closed connection's slot until the peer closes too, or for this long.
CLOSE_TIMEOUT = 10


async def _pump(reader, writer):
    with contextlib.suppress(OSError):
        while data := await reader.read(SEGMENT):
            writer.write(data)
            await writer.drain()
    with contextlib.suppress(OSError):
        writer.write_eof()


class FiveConnections:
    """A sixth client waits, as one does whose SYN lwIP drops."""

    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.open = 0
        self._loop = asyncio.new_event_loop()
        self._stopped = asyncio.Event()
        self._tasks = set()  # the loop holds its tasks only weakly
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join()

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._listen())

    async def _listen(self):
        self._slots = asyncio.Semaphore(CONNECTIONS)
        server = await asyncio.start_server(self._admit, sock=self._listener)
        await self._stopped.wait()
        server.close()

    async def _admit(self, from_client, to_client):
        self._tasks.add(task := asyncio.current_task())
        task.add_done_callback(self._tasks.discard)
        with contextlib.closing(to_client), contextlib.suppress(OSError, asyncio.CancelledError):
            async with self._slots:
                self.open += 1
                try:
                    await self._relay(from_client, to_client)
                finally:
                    self.open -= 1

    async def _relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        with contextlib.closing(to_server):
            upstream = asyncio.create_task(_pump(from_client, to_server))
            await _pump(from_server, to_client)
            await asyncio.wait_for(upstream, CLOSE_TIMEOUT)
