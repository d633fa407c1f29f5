"""Answers every name with the board's address, which phones need before they will stay on its network."""

import asyncio
import socket

from micropython import const

from picopoker.web.listener import bound

_HEADER = const(12)
_LONGEST_NAME = const(255)
_LONGEST_QUERY = const(300)
_ADDRESS_QUESTION = const(b"\0\x01\0\x01")  # type A, class IN
# The question's name again, A, IN, good for 10 s so that nothing lingers on the next network, four bytes.
_RECORD = const(b"\xc0\x0c\0\x01\0\x01\0\0\0\x0a\0\x04")


def answer(query: bytes, address: bytes) -> bytes | None:
    """The reply to one ordinary question, or None for anything else. Only an address has an answer."""
    if len(query) <= _HEADER or query[2] & 0xF8 or query[4:6] != b"\0\x01":
        return None
    end = _HEADER
    while end < len(query) and 0 < query[end] < 64:
        end += 1 + query[end]
    if end + 5 > len(query) or query[end] or end - _HEADER >= _LONGEST_NAME:
        return None
    known = query[end + 1 : end + 5] == _ADDRESS_QUESTION
    flags_and_counts = bytes((0x84 | query[2] & 1, 0x80, 0, 1, 0, known, 0, 0, 0, 0))
    return query[:2] + flags_and_counts + query[_HEADER : end + 5] + (_RECORD + address if known else b"")


async def serve(host: str, port: int, address: str) -> None:
    """Wakes for each datagram rather than polling: before 1.26, lwIP drops any that come meanwhile."""
    packed = bytes([int(part) for part in address.split(".")])
    listener = bound(host, port, socket.SOCK_DGRAM)
    try:
        stream = asyncio.StreamReader(listener)  # type: ignore[arg-type]
        while True:
            await stream.read(0)
            try:
                query, sender = listener.recvfrom(_LONGEST_QUERY)
                if reply := answer(query, packed):
                    listener.sendto(reply, sender)
            except (OSError, MemoryError):
                pass  # the phone will ask again
    finally:
        listener.close()
