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

_APPLE = b"<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_PROBES = {
    b"/generate_204": b"",
    b"/gen_204": b"",
    b"/generate204": b"",
    b"/hotspot-detect.html": _APPLE,
    b"/library/test/success.html": _APPLE,
    b"/connecttest.txt": b"Microsoft Connect Test",
    b"/ncsi.txt": b"Microsoft NCSI",
    b"/success.txt": b"success\n",
}


def is_foreign(request: "Connection") -> bool:
    """Whether the client used a name for the board. Any site can point its own name here, but no address."""
    host = request.headers.get(b"host:", b"").split(b":")[0]
    return bool(host.strip(b"0123456789.") and host != b"localhost")


def answer(request: "Connection", address: str) -> Reply:
    request.keep_alive = False  # it would hold a place that the page cannot use
    online = _PROBES.get(request.path.encode())
    if online is not None:
        kind = b"html" if online is _APPLE else b"plain"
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
