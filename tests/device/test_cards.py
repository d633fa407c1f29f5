import contextlib
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picopoker.cards import label, name, parse
from picopoker.errors import InputError

SPELLINGS = [
    "KHTD5S",
    "KH0D5S",
    "kh 10d 5s",
    " Kh, 10D,5s\r\n",
    "K♥ T♦ 5♠",
    "K♥\ufe0f 10♦\ufe0f 5♠\ufe0e",
    "K❤\ufe0f t♢ 5♤",
    '\ufeff"KH";"TD";"5S"',
    "K ♡\u00a010 D\t5 S",
    ["KH", "10d", "5♠"],
    "KH/TD/5S",
    "[Kh Td] [5s]",
    "Kh|Td|5s",
    "(Kh, Td) + {5s}",
    "**Kh** `Td` <5s>",
    "K:heart: T:diamond: :5s:",
    "“Kh” \u2013 \u2018Td\u2019 • 5s",
    "King of Hearts, the ten of diamonds and 5 of spades.",
    "king_of_hearts 10-diamonds FIVE ♠",
    "♥K ♦10 ♠5",
    "\uff2b\uff28\u3000\uff11\uff10\uff24、\uff15\uff33",
    "🂾🃊 🂥",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_cards(text):
    assert [name(card) for card in parse(text)] == ["KH", "TD", "5S"]


def test_micropython_reads_every_spelling(micropython):
    script = f"from picopoker.cards import parse\nfor text in {SPELLINGS!r}: print(parse(text))"
    assert micropython.run(script).splitlines() == ["[45, 35, 12]"] * len(SPELLINGS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("KH XX QD", '"XX" is not a card. Give a rank and a suit, as in KH'),
        ("KHXXQD", '"XX" is not'),
        ("KH10XQD", '"10X" is not'),
        ("1S", '"1S" is not'),
        ("KX", '"KX" is not'),
        ("KH 10", '"10" is not'),
        ("K QD", '"K" is not'),
        ("KH ♠", '"♠" is not'),
        ("king of wands", '"king wands" is not'),
        ("AKs", '"AKs" is not'),
        ("D♥", '"D♥" is not'),
        ("king of cups", '"cups" is not'),
        ("Dealt to Hero [Ah Kd]", '"Dealt" is not'),
        ("🂬", '"🂬" is not'),
        ("KH ??", '"\\?\\?" is not'),
        ("\x1b", '"\ufffd" is not'),
        ("KH" * 201, "limit is 400"),
        (None, "as text"),
        ([1, 2], "as text"),
    ],
)
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_a_refusal_says_which_card_for_the_page_to_mark():
    with pytest.raises(InputError) as refused:
        parse("KH XX QD")
    assert (refused.value.code, refused.value.details) == ("bad_card", {"typed": "XX"})


def test_every_card_has_words_a_picture_and_a_label():
    for card in range(52):
        rank = [
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "jack",
            "queen",
            "king",
            "ace",
        ]
        words = f"{rank[card >> 2]} of {['spades', 'hearts', 'clubs', 'diamonds'][card & 3]}"
        assert parse([words, unicodedata.lookup(f"playing card {words}"), label(card)]) == [card] * 3
    assert [label(card) for card in parse("TS AH 2C QD")] == ["10♠", "A♥", "2♣", "Q♦"]


@given(st.lists(st.integers(0, 51), max_size=9))
def test_names_read_back(cards):
    assert parse("".join(map(name, cards))) == cards


@given(st.text("0123456789TJQKAshcd♠❤\ufe0f ,é=🂡[of", max_size=12))
def test_any_text_gives_cards_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert all(0 <= card < 52 for card in parse(text))
