"""Accepts connections. MicroPython's own `start_server` stops for good if one allocation fails."""

import asyncio
import socket
import sys

from micropython import const

from picopoker.runtime.tasks import keep_running

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine
    from typing import Any

    Serve = Callable[[Any, Any, bool], Coroutine[Any, Any, None]]

PLACES = const(5)  # lwIP's, for connections


def bound(host: str, port: int, kind: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET, kind)
    try:
        listener.setblocking(False)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(socket.getaddrinfo(host, port)[0][-1])
    except Exception:
        listener.close()
        raise
    return listener


def _hand_over(listener: socket.socket, serve: "Serve", is_secure: bool) -> None:
    try:
        client = listener.accept()[0]
    except OSError:
        return  # it has gone already
    try:
        client.setblocking(False)
        stream = asyncio.StreamReader(client)  # type: ignore[arg-type]
        asyncio.create_task(serve(stream, stream, is_secure))  # noqa: RUF006 - the loop holds its tasks
    except MemoryError:
        client.close()
        raise


async def _accept(listener: socket.socket, serve: "Serve", is_secure: bool) -> None:
    knocks = asyncio.StreamReader(listener)  # type: ignore[arg-type]
    while True:
        await knocks.read(0)  # MicroPython's only public way to wait until a socket is readable
        _hand_over(listener, serve, is_secure)


async def accept_all(host: str, port: int, serve: "Serve", is_secure: bool) -> None:
    """However this ends, the port is free again."""
    listener = bound(host, port, socket.SOCK_STREAM)
    try:
        listener.listen(PLACES)
        if sys.implementation.name != "micropython":  # the simulator's streams are of another kind
            await asyncio.start_server(lambda reader, writer: serve(reader, writer, is_secure), sock=listener)
            await asyncio.Event().wait()
        await keep_running(lambda: _accept(listener, serve, is_secure))
    finally:
        listener.close()
