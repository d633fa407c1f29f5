"""A game is one folder on the board and, if it wants, one on the page."""

import gzip
import shutil

import pytest
from playwright.sync_api import expect

from picopoker_host import page, paths
from tests.support.board import running_board

pytestmark = pytest.mark.slow

GAME = """
from picopoker import games
from picopoker.cards import name, parse
from picopoker.screens import Screens

class Game(games.Game):
    def __init__(self, saved):
        self.pile, self.hidden = [], 0

    def save(self):
        return {"version": 1}

    def view(self):
        return {"pile": self.pile, "face_down": self.hidden, "motto": "<b>hi</b>", "actions": ["sweep_up"]}

    def screens(self):
        return Screens(["Pile"], [])

    async def act(self, action, arguments):
        if action == "hide":
            self.hidden = len(arguments["reading"]["cards"])
        elif action == "play":
            self.pile += [name(card) for card in parse(arguments["cards"])]
        else:
            self.pile = []
        return ()
"""
VIEW = """
import { unseenButtons } from "../capture.js";
import { h } from "../dom.js";
import { registerGame } from "../shell.js";

registerGame({
  name: "secret",
  title: "Top secret",
  place: 4,
  render: (view) => [h("p", `${view.face_down} cards face down`), unseenButtons("hide")],
});
"""


@pytest.fixture
def board(micropython, tmp_path):
    """With the game twice: as "pile", which has no view, and as "secret"."""
    games = shutil.copytree(paths.DEVICE, tmp_path / "picopoker") / "games"
    sources = shutil.copytree(page.SOURCES, tmp_path / "page")
    for file, text in {
        games / "pile/__init__.py": "",
        games / "pile/game.py": GAME,
        games / "secret/__init__.py": "",
        games / "secret/game.py": GAME,
        sources / "secret/secret.js": VIEW,
    }.items():
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
    files = {"page.html.gz": gzip.compress(page.build(sources, games))}
    with running_board(micropython, files, path=[tmp_path]) as board:
        yield board


def test_a_game_with_no_view_gets_a_plain_one(phone):
    phone.choose_game("Pile")
    phone.enter_cards("KH 10S")
    faces = phone.page.locator("main .panel .card")
    expect(faces).to_have_count(2)
    phone.sees("Motto <b>hi</b>")
    phone.check_layout()
    phone.tap("Sweep up")
    expect(faces).to_have_count(0)


def test_a_games_own_view_is_found_and_can_send_a_photo_unseen(phone):
    answers = []
    phone.page.on("response", lambda response: answers.append(response))
    phone.choose_game("Top secret")
    phone.upload(paths.SAMPLES / "two-pair.jpg")
    phone.sees("5 cards face down")
    assert len(answers) > 3
    assert not any("KH" in answer.text() for answer in answers)
    assert "data:image" not in phone.page.evaluate("JSON.stringify(sessionStorage)")
