"""What a card has become, as one integer. The ledger holds one for each of the 52 physical cards.

From bit 0: rank * 4 + suit (6 bits), enhancement (4), edition (3), seal (3), debuffed (1), extra chips.
"""

from micropython import const

from picopoker.cards import RANKS, SUITS, name

GONE = const(-1)  # set aside
FACE = const(0x3F)
ENHANCEMENT = const(0x3C0)
EDITION = const(0x1C00)
SEAL = const(0xE000)
DEBUFFED = const(0x10000)
EXTRA_CHIP = const(0x20000)

MARKS = {
    "bonus": 0x40, "mult": 0x80, "wild": 0xC0, "glass": 0x100,
    "steel": 0x140, "stone": 0x180, "gold": 0x1C0, "lucky": 0x200,
    "foil": 0x400, "holographic": 0x800, "polychrome": 0xC00, "negative": 0x1000,
    "red": 0x2000, "blue": 0x4000, "purple": 0x6000, "goldseal": 0x8000,
}  # fmt: skip
WORDS = {bits: word for word, bits in MARKS.items()}


def field(word: str) -> int:
    bits = MARKS[word]
    return ENHANCEMENT if bits & ENHANCEMENT else EDITION if bits & EDITION else SEAL


def marked(card: int, word: str) -> int:
    """The mark takes the place of any other of its kind."""
    return card & ~field(word) | MARKS[word]


def enhancement(card: int) -> str:
    return WORDS.get(card & ENHANCEMENT, "")


def pack(cards: list[int]) -> str:
    """Physical cards as a run keeps them, as in "KHQD"."""
    return "".join([name(card) for card in cards])


def unpack(text: str) -> list[int]:
    return [RANKS.index(text[at]) * 4 + SUITS.index(text[at + 1]) for at in range(0, len(text), 2)]
