"""Mistakes that Undo no longer reaches, and counts of real chips that are a little out."""

import pytest

from tests.support.holdem import act, all_in, assert_refused, fold_round, placings, results, seated


def books(game):
    return game.view()["chips"], game.view()["bought"]


def test_a_wrong_winner_is_put_right_from_the_next_hand_for_all_to_see():
    game = seated([100] * 3, (0, 2))
    for _ in range(5):
        fold_round(game)
    (step,) = act(game, "mend", player="ann", to="Cy", amount=30)
    assert (step.left, step.right) == (["#MENDED"], ["$30", "from", "Ann", "to", "Cy"])
    assert (game.view()["mends"], game.view()["waiting"]) == ([[6, 0, 2, 30]], [-30, 0, 30])
    fold_round(game)
    assert game.state.starting_stacks == [70, 100, 130]


def test_one_who_has_since_lost_the_chips_owes_them():
    game = all_in(seated([100] * 3, (0, 2)), "Bob", "Ann")
    act(game, "mend", player="Ann", to="Cy", amount=30)
    assert books(game) == ([0, 200, 130], [130, 100, 100])


def test_a_mend_after_the_end_changes_the_kept_results():
    game = seated([100] * 2)
    act(game, "end")
    act(game, "mend", player="Ann", to="Bob", amount=5)
    assert [(row["player"], row["net"]) for row in results()] == [("Bob", "5"), ("Ann", "-5")]
    act(game, "undo")
    assert [row["net"] for row in results()] == ["0", "0"]


@pytest.mark.parametrize("betting", [True, False])
def test_a_mistyped_rebuy_is_put_right(betting):
    game = seated([100] * 2, betting=betting)
    act(game, "rebuy", player="Ann", amount=500)
    act(game, "mend", player="Ann", bought=150)
    act(game, "end")
    assert (books(game), game.view()["mends"]) == (([150, 100], [150, 100]), [[1, 0, -1, 450]])


def test_a_rebuy_that_was_never_entered_explains_a_count_that_is_over():
    game = seated([100] * 2, betting=False)
    act(game, "bust", player="Ann")
    act(game, "end")
    act(game, "count", player="Bob", amount=300)
    assert_refused(game, r"\$100 out. Only up to 5%", "spread")
    act(game, "mend", player="Ann", bought=200)
    assert game.view()["transfers"] == [[0, 1, 200]]


def test_a_tournament_s_purchases_are_mended_with_their_price():
    game = seated([1000] * 2, minutes=10, entry=20, add_on=[5, 300])
    assert_refused(game, "Ann has had no rebuy", "mend", player="Ann", take_back="rebuy")
    act(game, "rebuy", player="Ann")
    act(game, "mend", player="Ann", take_back="rebuy")
    act(game, "mend", player="Bob", missed="add_on")
    assert_refused(game, "Bob has had an add-on", "mend", player="Bob", missed="add_on")
    assert_refused(game, "from 1 to 998", "mend", player="Ann", to="Bob", amount=999)
    assert (game.view()["paid"], game.view()["bought"]) == ([20, 25], [1000, 1300])


@pytest.mark.parametrize(
    ("counts", "spread"), [([199, 97, 0], [202, 98, 0]), ([160, 100, 50], [155, 97, 48])]
)
def test_a_small_miscount_is_spread_in_proportion(counts, spread):
    game = seated([100] * 3, betting=False)
    act(game, "end")
    for player, amount in zip(game.view()["players"], counts, strict=True):
        act(game, "count", player=player, amount=amount)
    act(game, "spread")
    assert (game.view()["chips"], game.view()["mends"]) == (spread, [[1, -1, -1, sum(counts) - 300]])
    assert sum(net for _, net in placings(game).values()) == 0


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("mend", {"player": "Ann", "to": "Ann", "amount": 5}, "two different players"),
        ("mend", {"player": "Ann", "to": "Zed", "amount": 5}, "Nobody here is called Zed"),
        ("mend", {"player": "Ann", "to": "Bob", "amount": -5}, "The amount must be"),
        ("mend", {"player": "Ann"}, "What was bought must be"),
        ("mend", {"player": "Ann", "bought": 100}, "say that already"),
        ("bust", {"player": "Ann"}, "counted the chips itself"),
        ("add_on", {"player": "Ann"}, "Only a tournament"),
        ("place", {"player": "Ann", "place": 2}, "once a tournament has ended"),
        ("rebuy sit", {"player": "Ann"}, "no such action"),
    ],
)
def test_a_bad_entry_is_refused_by_name(action, arguments, message):
    assert_refused(seated([100] * 2), message, action, **arguments)


def test_the_limit_on_mends_is_stated():
    game = seated([100] * 2)
    for _ in range(30):
        act(game, "mend", player="Ann", to="Bob", amount=1)
    assert_refused(game, "takes 30 mends", "mend", player="Ann", to="Bob", amount=1)
