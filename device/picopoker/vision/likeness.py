"""A taught deck's templates, and their say in a corner's scores.

A lesson vouches for a rank only if the corner is much like it, and far less like any other. Otherwise it can
cast doubt on the pack's reading, and offer its own first, but it makes nothing surer.
"""

from micropython import const

from picopoker.vision.card import JACK, LETTER_V, MEANINGS, NO_RANK
from picopoker.vision.corner import CONFIRMED, DISPUTED, FIRST_SUIT, RESCUED, SUGGESTED, TAUGHT_RANK_SHIFT
from picopoker.vision.kernels import Templates

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # Templates, their squared lengths, the row of scores that each stands for, and the one that the pack
    # takes it for. A table holds only ranks or only suits.
    Table = tuple[bytearray, list[int], bytearray, bytearray]

RANK_FEATURES = const(32)
# Likenesses to a taught rank: from which it has a say; from which it vouches, if every rank has been taught
# and if not; and which the pack's own letters do not reach.
_SIMILAR = const(60)
_ALIKE = const(72)
_VERY_ALIKE = const(80)
_THE_SAME = const(90)
# Its lead over any other rank. More is needed for one that the pack takes another taught glyph for.
_CLEAR_LEAD = const(18)
_WIDE_LEAD = const(28)
_ODD = const(-30)  # the belief in an unknown letter that the pack's own letters do not reach
# Scores, in 512ths of log-odds: that a glyph which the pack has never seen seldom reaches, and all but never.
PLAIN_GLYPH = const(6000)
UNMISTAKABLE = const(7500)
_FAINT_GLYPH = const(3200)  # and one that the pack's own letters seldom fall below
_SURE_LEAD = const(3600)
_DOUBTFUL_LEAD = const(256)
_SUIT_PEAK = const(4500)  # for a perfect likeness: a little more than the pack gives a suit that it knows
_UNLIKE = const(50)  # a likeness that means nothing


def squared(features: memoryview) -> int:
    return sum([(value - 64) * (value - 64) for value in features])


def likenesses(dots: list[int], squares: list[int], square: int) -> list[int]:
    """100 for equal features. Unlike a cosine it minds their length, which is short for an unknown glyph."""
    return [200 * dot // (other + square or 1) for dot, other in zip(dots, squares)]


def _vouch(scores: list[int], row: int, kind: int, lead: int = _SURE_LEAD) -> int:
    scores[row] = max(scores[:FIRST_SUIT]) + lead
    return MEANINGS[row] << TAUGHT_RANK_SHIFT | kind


def _dispute(scores: list[int], first: int, second: int) -> int:
    """Those two join the pack's own reading at the top."""
    scores[second] = max(scores[:FIRST_SUIT])
    scores[first] = scores[second] + _DOUBTFUL_LEAD
    return DISPUTED


class Likeness:
    def __init__(self, is_whole: bool, *tables: "Table") -> None:
        """The deck `is_whole` if it has every rank, so that no letter of it is left to be mistaken."""
        self._is_whole, self._tables = is_whole, tables

    def _match(
        self, scores: list[int], features: memoryview, scratch: memoryview
    ) -> tuple[list[int], list[int]]:
        """Scores the suits. Returns each rank's likeness, and any taught rank that each row may hide."""
        ranks, suits = features[:RANK_FEATURES], features[RANK_FEATURES:]
        parts = (ranks, squared(ranks)), (suits, squared(suits))
        found, hidden = [0] * NO_RANK, [-1] * FIRST_SUIT
        for templates, squares, rows, rivals in self._tables:
            part, square = parts[rows[0] >= FIRST_SUIT]
            dots = Templates(templates, len(part), scratch).match(part)
            for row, rival, likeness in zip(rows, rivals, likenesses(dots, squares, square)):
                if part is suits:
                    if likeness > _UNLIKE:
                        scores[row] = max(scores[row], _SUIT_PEAK * (likeness - _UNLIKE) // (100 - _UNLIKE))
                else:
                    found[row] = max(found[row], likeness)
                    if MEANINGS[rival] != row:
                        hidden[rival] = row
        return found, hidden

    def amend(self, scores: list[int], features: memoryview, strange: int, scratch: memoryview) -> int:
        """Returns the corner's `taught`. `strange` is the pack's belief that its letter is unknown."""
        found, hidden = self._match(scores, features, scratch)
        score, likeness = max(scores[:FIRST_SUIT]), max(found)
        seen, rank = scores.index(score), found.index(likeness)
        found[rank] = 0
        runner_up, lead = found.index(max(found)), likeness - max(found)
        if MEANINGS[seen] == rank:  # its own letter stays, as that may tell what a V beside it is
            may_be_another = hidden[seen] >= 0 and score < UNMISTAKABLE
            least_lead = _WIDE_LEAD if may_be_another else _CLEAR_LEAD
            # Until every rank has been taught, it may be a letter that the pack mistakes for this rank.
            if self._is_whole and likeness >= _ALIKE and lead >= least_lead:
                if likeness >= _THE_SAME and strange >= _ODD:
                    return _vouch(scores, seen, RESCUED)
                # A fair likeness may be another deck's letter, of which the pack is rightly unsure.
                return _vouch(scores, seen, CONFIRMED, _SURE_LEAD if likeness >= _VERY_ALIKE else 0)
            if likeness - lead >= _ALIKE and lead < _CLEAR_LEAD:  # two names for like glyphs
                return _dispute(scores, rank, runner_up)
            return _dispute(scores, rank, hidden[seen]) if may_be_another else 0
        is_faint = score < _FAINT_GLYPH and likeness >= _VERY_ALIKE
        is_no_packs_letter = is_faint or likeness >= _THE_SAME or strange >= _ODD
        if score >= UNMISTAKABLE and (seen == LETTER_V or (seen >= JACK and not is_no_packs_letter)):
            return 0  # a letter of another deck, or one that only the rest of the photo can settle
        if self._is_whole:
            vouches = likeness >= _ALIKE
        else:  # the rank that the pack sees may have no picture to compare with
            vouches = (
                likeness >= _VERY_ALIKE and is_no_packs_letter and (score < PLAIN_GLYPH or seen >= NO_RANK)
            )
        if vouches and lead >= _CLEAR_LEAD:
            return _vouch(scores, rank, RESCUED if is_no_packs_letter else SUGGESTED)
        if likeness >= (_SIMILAR if score < PLAIN_GLYPH else _ALIKE):
            return _dispute(scores, rank, runner_up if lead < _CLEAR_LEAD else seen)
        if hidden[seen] >= 0 and score < (PLAIN_GLYPH if seen >= JACK else UNMISTAKABLE):
            return _dispute(scores, seen, rank if likeness > _UNLIKE else hidden[seen])
        return 0
