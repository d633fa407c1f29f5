"""Builds the board's table of starting hands: python -m picopoker_host.starting_hands

Each deal gives 23 players a hand and shows the board, so it samples every one of them against 22 others.
Hands are valued by look-up, in tables that the board's own evaluator fills.
"""

import struct
from itertools import combinations_with_replacement
from math import comb
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from picopoker import resource
from picopoker.games.holdem.odds.evaluator import value
from picopoker.games.holdem.odds.starting import KINDS, ROW, TABLE, WIDTHS, kind_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

PLAYERS = 23
DEALS = 2_000_000
BATCH = 10_000
SEED = 1
KIND = np.array([[kind_of([first, second]) for second in range(52)] for first in range(52)])
PAIRS_OF_KIND = np.bincount(KIND[np.triu_indices(52, 1)])


class Evaluator:
    """Seven cards are worth the better of their ranks alone and their longest suit."""

    def __init__(self) -> None:
        ranks = [seven for seven in combinations_with_replacement(range(13), 7) if _can_be_dealt(seven)]
        keys = (5 ** np.array(ranks)).sum(axis=1)
        # With the suits taken in turn, there is no flush.
        values = np.array([value([4 * rank + at % 4 for at, rank in enumerate(seven)]) for seven in ranks])
        self._keys, self._plain = np.sort(keys), values[np.argsort(keys)]
        suits = ([4 * rank for rank in range(13) if mask >> rank & 1] for mask in range(1 << 13))
        self._flush = np.array([value(cards) if 5 <= len(cards) <= 7 else 0 for cards in suits])

    def __call__(self, boards: Ints, holes: Ints) -> Ints:
        cards = np.arange(52)
        key, bit = 5 ** (cards >> 2), 1 << (cards >> 2) + 13 * (cards & 3)
        keys = key[boards].sum(axis=1)[:, None] + key[holes[..., 0]] + key[holes[..., 1]]
        bits = bit[boards].sum(axis=1)[:, None] + bit[holes[..., 0]] + bit[holes[..., 1]]
        values: Ints = self._plain[np.searchsorted(self._keys, keys)]
        for suit in range(4):
            np.maximum(values, self._flush[bits >> 13 * suit & 0x1FFF], out=values)
        return values


def _can_be_dealt(ranks: tuple[int, ...]) -> bool:
    return all(low != high for low, high in zip(ranks, ranks[4:], strict=False))


def _shares() -> Floats:
    """[hands beaten, hands tied, n - 1]: the share of the pot against n of the 22 others, taken at random."""
    return np.array(
        [
            sum(comb(tied, ties) * comb(beaten, n - ties) / (ties + 1) for ties in range(n + 1)) / comb(22, n)
            for beaten in range(PLAYERS)
            for tied in range(PLAYERS)
            for n in range(1, 10)
        ]
    ).reshape(PLAYERS * PLAYERS, 9)


def simulate(deals: int) -> tuple[Floats, Floats, Floats]:
    """Each kind's equity against 1 to 9 random hands; and kind against kind, the pots won and played."""
    evaluate, shuffler = Evaluator(), np.random.default_rng(SEED)
    standings = np.zeros(KINDS * PLAYERS * PLAYERS)
    meetings = np.zeros(KINDS * KINDS * 3)
    for _ in range(deals // BATCH):
        decks = shuffler.permuted(np.tile(np.arange(52), (BATCH, 1)), axis=1)
        holes = decks[:, 5:51].reshape(BATCH, PLAYERS, 2)
        values, kinds = evaluate(decks[:, :5], holes).astype(np.int32), KIND[holes[..., 0], holes[..., 1]]
        beaten = (values[:, :, None] > values[:, None, :]).sum(axis=2)
        tied = (values[:, :, None] == values[:, None, :]).sum(axis=2) - 1
        standings += np.bincount(((kinds * PLAYERS + beaten) * PLAYERS + tied).ravel(), None, len(standings))
        for step in range(1, 5):
            outcome = np.sign(values - np.roll(values, step, axis=1)) + 1
            cells = (kinds * KINDS + np.roll(kinds, step, axis=1)) * 3 + outcome
            meetings += np.bincount(cells.ravel(), None, len(meetings))
    counts = standings.reshape(KINDS, -1)
    outcomes = meetings.reshape(KINDS, KINDS, 3)
    outcomes = outcomes + outcomes.transpose(1, 0, 2)[..., ::-1]
    return counts @ _shares() / counts.sum(axis=1)[:, None], outcomes @ [0, 0.5, 1], outcomes.sum(axis=2)


def _places(scores: Floats) -> Floats:
    """For each kind, the share of hands that score higher, and half of its own."""
    better = (scores[None, :] > scores[:, None]) @ PAIRS_OF_KIND
    places: Floats = (better + PAIRS_OF_KIND / 2) / PAIRS_OF_KIND.sum()
    return places


def build(deals: int = DEALS) -> bytes:
    random, won, played = simulate(deals)

    def against(places: Floats, width: float) -> Floats:
        equities: Floats = won[:, places <= width].sum(axis=1) / played[:, places <= width].sum(axis=1)
        return equities

    # A hand is good if it does well both in a crowd and against the hands that raise. Pairs and suited cards
    # are worth more than their equity, because they know when they are ahead.
    high, low = np.divmod(np.arange(KINDS), 13)
    crowd = random[:, 3] + 0.05 * (high == low) + 0.01 * (high > low)
    places = _places(crowd + against(_places(random[:, 1]), 0.2))
    ranges = np.array([against(places, width / 1000) for width in WIDTHS]).T
    rows = np.hstack([1000 * random, 250 * ranges]).round().astype(int)
    return bytes((255 * places).round().astype(np.uint8)) + b"".join(struct.pack(ROW, *row) for row in rows)


if __name__ == "__main__":
    Path(resource(TABLE)).write_bytes(build())
