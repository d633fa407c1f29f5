"""What a run's seed decides: its bosses and its shops."""

import random
from hashlib import sha256

from micropython import const

from picopoker.errors import InputError
from picopoker.modules import borrow

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.poker.balatro import tables
    from picopoker.poker.balatro.run import Run
else:
    tables = borrow("picopoker.poker.balatro.tables")

_MAX_SEED = const(8)
_ONE_DECK_HANDS = const(9)


def clean_seed(typed: object) -> str:
    """The seed in capitals, without spaces; a random one if there is none."""
    seed = "".join(str("" if typed is None else typed).split())
    if len(seed) > _MAX_SEED or not all(sign <= "z" and (sign.isalpha() or sign.isdigit()) for sign in seed):
        raise InputError(f"A seed is up to {_MAX_SEED} letters (A-Z) and digits")
    return seed.upper() or "".join(random.choice("ACEFHJKMNPRTWXY34679") for _ in range(6))


def bosses(seed: str, last: int) -> list[int]:
    """A different boss for each ante. The last ante has bosses of its own."""
    chosen: list[int] = []
    earliest = [tables.BOSSES[row][1] for row in range(len(tables.BOSSES))]
    for ante in range(1, last + 1):
        least = last if ante == last else 1
        due = [row for row, first in enumerate(earliest) if least <= first <= ante and row not in chosen]
        chosen += _draw(due, 1, f"{seed} boss {ante}")
    return chosen


def stock(run: "Run") -> None:
    """Two jokers that the player lacks, then two planets. The last three appear once their hand is played."""
    label = f"{run.seed} {run.blind} {run.reroll_price}"
    jokers = [row for row in range(len(tables.JOKERS)) if row not in run.jokers]
    planets = [hand for hand in range(len(run.plays)) if hand < _ONE_DECK_HANDS or run.plays[hand]]
    run.offers = _draw(jokers, 2, label + " jokers") + _draw(planets, 2, label + " planets")
    look_up(run)


def look_up(run: "Run") -> None:
    """Give the run every row that it may need until the next shop, so that the tables can leave the heap."""
    antes = run.bosses[run.blind // 3 :][:2]
    jokers = run.jokers + run.offers[:2] + (run.earlier().jokers if run.last_cards else [])
    names = tables.PLANETS.split("|")
    run.rows = (
        {row: tables.JOKERS[row] for row in jokers if row >= 0},
        {row: tables.BOSSES[row] for row in antes},
        {hand: names[hand] for hand in run.offers[2:] if hand >= 0},
    )


def _draw(pool: list[int], count: int, label: str) -> list[int]:
    # A hash in place of a generator: it has no state to save, and every runtime agrees on it.
    digest = sha256(label.encode()).digest()
    return [pool.pop((digest[2 * draw] << 8 | digest[2 * draw + 1]) % len(pool)) for draw in range(count)]
