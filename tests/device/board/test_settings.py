import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picopoker.board.settings import DEFAULTS, parse
from picopoker.errors import InputError
from tests.support import ROOT
from tests.support.board import TWO_PAIR, running_board

TYPED = '\ufeff{\r\n\t" Buzzer": "Active ", "channel": "11", "country": "gb", "home_network": "Café"}\r\n'
MEANT = DEFAULTS | {"buzzer": "active", "channel": 11, "country": "GB", "home_network": "Café"}


def test_settings_as_people_type_and_save_them(micropython):
    assert parse(TYPED.encode()) == MEANT
    source = "import json\nfrom picopoker.board.settings import parse\n"
    source += f"print(json.dumps(parse({TYPED.encode()!r})))"
    assert json.loads(micropython.run(source)) == MEANT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 0}', "version must be 1"),
        ('{"theme": "dark", "version": 2}', "from a newer picopoker"),
        ('{"display": "ssd1309"}', "ssd1306 or sh1106"),
        ('{"channel": 12}', "channel must be 1 to 11"),
        ('{"channel": true}', "channel must be 1 to 11"),
        ('{"country": "GBR"}', "country must be two letters"),
        ('{"buzzer": "loud"}', "passive, active or off"),
        ('{"home_password": "short"}', "8 to 63 ASCII"),
        ('{"home_password": "pässwörter"}', "8 to 63 ASCII"),
        ('{"home_password": 12345678}', "in quotes"),
        (json.dumps({"home_network": "é" * 17}), "32 bytes"),
        ('{"home_network": "Attic\\t"}', "plain spaces"),
        ('{"home_password": "correct horse"}', "needs a home_network"),
        ('{"channel": 6,}', "line 1 column"),
        ('{"buzer": "off"}', 'no setting "buzer"'),
        ("buzzer = off", "not a JSON object"),
    ],
)
def test_a_bad_setting_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text.encode())


@given(
    st.sampled_from(list(DEFAULTS)),
    st.none() | st.booleans() | st.floats() | st.text() | st.lists(st.integers()),
)
def test_any_value_is_refused_or_has_the_default_s_type(key, value):
    try:
        settings = parse(json.dumps({key: value}).encode())
    except InputError:
        return
    assert type(settings[key]) is type(DEFAULTS[key])


def test_settings_for_release_0_1_mean_the_same():
    stored = (ROOT / "tests/fixtures/released/settings.json").read_bytes()
    assert parse(stored) == json.loads(stored) | {"display": "ssd1306"}


def test_the_documented_example_is_valid_and_names_every_setting():
    example = (ROOT / "docs/settings.md").read_text().split("```json")[1].split("```")[0]
    assert parse(example.encode()) == json.loads(example)


@pytest.mark.parametrize(
    ("stored", "message", "channel"),
    [
        (b'{"buzzer": "loud", "channel": 1}', "buzzer must be", 1),
        (b'{"version": 2, "channel": 1}', "newer", 6),
        (b"\xff\xfe{", "not a JSON object", 6),
    ],
)
def test_bad_settings_give_a_message_the_defaults_and_the_same_password(
    micropython, stored, message, channel
):
    with running_board(micropython) as board:
        access_point = board.run("import network", "network.on_air[1]")
        (board.folder / "settings.json").write_bytes(stored)
        board.restart()
        board.wait_for_text(message)
        assert board.run("import network", "network.on_air[1]") == access_point | {"channel": channel}
        assert board.cards() == TWO_PAIR
        assert (board.folder / "settings.json").read_bytes() == stored
