"""A phone on the air: DHCP, DNS, and a browser's one kept connection."""

import http.client
import io
import itertools
import types

from dpkt import dhcp, dns
from dpkt.dhcp import DHCP
from dpkt.tcp import TCP

from picopoker_host.bench.phone import Phone
from tests.support.wifi.host import (
    DHCP_CLIENT_PORT,
    DHCP_SERVER_PORT,
    EVERY_ADDRESS,
    NO_ADDRESS,
    Host,
    dotted,
    packed,
)
from tests.support.wifi.tcp import HTTP_PORT, Connection

_DNS_PORT, _FIRST_PORT = 53, 40_000
_DATAGRAM_PATIENCE_MS = 1000
_END_OF_HEAD = b"\r\n\r\n"


class Dropped(ConnectionError):
    """The board closed the connection before its answer was whole."""


def _parsed(link):
    """The answer with its `body`, or None while some is missing."""
    if _END_OF_HEAD not in link.incoming:
        return None
    answer = http.client.HTTPResponse(types.SimpleNamespace(makefile=lambda _: io.BytesIO(link.incoming)))
    answer.begin()
    if answer.length is None and not (answer.chunked or link.ended):
        return None
    try:
        answer.body = answer.read()
    except http.client.IncompleteRead:
        return None
    return answer


class WirelessPhone(Host, Phone):
    """`exchange` waits for its answer. To have several phones at work, `ask` with each and then `answer`."""

    def __init__(self, board, interface, address="0.0.0.0", board_address="192.168.4.1"):
        super().__init__(board, interface, packed(address))
        self.board_address = packed(board_address)
        self.link = self._request = self._answer = None
        self.repeats = True  # a request whose connection drops, once, as the page does
        self._links, self._ports = {}, itertools.count(_FIRST_PORT)

    def receive(self, packet):
        if isinstance(segment := packet.data, TCP):
            self._links[segment.dport].receive(segment)
        else:
            super().receive(packet)

    def tick(self):
        for link in self._links.values():
            link.tick()
        if self._request and (answer := _parsed(self.link)):
            self.link.incoming, self._request, self._answer = b"", None, answer
            if answer.will_close:
                self.hang_up()
        elif self._request and self.link.ended:
            self.hang_up()
            request, self._request, self._answer = self._request, None, Dropped()
            if self._may_repeat:
                self.ask(request)
                self._may_repeat = False
        elif self.link and self.link.ended:
            self.hang_up()

    def send_dhcp(self, kind, *options):
        message = DHCP(chaddr=self.mac, opts=[(dhcp.DHCP_OPT_MSGTYPE, bytes([kind])), *options])
        self.send_datagram(DHCP_CLIENT_PORT, EVERY_ADDRESS, DHCP_SERVER_PORT, message)

    def _ask_dhcp(self, kind, *options):
        def own_answer():
            answers = [DHCP(one.data) for one in self.datagrams if one.dport == DHCP_CLIENT_PORT]
            return next((answer for answer in answers if answer.chaddr == self.mac), None)

        self.datagrams.clear()
        self.send_dhcp(kind, *options)
        return self.board.wait_for(own_answer, _DATAGRAM_PATIENCE_MS)

    def take_lease(self):
        """Returns the options that came with it."""
        self.address = NO_ADDRESS
        offered = self._ask_dhcp(dhcp.DHCPDISCOVER).yiaddr.to_bytes(4)
        lease = self._ask_dhcp(dhcp.DHCPREQUEST, (dhcp.DHCP_OPT_REQ_IP, offered))
        self.address = lease.yiaddr.to_bytes(4)
        return dict(lease.opts)

    def look_up(self, *names, kind=dns.DNS_A):
        """Asks for all at once, as after joining. Gives the addresses of those that were answered."""
        self.datagrams.clear()
        for number, name in enumerate(names):
            query = dns.DNS(id=number, qd=[dns.DNS.Q(name=name, type=kind)])
            self.send_datagram(next(self._ports), self.board_address, _DNS_PORT, query)
        self.board.skip(_DATAGRAM_PATIENCE_MS)
        answers = [dns.DNS(one.data) for one in self.datagrams if one.sport == _DNS_PORT]
        return {answer.qd[0].name: [dotted(record.ip) for record in answer.an] for answer in answers}

    def connect(self, board_port=HTTP_PORT):
        """A connection beside the kept one."""
        port = next(self._ports)
        self._links[port] = link = Connection(self, port, self.board_address, board_port)
        return link

    def hang_up(self):
        if self.link:
            self.link.close()
        self.link = None

    def ask(self, request):
        self.link = self.link or self.connect()
        self._request, self._answer, self._may_repeat = request, None, self.repeats
        self.link.write(request)

    def answer(self):
        answer = self.board.wait_for(lambda: self._answer)
        if isinstance(answer, Dropped):
            raise answer
        return answer

    def exchange(self, request):
        self.ask(request)
        answer = self.answer()
        return answer.status, answer.body
