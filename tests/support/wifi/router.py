"""A home network's router, which lends the board an address."""

from dpkt import dhcp
from dpkt.dhcp import DHCP

from tests.support.wifi.host import DHCP_CLIENT_PORT, DHCP_SERVER_PORT, EVERY_ADDRESS, Host, packed
from tests.support.wifi.radio import STATION

_ANSWERS = {dhcp.DHCPDISCOVER: dhcp.DHCPOFFER, dhcp.DHCPREQUEST: dhcp.DHCPACK}
_LEASE_SECONDS = 3600


class Router(Host):
    def __init__(self, board, lends):
        super().__init__(board, STATION, packed("10.0.0.1"))
        self.lends = lends

    def tick(self):
        while self.datagrams:
            if (datagram := self.datagrams.pop(0)).dport == DHCP_SERVER_PORT:
                self._answer(DHCP(datagram.data))

    def _answer(self, asked):
        kind = _ANSWERS.get(dict(asked.opts)[dhcp.DHCP_OPT_MSGTYPE][0])
        options = dict(asked.opts)
        if options.get(dhcp.DHCP_OPT_REQ_IP, packed(self.lends)) != packed(self.lends):
            kind = dhcp.DHCPNAK
        if kind:
            answer = DHCP(op=dhcp.DHCP_OP_REPLY, xid=asked.xid, chaddr=asked.chaddr)
            answer.yiaddr = int.from_bytes(packed(self.lends))
            answer.opts = [
                (dhcp.DHCP_OPT_MSGTYPE, bytes([kind])),
                (dhcp.DHCP_OPT_SERVER_ID, self.address),
                (dhcp.DHCP_OPT_LEASE_SEC, _LEASE_SECONDS.to_bytes(4)),
                (dhcp.DHCP_OPT_NETMASK, packed("255.255.255.0")),
            ]
            self.send_datagram(DHCP_SERVER_PORT, EVERY_ADDRESS, DHCP_CLIENT_PORT, answer)
