"""Short runs of benchmarks/holdem_match.py, with fixed seeds."""

import statistics

import pytest

from tests.support import ROOT

MATCH = ROOT / "benchmarks/on_board/holdem_match"


def winnings(micropython, player, field, seats, sittings):
    script = f"import sittings; sittings.play({player}, {field!r}, {seats}, range({sittings}))"
    return statistics.fmean(map(float, micropython.run(script, path=[MATCH], heap="1M").split()))


def test_duplicate_deals_cancel_between_equal_players(micropython):
    assert winnings(micropython, "sittings.tight_value", "tight", 6, 1) == pytest.approx(0, abs=1e-6)


def test_the_board_wins_a_sitting_at_a_mixed_table(micropython):
    assert winnings(micropython, "sittings.board", "mixed", 6, 1) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "seats", "sittings", "floor"),
    [
        ("rule", 2, 8, 110),
        ("tight", 2, 15, 40),
        ("call", 9, 3, 1000),
        ("bet", 6, 4, 700),
        ("regular", 6, 40, 0),
    ],
)
def test_the_board_wins_against_each_style(micropython, field, seats, sittings, floor):
    assert winnings(micropython, "sittings.board", field, seats, sittings) > floor
