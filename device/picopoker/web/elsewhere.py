"""Requests meant for other sites: on the board's own network, every name leads to it. Loaded for each.

A phone must hear that it is online. Any other answer to its probe opens the sign-in window, which has no
camera button on Android, and drops the network when it is closed on iOS.
"""

from micropython import const

from picopoker.web.connection import Reply, refuse
from picopoker.web.routes import is_foreign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.app import App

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


def answer(app: "App", request: "Any") -> Reply:
    online = _PROBES.get(request.path.encode())
    if online is not None:
        kind = "html" if online is _APPLE else "plain"
        return Reply(
            online, 200 if online else 204, f"Content-Type: text/{kind}\r\nCache-Control: no-store\r\n"
        )
    if not is_foreign(request):
        return refuse(404, "There is no such route")
    home = f"http://{app.address()}/"
    if request.method in ("GET", "HEAD"):
        return Reply(b"", 302, f"Location: {home}\r\n")
    return refuse(403, f"Use the board's own address, {home}")
