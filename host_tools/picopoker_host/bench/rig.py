"""The host's end of on_board/sockets.py: plays the page's part over a serial port, and reads the meter."""

import ast
import collections
import json
import re
import threading
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Protocol

from picopoker.errors import InputError
from picopoker_host.camera import Camera

# What Chrome on Android sends: the board pays for every header.
_HEAD = """\
{method} {path} HTTP/1.1
Host: 192.168.4.1
Connection: keep-alive
Content-Length: {length}
User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) \
Chrome/140.0.0.0 Mobile Safari/537.36
Content-Type: application/octet-stream
Accept: */*
Origin: http://192.168.4.1
Referer: http://192.168.4.1/
Accept-Encoding: gzip, deflate
Accept-Language: en-GB,en-US;q=0.9,en;q=0.8

""".replace("\n", "\r\n")
_MEM_INFO = re.compile(r"free: (\d+).*max free sz: (\d+)", re.DOTALL)
_HEAP_BLOCK = 16


class Wire(Protocol):
    def write(self, data: bytes, /) -> object: ...
    def read(self, size: int, /) -> bytes: ...
    def readline(self) -> bytes: ...


@dataclass(frozen=True, order=True)
class Heap:
    free: int
    largest: int
    stage: str


@dataclass
class Cost:
    """What some requests cost the board."""

    cycles: collections.Counter[str] = field(default_factory=collections.Counter)
    multiply_adds: int = 0
    uploaded: int = 0
    requests: int = 0
    heaps: list[Heap] = field(default_factory=list)


class Refused(InputError):
    """The app answered a request with an error."""

    def __init__(self, status: int, line: str) -> None:
        super().__init__(f"the board answered {status}: {line}")
        self.status = status


class Rig:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self.console: list[str] = []
        self.cost = Cost()
        self.facts = self.call("attach")
        self.megahertz: int = self.facts["hertz"] // 1_000_000

    def _line(self) -> str:
        line = self._wire.readline().decode(errors="replace")
        if not line.endswith("\n") or line.startswith(("\x04", "MicroPython v", "@failed")):
            raise InputError(f"the app stopped: {' '.join([*self.console[-3:], line.strip()])}")
        return line.strip()

    def _answer(self) -> list[str]:
        while True:
            line = self._line()
            if line.startswith("@heap"):
                report = ""
                while not (found := _MEM_INFO.search(report)):
                    report += self._line()
                self.cost.heaps.append(Heap(int(found[1]), int(found[2]) * _HEAP_BLOCK, line.split()[1]))
            elif line.startswith("@"):
                return line.split(maxsplit=1)
            else:
                self.console.append(line)

    def call(self, function: str) -> Any:
        """Calls one of meter.py's functions."""
        self._wire.write(f"{function}\n".encode())
        return ast.literal_eval(self._answer()[1])

    def heap(self) -> Heap:
        self.call("heap")
        return self.cost.heaps[-1]

    def take_cost(self) -> Cost:
        """Of all requests since the last call."""
        cost, self.cost = self.cost, Cost()
        return cost

    def request(self, method: str, path: str, body: bytes = b"") -> bytes:
        message = _HEAD.format(method=method, path=path, length=len(body)).encode() + body
        self._wire.write(b"%d\n" % len(message))
        self._answer()
        response, spent = b"", {}
        # The board may print while it reads, and would stall if nobody listened.
        sender = threading.Thread(target=self._wire.write, args=[message], daemon=True)
        sender.start()
        while (answer := self._answer())[0] == "@data":
            size, spent = ast.literal_eval(answer[1])
            response += self._wire.read(size)
        sender.join()
        spent.pop("wire", None)
        if path == "/act":
            spent["play"] = spent.pop("http")
        self.cost.multiply_adds += spent.pop("multiply-adds", 0)
        self.cost.cycles.update({stage: micros * self.megahertz for stage, micros in spent.items()})
        self.cost.uploaded += len(body)
        self.cost.requests += 1
        head, _, content = response.partition(b"\r\n\r\n")
        if (status := int(head.split()[1])) != HTTPStatus.OK:
            raise Refused(status, " ".join([json.loads(content)["error"], *self.console[-1:]]))
        return content

    def post(self, path: str, **fields: object) -> Any:
        return json.loads(self.request("POST", path, json.dumps(fields, separators=(",", ":")).encode()))

    def state(self) -> Any:
        return json.loads(self.request("GET", "/state"))

    def read(self, camera: Camera, **lesson: list[str]) -> Any:
        reply = self.post("/photo", width=camera.width, height=camera.height, **lesson)
        while reply["wanted"]:
            reply = json.loads(self.request("POST", f"/photo/{reply['id']}", camera.cut(reply["wanted"])))
        return reply["result"]
