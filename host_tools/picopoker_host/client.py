"""Talks to a board, or to the simulator, as its page does."""

import contextlib
import http.client
import json
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from picopoker.errors import InputError
from picopoker_host.camera import Camera

_TIMEOUT_SECONDS = 20


class Client:
    """`address` is a host, with or without `http://` and a port."""

    def __init__(self, address: str, timeout: float = _TIMEOUT_SECONDS) -> None:
        self._address, self._timeout = address.strip(), timeout
        try:
            url = urlsplit(self._address if "://" in address else f"http://{self._address}")
            self._host, self._port = url.hostname or "", url.port or 80
        except ValueError as error:
            raise InputError(f"{address} is not a board's address: {error}") from None
        if url.scheme != "http" or not self._host:
            raise InputError(f"{address} is not a board's address, such as http://192.168.4.1")

    def post(self, path: str, body: bytes | dict[str, Any]) -> Any:
        payload = body if isinstance(body, bytes) else json.dumps(body).encode()
        try:
            link = http.client.HTTPConnection(self._host, self._port, timeout=self._timeout)
            with contextlib.closing(link):
                link.request("POST", path, payload)
                response = link.getresponse()
                answer = json.loads(response.read())
                if response.status != 200:
                    raise InputError(f"the board refused: {answer['error']}")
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
