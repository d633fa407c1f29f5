"""Gaining and losing jokers, tags and playing cards."""

from micropython import const

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.held import MOST_HELD
from picopoker.games.balatro.rules.ledger import NEGATIVE, RANK_AND_SUIT, tell_of, written
from picopoker.games.balatro.state import IN_ROUND, SET_ASIDE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, Thing

DOUBLE_TAG = const("Double Tag")
_MOST_TAGS = const(8)


def slot_of(things: "list[Thing]", thing: "Thing") -> int | None:
    """None if it has gone. Two jokers may be equal, so this goes by identity."""
    for slot, other in enumerate(things):
        if other is thing:
            return slot
    return None


def lose_joker(run: "Run", joker: "Thing", how: str) -> None:
    run.jokers = [other for other in run.jokers if other is not joker]
    run.tell(joker["name"], how)


def copy_joker(run: "Run", joker: "Thing") -> None:
    twin = joker.copy()
    if twin.get("edition") == NEGATIVE:
        del twin["edition"]
    if twin["name"] == "Invisible Joker":
        twin["value"] = 0
    run.jokers.append(twin)
    run.tell(twin["name"], "is copied")


def require_room_for_tag(run: "Run") -> None:
    """For one that the player is about to pay for."""
    if len(run.tags) >= _MOST_TAGS:
        raise InputError(f"No room for the tag: the limit is {_MOST_TAGS}", "no_room")


def gain_tag(run: "Run", tag: str) -> None:
    """Each Double Tag becomes a copy of it."""
    run.tags = [tag if other == DOUBLE_TAG else other for other in run.tags]
    if len(run.tags) < _MOST_TAGS:
        run.tags.append(tag)
        run.tell(tag, "is yours")
    else:
        run.tell(tag, f"is lost: the limit is {_MOST_TAGS} tags")


def spend_tag(run: "Run", word: str) -> str | None:
    """Use up the first tag that has this word. Returns its argument, which may be empty; or else None."""
    for tag in run.tags:
        its_word, argument = tables.item(tag).words[0]
        if its_word == word:
            run.tags.remove(tag)
            return argument
    return None


def add_card(run: "Run", card: int, to_hand: bool) -> None:
    """A physical card that was set aside comes back to stand for it: one of its rank and suit, if any."""
    physical = card & RANK_AND_SUIT
    if run.ledger[physical] != SET_ASIDE:
        physical = run.ledger.index(SET_ASIDE)
    run.ledger[physical], label = card, name(physical)
    run.played = run.played.replace(label, "")
    run.discarded = run.discarded.replace(label, "")
    run.ante_played = run.ante_played.replace(label, "")
    to_hand = to_hand and run.in_hand < MOST_HELD
    if to_hand:
        run.held += label
        run.in_hand += 1
    else:
        run.in_pile += 1
    place = "hand" if to_hand and run.phase == IN_ROUND else "deck"
    tell_of(run, physical, f"joins your {place} as {written(card)}")
