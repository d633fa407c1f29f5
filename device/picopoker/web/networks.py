"""Keeps the board where phones can reach it: on the home network while that is there, or else on its own."""

import asyncio

from micropython import const

from picopoker.board import WIFI
from picopoker.runtime.tasks import keep_running
from picopoker.web import dns

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.board.link import Link
    from picopoker.board.stage import Stage
    from picopoker.notices import Notices

SEARCH_SECONDS = 15
_LINK_CHECK_SECONDS = const(1)
_NO_RADIO = const("A plain Pico has none: use a Pico W.")


class Networks:
    """A `dns_port` of 0 goes without DNS."""

    def __init__(self, link: "Link", stage: "Stage", notices: "Notices", host: str, dns_port: int) -> None:
        self._link, self._stage, self._notices = link, stage, notices
        self._host, self._dns_port = host, dns_port

    async def _bring_up(self) -> bool:
        with WIFI:
            from picopoker.board import wifi

            return await wifi.bring_up(self._link, self._notices)

    def _say_ready(self) -> None:
        print(f"picopoker: ready on {self._link.network} at http://{self._link.address()}/")

    def _can_go_home(self) -> bool:
        """A router starts more slowly than the board. But once somebody plays here, the board stays."""
        if not (self._link.missing_home and self._stage.inviting):
            return False
        with WIFI:
            from picopoker.board import wifi

            return wifi.is_in_range(self._link.missing_home)

    async def _answer_names(self) -> None:
        if self._dns_port:
            await dns.serve(self._host, self._dns_port, self._link.host())

    async def _run_own_network(self) -> None:
        names = asyncio.create_task(keep_running(self._answer_names))
        try:
            await asyncio.sleep(0)  # so that it listens
            self._say_ready()
            while True:
                await asyncio.sleep(SEARCH_SECONDS)
                if self._can_go_home():
                    return
        finally:
            names.cancel()

    async def stay_connected(self) -> None:
        try:
            while True:
                if await self._bring_up():
                    self._say_ready()
                    while self._link.radio.isconnected():
                        await asyncio.sleep(_LINK_CHECK_SECONDS)
                else:
                    await self._run_own_network()
        except OSError:
            self._notices.post("wifi", f"The radio did not start. {_NO_RADIO} If this is one, restart it.")
            self._link.change(None, f"No radio. {_NO_RADIO}")
