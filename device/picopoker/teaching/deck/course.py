"""The page's three set photos. Between them they hold every rank and every suit."""

from picopoker.cards import parse

COURSE = "AS2H3C4D5S 6H7C8D9S THJCQDKS"


def step(lessons: list[list[int]]) -> int:
    """How many of them have been learnt since the first last was."""
    course, done = [parse(cards) for cards in COURSE.split()], 0
    for cards in lessons:
        if cards == course[0]:
            done = 1
        elif cards in course[done : done + 1]:
            done += 1
    return done
