"""The page's three set photos. Between them they hold every rank and every suit."""

from micropython import const

from picopoker.cards import parse

_PHOTOS = const("AS 2H 3C 4D 5S,6H 7C 8D 9S,TH JC QD KS")
STEPS = const(3)
CARDS = const(13)


def step_of(cards: list[int], done: int, may_begin: bool = True) -> int:
    """Which photo of a course this lesson is, from 1, when the latest course has had `done` of them; or 0."""
    photos = [parse(photo) for photo in _PHOTOS.split(",")]
    if cards == photos[0] and (may_begin or not done):
        return 1
    return done + 1 if cards in photos[done : done + 1] else 0
