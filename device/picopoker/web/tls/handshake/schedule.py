"""TLS 1.3's key schedule (RFC 8446, section 7), with SHA-256."""

from hashlib import sha256

from micropython import const

HASH_BYTES = const(32)
_HASH_BLOCK = const(64)
_INNER_PAD = const(0x36)
_OUTER_PAD = const(0x5C)
_AES_KEY_BYTES = const(16)
_IV_BYTES = const(12)


def hmac(key: bytes, message: bytes) -> bytes:
    key += bytes(_HASH_BLOCK - len(key))
    for pad in (_INNER_PAD, _OUTER_PAD):
        message = sha256(bytes([byte ^ pad for byte in key]) + message).digest()
    return message


def expand(secret: bytes, label: bytes, context: bytes = b"", size: int = HASH_BYTES) -> bytes:
    label = b"tls13 " + label
    return hmac(secret, bytes([0, size, len(label)]) + label + bytes([len(context)]) + context + b"\x01")[
        :size
    ]


def next_secret(secret: bytes, material: bytes = bytes(HASH_BYTES)) -> bytes:
    return hmac(expand(secret, b"derived", sha256(b"").digest()), material)


def early_secret() -> bytes:
    """With no key from an earlier connection."""
    return hmac(b"", bytes(HASH_BYTES))


def traffic_keys(secret: bytes) -> tuple[bytes, bytes]:
    return expand(secret, b"key", size=_AES_KEY_BYTES), expand(secret, b"iv", size=_IV_BYTES)


def finished(secret: bytes, transcript_hash: bytes) -> bytes:
    return hmac(expand(secret, b"finished"), transcript_hash)
