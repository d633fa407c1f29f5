"""OpenSSL's TLS over a wireless phone's TCP."""

import contextlib
import ssl

from tests.support.https import trusting, with_secure_origin
from tests.support.wifi.phone import WirelessPhone
from tests.support.wifi.tcp import HTTPS_PORT


class SecureLink:
    """As a `tcp.Connection`. What is written before the handshake is over waits for that."""

    def __init__(self, link, context):
        self._link, self._received, self._to_send = link, ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._received, self._to_send, server_hostname="192.168.4.1")
        self.incoming = self._outgoing = b""
        self.close = link.close

    @property
    def ended(self):
        return self._link.ended

    def write(self, data):
        self._outgoing += with_secure_origin(data)
        self.advance()

    def advance(self):
        self._received.write(self._link.incoming)
        self._link.incoming = b""
        with contextlib.suppress(ssl.SSLWantReadError):
            self._tls.do_handshake()
            if self._outgoing:
                self._tls.write(self._outgoing)
                self._outgoing = b""
            while data := self._tls.read():
                self.incoming += data
        if sealed := self._to_send.read():
            self._link.write(sealed)


class SecureWirelessPhone(WirelessPhone):
    """`files` are the board's, with its certificate."""

    def __init__(self, board, interface, files):
        super().__init__(board, interface)
        self._context = trusting(files)

    def connect(self):
        return SecureLink(super().connect(HTTPS_PORT), self._context)

    def tick(self):
        if self.link:
            self.link.advance()
        super().tick()
