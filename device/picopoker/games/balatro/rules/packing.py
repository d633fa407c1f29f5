"""Lists as a run keeps them: as one string, which takes far less heap."""

from micropython import const

from picopoker.cards import RANK_SHIFT, RANKS, SUITS, names

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import PackedCards, PackedNames

LETTERS_A_CARD = const(2)


def pack(cards: list[int]) -> "PackedCards":
    return "".join(names(cards))


def unpack(text: "PackedCards") -> list[int]:
    starts = range(0, len(text), LETTERS_A_CARD)
    return [RANKS.index(text[at]) << RANK_SHIFT | SUITS.index(text[at + 1]) for at in starts]


def pack_names(some: list[str]) -> "PackedNames":
    return ",".join(some + [""])


def unpack_names(text: "PackedNames") -> list[str]:
    return text.split(",")[:-1]


def has_name(text: "PackedNames", name: str) -> bool:
    return text.startswith(name + ",") or f",{name}," in text
