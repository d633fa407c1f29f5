"""One photo of teaching: finds the cards, checks them against their names, and keeps a corner of each."""

from micropython import const

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.vision.card import BELIEVED, JACK, SPANNED, SUSPECT
from picopoker.vision.corner import FIRST_SUIT, NO_OPINION
from picopoker.vision.explore import explore
from picopoker.vision.layout import in_rows
from picopoker.vision.likeness import PLAIN_GLYPH, UNMISTAKABLE
from picopoker.vision.match import PATCH_BYTES
from picopoker.vision.table import highest_first, length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.vision.card import Cards
    from picopoker.vision.job import Steps
    from picopoker.vision.search import Search

_MOST_CARDS = const(9)
_CONTRADICTION = const(4 * 512)  # a lead that the pack's own mistakes seldom reach


def _is_place(at: "Any") -> bool:
    return type(at) is list and len(at) == 3 and all([type(x) is int and abs(x) < 9999 for x in at])


def _check(cards: list[int], places: "Any") -> None:
    if not 1 <= len(cards) <= _MOST_CARDS:
        raise InputError(f"a lesson names 1 to {_MOST_CARDS} cards")
    if places is None:
        return
    if not (type(places) is list and len(places) == len(cards) and all(map(_is_place, places))):
        raise InputError('"at" gives [x, y, height] for each card of the lesson, as its reading did')


def _in_order(seen: "Cards", cards: list[int]) -> "list[int | None]":
    found = seen.rows(BELIEVED)
    if len(found) < len(cards):  # the reader may doubt that a strange index is one at all
        found += [card for card in seen.rows(SUSPECT) if seen.flags[card] & SPANNED]
    for card in found[:]:  # the two ends of a card may read differently, if its index is strange
        if len(found) > len(cards) and len(seen.corners_of(card)) == 1:
            near = seen.near(seen.x[card], seen.y[card], seen.height[card] >> 2)
            if any([other in found and seen.corners.cosine(card, other) < 0 for other in near]):
                found.remove(card)
    if len(found) != len(cards):
        names = " ".join([name(card) for card in cards])
        wanted = f"{len(cards)} card" + "s" * (len(cards) > 1)
        message = f"the photo should show {wanted} ({names}), but the board found {len(found)}"
        raise InputError(message, "lesson_count", found=len(found))
    return [card for row in in_rows(seen, found) for card in row]


def _at(seen: "Cards", places: list[list[int]]) -> "list[int | None]":
    found = seen.rows()
    chosen: list[int | None] = []
    for x, y, height in places:
        gaps = [
            (length((seen.x[card] >> 3) - x, (seen.y[card] >> 3) - y), at) for at, card in enumerate(found)
        ]
        chosen.append(found.pop(min(gaps)[1]) if gaps and 5 * min(gaps)[0] < height else None)
    if chosen.count(None) == len(chosen):
        raise InputError("none of those cards shows a corner that is clear enough to learn", "lesson_count")
    return chosen


def _plainly(scores: list[int], card: int) -> int:
    """What a corner plainly shows, and otherwise that card. A foreign letter may be any rank."""
    rank, suit = card >> 2, card & 3
    ranks, suits = scores[:13], scores[FIRST_SUIT : FIRST_SUIT + 4]
    least = UNMISTAKABLE if rank >= JACK > ranks.index(max(ranks)) else PLAIN_GLYPH
    if max(ranks) > max(least, max([ranks[rank]] + scores[13:FIRST_SUIT]) + _CONTRADICTION):
        rank = ranks.index(max(ranks))
    if max(suits) > suits[suit] + _CONTRADICTION:
        suit = suits.index(max(suits))
    return 4 * rank + suit


def learn(search: "Search", cards: list[int], options: "dict[str, Any]") -> "Steps":
    """Returns the places in `cards` of those that it found, and leaves their corners at the arena's start."""
    places = options.get("at")
    _check(cards, places)
    search.thorough = True  # so that each card has its best corner to teach
    yield from explore(search)
    found = _in_order(search.cards, cards) if places is None else _at(search.cards, places)
    learnt, corners = [], []
    for place, card in enumerate(found):
        if card is not None:
            corner = highest_first(search.cards.corners_of(card), search.corners.legible)[0]
            scores = [score - NO_OPINION for score in search.corners.pooled([corner])]
            named, seen = name(cards[place]), name(_plainly(scores, cards[place]))
            if seen != named and options.get("insist") is not True:
                message = f"card {place + 1} should be {named} but looks like {seen}"
                raise InputError(
                    message + ": check the cards and their order", "lesson_disagrees", place=place, seen=seen
                )
            learnt.append(place)
            corners.append(corner)
    yield from search.fetch(corners, search.matcher.network.memory[: len(corners) * PATCH_BYTES])
    return learnt
