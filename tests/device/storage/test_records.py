import pytest

from picopoker.storage.records import Record, migrated
from tests.support.frozen import FrozenError, freeze


class Evening(Record):
    def __init__(self):
        self.hand = 1
        self.wins = [0, 0]
        self.pots = [{"winners": [0]}]
        self.clock = None


def test_a_field_that_was_not_saved_has_its_default_and_an_unknown_one_is_dropped():
    loaded = Evening().load({"hand": 7, "clock": {"left": 9}, "gone": 1})
    assert loaded.fields() == Evening().fields() | {"hand": 7, "clock": {"left": 9}}


def test_a_field_of_the_wrong_type_is_named():
    with pytest.raises(TypeError, match="wins"):
        Evening().load({"wins": "two"})


def test_a_change_at_any_depth_of_a_copy_is_a_difference():
    before = freeze(Evening())
    after = before.copy()
    assert before.differences(after) == {}
    after.wins[1] += 1
    after.pots[0]["winners"].append(1)
    assert before.differences(after) == {"wins": [0, 0], "pots": [{"winners": [0]}]}


def test_only_equal_fields_are_shared():
    before, after = Evening(), Evening().load({"wins": [1, 0]})
    after.share_with(before)
    assert (after.pots is before.pots, after.wins) == (True, [1, 0])


def test_equal_rows_of_a_changed_list_are_shared_but_never_with_each_other():
    before = Evening().load({"pots": [{"winners": [0]}, {"winners": [1]}]})
    after = Evening().load({"pots": [{"winners": [0]}, {"winners": [0]}, {"winners": [0]}]})
    after.share_with(before)
    assert after.pots == [{"winners": [0]}] * 3
    assert [pot is before.pots[0] for pot in after.pots] == [True, False, False]


@pytest.mark.parametrize(
    "change",
    [
        lambda state: setattr(state, "hand", 2),
        lambda state: state.pots[0]["winners"].append(1),
        lambda state: state.shallow_copy().wins.pop(),
    ],
)
def test_frozen_state_refuses_a_change_in_place(change):
    with pytest.raises(FrozenError):
        change(freeze(Evening()))


@pytest.mark.parametrize(("version", "steps"), [(1, "ab"), (2, "b"), (3, "")])
def test_a_save_goes_through_each_later_migration_in_turn(version, steps):
    chain = {1: lambda old: {"steps": old["steps"] + "a"}, 2: lambda old: {"steps": old["steps"] + "b"}}
    assert migrated({"version": version, "steps": ""}, 3, chain) == {"version": 3, "steps": steps}
