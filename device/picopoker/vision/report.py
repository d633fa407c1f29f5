"""Puts a finished search into words: the cards in reading order, the doubts, and advice."""

from micropython import const

from picopoker.vision import MOST_CARDS, doubts, witness
from picopoker.vision.card import (
    BELIEVED,
    CLEAR,
    COVERED,
    END_MARGIN,
    IN_SIGHT,
    JACK,
    JOKER,
    LETTER_V,
    MEANINGS,
    NO_RANK,
    QUEEN,
    RANKS,
    SIDE_MARGIN,
    SPANNED,
    STRANGER,
    SUITS,
    UNSETTLED,
)
from picopoker.vision.corner import FIRST_SUIT
from picopoker.vision.gather import AMPLE_MARGIN
from picopoker.vision.layout import in_rows
from picopoker.vision.letters import doubted, language
from picopoker.vision.pixels import is_blurred

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.vision.card import Cards
    from picopoker.vision.search import Search

_MOST_UNEXPLAINED = const(4)
_PLAINLY_A_CARD = const(32)  # a mark's heat
_LONE_LETTER_MARGIN = const(96)  # the only foreign letter in a photo may be a misread digit
# Beside cards that are smaller or fainter than these, others go unseen.
_SMALLEST_SEEN = const(12)  # a card's height in the first view, in pixels
_FAINTEST_SEEN = const(24)  # levels between black and paper
# What makes an index hard to read: its height in the photo's pixels, and its paper's level.
_SMALL_INDEX = const(16)
_BRIGHT_PAPER = const(170)
_DIM_PAPER = const(70)
# A whole photo's levels.
_ALL_DARK = const(50)
_ALL_GLARE = const(220)
# The percentage of readings that are right, for each whole unit of lead over the next likeliest.
_CONFIDENCE = (55, 80, 90, 94, 97, 99)


def _add_unread(search: "Search", mark: int) -> None:
    """A card of which only the outline is known."""
    corners, cards = search.corners, search.cards
    card = corners.add(*search.index_of(mark, 1))
    if card >= 0:
        corners.centre_x[card], corners.centre_y[card] = search.marks.x[mark], search.marks.y[mark]
        cards.form([card])
        cards.kind[card], cards.letter[card], cards.flags[card] = UNSETTLED, STRANGER, IN_SIGHT


def _in_photo(search: "Search", x: int, y: int) -> tuple[int, int]:
    return search.left + ((search.width - x if search.mirrored else x) >> 3), search.top + (y >> 3)


def _outline(search: "Search", card: int) -> list[tuple[int, int]]:
    """Of the card, in photo pixels; or of its index, if that is all that shows."""
    cards, corners = search.cards, search.corners
    x, y = cards.x[card], cards.y[card]
    across_x, across_y, down_x, down_y = cards.sides(card)
    if cards.flags[card] & (SPANNED | IN_SIGHT | COVERED) == COVERED:
        x, y = corners.x[card], corners.y[card]
        across_x, across_y = (
            SIDE_MARGIN * corners.across_x[card] >> 6,
            SIDE_MARGIN * corners.across_y[card] >> 6,
        )
        down_x, down_y = END_MARGIN * corners.down_x[card] >> 6, END_MARGIN * corners.down_y[card] >> 6
    if search.mirrored:
        x, across_x, down_x = search.width - x, -across_x, -down_x
    x, y = x + 8 * search.left, y + 8 * search.top
    return [
        (x - across_x - down_x >> 3, y - across_y - down_y >> 3),
        (x + across_x - down_x >> 3, y + across_y - down_y >> 3),
        (x + across_x + down_x >> 3, y + across_y + down_y >> 3),
        (x - across_x + down_x >> 3, y - across_y + down_y >> 3),
    ]


def _name(letter: int, suit: int, rank_of_v: int) -> str:
    rank = rank_of_v if letter == LETTER_V else MEANINGS[letter]
    return RANKS[rank] + SUITS[suit] if rank < NO_RANK else "??"


def _options(cards: "Cards", card: int, rank_of_v: int) -> list[str]:
    scores, options = cards.corners.pooled(cards.corners_of(card)), ["??"]
    letters = sorted([-scores[letter] << 5 | letter for letter in range(JOKER)])[:5]
    for pair in sorted(
        [letter - (scores[FIRST_SUIT + suit] << 5) << 2 | suit for letter in letters for suit in range(4)]
    ):
        if len(options) <= 3 and (name := _name(pair >> 2 & 31, pair & 3, rank_of_v)) not in options:
            options.append(name)
    return options[1:]


def _flaw(search: "Search", card: int) -> str | None:
    """What about the photo may have made this card hard to read."""
    exposure = search.corners.exposure[card]
    paper, ink = exposure >> 16, exposure >> 8 & 255
    if search.cards.size[card] < 8 * _SMALL_INDEX:
        return "far"
    if paper > _BRIGHT_PAPER and 3 * ink > 2 * paper:
        return "dark" if search.negative else "glare"
    if 0 < paper < _DIM_PAPER:
        return "glare" if search.negative else "dark"
    return "blurred" if is_blurred(exposure) else None


def _advice(search: "Search", believed: list[int], clear: list[int]) -> list[str | None]:
    cards, view = search.cards, search.views[0]
    advice = [_flaw(search, card) for card in believed or cards.rows() if not cards.flags[card] & CLEAR]
    if believed:
        if (
            8 * sorted([cards.height[card] for card in believed])[len(believed) // 2]
            < _SMALLEST_SEEN * view.pitch
        ):
            advice.append("far")
        if (faint := search.faintness(False)) and faint[1] - faint[0] < _FAINTEST_SEEN:
            advice.append("dark" if (faint[0] < 128) != search.negative else "glare")
    if not clear:
        advice.append("blurred" if search.blur > 0 else None)
    if not (clear or search.marks.hottest(0)):
        advice.append(
            "dark" if max(view.levels) < _ALL_DARK else "glare" if min(view.levels) > _ALL_GLARE else None
        )
    return advice


def _unexplained(search: "Search") -> list[list[int]]:
    """Places where there may be another card. One that surely is there joins the cards, unread."""
    if not search.has_gaps:
        return []
    for mark in doubts.lone_marks(search, _PLAINLY_A_CARD) if search.cards.with_flag(CLEAR) else ():
        _add_unread(search, mark)
    gaps = doubts.gaps(search, not search.negative)[:_MOST_UNEXPLAINED]
    return [list(_in_photo(search, x, y)) + [height >> 5] for x, y, height in gaps]


def _is_unfinished(search: "Search") -> bool:
    """Whether a card may be missing though nothing points at one."""
    return search.cut_short or search.matcher.mirrored > 0 or witness.is_blind(search.views, search.cards)


def _is_unsure(cards: "Cards", card: int) -> bool:
    """An index with no card to be seen around it may be the print on a chip."""
    is_bare = not cards.flags[card] & (SPANNED | IN_SIGHT | COVERED)
    return not cards.flags[card] & CLEAR or (is_bare and cards.margin[card] < AMPLE_MARGIN)


def _describe(search: "Search", card: int, name: str, doubt: str | None, rank_of_v: int) -> "dict[str, Any]":
    cards, outline, options = search.cards, _outline(search, card), []
    confidence = _CONFIDENCE[min(cards.margin[card] >> 4, len(_CONFIDENCE) - 1)]
    if name == "??":
        corners = [(8 * (x - search.left), 8 * (y - search.top)) for x, y in outline]
        inside = all([0 <= x <= search.width and 0 <= y <= search.height for x, y in corners])
        doubt, confidence = "unread" if inside else "cut off", 0
    if doubt == "letters":
        options, confidence = [name, "Q" + name[1]], 50
    elif doubt and search.corners.looks[card]:
        options = _options(cards, card, rank_of_v)
    before = search.right if search.mirrored else search.left
    return {
        "card": name,
        "sure": not doubt,
        "doubt": doubt,
        "options": options,
        "confidence": confidence,
        "outline": outline,
        "at": [before + (cards.x[card] >> 3), search.top + (cards.y[card] >> 3), cards.height[card] >> 3],
    }


def report(search: "Search", letters: str | None) -> "dict[str, Any]":
    cards, unexplained = search.cards, _unexplained(search)
    believed, clear = cards.rows(BELIEVED), cards.with_flag(CLEAR)
    advice, jokers, found = _advice(search, believed, clear), [], []
    for card in believed:
        letter, is_clear = cards.letter[card], cards.flags[card] & CLEAR
        if letter == STRANGER and search.corners.looks[card]:
            advice.append("stranger")
        elif is_clear and letter == JOKER:
            jokers.append(_outline(search, card))
        else:
            found.append(card)
    if len(clear) > MOST_CARDS:
        found, advice = [], ["too many"]
    elif not found:
        advice.append("no cards")
    elif unexplained or found[MOST_CARDS:] or _is_unfinished(search):
        advice.append("missed")
    spoken = language(cards, found, letters) if LETTER_V in [cards.letter[card] for card in found] else None
    rows = in_rows(cards, found[:MOST_CARDS])
    rank_of_v, found = QUEEN if spoken == "dutch" else JACK, [card for row in rows for card in row]
    foreign = (
        [card for card in found if cards.letter[card] >= NO_RANK] if letters in (None, "english") else []
    )
    names, described = [_name(cards.letter[card], cards.suit[card], rank_of_v) for card in found], []
    in_doubt = doubted(cards, found)
    for card, name in zip(found, names):
        doubt, is_odd = None, foreign == [card] and cards.margin[card] < _LONE_LETTER_MARGIN
        if card in in_doubt or is_odd or _is_unsure(cards, card):
            doubt = "unsure"
        elif names.count(name) > 1:
            doubt = "twice"
        if cards.letter[card] == LETTER_V and not spoken:
            advice.append("letters")
            doubt = doubt or "letters"
        described.append(_describe(search, card, name, doubt, rank_of_v))
        if described[-1]["doubt"] == "cut off":
            advice.append("cut off")
    codes = sorted(set(filter(None, advice)))
    return {
        "cards": described,
        "rows": list(map(len, rows)),
        "sure": not codes and all([card["sure"] for card in described]),
        "advice": codes,
        "letters": ["french", "dutch"] if "letters" in codes else [],
        "jokers": jokers,
        "unexplained": unexplained if "missed" in codes else [],
        "mirrored": search.mirrored,
    }
