"""How cards lie on a table. Lengths are in card heights."""

import math
from random import Random

from picopoker_host.training.decks import HEIGHT, Deck

Place = tuple[float, float, float]  # a card's centre and its angle
# How often each is dealt, and with how many cards.
_FEW, _MANY = (1, 2, 3, 4, 5, 5, 5, 6, 7, 8, 9, 12), (2, 3, 4, 5, 5, 7, 8, 10, 13)
LAYOUTS = {
    "rows": (6, _FEW),
    "scattered": (3, (*_FEW, 16)),
    "heap": (2, _FEW),
    "fan": (5, _MANY),
    "cascades": (3, _MANY),
    "spread": (2, _MANY),
    "trail": (2, _MANY),
    "pairs": (1, (2, 3, 4, 6)),
    "tableau": (2, (6, 9, 12, 16)),
    "showdown": (2, (7, 9, 9, 11, 13)),
}
_BOARD = 5


def fan(rng: Random, count: int, radius: float, showing: float, uneven: float = 0.12) -> list[Place]:
    """`showing` is how much of each card's width shows at its index."""
    step = showing / (radius + 0.3)
    angles = [(n - count / 2 + rng.uniform(-uneven, uneven)) * step for n in range(count)]
    return [(radius * math.sin(angle), -radius * math.cos(angle), angle) for angle in angles]


def _index_foot(deck: Deck) -> float:
    return (deck.top + deck.rank_height + deck.gap + deck.suit_height) / HEIGHT


def _rows(rng: Random, count: int, deck: Deck) -> list[Place]:
    u = rng.uniform
    pitch = deck.width / HEIGHT + rng.choice((u(0, 0.06), u(0.03, 0.35)))
    wobble, columns = u(0, 0.07), rng.randint(3, 5)
    return [
        (
            n % columns * pitch + rng.gauss(0, 0.015),
            n // columns * (0.35 + pitch) + rng.gauss(0, wobble),
            rng.gauss(0, wobble),
        )
        for n in range(count)
    ]


def _any_fan(rng: Random, count: int, deck: Deck) -> list[Place]:
    u = rng.uniform
    showing = deck.frame_x / HEIGHT + rng.choice((u(-0.03, 0.02), u(0, 0.25) * rng.random()))
    radius = max(rng.choice((u(0.2, 0.8), u(0.2, 0.8), u(0.8, 4))), count * showing / 2.6 - 0.3)
    slip = u(0, 0.035)
    return [
        (x, y + rng.gauss(0, slip), angle)
        for x, y, angle in fan(rng, count, radius, showing, rng.choice((0.12, 0.12, 0.3)))
    ]


def _runs(rng: Random, count: int, deck: Deck, downwards: bool) -> list[Place]:
    """Runs of cards that each hide most of the one before: downwards as in patience, or sideways."""
    u, run, wobble = rng.uniform, rng.randint(2, 6 if downwards else 9), rng.uniform(0, 0.06)
    index_end = _index_foot(deck) if downwards else deck.frame_x / HEIGHT
    apart = (deck.width / HEIGHT if downwards else 1) + u(0, 0.25)
    places, along = [], 0.0
    for n in range(count):
        along = along + index_end * rng.choice((u(0.8, 1.15), u(1, 1.8))) if n % run else u(0, 0.2)
        aside = n // run * apart + rng.gauss(0, wobble * (0.5 if downwards else 1.5))
        places.append(
            (aside, along, rng.gauss(0, wobble)) if downwards else (along, aside, rng.gauss(0, wobble))
        )
    return places


def _trail(rng: Random, count: int, deck: Deck) -> list[Place]:
    """Cards put down carelessly, each partly on the last."""
    u, places, x, y, angle = rng.uniform, [], 0.0, 0.0, 0.0
    slope, wobble, stride = rng.gauss(0, 0.15), u(0.02, 0.14), u(0.03, 0.4)
    for _ in range(count):
        places.append((x, y, angle))
        x, y = x + deck.frame_x / HEIGHT + u(-0.02, stride), y + slope + rng.gauss(0, wobble)
        angle = 0.6 * angle + rng.gauss(0, wobble)
    return places


def _strewn(rng: Random, count: int, apart: float) -> list[Place]:
    places: list[Place] = []
    reach = 0.3
    while len(places) < count:
        x, y, reach = rng.uniform(-reach, reach) * 1.3, rng.uniform(-reach, reach), reach + 0.01
        if all(math.hypot(x - other[0], y - other[1]) > apart for other in places):
            places.append((x, y, rng.uniform(0, math.tau)))
    return places


def _pair(rng: Random, x: float, y: float, angle: float) -> list[Place]:
    """A player's two cards: side by side, or one over any share of the other."""
    across, down = rng.choice((rng.uniform(0.08, 0.3), rng.uniform(0.1, 0.8))), rng.gauss(0, 0.08)
    cos, sin = math.cos(angle), math.sin(angle)
    second = x + across * cos - down * sin, y + across * sin + down * cos, angle + rng.gauss(0.05, 0.12)
    return [(x, y, angle), second]


def _pairs(rng: Random, count: int) -> list[Place]:
    spots = _strewn(rng, count, 1.7)
    return [place for x, y, _ in spots for place in _pair(rng, x, y, rng.gauss(0, 0.4))][:count]


def _showdown(rng: Random, count: int, deck: Deck) -> list[Place]:
    """Hold'em's board, with the players' hands around it."""
    pitch, seats = deck.width / HEIGHT + rng.uniform(0.02, 0.25), max(count - _BOARD, 0) // 2 + 1
    places = [((n - 2) * pitch, rng.gauss(0, 0.04), rng.gauss(0, 0.05)) for n in range(_BOARD)]
    first = rng.uniform(0, math.tau)
    for seat in range(seats):
        bearing = first + seat * math.tau / seats
        places += _pair(rng, 3 * math.sin(bearing), 1.9 * math.cos(bearing), rng.gauss(-bearing, 0.3))
    return places[:count]


def tableau(rng: Random, count: int, deck: Deck) -> tuple[list[Place], list[bool]]:
    """Patience: columns of backs, with faces on them. Also says which cards lie face down."""
    places: list[Place] = []
    u, face_down, column = rng.uniform, [], 0
    pitch, back_step, wobble = deck.width / HEIGHT + u(0.01, 0.3), u(0.03, 0.4), u(0, 0.05)
    while len(places) < count:
        backs, along = rng.randint(0, 4), u(0, 0.15)
        for n in range(backs + rng.choice((0, 1, 1, 1, 2, 3))):
            places.append((column * pitch + rng.gauss(0, wobble / 2), along, rng.gauss(0, wobble)))
            face_down.append(n < backs)
            along += back_step * u(0.6, 1.4) if n < backs else _index_foot(deck) * u(0.9, 1.6)
        column += 1
    return places[:count], face_down[:count]


def lay_out(rng: Random, layout: str, count: int, deck: Deck) -> list[Place]:
    return {
        "rows": lambda: _rows(rng, count, deck),
        "scattered": lambda: _strewn(rng, count, rng.uniform(0.95, 1.5)),
        "heap": lambda: _strewn(rng, count, rng.uniform(0.3, 0.8)),
        "fan": lambda: _any_fan(rng, count, deck),
        "cascades": lambda: _runs(rng, count, deck, True),
        "spread": lambda: _runs(rng, count, deck, False),
        "trail": lambda: _trail(rng, count, deck),
        "pairs": lambda: _pairs(rng, count),
        "showdown": lambda: _showdown(rng, count, deck),
    }[layout]()
