"""A machine on the same network as the board: Ethernet, ARP, IP and UDP."""

import ipaddress

from dpkt.arp import ARP, ARP_OP_REPLY, ARP_OP_REQUEST
from dpkt.ethernet import ETH_TYPE_ARP, ETH_TYPE_IP, Ethernet
from dpkt.ip import IP, IP_PROTO_UDP
from dpkt.udp import UDP

EVERY_MAC, EVERY_ADDRESS, NO_ADDRESS = b"\xff" * 6, b"\xff" * 4, bytes(4)
DHCP_SERVER_PORT, DHCP_CLIENT_PORT = 67, 68
_BOARD_MAC = bytes.fromhex("001018000002")  # the model's


def packed(address):
    return ipaddress.IPv4Address(address).packed


def dotted(address):
    return str(ipaddress.IPv4Address(address))


class Host:
    """`copies(packet, outgoing)` says how many times an IP packet crosses the air: 0 loses it."""

    def __init__(self, board, interface, address=NO_ADDRESS):
        self.board, self.interface, self.address = board, interface, address
        self.mac = bytes([2, 0, 0, 0, 0, 1 + len(board.hosts)])
        self.copies = lambda packet, outgoing: 1
        self.in_range = True
        self.datagrams = []
        board.hosts.append(self)

    def _send_frame(self, to, kind, content):
        if self.in_range:
            self.board.radio.hear(
                bytes(Ethernet(dst=to, src=self.mac, type=kind, data=content)), self.interface
            )

    def send(self, to, protocol, content):
        packet = IP(src=self.address, dst=to, p=protocol, data=content)
        for _ in range(self.copies(packet, True)):
            self._send_frame(EVERY_MAC if to == EVERY_ADDRESS else _BOARD_MAC, ETH_TYPE_IP, packet)

    def send_datagram(self, from_port, to, port, content):
        datagram = UDP(sport=from_port, dport=port, data=bytes(content))
        datagram.ulen = len(datagram)
        self.send(to, IP_PROTO_UDP, datagram)

    def hear(self, frame):
        frame = Ethernet(frame)
        if not (self.in_range and frame.dst in (self.mac, EVERY_MAC)):
            return
        if isinstance(asked := frame.data, ARP) and (asked.op, asked.tpa) == (ARP_OP_REQUEST, self.address):
            answer = ARP(op=ARP_OP_REPLY, sha=self.mac, spa=self.address, tha=asked.sha, tpa=asked.spa)
            self._send_frame(frame.src, ETH_TYPE_ARP, answer)
        elif isinstance(packet := frame.data, IP):
            for _ in range(self.copies(packet, False)):
                self.receive(packet)

    def receive(self, packet):
        if isinstance(packet.data, UDP):
            self.datagrams.append(packet.data)

    def tick(self):
        pass
