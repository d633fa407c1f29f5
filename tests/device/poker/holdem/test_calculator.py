import json

import pytest


@pytest.fixture
def weigh(micropython):
    def run(*arguments):
        script = "import json\nfrom picopoker.poker.holdem.calculator import weigh\n"
        return json.loads(micropython.run(f"{script}print(json.dumps(weigh{arguments}))"))

    return run


@pytest.mark.parametrize(
    ("hole", "board", "opponents", "pot", "to_call", "actions"),
    [
        ("AD AC", "", 5, 16, 10, "raise"),
        ("AS AH", "", 1, 23, 20, "raise"),
        ("7S 2H", "", 1, 23, 20, "fold"),
        ("7S 2H", "", 5, 3, 2, "fold"),
        ("AS KH", "", 8, 3, 2, "raise"),
        ("7S 2H", "", 3, None, 0, "check"),
        ("2C 3D", "AS KS QS JS TS", 2, 20, 10, "call raise"),
        ("2H 3D", "AS KS QS JS TS", 9, 1010, 1000, "call raise"),
        ("AH KH", "QH 7H 2C", 3, 18, 10, "call raise"),
        ("9H 8H", "KS 9S 2D", 1, 30, 10, "call"),
        ("6S 5S", "KS 9S 2D JH", 1, 120, 100, "fold"),
        ("AS KH", "KD 7C 2H", 2, 12, 0, "raise"),
        ("7D 2C", "AS KS QS 3D", 1, 0, 0, "check"),
        ("7D 2C", "AS KS QS 3D", 1, 0, 10, "fold"),
    ],
)
def test_textbook_spots(weigh, hole, board, opponents, pot, to_call, actions):
    assert weigh(hole, board, opponents, pot, to_call)["action"] in actions.split()


def test_it_has_the_released_keys(weigh):
    assert set(weigh("AS KS", "")) == {"hand", "best", "bet", "equity", "outs", "action", "amount", "reason"}


@pytest.mark.parametrize(
    ("hole", "board"), [("AS 5S", "KS 9S 2D"), ("AH KD", "8S 5C 2D"), ("3H 3D", "KS 9C 2D")]
)
@pytest.mark.parametrize("to_call", [0, 6])
def test_a_favourite_is_never_called_a_bluff(weigh, hole, board, to_call):
    result = weigh(hole, board, 1, 14, to_call)
    assert result["equity"] > 0.5
    assert "bluff" not in result["reason"]


@pytest.mark.parametrize(("to_call", "action"), [(400_000, "raise"), (1_000_000, "call")])
def test_no_raise_passes_the_limit(weigh, to_call, action):
    result = weigh("AS KS", "QS JS TS", 1, 1_000_000, to_call)
    assert (result["action"], result["amount"]) == (action, 1_000_000)
