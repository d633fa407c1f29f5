"""One photo of teaching: finds the cards, checks them against their names, and keeps a corner of each."""

from micropython import const

from picopoker.errors import InputError
from picopoker.vision import taught
from picopoker.vision.card import FIRST_SUIT, RANKS, SUITS, Card, pooled
from picopoker.vision.explore import explore
from picopoker.vision.layout import in_rows
from picopoker.vision.match import PATCH_BYTES
from picopoker.vision.report import MOST_CARDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.job import Steps
    from picopoker.vision.search import Search

_CONTRADICTION = const(4 * 512)  # a lead, for each corner, that the pack's own mistakes seldom reach


def _parse(names: object) -> list[tuple[int, int]]:
    if not isinstance(names, list) or not 1 <= len(names) <= MOST_CARDS:
        raise InputError("a lesson names 1 to %d cards" % MOST_CARDS)
    for name in names:
        if not isinstance(name, str) or len(name) != 2 or name[0] not in RANKS or name[1] not in SUITS:
            raise InputError("a lesson's cards are written like KH or TS")
    return [(RANKS.index(name[0]), SUITS.index(name[1])) for name in names]


def _objection(card: Card, rank: int, suit: int) -> str | None:
    """What the card plainly is, if that is not what it is said to be. A foreign letter may be any rank."""
    scores, limit = pooled(card.corners), _CONTRADICTION * len(card.corners)
    other_rank = card.rank < 13 and scores[card.rank] - max(scores[rank], *scores[13:FIRST_SUIT]) > limit
    if other_rank or scores[FIRST_SUIT + card.suit] - scores[FIRST_SUIT + suit] > limit:
        return RANKS[card.rank if other_rank else rank] + SUITS[card.suit]
    return None


def learn(search: "Search", names: list[str], path: str) -> "Steps":
    """Returns each card's rank and suit, and leaves its corner at the start of the arena."""
    labels, memory = _parse(names), search.matcher.network.memory
    taught.check_room(path, len(labels), memory)
    yield from explore(search)
    cards = [card for row in in_rows(search.cards) for card in row]
    if len(cards) != len(labels):
        raise InputError(
            "the photo should show %d cards (%s), but %d were found"
            % (len(labels), " ".join(names), len(cards))
        )
    for number, card in enumerate(cards):
        if seen := _objection(card, *labels[number]):
            raise InputError(
                "card %d should be %s but looks like %s: check the cards and their order"
                % (number + 1, names[number], seen)
            )
    yield [
        max(card.corners, key=lambda corner: (corner.legible, corner.x, corner.y)).patch() for card in cards
    ]
    yield memory[: len(cards) * PATCH_BYTES]
    yield None
    return labels
