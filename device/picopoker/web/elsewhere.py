"""Requests meant for other sites: on the board's own network, every name leads to it.

A phone must hear that it is online. Any other answer to its probe opens the sign-in window, which has no
camera button on Android, and drops the network when it is closed on iOS.
"""

from micropython import const

from picopoker.errors import Refusal
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.web.connection import Connection

# Each probe's path, and the body that it expects. One text takes a third of the heap that a dictionary would.
_PROBES = const(
    b"|/generate_204 |/gen_204 |/generate204 "
    b"|/hotspot-detect.html <HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
    b"|/library/test/success.html <HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
    b"|/connecttest.txt Microsoft Connect Test"
    b"|/ncsi.txt Microsoft NCSI"
    b"|/success.txt success\n|"
)


def is_foreign(request: "Connection") -> bool:
    """Whether the client used a name for the board. Any site can point its own name here, but no address."""
    host = request.headers.get(b"host:", b"").split(b":")[0]
    return bool(host.strip(b"0123456789.") and host != b"localhost")


def answer(request: "Connection", address: str) -> Reply:
    request.keep_alive = False  # it would hold a place that the page cannot use
    _, is_probe, rest = _PROBES.partition(b"|" + request.path.encode() + b" ")
    if is_probe:
        online = rest[: rest.index(b"|")]
        kind = b"html" if online.startswith(b"<") else b"plain"
        return Reply(
            [online],
            200 if online else 204,
            b"Content-Type: text/" + kind + b"\r\nCache-Control: no-store\r\n",
        )
    if not is_foreign(request):
        raise Refusal(404, "no_such_route", "There is no such route")
    if request.method in ("GET", "HEAD"):
        return Reply([], 302, f"Location: http://{address}/\r\n".encode())
    raise Refusal(403, "foreign", f"Use the board's own address, http://{address}/")
