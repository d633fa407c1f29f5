"""A client's end of a TCP connection, with Linux's timers. It has no congestion window."""

from dpkt.ip import IP_PROTO_TCP
from dpkt.tcp import TCP, TH_ACK, TH_FIN, TH_PUSH, TH_RST, TH_SYN

HTTP_PORT, HTTPS_PORT = 80, 443
_FIRST_NUMBER = 1000
_OWN_SEGMENT_OPTION = b"\x02\x04\x05\xb4"  # 1,460 bytes
# Each doubles while nothing comes. So a SYN is repeated after 1, 3 and 7 seconds: no system is slower.
_SYN_PATIENCE_MS, _PATIENCE_MS = 1000, 200
_DUPLICATES_THAT_MEAN_LOSS = 3


class Connection:
    """`incoming` has arrived, in order. `ended` says that no more will, and `reset` that it was cut."""

    def __init__(self, host, port, peer, peer_port=HTTP_PORT):
        self._host, self._port, self._peer, self._peer_port = host, port, peer, peer_port
        self.incoming = self._outgoing = b""
        self.established = self.ended = self.reset = self._closing = False
        self._acknowledged = self._next = _FIRST_NUMBER + 1
        self._expected = self._window = self._segment_size = self._duplicates = 0
        self._early = {}  # segments beyond a gap, by number
        self._wait(_SYN_PATIENCE_MS)
        self._send(TH_SYN, _FIRST_NUMBER)

    def _wait(self, milliseconds):
        self._patience, self._due = milliseconds, self._host.board.ms + milliseconds

    def _send(self, flags, number, data=b""):
        segment = TCP(
            sport=self._port, dport=self._peer_port, seq=number, ack=self._expected, flags=flags, data=data
        )
        if flags & TH_SYN:
            segment.opts, segment.off = _OWN_SEGMENT_OPTION, segment.off + 1
        self._host.send(self._peer, IP_PROTO_TCP, segment)

    def write(self, data):
        if self.established and not self._outgoing:
            self._wait(_PATIENCE_MS)
        self._outgoing += data
        self._send_what_fits()

    def close(self):
        if self.established and not (self._closing or self.reset):
            self._send(TH_FIN | TH_ACK, self._next)
        self._closing, self._outgoing = True, b""

    def abort(self):
        self._send(TH_RST, self._next)
        self.ended = self.reset = True

    def _send_what_fits(self):
        while self.established and not self.reset:
            at = self._next - self._acknowledged
            data = self._outgoing[at : at + self._segment_size]
            if not data or at + len(data) > self._window:
                return
            self._send(TH_PUSH | TH_ACK, self._next, data)
            self._next += len(data)

    def _note_acknowledgement(self, segment):
        if segment.ack > self._acknowledged:
            self._outgoing = self._outgoing[segment.ack - self._acknowledged :]
            self._acknowledged, self._next, self._duplicates = segment.ack, max(self._next, segment.ack), 0
            self._wait(_PATIENCE_MS)
        elif self._next > self._acknowledged and not segment.data and segment.win == self._window:
            self._duplicates += 1
            if self._duplicates == _DUPLICATES_THAT_MEAN_LOSS:
                self._next = self._acknowledged
        if segment.ack == self._acknowledged:
            self._window = segment.win

    def receive(self, segment):
        if segment.flags & TH_RST:
            self.ended = self.reset = True
        if self.reset:
            return
        if segment.flags & TH_SYN and not self.established:
            self.established, self._expected = True, segment.seq + 1
            self._segment_size = int.from_bytes(segment.opts[2:4])
            self._wait(_PATIENCE_MS)
        self._note_acknowledgement(segment)
        if segment.data or segment.flags & TH_FIN:
            self._early[segment.seq] = segment
        while arrived := self._early.pop(self._expected, None):
            self.incoming += arrived.data
            self.ended = bool(arrived.flags & TH_FIN)
            self._expected += len(arrived.data) + self.ended
        if segment.data or segment.flags & (TH_SYN | TH_FIN):
            self._send(TH_ACK, self._next)
        self._send_what_fits()

    def tick(self):
        if self.reset or self._closing or self._host.board.ms < self._due:
            return
        self._wait(2 * self._patience)
        if not self.established:
            self._send(TH_SYN, _FIRST_NUMBER)
        elif self._outgoing:
            self._next = self._acknowledged
            self._send_what_fits()
            if self._next == self._acknowledged:  # asks whether the window has opened
                self._send(TH_ACK, self._next - 1)
