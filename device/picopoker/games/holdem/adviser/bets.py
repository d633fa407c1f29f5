"""The adviser's bets. Where a move names no seat, it goes to the likeliest one."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.adviser.hand import (
    LEVEL,
    PLAYER,
    RAISED,
    blinds,
    is_all_in,
    phase,
    pot_to_win,
    replay,
)
from picopoker.games.holdem.odds.equity import MAX_OPPONENTS
from picopoker.games.holdem.rules.betting import CALL, DEAL, FOLD, MAX_MOVES, RAISE, logged, within
from picopoker.games.holdem.state import BIG_BLIND, FOLDED, LIVE, NO_HAND, WON
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.adviser.requests import Move
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Adviser


def _log(state: "Adviser", steps: list[str]) -> None:
    state.log = " ".join(state.log.split() + steps)


def _likeliest(hand: "Hand", posted: list[int]) -> list[int]:
    """Opponents who owe chips, those with most in first, and last whoever made the bet.

    Of equals, those who have `posted` least come first.
    """
    return sorted_by(
        hand.live[1:], lambda seat: (not hand.owed(seat), seat == hand.raiser, -hand.bets[seat], posted[seat])
    )


def reach_street(state: "Adviser", street: int) -> None:
    """More cards have come, so any open bet was called."""
    hand = replay(state)
    _log(state, [logged(seat, CALL) for seat in hand.waiting] + [DEAL] * (street - hand.street))


def _raise(state: "Adviser", hand: "Hand", move: "Move") -> None:
    """The action "bet" is an opponent's, and "raise" the player's."""
    if len(hand.moves) >= MAX_MOVES:
        raise InputError(f"A hand takes no raise after {MAX_MOVES} moves", "illegal_move")
    if is_all_in(hand):
        raise InputError("You are all in, so further bets do not change your pot", "illegal_move")
    seat = move.seat
    if seat is None:
        seat = _likeliest(hand, [0] * len(hand.bets))[0] if move.action == "bet" else PLAYER
    amount = within(move.amount, "Your bet" if seat == PLAYER else "Their bet", max(hand.bets) + 1)
    if seat == PLAYER and amount > hand.most(PLAYER):
        words = f"You have ${hand.most(PLAYER)} to bet. If it is more, set your stack"
        raise InputError(words, "illegal_move", most=hand.most(PLAYER))
    _log(state, [logged(seat, RAISE, amount)])


def bet(state: "Adviser", move: "Move") -> None:
    hand = replay(state)
    if move.seat is not None and move.seat not in hand.live:
        raise InputError("That seat is not in the hand", "no_such_seat")
    if move.action in ("bet", "raise"):
        _raise(state, hand, move)
        return
    now, calls = phase(state, hand), move.action == "call"
    if move.seat is not None:
        seats = [move.seat]
    elif now == RAISED or (now == LEVEL and calls):
        seats = [seat for seat in hand.waiting if seat != PLAYER and hand.owed(seat)]
    else:
        seats = [PLAYER]
    if calls:
        seats = [seat for seat in seats if seat in hand.waiting]
    elif seats == [PLAYER]:
        if is_all_in(hand):
            raise InputError("You are all in, so you cannot fold", "illegal_move")
        state.phase = FOLDED
    elif len(seats) == len(hand.live) - 1:
        state.phase = WON
    _log(state, [logged(seat, CALL if calls else FOLD) for seat in seats])


def set_blind(state: "Adviser", move: "Move") -> None:
    if not all([step.endswith(FOLD) for step in state.log.split()]):
        raise InputError("Blinds come before any bet", "illegal_move")
    state.blind_paid = within(move.amount, "The blind", 0, BIG_BLIND)
    state.position = 0 if state.blind_paid else within(move.position, "The position", 1, MAX_OPPONENTS)


def set_opponents(state: "Adviser", count: int) -> None:
    """In a hand, those who leave have folded, and the last of them comes back first."""
    within(count, "Opponents", 1, MAX_OPPONENTS)
    if state.phase != LIVE:
        state.opponents = count
        if state.phase == NO_HAND:
            state.dealt_in = count
        return
    state.opponents, hand = max(state.opponents, count), replay(state)
    gone = len(hand.live) - 1 - count
    _log(state, [logged(seat, FOLD) for seat in _likeliest(hand, blinds(state))[: max(0, gone)]])
    for _ in range(-gone):
        steps = state.log.split()
        if folds := [step for step in steps if step.endswith(FOLD)]:
            steps.remove(folds[-1])
            state.log = " ".join(steps)
        else:
            state.dealt_in += 1
    if gone < 0 and state.board:  # what they paid before is in the pot already
        state.dead_money += hand.pot() - replay(state).pot()


def set_pot(state: "Adviser", amount: int) -> None:
    hand = replay(state)
    state.dead_money = within(amount, "The pot", min(sum(hand.bets), pot_to_win(hand))) - pot_to_win(hand)


def set_stack(state: "Adviser", amount: int) -> None:
    """0 is unknown. Any other covers the player's raises, while a call may turn out to have been all in."""
    state.stack, steps = within(amount, "The stack", 0), state.log.split()
    raises = [at for at, step in enumerate(steps) if step.startswith(logged(PLAYER, RAISE))]
    if amount and raises and state.phase == LIVE:
        then = state.shallow_copy()
        then.stack, then.log = 0, " ".join(steps[: raises[-1] + 1])
        within(amount, "The stack", replay(then).paid[PLAYER])
