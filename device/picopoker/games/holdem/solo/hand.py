"""The adviser's hand on the engine. The player is seat 0, nobody waits for a turn, and stacks have no end."""

from micropython import const

from picopoker.games.holdem import ADVICE
from picopoker.games.holdem.odds.equity import equity
from picopoker.games.holdem.rules.engine import BIG_BLIND, MAX_DOLLARS, Hand

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    State = dict[str, Any]

MAX_OPPONENTS = const(9)
_ENDLESS = const(10_000_000)
_USUAL_STACK = const(200)
_POTS_BEHIND = const(6)


def blank() -> "State":
    state = {"opponents": 1, "stack": 0, "number": 0, "habits": [], "phase": "empty"}
    clear(state)
    return state


def clear(state: "State") -> None:
    """`dealt` opponents began the hand, and `extra` is the part of the pot that no seat accounts for."""
    if state["phase"] in ("live", "showdown", "folded", "won") and state["hole"]:
        with ADVICE:
            from picopoker.games.holdem.advice.habits import learn

            spot = _spot(state, replay(state))
            learnt, place = learn(spot["habits"], spot["moves"]), spot["seat"]
        state["habits"] = (learnt[place:] + learnt[:place])[1:] + state["habits"][state["dealt"] :]
    state.update(phase="empty", hole=[], board=[], rivals=[], log="", extra=0, blind=BIG_BLIND, position=0)
    state.update(dealt=state["opponents"], number=state["number"] + 1)


def replay(state: "State") -> Hand:
    """Everyone is taken to have paid the big blind, but for those whose first move is to fold."""
    log = state["log"]
    hand = Hand([_ENDLESS] * (state["dealt"] + 1), (0, 0))
    hand.blind = BIG_BLIND
    hand.put(0, state["blind"])
    first_round = log.split("d")[0].split()
    for seat in hand.live[1:]:
        if [step[1] for step in first_round if int(step[0]) == seat][:1] != ["f"]:
            hand.put(seat, BIG_BLIND)
    hand.follow(log)
    return hand


def phase(state: "State", hand: Hand) -> str:
    """A live hand waits for the player (turn), for answers to their bet (raised), or for cards (level)."""
    if state["phase"] != "live":
        return str(state["phase"])
    return "turn" if 0 in hand.waiting else "raised" if hand.waiting and not hand.raiser else "level"


def _spot(state: "State", hand: Hand) -> "State":
    """The advice counts seats from the button's left."""
    seats, top = len(hand.bets), max(hand.bets)
    if state["position"]:
        place = max(seats - state["position"], min(2, seats - 1))
    else:
        place = (seats - 1, int(seats == 2), int(seats > 2))[state["blind"]]
    spot = hand.spot(0, state["hole"], state["board"], ([""] + state["habits"] + [""] * seats)[:seats], 0)
    pot = spot["pot"] + state["extra"]
    most = state["stack"] - hand.paid[0] + hand.bets[0]
    if most <= hand.bets[0]:
        most = max(_USUAL_STACK, _POTS_BEHIND * pot)
    most = min(most, MAX_DOLLARS)
    spot["stacks"] = [max(0, most - bet) for bet in hand.bets]
    for key in ("bets", "stacks", "live", "habits"):
        spot[key] = spot[key][seats - place :] + spot[key][: seats - place]
    # A blind that was only assumed says nothing of a player.
    spot["moves"] = [
        (street, (seat + place) % seats, put, owed, before + state["extra"] * bool(street))
        for street, seat, put, owed, before in hand.moves
        if street or put or owed
    ]
    spot.update(seat=place, pot=pot, most=most, salt=state["number"])
    spot["least"] = min(most, hand.least(0)) if most > top else None
    return spot


def weigh(state: "State") -> "Iterator[None]":
    """Work out the equity, if it is not known, and the advice. Yields when the server should have a turn."""
    hand = replay(state)
    state.pop("advice", None)
    if state["phase"] == "live" and "equity" not in state:
        for share in equity(state["hole"], state["board"], len(hand.live) - 1):
            state["equity"] = share
            yield
    if phase(state, hand) == "turn":
        with ADVICE:
            from picopoker.games.holdem.advice.adviser import advise

            for advice in advise(_spot(state, hand)):
                if advice:
                    state["advice"] = {key: advice[key] for key in ("action", "amount", "reason")}
                yield
