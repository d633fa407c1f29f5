"""An answer that has begun cannot be tried again, so it must end whatever state the heap is in."""

import json
import random

import pytest

from tests.support.board import running_board

HANDS = {"1.phhs": 11_908, "20.phhs": 4_100}
# Files that find no block of more than `largest` bytes, and none at all for their fifth read.
SCATTERED = """
import picopoker
class Scattered:
    def __init__(self, file):
        self.file, self.reads = file, 0
        self.seek, self.tell, self.close = file.seek, file.tell, file.close
    def __enter__(self):
        return self
    def __exit__(self, *_):
        self.close()
    def read(self, size):
        self.reads += 1
        if self.reads > 1 and size > {largest} or self.reads == 5:
            raise MemoryError
        return self.file.read(size)
def scattered_open(path, mode):
    return Scattered(open(path, mode)) if path.endswith((".phhs", ".gz")) else open(path, mode)
picopoker.open = scattered_open
"""
# Prints the heap that an answer took, and whether it arrived, through a socket that takes half of each write.
SLOW_SOCKET = """
import asyncio, gc, io
from binascii import crc32
from picopoker.web.connection import Connection
from picopoker.web.reply import Reply

class Slow(io.IOBase):
    length = checksum = 0
    def ioctl(self, request, wanted):
        return wanted if request == 3 else -22
    def write(self, data):
        taken = memoryview(data)[: max(1000, len(data) // 2)]
        self.length, self.checksum = self.length + len(taken), crc32(taken, self.checksum)
        return len(taken)

async def main():
    pieces = [bytes([number]) * 40_000 for number in range(3)]
    reply = Reply({body}, length=120_000)
    whole = reply.head(False) + b"".join(pieces)
    stream = asyncio.StreamWriter(Slow())
    connection = Connection(stream, stream, [])
    gc.disable()
    before = gc.mem_alloc()
    await connection.send(reply)
    print(gc.mem_alloc() - before, (stream.s.length, stream.s.checksum) == (len(whole), crc32(whole)))

asyncio.run(main())
"""


@pytest.mark.parametrize("largest", [200, 800])
def test_files_arrive_whole_from_a_scattered_heap(micropython, largest):
    chance = random.Random(1)
    files = {name: chance.randbytes(size + 77) for name, size in HANDS.items()}  # the rest was undone
    files["page.html.gz"] = chance.randbytes(9_001)
    files["holdem.json"] = json.dumps(
        {"version": 2, "state": {"history": list(HANDS.items()), "recorded": 30}}
    ).encode()
    with running_board(micropython, files) as board:
        history = b"".join(files[name][:size] for name, size in HANDS.items())
        assert board.request("GET", "/history").body == history
        board.run(SCATTERED.format(largest=largest))
        assert board.request("GET", "/").body == files["page.html.gz"]
        assert board.request("GET", "/history").body == history


@pytest.mark.parametrize("body", ["pieces", "iter(pieces)"], ids=["listed", "streamed"])
def test_what_a_full_socket_leaves_over_is_not_copied(micropython, body):
    allocated, is_whole = micropython.run(SLOW_SOCKET.format(body=body)).split()
    assert is_whole == "True"
    assert int(allocated) < 10_000  # one copy would be 20,000
