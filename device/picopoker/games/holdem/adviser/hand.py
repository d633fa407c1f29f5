"""The adviser's hand under the rules of betting. Nobody waits for a turn, and only one stack ends."""

from micropython import const

from picopoker.games.holdem import STRATEGY
from picopoker.games.holdem.odds.equity import equity
from picopoker.games.holdem.rules.betting import DEAL, FOLD, MAX_DOLLARS, Hand, big_blind_seat, read_step
from picopoker.games.holdem.state import BIG_BLIND, LIVE, NO_HAND

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TypeVar

    from picopoker.games.holdem.rules.betting import Spot
    from picopoker.games.holdem.state import Adviser

    Item = TypeVar("Item")

PLAYER = const(0)  # as a seat
# What a live hand waits for: the player, the answers to their bet, or more cards.
PLAYERS_TURN = const("turn")
RAISED = const("raised")
LEVEL = const("level")

_ENDLESS = const(10_000_000)
_USUAL_STACK = const(200)
_POTS_BEHIND = const(6)
_STRANGER = const("")  # as habits


def _from(start: int, items: "list[Item]") -> "list[Item]":
    """Round the table, starting at that place."""
    return items[start:] + items[:start]


def clear(state: "Adviser") -> None:
    """Learn from the hand, and be ready for the next."""
    if state.hole:
        with STRATEGY:
            from picopoker.games.holdem.strategy.habits import learn

            spot = _spot(state, replay(state))
            learnt = _from(spot["seat"], learn(spot["habits"], spot["moves"]))
        state.habits = learnt[1:] + state.habits[state.dealt_in :]
    state.phase, state.hole, state.board, state.rivals, state.log = NO_HAND, [], [], [], ""
    state.dead_money, state.blind_paid, state.position = 0, BIG_BLIND, 0
    state.dealt_in = state.opponents
    state.number += 1


def blinds(state: "Adviser") -> list[int]:
    """What each seat has had to post, going by where the player sits."""
    seats = state.dealt_in + 1
    posted, big_seat = [0] * seats, big_blind_seat(seats, False)
    posted[big_seat], posted[1 - big_seat] = BIG_BLIND, BIG_BLIND // 2
    return _from(_true_seat(state, seats), posted)


def replay(state: "Adviser") -> Hand:
    """Everyone is taken to have called the big blind. One whose first move is to fold has only posted."""
    hand, posted = Hand([state.stack or _ENDLESS] + [_ENDLESS] * state.dealt_in, (0, 0)), blinds(state)
    hand.blind = BIG_BLIND
    hand.put(PLAYER, state.blind_paid)
    if is_all_in(hand):
        hand.waiting.remove(PLAYER)
    first_moves: dict[int, str] = {}
    for step in state.log.split(DEAL)[0].split():
        seat, kind, _ = read_step(step)
        first_moves.setdefault(seat, kind)
    for seat in hand.live[1:]:
        hand.put(seat, posted[seat] if first_moves.get(seat) == FOLD else BIG_BLIND)
    hand.follow(state.log)
    return hand


def is_all_in(hand: Hand) -> bool:
    return not hand.stacks[PLAYER]


def pot_to_win(hand: Hand) -> int:
    """Without the state's dead money. What others bet beyond the player's all-in is not in it."""
    return sum([min(paid, hand.paid[PLAYER]) for paid in hand.paid]) if is_all_in(hand) else hand.pot()


def phase(state: "Adviser", hand: Hand) -> str:
    """The state's, but a live hand's says what it waits for."""
    if state.phase != LIVE:
        return state.phase
    if PLAYER in hand.waiting:
        return PLAYERS_TURN
    return RAISED if hand.waiting and hand.raiser == PLAYER else LEVEL


def _true_seat(state: "Adviser", seats: int) -> int:
    """The player's, counted from the button's left. Heads-up, the button has the small blind."""
    if state.position:
        return max(seats - state.position, min(2, seats - 1))
    if state.blind_paid == BIG_BLIND:
        return 1 if seats > 2 else 0
    return seats - 1 if seats == 2 or not state.blind_paid else 0


def _spot(state: "Adviser", hand: Hand) -> "Spot":
    """The strategy counts seats from the button's left, and needs stacks that end."""
    seats, pot = len(hand.bets), hand.pot() + state.dead_money
    seat = _true_seat(state, seats)
    most = hand.most(PLAYER) if state.stack else max(_USUAL_STACK, _POTS_BEHIND * pot, hand.bets[PLAYER])
    most, first = min(most, MAX_DOLLARS), seats - seat
    return {
        "hole": state.hole,
        "board": state.board,
        "seat": seat,
        "blind": BIG_BLIND,
        "bets": _from(first, hand.bets),
        "stacks": _from(first, [max(0, most - bet) for bet in hand.bets]),
        "live": _from(first, [other in hand.live for other in range(seats)]),
        "habits": _from(first, ([_STRANGER] + state.habits + [_STRANGER] * seats)[:seats]),
        "pot": pot,
        "least": min(most, hand.least(PLAYER)) if most > max(hand.bets) else None,
        "most": most,
        "moves": [
            (street, (mover + seat) % seats, put, owed, before + state.dead_money * bool(street))
            for street, mover, put, owed, before in hand.moves
            if street or put or owed  # a blind that was only assumed says nothing of a player
        ],
        "salt": state.number,
    }


def weigh(state: "Adviser") -> "Iterator[None]":
    """Work out the equity, if it is not known, and the advice. Yields when the server should have a go."""
    hand, state.advice = replay(state), None
    if state.phase == LIVE and state.equity is None:
        for share in equity(state.hole, state.board, len(hand.live) - 1):
            state.equity = share
            yield
    if phase(state, hand) == PLAYERS_TURN:
        with STRATEGY:
            from picopoker.games.holdem.strategy.advice import advise

            for advice in advise(_spot(state, hand)):
                if advice:
                    state.advice = {
                        "action": advice["action"],
                        "amount": advice["amount"],
                        "reason": advice["reason"],
                    }
                yield
