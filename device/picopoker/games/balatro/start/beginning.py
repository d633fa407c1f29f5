"""A new run: the full game with a deck and a stake, or the short game with neither."""

import random

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro import BETWEEN
from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.ledger import GONE
from picopoker.games.balatro.rules.run import LAST_ANTE, Run

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields, Game

_MAX_SEED = const(8)
_JACK_OF_SPADES = const(36)
_ACE_OF_SPADES = const(48)


def _clean_seed(typed: object) -> str:
    """The seed in capitals, without spaces; a random one if there is none."""
    seed = "".join(str("" if typed is None else typed).split())
    if len(seed) > _MAX_SEED or not all(
        [sign <= "z" and (sign.isalpha() or sign.isdigit()) for sign in seed]
    ):
        raise InputError(f"A seed is up to {_MAX_SEED} letters (A-Z) and digits", "bad_seed")
    return seed.upper() or "".join([random.choice("ACEFHJKMNPRTWXY34679") for _ in range(6)])


def _draw_short_bosses(run: Run) -> None:
    """A different one for each ante. The last ante has one of its own."""
    names = catalogue.names(tables.ITEMS, "boss")[: catalogue.SHORT_BOSSES]
    earliest = [tables.item(name)[1] for name in names]
    with BETWEEN:
        from picopoker.games.balatro.between import stock

        for ante in range(1, LAST_ANTE + 1):
            least = LAST_ANTE if ante == LAST_ANTE else 1
            due = [name for name, first in zip(names, earliest) if least <= first <= ante]
            due = [name for name in due if name not in run.bosses]
            run.bosses += stock.short_draw(due, 1, f"{run.seed} boss {ante}")[0] + ","


def _set_ledger(run: Run) -> None:
    kind = tables.rule(run.deck).get("ledger")
    for card in range(len(run.ledger)):
        if kind == "faceless" and _JACK_OF_SPADES <= card < _ACE_OF_SPADES:
            run.ledger[card] = GONE
        elif kind == "checkered":
            run.ledger[card] = card & ~2
        elif kind == "random":
            run.ledger[card] = run.roll("deal", 52)
    run.full_deck -= run.spare()
    if run.spare():
        run.tell("Each J, Q and K", "is out: set them aside")


def begin(seed: object, deck: object = None, stake: object = None) -> Run:
    run = Run({"seed": _clean_seed(seed)})
    with BETWEEN:
        from picopoker.games.balatro.between import antes, blinds

        if deck is None and stake is None:
            _draw_short_bosses(run)
        else:
            stakes = catalogue.names(tables.ITEMS, "stake")
            run.deck = catalogue.find(
                catalogue.names(tables.ITEMS, "deck"), "red" if deck is None else deck, "deck"
            )
            run.stake = catalogue.find(stakes, "white" if stake is None else stake, "stake")
            for name in [run.deck] + stakes[: stakes.index(run.stake) + 1]:
                antes.grant(run, name)
            _set_ledger(run)
        antes.begin(run)
        if not run.deck:
            blinds.start(run)
    return run


def begin_again(game: "Game", arguments: "Fields") -> Run:
    run = begin(arguments.get("seed"), arguments.get("deck"), arguments.get("stake"))
    game.best = game.best_runs()
    game.record_hand = max(game.record_hand, game.run["best_hand"])
    game.before, game.journal, game.last, game.steps = None, [], None, []
    return run
