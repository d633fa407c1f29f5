"""A taught deck's templates, and their say in a corner's scores."""

from micropython import const

from picopoker.vision.corner import FIRST_SUIT
from picopoker.vision.kernels import Templates

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # Templates, their squared lengths, the score that each stands for, and the one that the pack
    # takes it for. A table holds only ranks or only suits.
    Table = tuple[bytearray, list[int], bytearray, bytearray]

RANK_FEATURES = const(32)
# What a perfect likeness scores: a little more than the pack gives a glyph that it knows.
_RANK_PEAK = const(9700)
_SUIT_PEAK = const(4500)
_SIMILAR = const(68)
_DOUBT = const(512)


def squared(features: memoryview) -> int:
    return sum([(value - 64) * (value - 64) for value in features])


def likenesses(dots: list[int], squares: list[int], square: int) -> list[int]:
    """100 for equal features. Unlike a cosine it minds their length, which is short for an unknown glyph."""
    return [200 * dot // (other + square or 1) for dot, other in zip(dots, squares)]


class Likeness:
    def __init__(self, *tables: "Table") -> None:
        self._tables = tables

    def amend(self, scores: list[int], features: memoryview, scratch: memoryview) -> bool:
        """Returns whether it is like a taught rank. Only a close likeness outscores the pack."""
        ranks, suits = features[:RANK_FEATURES], features[RANK_FEATURES:]
        parts = (ranks, squared(ranks), _RANK_PEAK), (suits, squared(suits), _SUIT_PEAK)
        closest, rival, rank = _SIMILAR, 0, 0
        for templates, squares, rows, rivals in self._tables:
            part, square, peak = parts[rows[0] >= FIRST_SUIT]
            dots = Templates(templates, len(part), scratch).match(part)
            for at, likeness in enumerate(likenesses(dots, squares, square)):
                if likeness > 50:
                    scores[rows[at]] = max(scores[rows[at]], peak * (likeness - 50) // 50)
                    if likeness > closest and part is ranks:
                        closest, rival, rank = likeness, rivals[at], rows[at]
        if rival > 12:  # the pack sees a foreign letter, and the lesson says which rank that is
            scores[rank], scores[rival] = max(scores[rank], scores[rival]), min(scores)
        else:  # the pack mistook the taught glyph for this rank, so it may not be sure of it here
            scores[rank] = max(scores[rank], scores[rival] - _DOUBT)
        return closest > _SIMILAR
