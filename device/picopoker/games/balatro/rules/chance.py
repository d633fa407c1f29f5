"""A run's chance. A roll is a hash of the seed, a stream's name and how many rolls that stream has given.

So every runtime agrees, and Undo winds the dice back with the run. Each kind of chance has a stream of its
own, so that discarding first cannot change what a hand rolls. Renaming a stream changes every seed's run.
"""

from hashlib import sha256

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeVar

    from picopoker.games.balatro.state import Run

    Choice = TypeVar("Choice")

AIMS = const("aim")
BOSSES = const("boss")
BOSS_RULES = const("hand")
CONSUMABLES = const("use")
DEALS = const("deal")
GIFTS = const("gift")
GLASS = const("glass")
JOKERS = const("joker")
LUCKY = const("lucky")
PACKS = const("pack")
SHOPS = const("shop")
TAGS = const("tag")
VOUCHERS = const("voucher")

_ROLLS_A_HASH = const(10)
_BYTES_A_ROLL = const(3)

_hashes: dict[str, tuple[str, int, bytes]] = {}  # each stream's last: its seed, its number and its bytes


def roll(run: "Run", stream: str, sides: int) -> int:
    """From 0 to `sides` - 1."""
    count = run.rolls.get(stream, 0)
    run.rolls[stream], run.rolled = count + 1, True
    number, at = count // _ROLLS_A_HASH, count % _ROLLS_A_HASH * _BYTES_A_ROLL
    seed, known, digest = _hashes.get(stream, ("", -1, b""))
    if known != number or seed != run.seed:
        digest = sha256(f"{run.seed} {stream} {number}".encode()).digest()
        _hashes[stream] = run.seed, number, digest
    return (digest[at] << 16 | digest[at + 1] << 8 | digest[at + 2]) % sides


def take(run: "Run", stream: str, choices: "list[Choice]") -> "Choice":
    """One at random, which leaves the list."""
    return choices.pop(roll(run, stream, len(choices)))
