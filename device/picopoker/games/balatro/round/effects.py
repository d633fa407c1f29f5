"""The effects that act on a hand or a discard. They are called as those of `rules/effects.py` are.

One function here is all that a new effect needs. It changes the tally with `Context.gain`, or with `rewrite`,
and the count, the page and the hint all follow from that.
"""

from micropython import const

from picopoker.games.balatro.rules import levels
from picopoker.games.balatro.rules.context import FACE
from picopoker.games.balatro.rules.ledger import (
    DEBUFFED,
    ENHANCEMENT,
    EXTRA_CHIP,
    GOLD_CARD,
    marked,
    set_aside,
)
from picopoker.games.balatro.rules.vocabulary import (
    CARDS,
    CHANGE,
    CLOSING,
    DISCARDING,
    OPENING,
    SCORING_CARD,
    TALLY,
    Words,
    events,
)
from picopoker.games.balatro.state import SET_ASIDE
from picopoker.games.balatro.tally.arithmetic import CHIPS, MULT, TIMES, TIMES_ONE
from picopoker.hands import HAND_NAMES, classify

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.engine import Engine

EFFECTS = Words()


def rewrite(engine: "Engine", slot: int, mark: str, caption: str, chips: int, mult: int, scale: int) -> None:
    """Give the tally any chips, and the mult `mult / scale`."""
    engine.tally.become(chips, mult, scale)
    engine.caption(slot, mark, caption, f"{chips},{mult},{scale}")


@EFFECTS.define(CHIPS, TALLY)
def _chips(engine: "Engine", slot: int, amount: int) -> None:
    """Adds chips."""
    engine.gain(slot, "", CHIPS, amount)


@EFFECTS.define(MULT, TALLY)
def _mult(engine: "Engine", slot: int, amount: int) -> None:
    """Adds mult."""
    engine.gain(slot, "", MULT, amount)


@EFFECTS.define(TIMES, TALLY)
def _times(engine: "Engine", slot: int, amount: int) -> None:
    """Multiplies mult. The amount is in hundredths, so 150 is x1.5."""
    if amount != TIMES_ONE:
        engine.gain(slot, "", TIMES, amount)


@EFFECTS.define("boost", TALLY)
def _boost(engine: "Engine", slot: int, amount: int) -> None:
    """Multiplies mult by one plus the amount in hundredths, so 20 is x1.2."""
    _times(engine, slot, TIMES_ONE + amount)


@EFFECTS.define("upgrade", SCORING_CARD | CHANGE)
def _upgrade(engine: "Engine", slot: int, amount: int) -> None:
    """The card gains chips for good."""
    engine.played[engine.place] += amount * EXTRA_CHIP
    engine.caption(slot, "", "trained")


@EFFECTS.define("level", OPENING)
def _level(engine: "Engine", slot: int, amount: int) -> None:
    """The hand gains levels before it scores."""
    engine.level += amount
    engine.caption(slot, "", "level", amount)


def _replace_scoring(engine: "Engine", slot: int, cards: list[int]) -> None:
    if cards != engine.cards:
        for place, card in zip(engine.scoring, cards):
            engine.played[place] = card
        engine.cards = cards
        engine.caption(slot, "", "changes cards")


@EFFECTS.define("gild", OPENING | CARDS)
def _gild(engine: "Engine", slot: int, amount: int) -> None:
    """The scoring face cards turn to gold."""
    cards = [marked(card, GOLD_CARD) if engine.matches(card, FACE) else card for card in engine.cards]
    _replace_scoring(engine, slot, cards)


@EFFECTS.define("drain", OPENING | CARDS)
def _drain(engine: "Engine", slot: int, amount: int) -> None:
    """The scoring cards lose their enhancements, and the joker's value grows by the amount for each."""
    cards = [card if card & DEBUFFED else card & ~ENHANCEMENT for card in engine.cards]
    engine.values[slot] += amount * sum([old != new for old, new in zip(engine.cards, cards)])
    _replace_scoring(engine, slot, cards)


@EFFECTS.define("copy_card", OPENING)
def _copy_card(engine: "Engine", slot: int, amount: int) -> None:
    """A copy of the first played card joins the hand and the deck, if a card is set aside to stand for it."""
    if len(engine.copies) < engine.run.cards_set_aside():
        engine.copies = list(engine.copies) + engine.played[:1]
        engine.held.append(engine.played[0])
        engine.caption(slot, "", "copies it")
        engine.fire(events.CARD_ADDED)


@EFFECTS.define("destroy", CLOSING)
def _destroy(engine: "Engine", slot: int, amount: int) -> None:
    """The first scoring card is destroyed."""
    engine.destroyed = engine.scoring[:1]


@EFFECTS.define("level_up", DISCARDING)
def _level_up(engine: "Engine", slot: int, amount: int) -> None:
    """The hand that the discarded cards make gains levels."""
    if engine.cards:
        hand, _, _ = classify([engine.shape(card) for card in engine.cards], *engine.straight_rules())
        levels.level_up(engine.run, hand, amount)
        engine.run.tell(engine.jokers[slot]["name"], "levels up " + HAND_NAMES[hand])


@EFFECTS.define("trade", DISCARDING)
def _trade(engine: "Engine", slot: int, amount: int) -> None:
    """The first discarded card is destroyed."""
    if engine.cards and engine.run.ledger[engine.physical[0]] != SET_ASIDE:
        set_aside(engine.run, engine.physical[0])
        engine.card = engine.cards[0]
        engine.fire(events.CARD_LOST)
