import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picopoker.errors import InputError
from picopoker.poker.cards import name, parse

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
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_cards(text):
    assert [name(card) for card in parse(text)] == ["KH", "TD", "5S"]


def test_micropython_reads_every_spelling(micropython):
    script = f"from picopoker.poker.cards import parse\nfor text in {SPELLINGS!r}: print(parse(text))"
    assert micropython.run(script).splitlines() == ["[45, 35, 12]"] * len(SPELLINGS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("KH XD", 'Card 2: "X" is not a rank'),
        ("1S", 'Card 1: "1" is not a rank'),
        ("KX", 'Card 1: "X" is not a suit'),
        ("KH 10", "Card 2: T has no suit"),
        ("KH ??", 'Card 2: "\\?" is not a rank'),
        ("\x1b", "character 27"),
        ("KH" * 201, "limit is 400"),
        (None, "as text"),
        ([1, 2], "as text"),
    ],
)
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


@given(st.lists(st.integers(0, 51), max_size=9))
def test_names_read_back(cards):
    assert parse("".join(map(name, cards))) == cards


@given(st.text("0123456789TJQKAshcd♠❤\ufe0f ,é", max_size=12))
def test_any_text_gives_cards_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert all(0 <= card < 52 for card in parse(text))
