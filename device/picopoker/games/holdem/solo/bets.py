"""The adviser's bets. Where a move names no seat, it goes to the likeliest one."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.engine import whole
from picopoker.games.holdem.solo.hand import MAX_OPPONENTS, phase, replay

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.engine import Hand
    from picopoker.games.holdem.solo.hand import State

_MAX_MOVES = const(150)


def _log(state: "State", steps: list[str]) -> None:
    state["log"] = " ".join(state["log"].split() + steps)


def _likeliest(hand: "Hand") -> list[int]:
    """Opponents who owe chips, those with most in first, and last whoever made the bet."""
    order = [(not hand.owed(seat), seat == hand.raiser, -hand.bets[seat], seat) for seat in hand.live[1:]]
    return [key[-1] for key in sorted(order)]


def close_street(state: "State", street: int) -> None:
    """More cards have come, so any open bet was called."""
    hand = replay(state)
    _log(state, [f"{seat}c" for seat in hand.waiting] + ["d"] * (street - hand.street))


def bet(state: "State", action: str, seat: object, amount: object) -> None:
    hand = replay(state)
    now, others = phase(state, hand), [other for other in hand.waiting if other]
    if seat is not None and (type(seat) is not int or seat not in hand.live):
        raise InputError("That seat is not in the hand", "no_such_seat")
    if action in ("bet", "raise"):
        if len(hand.moves) >= _MAX_MOVES:
            raise InputError(f"A hand takes no raise after {_MAX_MOVES} moves", "illegal_move")
        if seat is None:
            seat = _likeliest(hand)[0] if action == "bet" else 0
        _log(state, [f"{seat}r{whole(amount, 'Their bet' if seat else 'Your bet', max(hand.bets) + 1)}"])
        return
    if seat is not None:
        seats = [seat]
    elif now == "raised" or (now == "level" and action == "call"):
        seats = [other for other in others if hand.owed(other)]
    else:
        seats = [0]
    if action == "call":
        seats = [seat for seat in seats if seat in hand.waiting]
    elif seats == [0] or len(seats) == len(hand.live) - 1:
        state["phase"] = "folded" if seats == [0] else "won"
    _log(state, [f"{seat}{action[0]}" for seat in seats])


def set_opponents(state: "State", count: object) -> None:
    """In a hand, those who leave have folded, and the last of them comes back first."""
    opponents, live = whole(count, "Opponents", 1, MAX_OPPONENTS), state["phase"] == "live"
    state["opponents"] = max(state["opponents"], opponents) if live else opponents
    if state["phase"] == "empty":
        state["dealt"] = opponents
    if not live:
        return
    hand = replay(state)
    gone = len(hand.live) - 1 - opponents
    _log(state, [f"{seat}f" for seat in _likeliest(hand)[: max(0, gone)]])
    for _ in range(-gone):
        steps = state["log"].split()
        if folds := [step for step in steps if step[1:] == "f"]:
            steps.remove(folds[-1])
            state["log"] = " ".join(steps)
        else:
            state["dealt"] += 1
    if gone < 0 and state["board"]:  # What they paid before is in the pot already.
        state["extra"] += hand.pot() - replay(state).pot()


def set_pot(state: "State", amount: object) -> None:
    hand = replay(state)
    state["extra"] = whole(amount, "The pot", sum(hand.bets)) - hand.pot()
