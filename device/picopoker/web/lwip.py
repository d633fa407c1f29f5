"""What lwIP knows of a connection, and MicroPython's sockets do not tell.

A phone that vanishes keeps its unacknowledged bytes in the pool that all connections send from, and a write
that finds the pool full stops the whole board for 10 s. A closed connection keeps one of the five places for
10 s more. So this reads one field of lwIP's `struct tcp_pcb`, and writes one, if both are where it expects.
"""

from micropython import const

from picopoker.runtime.processor import IS_THUMB

if IS_THUMB:
    from machine import mem8, mem16, mem32

_POINTER_IN_SOCKET = const(4)  # lwip_socket_obj_t, in extmod/modlwip.c
_REGION_SHIFT = const(20)
_RAM_REGION = const(0x200)
# Offsets in the struct, from lwip/tcp.h.
_PRIORITY = const(61)
_POLL_INTERVAL = const(69)
_SLOW_START_THRESHOLD = const(114)
_SEND_BUFFER = const(140)  # what is free of it
_NORMAL_PRIORITY = const(64)
_USUAL_CLOSE_POLLS = const(20)  # of half a second


class ControlBlock:
    """Of a socket that has just been accepted. With any other kind, it knows nothing and does nothing."""

    def __init__(self, socket: object) -> None:
        self._socket, self._capacity = socket, 0
        block = self._address() if IS_THUMB else 0
        if block >> _REGION_SHIFT == _RAM_REGION and mem8[block + _PRIORITY] == _NORMAL_PRIORITY:
            size = mem16[block + _SEND_BUFFER]
            self._capacity = size if size == mem16[block + _SLOW_START_THRESHOLD] else 0  # they start equal

    def _address(self) -> int:
        """0 once the connection has been reset or closed."""
        return mem32[id(self._socket) + _POINTER_IN_SOCKET]  # type: ignore[no-any-return]

    def unacknowledged(self) -> int:
        block = self._capacity and self._address()
        return block and self._capacity - mem16[block + _SEND_BUFFER]

    def close_within(self, half_seconds: int) -> None:
        """Close the socket, and have lwIP reset the connection unless the peer has closed it too by then."""
        if block := self._capacity and self._address():
            self._socket.close()  # type: ignore[attr-defined]
            if mem8[block + _POLL_INTERVAL] == _USUAL_CLOSE_POLLS:
                mem8[block + _POLL_INTERVAL] = half_seconds
