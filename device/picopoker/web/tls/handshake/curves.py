"""X25519 (RFC 7748) and ECDSA on P-256 (FIPS 186-5), in Python's own integers. Neither takes constant time.

Each takes the board a good part of a second, so it lets the other tasks run as it goes.
"""

import asyncio

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Point = tuple[int, int, int]  # in Jacobian coordinates

_PRIME_25519 = (1 << 255) - 19
_LADDER_CONSTANT = const(121665)
_PRIME_256 = (1 << 256) - (1 << 224) + (1 << 192) + (1 << 96) - 1
ORDER_256 = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
# A scalar is read like a comb: so many bits at a time, so far apart.
TEETH = const(5)
TOOTH_GAP = const(52)
_STEPS_A_TURN = const(8)


def _inverse(number: int, modulus: int) -> int:
    """Euclid's algorithm, which takes a tenth as long as `pow`."""
    remainder, factor, next_factor = modulus, 0, 1
    while number:
        quotient, rest = divmod(remainder, number)
        remainder, number = number, rest
        factor, next_factor = next_factor, factor - quotient * next_factor
    return factor % modulus


async def x25519(secret: bytes, public: bytes) -> bytes:
    """The shared secret, which is all zeros if `public` is no good."""
    prime, top_bit = _PRIME_25519, 1 << 254
    scalar = int.from_bytes(secret, "little") % top_bit // 8 * 8 + top_bit
    base = int.from_bytes(public, "little") % (2 * top_bit)
    low, high = (1, 0), (base, 1)
    for bit in range(254, -1, -1):
        is_set = scalar >> bit & 1
        (x, z), (other_x, other_z) = (high, low) if is_set else (low, high)
        plus, minus = x + z, x - z
        one, other = (other_x - other_z) * plus % prime, (other_x + other_z) * minus % prime
        both, apart = one + other, one - other
        added = both * both % prime, apart * apart * base % prime
        plus, minus = plus * plus % prime, minus * minus % prime
        gap = plus - minus
        doubled = plus * minus % prime, gap * (plus + _LADDER_CONSTANT * gap) % prime
        low, high = (added, doubled) if is_set else (doubled, added)
        if not bit % _STEPS_A_TURN:
            await asyncio.sleep(0)
    return (low[0] * _inverse(low[1], prime) % prime).to_bytes(len(public), "little")


def _double(point: "Point") -> "Point":
    (x, y, z), prime = point, _PRIME_256
    yy, zz = y * y % prime, z * z % prime
    shift, slope = 4 * x * yy % prime, 3 * (x - zz) * (x + zz) % prime
    new_x = (slope * slope - 2 * shift) % prime
    return new_x, (slope * (shift - new_x) - 8 * yy * yy) % prime, 2 * y * z % prime


def _add(point: "Point", other_x: int, other_y: int) -> "Point":
    """The two must differ. With a secret random scalar, they always do."""
    (x, y, z), prime = point, _PRIME_256
    zz = z * z % prime
    across, up = (other_x * zz - x) % prime, (other_y * zz * z - y) % prime
    square = across * across % prime
    cube, shift = square * across % prime, square * x % prime
    new_x = (up * up - cube - 2 * shift) % prime
    return new_x, (up * (shift - new_x) - y * cube) % prime, z * across % prime


async def sign(
    key: int, digest: bytes, nonce: int, multiple: "Callable[[int], tuple[int, int]]"
) -> tuple[int, int]:
    """`multiple` sums the generator times 2 ** (TOOTH_GAP * n), for each bit n of its argument."""
    point: Point | None = None
    for bit in range(TOOTH_GAP - 1, -1, -1):
        point = point and _double(point)
        if teeth := sum([(nonce >> tooth * TOOTH_GAP + bit & 1) << tooth for tooth in range(TEETH)]):
            x, y = multiple(teeth)
            point = _add(point, x, y) if point else (x, y, 1)
        if not bit % (_STEPS_A_TURN // 2):
            await asyncio.sleep(0)
    assert point
    x, _, z = point
    r = x * _inverse(z * z % _PRIME_256, _PRIME_256) % _PRIME_256 % ORDER_256
    return r, (int.from_bytes(digest, "big") + r * key) * _inverse(nonce, ORDER_256) % ORDER_256
