"""Discards: the player's, and The Hook's."""

from micropython import const

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.balatro.rules import hand
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import DEBUFFED, GONE, MARKS, SEAL, pack, unpack
from picopoker.games.balatro.turns.pending import carry_out
from picopoker.games.balatro.turns.scorer import Scorer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields
    from picopoker.games.balatro.rules.run import Run


def discard(run: "Run", arguments: "Fields") -> "Fields":
    """Its cards need not be named, unless something would look at them. Returns its entry for the journal."""
    if not run.discards:
        raise InputError("No discards left", "no_discards")
    cards = hand.lay_out(run, arguments)
    if not cards:
        run.held = ""
        if Engine(run).has_flag("d") or run.rule == "force" or hand.could_hold(run, SEAL, MARKS["purple"]):
            raise InputError("Choose the cards to discard, on the phone", "need_cards")
    entry = hand.entry(run, "discard", cards)
    size = _throw(run, cards, True)
    run.discards -= 1
    run.spent += 1
    run.since += 1
    hand.draw(run, size)
    return entry


def hook(run: "Run") -> None:
    hand.require_known(run)
    held = unpack(run.held)
    dropped = [run.pick("hand", held) for _ in range(min(2, len(held)))]
    for card in dropped:
        run.tell(name(card), "is hooked: discard it")
    if dropped:
        _throw(run, dropped, False)


def _throw(run: "Run", cards: list[int], by_choice: bool) -> int:
    """Returns the size of a full hand."""
    hand.let_go(run, cards)
    run.thrown += pack(cards)
    engine = Engine(run)
    engine.cards, engine.count = engine.look_up(cards), len(cards) * by_choice
    for card in engine.cards:
        engine.card = card
        run.throws += 1
        if card & (SEAL | DEBUFFED) == MARKS["purple"]:
            engine.deeds.append((-1, "make", "tarot", 1))
        engine.fire("throw")
    engine.fire("discard")
    for slot, effect, _, _ in engine.deeds:
        if effect == "level" and by_choice:
            run.tell(run.jokers[slot]["name"], "levels up " + _level_up(run, engine.cards))
        elif effect == "destroy" and run.ledger[cards[0]] != GONE:
            hand.set_aside(run, cards[0])
            engine.fire("lost")
    engine.commit()
    carry_out(run, engine.deeds)
    return engine.hand_size()


def _level_up(run: "Run", cards: list[int]) -> str:
    scorer = Scorer(run, False)
    scorer.lay(cards, [])
    run.level_up(scorer.hand)
    return scorer.title()
