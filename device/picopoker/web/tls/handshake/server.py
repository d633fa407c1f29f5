"""The server's side of a full TLS 1.3 handshake (RFC 8446, section 4): `hear`, `answer`, `conclude`.

Each raises OSError if it fails.
"""

import os
from errno import ECONNABORTED
from hashlib import sha256
from struct import pack

from micropython import const

from picopoker.web.tls.handshake import curves, hello, schedule
from picopoker.web.tls.handshake.hello import Hello
from picopoker.web.tls.handshake.keys import KEY_BYTES, Keys
from picopoker.web.tls.records.stream import CHANGE_CIPHER_SPEC, HANDSHAKE_MESSAGE, RECORD_VERSION

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.web.tls.records.stream import Stream

    Traffic = tuple[bytes, bytes]  # a key and an IV

_SERVER_HELLO = const(2)
_ENCRYPTED_EXTENSIONS = const(8)
_CERTIFICATE = const(11)
_CERTIFICATE_VERIFY = const(15)
_FINISHED = const(20)
_MESSAGE_HASH = const(254)
_DER_INTEGER = const(b"\x02")
_DER_SEQUENCE = const(b"\x30")
_SIGNED_PADDING = const(64)  # spaces
_SIGNED_CONTEXT = const(b"TLS 1.3, server CertificateVerify\x00")


def _sized(length_bytes: int, data: bytes) -> bytes:
    return len(data).to_bytes(length_bytes, "big") + data


def _message(kind: int, body: bytes) -> bytes:
    return bytes([kind]) + _sized(3, body)


def _plain_record(kind: int, body: bytes) -> bytes:
    return pack(">BH", kind, RECORD_VERSION) + _sized(2, body)


def _greet(stream: "Stream", client: Hello, random: bytes, public: bytes) -> None:
    """Send a ServerHello. After the first, clients expect a record that only older versions use."""
    version = pack(">HHH", hello.SUPPORTED_VERSIONS, 2, hello.TLS_1_3)
    share = pack(">H", hello.KEY_SHARE) + _sized(2, pack(">H", hello.X25519) + public)
    start = pack(">H", RECORD_VERSION) + random + _sized(1, client.session)
    greeting = _message(_SERVER_HELLO, start + pack(">HB", hello.AES_128_GCM, 0) + _sized(2, version + share))
    client.transcript.add(greeting)
    stream.write_plain(_plain_record(HANDSHAKE_MESSAGE, greeting))
    if not client.is_greeted:
        stream.write_plain(_plain_record(CHANGE_CIPHER_SPEC, b"\x01"))
    client.is_greeted = True


async def hear(stream: "Stream") -> Hello:
    """The client's hello. If that has no key on the board's curve, it is asked for another."""
    client = Hello(stream, schedule.Transcript())
    await client.read()
    if not client.share:
        first, client.transcript = client.transcript.digest(), schedule.Transcript()
        client.transcript.add(_message(_MESSAGE_HASH, first))
        _greet(stream, client, sha256(b"HelloRetryRequest").digest(), b"")
        await client.read()
    if not client.share:
        raise client.refusal(hello.ILLEGAL_PARAMETER)
    return client


def _der_integer(number: int) -> bytes:
    digits = number.to_bytes(KEY_BYTES, "big").lstrip(b"\x00")
    return _DER_INTEGER + _sized(1, bytes(digits[0] >> 7) + digits)  # a zero first, if it would look negative


async def _signature(keys: Keys, transcript_hash: bytes) -> bytes:
    digest = sha256(b" " * _SIGNED_PADDING + _SIGNED_CONTEXT + transcript_hash).digest()
    key = keys.signing_key()
    # The nonce must never repeat or be guessed, even if the board's noise is poor.
    noise = schedule.hmac(key, digest + os.urandom(KEY_BYTES))
    nonce = 1 + int.from_bytes(noise + schedule.hmac(key, noise), "big") % (curves.ORDER_256 - 1)
    r, s = await curves.sign(int.from_bytes(key, "big"), digest, nonce, keys.multiple)
    return _DER_SEQUENCE + _sized(1, _der_integer(r) + _der_integer(s))


async def answer(stream: "Stream", client: Hello) -> tuple[bytes, bytes]:
    """Returns the handshake's secret, and the client's part of that."""
    transcript = client.transcript

    def send(kind: int, body: bytes) -> None:
        message = _message(kind, body)
        transcript.add(message)
        stream.write(message, HANDSHAKE_MESSAGE)

    with Keys() as keys:
        shared = await curves.x25519(keys.exchange_key(), client.share)
        if not any(shared):
            raise client.refusal(hello.ILLEGAL_PARAMETER)
        certificate = keys.certificate()
        _greet(stream, client, os.urandom(hello.RANDOM_BYTES), _sized(2, keys.exchange_public()))
        secret, so_far = schedule.next_secret(schedule.early_secret(), shared), transcript.digest()
        ours = schedule.expand(secret, b"s hs traffic", so_far)
        stream.send_with(*schedule.traffic_keys(ours))
        send(_ENCRYPTED_EXTENSIONS, _sized(2, b""))
        send(_CERTIFICATE, _sized(1, b"") + _sized(3, _sized(3, certificate) + _sized(2, b"")))
        signature = await _signature(keys, transcript.digest())
    send(_CERTIFICATE_VERIFY, pack(">H", hello.ECDSA_P256) + _sized(2, signature))
    send(_FINISHED, schedule.finished(ours, transcript.digest()))
    return secret, schedule.expand(secret, b"c hs traffic", so_far)


async def conclude(
    stream: "Stream", client: Hello, secret: bytes, theirs: bytes
) -> "tuple[Traffic, Traffic]":
    """Takes what `answer` returned. Returns the keys for requests, and those for answers."""
    await stream.drain()
    stream.receive_with(*schedule.traffic_keys(theirs))
    so_far = client.transcript.digest()
    if await stream.read_handshake_message() != _message(_FINISHED, schedule.finished(theirs, so_far)):
        raise OSError(ECONNABORTED)
    secret = schedule.next_secret(secret)
    theirs, ours = [schedule.expand(secret, side + b" ap traffic", so_far) for side in (b"c", b"s")]
    stream.forget_keys()
    return schedule.traffic_keys(theirs), schedule.traffic_keys(ours)
