"""Drives hold'em in this process."""

import asyncio
import csv
import io
import json
import random
import warnings
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from pokerkit import HandHistory

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.holdem.game import Game
from picopoker.games.holdem.history.folder import MOST_FILES
from picopoker.games.holdem.history.results import LEAST_KEPT
from picopoker.notices import Notices
from picopoker.runtime import pieces
from picopoker.runtime.scenes import Scene
from picopoker.storage.saves import Saves
from picopoker.web import history
from tests.support.frozen import freeze

NAMES = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ida"]
_LOOP = asyncio.new_event_loop()


def act(game, action, **arguments):
    """On frozen state, so a move that changes the old state in place fails."""
    freeze(game.state)
    steps = list(_LOOP.run_until_complete(game.act(action, arguments)))
    if game.has_work_left():  # as the board does within a second
        _LOOP.run_until_complete(game.act("tick", {}))
    return steps


def press(game, button):
    return list(_LOOP.run_until_complete(game.press(button)))


def seated(stacks, blinds=(1, 2), game=None, **options):
    game = game or Game(None)
    if game.public().get("table", {}).get("phase", "ended") != "ended":
        act(game, "end")
    act(game, "table", **{"players": NAMES[: len(stacks)], **options}, stacks=stacks, blinds=list(blinds))
    return game


def moves(game, text):
    """Such as "10 call fold", where a number is a raise."""
    for word in text.split():
        act(game, "move", **{"move": "raise", "amount": int(word)} if word.isdigit() else {"move": word})
    return game


def restarted(game):
    return Game(json.loads(json.dumps(game.save())))


def assert_fits(screens):
    for screen in (screens.left, screens.right):
        assert sum(2 if line.startswith("#") else 1 for line in screen or ()) <= 6, screen
        for line in screen or ():
            assert len(line) <= (9 if line.startswith("#") else 16), screen
            assert line.isascii(), screen


def _play():
    return SimpleNamespace(saves=Saves(Notices()), scenes={"holdem": Scene("picopoker.games.holdem", 0)})


def history_text():
    """What GET /history would answer, with the current folder as the board's flash."""
    return b"".join(history.hands(_play(), Notices())).decode()


def results():
    """The rows of GET /results, likewise."""
    return list(csv.DictReader(io.StringIO(b"".join(history.evenings(_play())).decode("utf-8-sig"))))


def table(game, *keys):
    return tuple(game.public()["table"][key] for key in keys)


def placings(game):
    """Each player's place and net, by name."""
    return {row["player"]: (row["place"], row["net"]) for row in game.public()["table"]["results"]}


def fold_round(game):
    """Returns the names of the next hand's seats."""
    while game.view()["phase"] == "betting":
        moves(game, "fold")
    act(game, "next")
    return game.public()["table"]["players"]


def all_in(game, winner, *losers):
    """Those players put in all that they can, the others fold, and the winner has the best hand."""
    names, pairs = game.public()["table"]["players"], ["3C 3D", "5C 5D", "6C 6D"]
    while (turn := (view := game.view())["turn"]) is not None:
        most = str(view["stacks"][turn] + view["bets"][turn]) if view["min_raise"] else "call"
        moves(game, most if names[turn] in (winner, *losers) else "fold")
    act(game, "play", cards="AD 9C 7H 4S 2D")
    for seat in game.view()["live"]:
        act(game, "show", seat=seat, cards="AS AH" if names[seat] == winner else pairs.pop())
    return game


def assert_refused(game, message, action, **arguments):
    before = json.dumps([game.save(), game.view()])
    with pytest.raises(InputError, match=message):
        act(game, action, **arguments)
    assert json.dumps([game.save(), game.view()]) == before


def replayed(text):
    """Each hand of a history, with the stacks that pokerkit ends it with."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It frowns on a fold with nothing to call.
        for hand in HandHistory.loads_all(text):
            *_, state = hand
            assert not state.status or hand.user_defined_fields.get("_awarded"), hand.actions
            yield hand, state.stacks


def play_out(game, chance):
    """Finish the hand at a table: a raise, calls and checks, and a showdown at which the last may muck."""
    deck = [name(card) for card in chance.sample(range(52), 52)]
    while (view := game.view())["phase"] != "over":
        hidden = [seat for seat in view["live"] if not view["shown"][seat]]
        if view["wants"] == "secret":
            act(
                game,
                "peek",
                cards=deck[5 + 2 * view["seats"].index(view["own"]) :][:2],
            )
        elif view["thinking"]:
            act(game, "tick")
        elif view["phase"] == "betting":
            raises = view["min_raise"] and chance.random() < 0.06
            moves(game, str(view["min_raise"]) if raises else "call")
        elif len(view["board"]) < 5:
            act(game, "play", cards=deck[: max(3, len(view["board"]) + 1)])
        else:
            with suppress(InputError):  # The last who can win a pot must show.
                action = "muck" if chance.random() < 0.3 else "show"
                act(game, action, seat=hidden[0], cards=deck[5 + 2 * hidden[0] :][:2])


def full_evening(folder):
    """The files of a tournament of nine long names, the board among them, with a full history and undo.

    A hundred evenings have gone before it.

    The hand in play is on the flop, and it is a person's turn. `folder` must be the current one.
    """
    chance = random.Random(9)
    names = [f"{name} ".ljust(32, "é") for name in NAMES]
    game = Game(None)
    for _ in range(LEAST_KEPT):
        act(seated([100] * 9, game=game, date="2027-01-31"), "end")
    seated([100_000] * 9, (25, 50), game, players=names, ante=5, minutes=20)
    act(game, "clock", running=False)
    while len(list(Path().glob("*.hands"))) < MOST_FILES:
        play_out(game, chance)
        act(game, "next")
    act(game, "own", player=names[0], easy=True)
    for _ in range(2):
        play_out(game, chance)
        act(game, "next")
    act(game, "peek", cards="AS AH")
    for cards in ("", "KD 7C 2H"):
        if cards:
            act(game, "play", cards=cards)
        while game.view()["thinking"] or (not cards and game.view()["phase"] == "betting"):
            act(game, "tick" if game.view()["thinking"] else "call")
    act(game, "own", player=names[0])
    history_text()  # after which the board does not warn that the history is full
    Path("holdem.json").write_bytes(b"".join(pieces.encode(game.save())))
    return {f"/{path.name}": path.read_bytes() for path in Path(folder).iterdir()}
