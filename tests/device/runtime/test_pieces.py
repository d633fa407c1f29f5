import json

from hypothesis import given, settings
from hypothesis import strategies as st

from picopoker.runtime import pieces

_LETTERS = 'a♥"\\\n'
_SCALARS = st.none() | st.booleans() | st.integers() | st.text(_LETTERS, max_size=8)
_VALUES = st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(_LETTERS, max_size=3), inner),
    max_leaves=12,
)


@settings(max_examples=50)
@given(st.dictionaries(st.text(_LETTERS, max_size=3), _VALUES, max_size=4))
def test_the_pieces_are_the_value_s_json(value):
    assert json.loads(b"".join(pieces.encode(value))) == value


def test_no_piece_of_a_large_view_is_large():
    rows = [{"card": "KH", "note": "♥" * 20, "number": number} for number in range(300)]
    encoded = pieces.joined({"game": "toy"}, pieces.encode({"view": {"a": rows, "b": rows}}))
    assert json.loads(b"".join(encoded)) == {"game": "toy", "view": {"a": rows, "b": rows}}
    assert max(map(len, encoded)) < 700


def test_a_list_of_long_texts_is_split_and_no_piece_is_padded():
    value = {"names": ["é" * 30] * 40, "none": {}}
    encoded = pieces.encode(value)
    assert b"".join(encoded).decode() == json.dumps(value, separators=(",", ":"))
    assert max(map(len, encoded)) < 500
