"""A client of the board's HTTPS, with OpenSSL's TLS. It trusts that board's certificate and no other."""

import http.client
import ssl

from cryptography.hazmat.primitives.serialization import Encoding

from picopoker_host.client import Client
from picopoker_host.usb import certificate
from tests.support.board import PATIENCE


def trusting(files):
    own = certificate.certificate_in(files[certificate.PATH])
    return ssl.create_default_context(cadata=own.public_bytes(Encoding.DER))


class SecureClient(Client):
    def __init__(self, port, files, timeout=PATIENCE):
        super().__init__(f"127.0.0.1:{port}")
        self.link = http.client.HTTPSConnection("127.0.0.1", port, timeout=timeout, context=trusting(files))
        self._link = self.link

    def request(self, method, path, body=None, headers=None):
        self.link.request(method, path, body, headers or {})
        response = self.link.getresponse()
        return response.status, response.read()
