"""Reads cards as people write them. A card is the integer rank * 4 + suit."""

from micropython import const

from picopoker.errors import InputError

# Every spelling sits a whole number of alphabets after its plain form.
_RANK_SIGNS = "23456789TJQKA23456789tjqka234567890"
_SUIT_SIGNS = "SHCDshcd♠♥♣♦♤♡♧♢♠❤"
_FIRST_SYMBOL = const(8)
# Punctuation, and the invisible characters that phone keyboards and editors add: other spaces, marks of
# direction, the selectors after an emoji suit, a byte-order mark.
_BETWEEN = (
    " \t\r\n,;:.-_/\\|+&*`\"'()[]{}<>·•“”„\u2018\u2019\u2013\u2014、"
    "\u00a0\u2009\u202f\u3000\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
)
# One string, because each short one would be a name that the heap never frees.
_WORDS = (
    " two=2 deuce=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=T jack=J queen=Q king=K ace=A"
    " spade=S spades=S heart=H hearts=H club=C clubs=C diamond=D diamonds=D of= and= the= "
)
_FULL_WIDTH = const(0xFEE0)  # how far above ASCII an East Asian keyboard's letters lie
_PICTURES = const(0x1F0A0)  # Unicode's cards: a row of 16 for each suit


def _plain(sign: str) -> str:
    code = ord(sign)
    if ord("!") <= code - _FULL_WIDTH <= ord("~"):
        sign = chr(code - _FULL_WIDTH)
    elif 0 <= code - _PICTURES < 64 and (rank := "-A23456789TJ-QK-"[code & 15]) != "-":
        return rank + "SHDC"[code - _PICTURES >> 4]
    return " " if sign in _BETWEEN else sign


def _signs(word: str) -> str:
    at = _WORDS.find(f" {word.lower()}=")
    return word.replace("10", "0") if at < 0 else _WORDS[at + len(word) + 2].strip()


def read(text: str) -> list[int]:
    plain = ""
    for sign in text:
        plain += _plain(sign)
    cards: list[int] = []
    rank = suit = -1
    typed = ""  # what has been read of the next card, in the player's own spelling
    for word in plain.split():
        signs = _signs(word)
        for at, sign in enumerate(signs):
            begun = rank >= 0 or suit >= 0
            if not begun:  # of cards that are run together, blame only one
                typed = signs[at : at + 2].replace("0", "10") if at > 1 else word
            if rank < 0 and sign in _RANK_SIGNS:
                rank = _RANK_SIGNS.find(sign)
            elif suit < 0 and _SUIT_SIGNS.find(sign) >= (0 if begun else _FIRST_SYMBOL):  # as in "♠A"
                suit = _SUIT_SIGNS.find(sign)
            elif begun and not at and sign not in _RANK_SIGNS + _SUIT_SIGNS:
                raise _no_card(f"{typed} {word}")
            else:
                raise _no_card(typed)
            if rank >= 0 and suit >= 0:
                cards.append(rank % 13 * 4 + suit % 4)
                rank = suit = -1
    if rank >= 0 or suit >= 0:
        raise _no_card(typed)
    return cards


def _no_card(typed: str) -> InputError:
    shown = "".join([sign if " " <= sign < "\x7f" or sign > "\x9f" else "\ufffd" for sign in typed[:20]])
    message = f'"{shown}" is not a card. Give a rank and a suit, as in KH, 10d or 5♠'
    return InputError(message, "bad_card", typed=shown)
