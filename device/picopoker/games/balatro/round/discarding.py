"""Discards: the player's, and The Hook's."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.round import laying
from picopoker.games.balatro.round.scorer import Scorer
from picopoker.games.balatro.rules import chance, held
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import DEBUFFED, PURPLE_SEAL, SEAL, tell_of
from picopoker.games.balatro.rules.packing import pack, unpack
from picopoker.games.balatro.rules.vocabulary import CREATE, events, kinds
from picopoker.games.balatro.tally.steps import NO_JOKER
from picopoker.hands import check_size

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Run

_HOOKED = const(2)


def discard(run: "Run", move: "Move") -> None:
    """Its cards need not be named, unless something would look at them."""
    if not run.discards:
        raise InputError("No discards left", "no_discards")
    held.take_note(run, move)
    if move.cards:
        check_size(len(move.cards), "card_count")
    else:
        run.held = ""  # some of them have gone, and the board cannot tell which
        if Engine(run).needs_discards():
            raise InputError("Choose the cards to discard, on the phone", "need_cards")
    laying.obey_the_bell(run, move.cards)
    hand_size = drop(run, move.cards, len(move.cards))
    laying.carry_out_pending(run)
    run.discards -= 1
    run.discards_used += 1
    run.discards_since += 1
    laying.draw(run, hand_size)


def hook(run: "Run") -> None:
    held.require_known(run)
    cards = unpack(run.held)
    hooked = [chance.take(run, chance.BOSS_RULES, cards) for _ in range(min(_HOOKED, len(cards)))]
    for physical in hooked:
        tell_of(run, physical, "is hooked: discard it")
    if hooked:
        drop(run, hooked, 0)
        laying.carry_out_pending(run)


def drop(run: "Run", physical: list[int], chosen: int) -> int:
    """The player has `chosen` so many of them. Returns the size of a full hand."""
    held.let_go(run, physical)
    run.discarded += pack(physical)
    engine = Engine(run)
    engine.effects = Scorer.effects
    engine.physical, engine.cards, engine.how_many = physical, engine.look_up(physical), chosen
    for card in engine.cards:
        engine.card = card
        run.cards_discarded += 1
        if card & (SEAL | DEBUFFED) == PURPLE_SEAL:
            engine.pending.append((NO_JOKER, CREATE, kinds.TAROT, 1))
        engine.fire(events.CARD_DISCARDED)
    engine.fire(events.DISCARD)
    engine.commit()
    return engine.hand_size()
