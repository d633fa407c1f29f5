"""Runs on the Unix port: the real app, with its pin and bus events in a file and orders on stdin."""

import asyncio
import json
import sys
import time

import framebuf
import machine

from picopoker import ARENA_BYTES

arena = bytearray(ARENA_BYTES)
events = open(sys.argv[1], "a")  # noqa: SIM115
port, dns_port, secure_port = int(sys.argv[2]), int(sys.argv[3]), int(sys.argv[5])


def record(kind, source, value):
    json.dump([time.ticks_ms(), kind, source, value.hex() if isinstance(value, bytes) else value], events)
    events.write("\n")
    events.flush()


def record_font():
    letters = bytearray(8 * 95)
    strip = framebuf.FrameBuffer(letters, len(letters), 8, framebuf.MONO_VLSB)
    strip.text("".join(chr(code) for code in range(32, 127)), 0, 0, 1)
    record("font", None, bytes(letters))


class Fingers:
    """Stands in for `machine.grounded`, and holds pins down for a number of looks rather than of seconds."""

    looks = {}

    def __contains__(self, pin):
        self.looks[pin] = self.looks.get(pin, 0) - 1
        return self.looks[pin] >= 0


def hold(pins, looks):
    for pin in pins:
        Fingers.looks[pin] = looks


def released():
    return all(looks < -1 for looks in Fingers.looks.values())


async def obey():
    orders = asyncio.StreamReader(sys.stdin.buffer)
    while order := await orders.readline():
        statements, expression = json.loads(order)
        exec(statements, globals())
        record("answer", None, eval(expression))
    sys.exit()  # the test has gone


record_font()
machine.grounded = Fingers()
machine.listeners.append(record)
restarts = 0  # how many times to start again after Ctrl-C
with open(sys.argv[4]) as before:
    exec(before.read())

from picopoker.app import App  # noqa: E402

for _ in range(1 + restarts):
    app = App(arena, "127.0.0.1", port, dns_port, secure_port)
    asyncio.create_task(obey())  # noqa: RUF006
    try:
        app.run()
    except KeyboardInterrupt:
        print("interrupted")
