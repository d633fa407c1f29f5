"""A new run: the full game with a deck and a stake, or the short game with neither."""

import random

from micropython import const

from picopoker.cards import ACE, DECK_SIZE, JACK, RANK_SHIFT
from picopoker.games.balatro import SHOP
from picopoker.games.balatro.rules import catalogue, chance, presets, tables
from picopoker.games.balatro.rules.best_runs import best_runs
from picopoker.games.balatro.rules.packing import pack_names
from picopoker.games.balatro.rules.vocabulary import items, kinds
from picopoker.games.balatro.state import SET_ASIDE, Run

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import State

_SEED_SIGNS = const("ACEFHJKMNPRTWXY34679")  # none is easily misread as another
_SEED_LENGTH = const(6)
_CLUB_OR_DIAMOND = const(0b10)  # without this bit a club is a spade, and a diamond a heart


def _lay_out_ledger(run: Run) -> None:
    layout = tables.item(run.deck).argument(items.LEDGER)
    for physical in range(DECK_SIZE):
        if layout == "faceless" and JACK <= physical >> RANK_SHIFT < ACE:
            run.ledger[physical] = SET_ASIDE
        elif layout == "checkered":
            run.ledger[physical] = physical & ~_CLUB_OR_DIAMOND
        elif layout == "random":
            run.ledger[physical] = chance.roll(run, chance.DEALS, DECK_SIZE)
    run.starting_cards -= run.cards_set_aside()
    if run.cards_set_aside():
        run.tell("Each J, Q and K", "is out: set them aside")


def begin(seed: str = "", deck: str = "", stake: str = "") -> Run:
    """The deck and the stake are exact names. With no seed, it makes one up."""
    run = Run()
    run.seed = seed or "".join([random.choice(_SEED_SIGNS) for _ in range(_SEED_LENGTH)])
    run.deck, run.stake = deck, stake
    preset = presets.of(run)
    with SHOP:
        from picopoker.games.balatro.shop import antes, rounds

        if preset.has_fixed_deals:
            run.bosses = pack_names(presets.fixed_bosses(run.seed))
        else:
            stakes = catalogue.items(kinds.STAKE)
            for name in [deck] + stakes[: stakes.index(stake) + 1]:  # a stake includes all below it
                antes.grant(run, name)
            _lay_out_ledger(run)
        antes.begin(run)
        if not preset.chooses_blinds:
            rounds.start(run)
    return run


def begin_again(state: "State", move: "Move") -> None:
    state.best_runs, state.record_hand = best_runs(state), max(state.record_hand, state.run.best_hand)
    state.run = begin(move.seed, move.deck, move.stake)
    state.before, state.journal, state.last_hand, state.steps = None, [], None, []
