"""A client of the board's HTTPS, with OpenSSL's TLS. It trusts that board's certificate and no other."""

import http.client
import ssl

from cryptography.hazmat.primitives.serialization import Encoding

from picopoker_host.bench.phone import LoopbackPhone
from picopoker_host.client import Client
from picopoker_host.usb import certificate
from tests.support.board import PATIENCE


def trusting(files):
    own = certificate.certificate_in(files[certificate.PATH])
    return ssl.create_default_context(cadata=own.public_bytes(Encoding.DER))


def with_secure_origin(request):
    return request.replace(b"Origin: http:", b"Origin: https:", 1)


class SecurePhone(LoopbackPhone):
    """A page that watches. Each frame is of a new picture."""

    def __init__(self, port, files):
        super().__init__(port)
        self._context, self._picture = trusting(files), 0
        self._context.set_ecdh_curve("X25519")  # as browsers guess

    def connect(self):
        return self._context.wrap_socket(super().connect(), server_hostname="127.0.0.1")

    def exchange(self, request):
        return super().exchange(with_secure_origin(request))

    def report(self, moved=False):
        self._picture += moved
        return self.post("/watch", watcher="phone", picture=self._picture)

    def send_frame(self, camera):
        job = self.begin(camera, watcher="phone", picture=self._picture)
        while job["wanted"]:
            job = self.upload(camera, job)
        return job


class SecureClient(Client):
    def __init__(self, port, files, timeout=PATIENCE):
        super().__init__(f"127.0.0.1:{port}")
        self.link = http.client.HTTPSConnection("127.0.0.1", port, timeout=timeout, context=trusting(files))
        self._link = self.link

    def request(self, method, path, body=None, headers=None):
        self.link.request(method, path, body, headers or {})
        response = self.link.getresponse()
        return response.status, response.read()
