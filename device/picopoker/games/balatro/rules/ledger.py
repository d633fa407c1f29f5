"""What a card has become, as one integer. A run's ledger has one for each of the 52 physical cards.

From bit 0: rank and suit (6 bits), enhancement (4), edition (3), seal (3), debuffed (1), and extra chips.
An enhancement, an edition or a seal is a mark.
"""

from micropython import const

from picopoker.cards import ACE, LOWEST_RANK, RANK_MASK, RANK_SHIFT, name
from picopoker.games.balatro.state import SET_ASIDE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run

RANK_AND_SUIT = const(0x3F)
ENHANCEMENT = const(0x3C0)
EDITION = const(0x1C00)
SEAL = const(0xE000)
DEBUFFED = const(0x10000)  # never in the ledger: it is added while a boss's rule applies
EXTRA_CHIP = const(0x20000)

BONUS_CARD = const(0x40)
MULT_CARD = const(0x80)
WILD_CARD = const(0xC0)
GLASS_CARD = const(0x100)
STEEL_CARD = const(0x140)
STONE_CARD = const(0x180)
GOLD_CARD = const(0x1C0)
LUCKY_CARD = const(0x200)
ENHANCEMENTS = const(8)
RED_SEAL = const(0x2000)
BLUE_SEAL = const(0x4000)
PURPLE_SEAL = const(0x6000)
GOLD_SEAL = const(0x8000)
SEALS = const(4)
# Jokers have editions too, and keep them as these words.
FOIL = const("foil")
HOLOGRAPHIC = const("holographic")
POLYCHROME = const("polychrome")
NEGATIVE = const("negative")

MARKS = {
    "bonus": BONUS_CARD, "mult": MULT_CARD, "wild": WILD_CARD, "glass": GLASS_CARD,
    "steel": STEEL_CARD, "stone": STONE_CARD, "gold": GOLD_CARD, "lucky": LUCKY_CARD,
    FOIL: 0x400, HOLOGRAPHIC: 0x800, POLYCHROME: 0xC00, NEGATIVE: 0x1000,
    "red": RED_SEAL, "blue": BLUE_SEAL, "purple": PURPLE_SEAL, "goldseal": GOLD_SEAL,
}  # fmt: skip
MARK_NAMES = {bits: word for word, bits in MARKS.items()}


def field_of(mark: int) -> int:
    """ENHANCEMENT, EDITION or SEAL."""
    return ENHANCEMENT if mark & ENHANCEMENT else EDITION if mark & EDITION else SEAL


def marked(card: int, mark: int) -> int:
    """The mark takes the place of any other of its kind."""
    return card & ~field_of(mark) | mark


def rank_chips(card: int) -> int:
    rank = card >> RANK_SHIFT & RANK_MASK
    return 11 if rank == ACE else min(rank + LOWEST_RANK, 10)


def written(card: int) -> str:
    """As in "8H+glass+red". Extra chips come last, as a number."""
    words = [name(card & RANK_AND_SUIT)]
    for mark in (card & ENHANCEMENT, card & EDITION, card & SEAL):
        if mark:
            words.append(MARK_NAMES[mark])
    if card >= EXTRA_CHIP:
        words.append(str(card // EXTRA_CHIP))
    return "+".join(words)


def in_the_deck(run: "Run") -> list[int]:
    """The physical cards that are not set aside."""
    return [physical for physical, card in enumerate(run.ledger) if card != SET_ASIDE]


def tell_of(run: "Run", physical: int, words: str) -> None:
    """Unlike other news this is never dropped, as the player may have to move the card."""
    run.news.append((name(physical), words))


def set_aside(run: "Run", physical: int) -> None:
    run.ledger[physical] = SET_ASIDE
    tell_of(run, physical, "is destroyed: set it aside")
