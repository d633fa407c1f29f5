"""Talks to a board, or to the simulator, as its page does."""

import http.client
import json
import secrets
from collections.abc import Callable
from typing import Any, Self
from urllib.parse import urlsplit

from picopoker.errors import InputError
from picopoker_host.camera import Camera

_TIMEOUT_SECONDS = 20
_CHANGES = ("/act", "/teach")  # which must not be carried out twice


class Client:
    """`address` is a host, with or without `http://` and a port. One connection carries all requests."""

    def __init__(self, address: str, timeout: float = _TIMEOUT_SECONDS) -> None:
        self._address = address.strip()
        try:
            url = urlsplit(self._address if "://" in address else f"http://{self._address}")
            self._host, self._port = url.hostname or "", url.port or 80
        except ValueError as error:
            raise InputError(f"{address} is not a board's address: {error}") from None
        if url.scheme != "http" or not self._host:
            raise InputError(f"{address} is not a board's address, such as http://192.168.4.1")
        self._link = http.client.HTTPConnection(self._host, self._port, timeout=timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._link.close()

    def _exchange(self, path: str, payload: bytes) -> http.client.HTTPResponse:
        """The board may close a kept connection at any time. Then the request goes again on a new one."""
        kept = self._link.sock is not None
        try:
            self._link.request("POST", path, payload)
            return self._link.getresponse()
        except (OSError, http.client.HTTPException) as error:
            self._link.close()
            if kept and isinstance(error, ConnectionError):
                return self._exchange(path, payload)
            raise

    def post(self, path: str, body: bytes | dict[str, Any]) -> Any:
        if path in _CHANGES and isinstance(body, dict):
            body = {"once": secrets.token_hex(6), **body}
        try:
            response = self._exchange(path, body if isinstance(body, bytes) else json.dumps(body).encode())
            answer = json.loads(response.read())
            if response.status != 200:
                raise InputError(f"the board refused: {answer['error']}", answer.get("code", "bad_input"))
        except InputError:
            raise
        except OSError as error:
            cause = error.strerror or str(error)
            raise InputError(
                f"cannot reach {self._address}: {cause}. Is this computer on its network?"
            ) from None
        except (ValueError, LookupError, TypeError, http.client.HTTPException):
            raise InputError(f"what answers at {self._address} is not a picopoker board") from None
        return answer

    def read(self, camera: Camera, progress: Callable[[int], None] = lambda _: None, **options: Any) -> Any:
        """The board's reading of a photo. `progress` hears the size of each upload before it is sent."""
        job = self.post("/photo", {"width": camera.width, "height": camera.height, **options})
        while job["wanted"]:
            body = camera.cut(job["wanted"])
            progress(len(body))
            job = self.post(f"/photo/{job['id']}", body)
        return job["result"]
