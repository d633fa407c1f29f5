"""A board's own keys and self-signed certificate for HTTPS. docs/https.md has the file's format."""

import datetime
from ipaddress import IPv4Address

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from picopoker.web.tls import KEY_BYTES, KEYS_PATH
from picopoker.web.tls.handshake.curves import TEETH, TOOTH_GAP
from picopoker.web.tls.handshake.keys import CERTIFICATE, EXCHANGE_KEY, SIGNING_KEY, VERSION

PATH = f"/{KEYS_PATH}"
_LIFETIME = datetime.timedelta(days=825)  # the most that Apple's systems allow
_CLOCK_ERROR = datetime.timedelta(days=1)
_ADDRESSES = ("192.168.4.1", "127.0.0.1")


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def _certificate(key: ec.EllipticCurvePrivateKey) -> x509.Certificate:
    """It can vouch for no other, so accepting it trusts nothing but this board."""
    name, start = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "picopoker")]), _now() - _CLOCK_ERROR
    places = [x509.DNSName("localhost"), *(x509.IPAddress(IPv4Address(one)) for one in _ADDRESSES)]
    return (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(places), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )


def _multiple(teeth: int) -> bytes:
    """Of the curve's generator. With these the board signs three times as fast."""
    scalar = sum(1 << tooth * TOOTH_GAP for tooth in range(TEETH) if teeth >> tooth & 1)
    point = ec.derive_private_key(scalar, ec.SECP256R1()).public_key().public_numbers()
    return point.x.to_bytes(KEY_BYTES) + point.y.to_bytes(KEY_BYTES)


def _file(
    signing: ec.EllipticCurvePrivateKey, exchange: x25519.X25519PrivateKey, signed: x509.Certificate
) -> bytes:
    parts = [
        bytes([VERSION]),
        signing.private_numbers().private_value.to_bytes(KEY_BYTES),
        exchange.private_bytes_raw(),
        exchange.public_key().public_bytes_raw(),
        *map(_multiple, range(1, 1 << TEETH)),
        signed.public_bytes(Encoding.DER),
    ]
    return b"".join(parts)


def create() -> dict[str, bytes]:
    signing = ec.generate_private_key(ec.SECP256R1())
    return {PATH: _file(signing, x25519.X25519PrivateKey.generate(), _certificate(signing))}


def certificate_in(stored: bytes) -> x509.Certificate:
    return x509.load_der_x509_certificate(stored[CERTIFICATE:])


def _is_good(stored: bytes) -> bool:
    """Whether all its parts agree, and it has not expired."""
    try:
        signed = certificate_in(stored)
        signing = ec.derive_private_key(int.from_bytes(stored[SIGNING_KEY:][:KEY_BYTES]), ec.SECP256R1())
        exchange = x25519.X25519PrivateKey.from_private_bytes(stored[EXCHANGE_KEY:][:KEY_BYTES])
        signing.public_key().verify(signed.signature, signed.tbs_certificate_bytes, ec.ECDSA(hashes.SHA256()))
    except (ValueError, InvalidSignature, x509.InvalidVersion):
        return False
    return stored == _file(signing, exchange, signed) and signed.not_valid_after_utc > _now()


def renewed(stored: bytes) -> dict[str, bytes]:
    """The stored file while it is good, so that phones need not accept another. Or else a new one."""
    return {PATH: stored} if _is_good(stored) else create()
