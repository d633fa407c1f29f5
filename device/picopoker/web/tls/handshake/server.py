"""The server's side of a TLS 1.3 handshake (RFC 8446, section 4), from the client's hello on."""

import os
from errno import ECONNABORTED
from hashlib import sha256
from struct import pack

from micropython import const

from picopoker.web.tls import HANDSHAKE_MESSAGE, KEY_BYTES
from picopoker.web.tls.handshake import curves, schedule
from picopoker.web.tls.handshake.keys import Keys
from picopoker.web.tls.hello.client import ECDSA_P256, ILLEGAL_PARAMETER, RANDOM_BYTES
from picopoker.web.tls.hello.messages import message, sized

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.web.tls.hello.client import Hello
    from picopoker.web.tls.records.stream import Stream

    Traffic = tuple[bytes, bytes]  # a key and an IV

_ENCRYPTED_EXTENSIONS = const(8)
_CERTIFICATE = const(11)
_CERTIFICATE_VERIFY = const(15)
_FINISHED = const(20)
_DER_INTEGER = const(b"\x02")
_DER_SEQUENCE = const(b"\x30")
_SIGNED_PADDING = const(64)  # spaces
_SIGNED_CONTEXT = const(b"TLS 1.3, server CertificateVerify\x00")


def _der_integer(number: int) -> bytes:
    digits = number.to_bytes(KEY_BYTES, "big").lstrip(b"\x00")
    return _DER_INTEGER + sized(1, bytes(digits[0] >> 7) + digits)  # a zero first, if it would look negative


async def _signature(keys: Keys, transcript_hash: bytes) -> bytes:
    digest = sha256(b" " * _SIGNED_PADDING + _SIGNED_CONTEXT + transcript_hash).digest()
    key = keys.signing_key()
    # The nonce must never repeat or be guessed, even if the board's noise is poor.
    noise = schedule.hmac(key, digest + os.urandom(KEY_BYTES))
    nonce = 1 + int.from_bytes(noise + schedule.hmac(key, noise), "big") % (curves.ORDER_256 - 1)
    r, s = await curves.sign(int.from_bytes(key, "big"), digest, nonce, keys.multiple)
    return _DER_SEQUENCE + sized(1, _der_integer(r) + _der_integer(s))


async def answer(stream: "Stream", client: "Hello") -> tuple[bytes, bytes]:
    """Returns the handshake's secret, and the client's part of that."""
    transcript = client.transcript

    def send(kind: int, body: bytes) -> None:
        whole = message(kind, body)
        transcript.add(whole)
        stream.write(whole, HANDSHAKE_MESSAGE)

    with Keys() as keys:
        shared = await curves.x25519(keys.exchange_key(), client.share)
        if not any(shared):
            raise client.refusal(ILLEGAL_PARAMETER)
        certificate = keys.certificate()
        client.greet(os.urandom(RANDOM_BYTES), sized(2, keys.exchange_public()))
        secret, so_far = schedule.next_secret(schedule.early_secret(), shared), transcript.digest()
        ours = schedule.expand(secret, b"s hs traffic", so_far)
        stream.send_with(*schedule.traffic_keys(ours))
        send(_ENCRYPTED_EXTENSIONS, sized(2, b""))
        send(_CERTIFICATE, sized(1, b"") + sized(3, sized(3, certificate) + sized(2, b"")))
        signature = await _signature(keys, transcript.digest())
    send(_CERTIFICATE_VERIFY, pack(">H", ECDSA_P256) + sized(2, signature))
    send(_FINISHED, schedule.finished(ours, transcript.digest()))
    return secret, schedule.expand(secret, b"c hs traffic", so_far)


async def conclude(
    stream: "Stream", client: "Hello", secret: bytes, theirs: bytes
) -> "tuple[Traffic, Traffic]":
    """Takes what `answer` returned. Returns the keys for requests, and those for answers."""
    await stream.drain()
    stream.receive_with(*schedule.traffic_keys(theirs))
    so_far = client.transcript.digest()
    if await stream.read_handshake_message() != message(_FINISHED, schedule.finished(theirs, so_far)):
        raise OSError(ECONNABORTED)
    secret = schedule.next_secret(secret)
    theirs, ours = [schedule.expand(secret, side + b" ap traffic", so_far) for side in (b"c", b"s")]
    stream.forget_keys()
    return schedule.traffic_keys(theirs), schedule.traffic_keys(ours)
