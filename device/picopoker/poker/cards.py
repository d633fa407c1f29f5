"""A card is the integer rank * 4 + suit. This module turns typed text into cards, and back."""

from micropython import const

from picopoker.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "SHCD"
MAX_TEXT = const(400)

# Every spelling sits a whole number of alphabets after its plain form.
_RANK_SIGNS = "23456789TJQKA23456789tjqka234567890"
_SUIT_SIGNS = "SHCDshcd♠♥♣♦♤♡♧♢♠❤"
# Punctuation, and the invisible characters that phone keyboards and editors add: no-break and
# zero-width spaces, the selectors after an emoji suit, a byte-order mark.
_SKIPPED = " \t\r\n,;.-\"'\u00a0\u200b\ufe0e\ufe0f\ufeff"


def name(card: int) -> str:
    return RANKS[card >> 2] + SUITS[card & 3]


def parse(text: object) -> list[int]:
    """Read "KH 10d, 5♠", "KH0D5S" or ["KH", "TD"]. The same card may come twice."""
    if isinstance(text, list) and all(isinstance(item, str) for item in text):
        text = " ".join(text)
    if not isinstance(text, str):
        raise InputError("Give the cards as text, such as KH QD 5S")
    if len(text) > MAX_TEXT:
        raise InputError(f"Too much text for a hand: the limit is {MAX_TEXT} characters")
    cards: list[int] = []
    rank = -1
    for sign in text.replace("10", "0"):
        if sign in _SKIPPED:
            continue
        if rank < 0:
            rank = _RANK_SIGNS.find(sign)
            if rank < 0:
                raise _unexpected(len(cards), sign, "rank (2-10, J, Q, K or A)")
        elif sign in _SUIT_SIGNS:
            cards.append(rank % 13 * 4 + _SUIT_SIGNS.find(sign) % 4)
            rank = -1
        else:
            raise _unexpected(len(cards), sign, "suit (S, H, C or D)")
    if rank >= 0:
        raise InputError(f"Card {len(cards) + 1}: {RANKS[rank % 13]} has no suit (S, H, C or D)")
    return cards


def _unexpected(place: int, sign: str, wanted: str) -> InputError:
    shown = f'"{sign}"' if sign >= " " else f"character {ord(sign)}"
    return InputError(f"Card {place + 1}: {shown} is not a {wanted}")
