"""What earlier releases saved opens whole, and each game has a way up from every version."""

import json

import pytest

from picopoker.games.balatro import migrations as balatro_migrations
from picopoker.games.balatro.game import Game as Balatro
from picopoker.games.holdem import migrations as holdem_migrations
from picopoker.games.holdem.game import Game as Holdem
from tests.support import released
from tests.support.balatro import finish
from tests.support.board import running_board
from tests.support.holdem import replayed

GAMES = {"balatro": Balatro, "holdem": Holdem}
CASES = [(game, case) for game in GAMES for case in released.cases(game)]


@pytest.mark.parametrize(("name", "case"), CASES)
def test_a_version_2_save_opens_and_plays_on_as_it_did(tmp_path, monkeypatch, name, case):
    monkeypatch.chdir(tmp_path)
    files = released.files(case)
    for file, content in files.items():
        (tmp_path / file).write_bytes(content)
    game = GAMES[name](json.loads(files[name + ".json"]))
    opened, *moves = released.shown(case)
    assert released.seen(game.view(), opened["view"]) == opened["view"]
    game = GAMES[name](json.loads(json.dumps(game.save())))  # now in today's version
    for move in moves:
        finish(game.act(move["action"], move["arguments"]))
        assert released.seen(game.view(), move["view"]) == move["view"], move["action"]


def test_the_plasma_decks_count_is_still_balanced():
    view = Balatro(json.loads(released.files("balatro-round")["balatro.json"])).view()
    both = view["last"]["chips"]
    assert f"|balanced|{both},{both},1;" in json.dumps(view["steps"])


def test_a_board_with_version_2_files_has_both_games_and_the_history(micropython):
    cases = {"balatro": "balatro-round", "holdem": "holdem-tournament"}
    files = released.files(cases["balatro"]) | released.files(cases["holdem"])
    with running_board(micropython, files) as board:
        history = board.request("GET", "/history").body.decode()  # before the game has been opened
        assert len(list(replayed(history))) == released.shown(cases["holdem"])[0]["hands"] == 4
        for game, case in cases.items():
            state = board.post("/game", {"game": game})
            then = released.shown(case)[0]["view"]
            assert (released.seen(state["view"], then), state["warnings"]) == (then, [])
        assert board.request("GET", "/history").body.decode() == history


@pytest.mark.parametrize(
    ("name", "case", "migrations"),
    [("balatro", "balatro-round", balatro_migrations), ("holdem", "holdem-adviser", holdem_migrations)],
)
def test_raising_the_version_asks_for_a_migration_and_does_not_blame_the_save(
    monkeypatch, name, case, migrations
):
    saved, version = json.loads(released.files(case)[name + ".json"]), migrations.VERSION
    assert migrations.to_latest(saved)["version"] == version
    monkeypatch.setattr(migrations, "VERSION", version + 1)
    with pytest.raises(NotImplementedError, match=f"no migration from version {version}"):
        migrations.to_latest(saved)
