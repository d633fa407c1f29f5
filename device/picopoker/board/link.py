"""How a phone reaches the board."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_OWN_ADDRESS = const("192.168.4.1")
_HTTP_PORT = const(80)


class Link:
    """Until there is a radio, `network` says why not. Only the board's own network shows its password."""

    def __init__(self, port: int, secure_port: int | None, changed: "Callable[[], None]") -> None:
        self.ports: list[int | None] = [port, secure_port]  # as phones know them
        self._changed = changed
        self.radio: Any = None
        self.network, self.password = "Starting", ""
        self.missing_home = ""  # the home network's name, if it was not found

    def change(self, radio: "Any", network: str, password: str = "") -> None:
        self.radio, self.network, self.password = radio, network, password
        self._changed()

    def host(self) -> str:
        return self.radio.ifconfig()[0] if self.radio else _OWN_ADDRESS

    def address(self) -> str:
        return self.host() if self.ports[0] == _HTTP_PORT else f"{self.host()}:{self.ports[0]}"
