"""What a run's seed decides: its bosses and its shops."""

import random
from hashlib import sha256

from micropython import const

from picopoker.errors import InputError
from picopoker.poker.balatro.tables import ANTE_BASES, BOSSES, JOKERS, PLANETS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.poker.balatro.run import Run

_MAX_SEED = const(8)
_ONE_DECK_HANDS = const(9)


def clean_seed(typed: object) -> str:
    """The seed in capitals, without spaces; a random one if there is none."""
    seed = "".join(str("" if typed is None else typed).split())
    if len(seed) > _MAX_SEED or not all(sign <= "z" and (sign.isalpha() or sign.isdigit()) for sign in seed):
        raise InputError(f"A seed is up to {_MAX_SEED} letters (A-Z) and digits")
    return seed.upper() or "".join(random.choice("ACEFHJKMNPRTWXY34679") for _ in range(6))


def bosses(seed: str) -> list[int]:
    """A different boss for each ante. The last ante has bosses of its own."""
    chosen: list[int] = []
    earliest = [BOSSES[row][1] for row in range(len(BOSSES))]
    last = len(ANTE_BASES)
    for ante in range(1, last + 1):
        least = last if ante == last else 1
        due = [row for row, first in enumerate(earliest) if least <= first <= ante and row not in chosen]
        chosen += _draw(due, 1, f"{seed} boss {ante}")
    return chosen


def offers(run: "Run") -> list[int]:
    """Two jokers that the player lacks, then two planets. The last three appear once their hand is played."""
    label = f"{run.seed} {run.blind} {run.reroll_price}"
    jokers = [row for row in range(len(JOKERS)) if row not in run.jokers]
    planets = [hand for hand in range(len(PLANETS)) if hand < _ONE_DECK_HANDS or run.plays[hand]]
    return _draw(jokers, 2, label + " jokers") + _draw(planets, 2, label + " planets")


def _draw(pool: list[int], count: int, label: str) -> list[int]:
    # A hash in place of a generator: it has no state to save, and every runtime agrees on it.
    digest = sha256(label.encode()).digest()
    return [pool.pop((digest[2 * draw] << 8 | digest[2 * draw + 1]) % len(pool)) for draw in range(count)]
