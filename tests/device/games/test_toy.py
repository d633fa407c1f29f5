"""The guide to adding a game, followed: one new folder, and no other file touched."""

import pytest

from picopoker_host import bundle
from picopoker_host.linker import Linker
from tests.support.board import TWO_PAIR, wait_for
from tests.support.toy import TOY, running_toy


def test_a_new_folder_is_a_whole_game(micropython):
    with running_toy(micropython) as board:
        assert board.post("/act", {"action": "play", "cards": board.cards()})["view"]["seen"] == sorted(
            TWO_PAIR
        )
        wait_for(lambda: board.screens() == (["#Collect"], ["5 of 52", "R: restart"]))
        assert board.request("POST", "/act", {"action": "play", "cards": "KH"}).json["code"] == "nothing_new"
        board.post("/game", {"game": "classic"})
        board.restart()
        assert board.post("/game", {"game": "toy"})["view"]["seen"] == sorted(TWO_PAIR)
        board.press(1)
        wait_for(lambda: board.get("/state")["view"]["seen"] == [])


@pytest.mark.slow
def test_flashing_links_its_front_and_its_scene():
    toy = {
        f"picopoker.games.toy.{path.stem}".removesuffix(".__init__"): path.read_text()
        for path in TOY.glob("*.py")
    }
    added = set(Linker(bundle.sources() | toy).linked) - set(bundle.linker().linked)
    assert added == {"picopoker.games.toy.game", "picopoker.games.toy.rules"}
