import pytest

from picopoker_host.bench import scenes

pytestmark = [pytest.mark.slow, pytest.mark.routine]


def test_each_scene_keeps_to_its_budget(pico_w, shipped):
    weights = scenes.weigh(pico_w, shipped)
    assert {"picopoker.vision", "picopoker.games.classic"} < {weight.package for weight in weights}
    assert [weight for weight in weights if not 0 < weight.code <= weight.budget_kb << 10] == []
