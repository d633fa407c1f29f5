"""Seeded nonsense, in positions made of every joker, consumable, voucher, tag, boss and deck."""

import json
import random

import pytest

from picopoker.errors import InputError
from picopoker.games.balatro.game import Game
from picopoker.games.balatro.rules.held import MOST_HELD
from picopoker.games.balatro.rules.things import MOST_CONSUMABLES, MOST_JOKERS
from tests.support.balatro import (
    DECK,
    JOKER_NAMES,
    LEFT,
    RIGHT,
    Table,
    assert_fits,
    finish,
    largest_table,
    names,
)
from tests.support.frozen import freeze

USES = [name for kind in ("planet", "tarot", "spectral", "secret") for name in names(kind)]
ACTIONS = {
    "play": "play play play discard hold hint advice preview use use undo correct sell move",
    "shop": "buy buy buy reroll use sell undo correct next_blind",
    "pack": "take take take use skip sell",
    "blind": "skip next_blind play use reroll_boss",
    "won": "endless undo",
    "lost": "undo correct new",
}
MARKS = ("", "+glass", "+steel+red", "+lucky+purple", "+gold+blue", "+stone+foil", "+wild+goldseal")


def any_table(chance):
    cards = {
        card: chance.choice(DECK) + chance.choice(MARKS)
        for card in chance.sample(DECK, chance.choice((0, 20)))
    }
    return Table(
        chance.sample(JOKER_NAMES, 4),
        chance.sample(USES, 2),
        chance.sample(names("voucher"), 2),
        cards | dict.fromkeys(chance.sample(DECK, chance.choice((0, 3, 44))), ""),
        boss=chance.choice([None, chance.choice(names("boss"))]),
        deck=chance.choice(names("deck")),
        stake=chance.choice(names("stake")),
        seed=str(chance.randrange(9999)),
        money=chance.choice((-3, 80)),
        later={"target": chance.choice((50, 900))},
    )


def any_arguments(chance, action, view):
    held = [view["held"][at : at + 2] for at in range(0, len(view["held"]), 2)]
    free = [card for card, face in zip(DECK, view["ledger"], strict=True) if face >= 0]
    free = [card for card in free if card not in view["played"] + view["thrown"] + view["held"]]
    hand = held + chance.sample(free, max(0, min(len(free), view["holding"] - len(held))))
    chance.shuffle(hand)
    count = len(hand) if action in ("hold", "hint", "advice") else chance.choice((0, 1, 1, 2, 5, 5))
    arguments = {"cards": hand[:count], "slot": chance.choice((0, 0, 1, 2, 3, 4)), "to": 1, "deck": "red"}
    arguments |= {"held": hand[count:]} if chance.random() < 0.7 else {}
    if chance.random() < 0.15:
        odd = chance.choice([None, True, -1, 1.5, "K", "", [], [1], {}, ["2S"] * 20, "2S 2S"])
        arguments[chance.choice(["cards", "held", "slot", "to", "rows", "kind", "use", "seed", "row"])] = odd
    return arguments


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 150), marks=pytest.mark.slow)])
def test_any_moves_fit_the_displays_survive_a_restart_and_change_nothing_if_refused(seeds):
    """Each is made on frozen state, so one that changes the old state in place fails."""
    for seed in seeds:
        chance = random.Random(seed)
        table = any_table(chance)
        for _ in range(40):
            view, saved, steps = table.view, table.saved(), ()
            action = chance.choice([*ACTIONS[view["phase"]].split(), LEFT, RIGHT])
            try:
                game = table.game
                freeze(game.state)
                move = (
                    game.press(action)
                    if action in (LEFT, RIGHT)
                    else game.act(action, any_arguments(chance, action, view))
                )
                steps = list(finish(move))
            except InputError:
                assert (table.view, table.saved()) == (view, saved), (seed, action)
            screens = table.game.screens()
            for lines in (
                screens.left,
                screens.right,
                *(side for step in steps for side in (step.left, step.right)),
            ):
                assert_fits(lines or [])
            view = table.view
            assert len(view["jokers"]) <= MOST_JOKERS
            assert len(view["consumables"]) <= MOST_CONSUMABLES
            assert 0 <= len(view["held"]) // 2 <= view["holding"] <= MOST_HELD, (seed, action)
            assert view["phase"] != "play" or view["hands"] > 0
            if chance.random() < 0.3:
                assert table.restart() == view | {"action": "", "preview": None, "hint": None, "advice": None}


def test_a_field_that_is_new_or_unknown_breaks_nothing():
    table = largest_table()
    saved = json.loads(table.saved())
    del saved["run"]["last_used"]
    saved["run"]["from the future"] = 1
    view = table.restart()
    table.game = Game(saved)
    assert table.view == view


@pytest.mark.parametrize(
    "damage",
    [{"money": "4"}, {"ledger": [1]}, {"jokers": [{"kind": "joker", "name": "Nobody"}]}, {"boss": ""}],
)
def test_a_damaged_save_is_noticed(damage):
    saved = json.loads(Table().saved())
    saved["run"] |= damage
    with pytest.raises((ValueError, TypeError, LookupError)):
        Game(saved).view()
