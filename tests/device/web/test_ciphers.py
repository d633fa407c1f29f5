"""The board's arithmetic against OpenSSL's. tests/firmware/test_https.py has the assembly."""

import asyncio
import hashlib

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils, x25519
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from hypothesis import example, given, settings
from hypothesis import strategies as st

from picopoker.web.tls.handshake import curves
from picopoker.web.tls.records.gcm import Cipher


def exactly(size):
    return st.binary(min_size=size, max_size=size)


@given(exactly(16), exactly(12), st.lists(st.lists(st.binary(max_size=100), max_size=4), max_size=3))
@example(bytes(16), bytes(12), [[bytes(5000), b"x"]] + [[]] * 256)
@settings(max_examples=40)
def test_gcm_gives_the_same_however_a_message_is_cut(key, iv, messages):
    sending, receiving = (Cipher(key, iv, memoryview(bytearray(48))) for _ in range(2))
    for number, pieces in enumerate(messages):
        sending.begin(b"head"), receiving.begin(b"head")
        texts = [memoryview(bytearray(piece)) for piece in pieces]
        for text in texts:
            sending.encrypt(text)
        nonce = (int.from_bytes(iv) ^ number).to_bytes(12)
        sealed = AESGCM(key).encrypt(nonce, b"".join(pieces), b"head")
        assert b"".join([*texts, sending.tag()]) == sealed
        receiving.decrypt(whole := memoryview(bytearray(sealed[:-16])))
        assert (whole, receiving.tag()) == (b"".join(pieces), sealed[-16:])


@given(exactly(32), st.binary(min_size=32, max_size=32).map(hashlib.sha256))
@settings(max_examples=20)
def test_x25519_agrees(secret, public):
    theirs = x25519.X25519PublicKey.from_public_bytes(public.digest())
    shared = x25519.X25519PrivateKey.from_private_bytes(secret).exchange(theirs)
    assert asyncio.run(curves.x25519(secret, public.digest())) == shared


def test_a_share_of_low_order_gives_the_secret_that_is_refused():
    assert asyncio.run(curves.x25519(b"k" * 32, bytes(32))) == bytes(32)


def multiple(teeth):
    scalar = sum(1 << tooth * curves.TOOTH_GAP for tooth in range(curves.TEETH) if teeth >> tooth & 1)
    point = ec.derive_private_key(scalar, ec.SECP256R1()).public_key().public_numbers()
    return point.x, point.y


@given(st.integers(1, curves.ORDER_256 - 1), st.integers(1, curves.ORDER_256 - 1), exactly(32))
@settings(max_examples=20)
def test_a_signature_verifies(key, nonce, digest):
    signature = utils.encode_dss_signature(*asyncio.run(curves.sign(key, digest, nonce, multiple)))
    public = ec.derive_private_key(key, ec.SECP256R1()).public_key()
    assert public.verify(signature, digest, ec.ECDSA(utils.Prehashed(hashes.SHA256()))) is None
