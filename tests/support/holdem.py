"""Drives hold'em in this process, and has pokerkit referee it."""

import asyncio
import json
import random
import warnings
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.holdem.game import Game
from picopoker.games.holdem.history.folder import MOST_FILES
from picopoker.notices import Notices
from picopoker.runtime import pieces
from picopoker.runtime.scenes import Scene
from picopoker.storage.saves import Saves
from picopoker.web import history
from tests.support.frozen import freeze

NAMES = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ida"]
_BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
_AUTOMATIC = tuple(automation for automation in Automation if automation not in _BY_HAND)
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


def history_text():
    """What GET /history would answer, with the current folder as the board's flash."""
    play = SimpleNamespace(saves=Saves(Notices()), scenes={"holdem": Scene("picopoker.games.holdem", 0)})
    return b"".join(history.hands(play, Notices())).decode()


def replayed(text):
    """Each hand of a history, with the stacks that pokerkit ends it with."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It frowns on a fold with nothing to call.
        for hand in HandHistory.loads_all(text):
            *_, state = hand
            assert not state.status, hand.actions
            yield hand, state.stacks


def _phh(cards):
    return "".join(card[0] + card[1].lower() for card in cards)


def _bet(game, referee, chance):
    table, luck = game.public()["table"], chance.random()
    if luck < 0.18 and "fold" in game.view()["keys"]:
        act(game, "move", move="fold")
        referee.fold()
    elif luck < 0.45 and table["min_raise"]:
        least, most = table["min_raise"], referee.max_completion_betting_or_raising_to_amount
        amount = chance.choice([least, least, most, chance.randint(least, most)])
        act(game, "move", move="raise", amount=amount)
        referee.complete_bet_or_raise_to(amount)
    else:
        act(game, "move", move="call")
        referee.check_or_call()


def referee_hand(seed):
    """Play a random hand beside pokerkit, in the current folder. Returns its number of pots and of moves."""
    chance = random.Random(seed)
    seats, ante = chance.randint(2, 9), chance.choice([0, 0, 0, 1, 3])
    blinds = chance.choice([(1, 2), (1, 2), (2, 5), (5, 10), (2, 2)])
    stacks = [chance.choice([chance.randint(1, 15), chance.randint(1, 80), 200, 500]) for _ in range(seats)]
    deck = [name(card) for card in chance.sample(range(52), 52)]
    holes, game, count = (
        [deck[5 + 2 * seat :][:2] for seat in range(seats)],
        seated(stacks, blinds, ante=ante),
        0,
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        referee = NoLimitTexasHoldem.create_state(
            _AUTOMATIC, True, ante, blinds, blinds[1], stacks, seats, mode=Mode.CASH_GAME
        )
        for hole in holes:
            referee.deal_hole(_phh(hole))
        while referee.status:
            table = game.public()["table"]
            ours = [table[key] for key in ("turn", "to_call", "min_raise", "stacks", "pot")]
            assert ours == [
                referee.actor_index,
                referee.checking_or_calling_amount or 0,
                referee.min_completion_betting_or_raising_to_amount,
                referee.stacks,
                referee.total_pot_amount,
            ], (seed, ours)
            if table["turn"] is None:
                street = deck[len(referee.board_cards) : max(3, len(referee.board_cards) + 1)]
                act(game, "play", cards=street)
                referee.burn_card("??")
                referee.deal_board(_phh(street))
            else:
                _bet(game, referee, chance)
                count += 1
    if game.view()["phase"] == "showdown":
        for seat in game.view()["live"]:
            act(game, "show", seat=seat, cards=holes[seat])
    assert game.public()["table"]["stacks"] == referee.stacks, seed
    ((hand, final),) = replayed(history_text())
    for path in Path().glob("*.hands"):
        path.unlink()
    assert final == hand.finishing_stacks == referee.stacks, seed
    return len(game.view()["result"]["pots"]), count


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

    The hand in play is on the flop, and it is a person's turn. `folder` must be the current one.
    """
    chance = random.Random(9)
    names = [f"{name} ".ljust(32, "é") for name in NAMES]
    game = seated([100_000] * 9, (25, 50), players=names, ante=5, minutes=20)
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
