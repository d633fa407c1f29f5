"""Plays the page's part: its requests, with a browser's headers, on one kept connection."""

import http.client
import json
import socket
from abc import ABC, abstractmethod
from http import HTTPStatus
from typing import Any

from picopoker.errors import InputError
from picopoker_host.camera import Camera

PATIENCE_SECONDS = 1800  # the bytecode baseline is silent for minutes on the emulator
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


class Refused(InputError):
    """The app answered a request with an error."""

    def __init__(self, status: int, body: bytes) -> None:
        answer = json.loads(body)
        super().__init__(f"the board answered {status}: {answer['error']}", answer.get("code", ""))
        self.status = status


def message(method: str, path: str, body: bytes = b"") -> bytes:
    return _HEAD.format(method=method, path=path, length=len(body)).encode() + body


def card_names(reading: Any) -> list[str]:
    return [card["card"] for card in reading["cards"]]


class Phone(ABC):
    @abstractmethod
    def exchange(self, request: bytes) -> tuple[int, bytes]:
        """The answer's status and body."""

    def request(self, method: str, path: str, body: bytes = b"") -> bytes:
        status, content = self.exchange(message(method, path, body))
        if status != HTTPStatus.OK:
            raise Refused(status, content)
        return content

    def post(self, path: str, **fields: object) -> Any:
        return json.loads(self.request("POST", path, json.dumps(fields, separators=(",", ":")).encode()))

    def act(self, action: str, **arguments: object) -> Any:
        return self.post("/act", action=action, **arguments)

    def state(self) -> Any:
        return json.loads(self.request("GET", "/state"))

    def begin(self, camera: Camera, **options: object) -> Any:
        return self.post("/photo", width=camera.width, height=camera.height, **options)

    def upload(self, camera: Camera, job: Any) -> Any:
        """One round of a photo."""
        return json.loads(self.request("POST", f"/photo/{job['id']}", camera.cut(job["wanted"])))

    def read(self, camera: Camera, **options: object) -> Any:
        job = self.begin(camera, **options)
        while job["wanted"]:
            job = self.upload(camera, job)
        return job["result"]


class LoopbackPhone(Phone):
    """If the board has closed the kept connection, it asks again on a new one, as browsers do."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._link: socket.socket | None = None

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self._port), PATIENCE_SECONDS)

    def hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    def exchange(self, request: bytes) -> tuple[int, bytes]:
        kept = self._link
        self._link = link = kept or self.connect()
        with http.client.HTTPResponse(link) as response:
            try:
                link.sendall(request)
                response.begin()
            except ConnectionError:
                self.hang_up()
                if kept:
                    return self.exchange(request)
                raise
            body = response.read()
        if response.will_close:
            self.hang_up()
        return response.status, body
