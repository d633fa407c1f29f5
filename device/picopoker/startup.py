"""Builds the app at power-on, and brings up its network. Nothing of it stays in the heap."""

import asyncio
import os

from microdot import Microdot
from micropython import const

from picopoker.app import App
from picopoker.board import storage
from picopoker.modules import borrow, load
from picopoker.notices import Notices
from picopoker.web import dns, routes
from picopoker.web.server import Server

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def _sweep(notices: Notices) -> None:
    """A draft that is still there was being written when the power failed."""
    for name in os.listdir():
        if name.endswith(".tmp") or name.endswith(".new"):
            storage.remove(name)
            notices.post("power", "Power was lost while saving. The save before it was kept.")


def _reader(arena: bytearray, notices: Notices) -> "Any":
    try:
        return load("picopoker.vision.reader").Reader(arena, "default.pack", "taught.deck")
    except Exception as error:  # a corrupt pack, or code that an interrupted flash left out
        notices.post("pack", f"Photos are off: {error}. Flash again. Typed hands work.")
        return None


def _web(app: App) -> "Any":
    web: Any = Microdot()
    web.options_handler = None  # no other origin is ever allowed
    # Microdot tries them in order, so the busiest come first.
    for method, pattern, route in (
        ("POST", "/photo/<int:id>", routes.upload),
        ("GET", "/state", routes.state),
        ("POST", "/photo", routes.photo),
        ("POST", "/act", routes.act),
        ("GET", "/", routes.occasional),
        ("POST", "/<re:hand|game|show|teach:name>", routes.occasional),
    ):
        web.route(pattern, [method])(routes.guard(app, route))
    for error, status in ((404, 404), (405, 405), (Exception, 500)):
        web.errorhandler(error)(routes.fallback(app, status))
    return web


def _invite(app: App, radio: "Any", network: str, password: str = "") -> None:
    app.radio, app.network, app.password, app.inviting = radio, network, password, True
    app.show.leds.onboard.value(1 if radio else 0)
    app.redraw()
    if radio:
        print(f"picopoker: ready on {network} at http://{app.address()}/")


async def connect(app: App) -> bool:
    """Bring up a network, and say whether it is the owner's, which may drop."""
    settings, wifi = borrow("picopoker.board.settings").load(app.notices), borrow("picopoker.board.wifi")
    try:
        if home := settings["home_network"]:
            _invite(app, None, "Joining " + home)
            if radio := await wifi.join_home(settings, app.notices):
                _invite(app, radio, home)
                return True
        radio, network, password = wifi.start_own(settings, app.notices)
        if app.dns_port:
            listener = dns.listen(app.server.host, app.dns_port)
            app.tasks.append(asyncio.create_task(dns.serve(listener, radio.ifconfig()[0])))
        _invite(app, radio, network, password)
    except OSError as error:
        app.notices.post("wifi", f"Wi-Fi did not start (error {error.errno}). Switch off and on again.")
        _invite(app, None, "The radio did not start")
    return False


def build(arena: bytearray, host: str = "0.0.0.0", port: int = 80, dns_port: int = 53) -> App:
    """A `dns_port` of 0 goes without DNS."""
    notices = Notices()
    _sweep(notices)
    settings = borrow("picopoker.board.settings").load(notices)
    app = App(_reader(arena, notices), settings["buzzer"], notices, Server(host, port), dns_port)
    app.photos.check_deck()
    app.server.web = _web(app)
    borrow("picopoker.choices").restore(app.table)
    return app
