"""Everything at its largest, in one power-on: with 8 KB of the heap taken away.

The heap never compacts, so free bytes prove little: what counts is that nothing fails.
"""

import contextlib
import json

import pytest

from picopoker.teaching.deck import pictures
from tests.support import balatro, holdem, stack
from tests.support.evening import FULL_DECK, GAMES, HISTORY_BESIDE_A_RELEASED_DECK, Evening
from tests.support.firmware import running_firmware

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with contextlib.chdir(folder := tmp_path_factory.mktemp("table")):
        return holdem.full_evening(folder)


def with_a_released_deck(table):
    history = sorted((path for path in table if path.endswith(".hands")), key=lambda path: int(path[1:-6]))
    oldest = history[:-HISTORY_BESIDE_A_RELEASED_DECK]
    return FULL_DECK | {path: content for path, content in table.items() if path not in oldest}


def with_a_converted_deck(table, path):
    path.write_bytes(FULL_DECK["/taught.deck"])
    labels, scratch = pictures.check(str(path)), memoryview(bytearray(pictures.SCRATCH_BYTES))
    pictures.write(str(path), labels, range(len(labels)), (), scratch)
    return table | {"/taught.deck": path.read_bytes()}


@pytest.fixture(params=["late", "largest"])
def evening(uf2, firmware, table, tmp_path, request):
    """A late short game of Balatro and a deck of version 1, or a run at all its limits and a full history."""
    if request.param == "late":
        run = (request.getfixturevalue("shared") / "late-balatro.json").read_bytes()
        files = with_a_released_deck(table)
    else:
        run, files = balatro.largest_save(), with_a_converted_deck(table, tmp_path / "taught.deck")
    with running_firmware(uf2, files | {"/balatro.json": run}, ballast_kb=8) as board:
        try:
            yield Evening(board, seed=8)
        finally:
            print(board.printed)
        stack.assert_within_budget(board, firmware)


def test_each_game_bears_the_heaviest_steps(evening):
    for game in reversed(GAMES):
        evening.choose(game)
        for step in (
            evening.load_two_pages_during_a_photo,
            evening.move,
            evening.read_the_fullest_table,
            evening.abandon_a_photo,
            evening.move,
            evening.teach,
            evening.save_the_history,
            evening.save_the_results,
        ):
            step()
            evening.check()
    assert evening.phone.post("/teach", undo=True)["warnings"] == []


@pytest.mark.routine
@pytest.mark.parametrize("evening", ["largest"], indirect=True)
def test_the_largest_run_takes_a_hint_advice_and_the_shop(evening):
    evening.choose("balatro")
    hand = f"{balatro.LARGEST_PLAY} {balatro.LARGEST_HELD}"
    evening.read_the_fullest_table()
    assert evening.phone.act("hint", cards=hand)["view"]["hint"]
    assert evening.phone.act("advice", cards=hand)["view"]["advice"]
    evening.abandon_a_photo()
    played = evening.phone.act("play", cards=balatro.LARGEST_PLAY, held=balatro.LARGEST_HELD)
    assert played["view"]["phase"] == "shop"
    assert evening.phone.act("correct", cards="KH KD KC KS")["view"]["last"]["cards"][3:] == ["KS"]
    evening.load_two_pages_during_a_photo()
    evening.phone.act("reroll")
    evening.check()


@pytest.mark.parametrize("evening", ["largest"], indirect=True)
def test_the_largest_tournament_is_seated_mended_ended_and_replaced(evening):
    evening.choose("holdem")
    act, names = evening.phone.act, evening.check()["view"]["players"]
    levels = [[1000 * level, 2000 * level, 500, 20] for level in range(1, 31)]
    act("end", date="2027-01-31")
    table = {"action": "table", "players": names, "stacks": 10**8, "levels": levels, "entry": 20}
    evening.phone.request("POST", "/act", json.dumps(table, ensure_ascii=False).encode())
    for _ in range(30):
        act("mend", player=names[1], to=names[2], amount=1_000_000)
    evening.read_the_fullest_table()
    before = act("end")["view"]
    act("close")
    assert act("undo")["view"] | {"undoable": True} == before
    assert len(act("table", players=names[:2], stacks=100)["table"]["players"]) == 2
    evening.save_the_results()
    evening.check()


@pytest.mark.routine
def test_random_steps(evening, pico_w, request):
    steps = request.config.getoption("steps")
    try:
        for _ in range(steps):
            evening.take_a_random_step()
            evening.check()
    finally:
        print(dict(evening.done))
    moves = [count for step, count in evening.done.items() if " " in step]
    assert sum(moves) > steps // 4  # so that it is not all refusals
