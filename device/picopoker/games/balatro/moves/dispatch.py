"""Sends each move to its scene."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro import HINTS, ROUND, SHOP, START
from picopoker.games.balatro.moves import journal
from picopoker.games.balatro.rules import held, presets
from picopoker.games.balatro.rules.move import require_phase
from picopoker.games.balatro.state import CHOOSING_BLIND, IN_ROUND
from picopoker.games.balatro.tally.show import count_up
from picopoker.hands import MAX_PLAYED
from picopoker.screens import Step

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Advice, Run, ScoredHand, Session, State
    from picopoker.screens import Steps

_SHOW_THE_HAND = ("hold", "hint", "advice")
_START_A_ROUND = ("next_blind", "play", "discard", "hold", "hint", "advice")
_LEAVE_THE_RUN_ALONE = ("helps", "new")  # or make another


def working_copy(run: "Run", action: str) -> "Run":
    """A deep copy takes heap that the hint needs. It and its like change only numbers, text and a roll."""
    only_looks = run.phase == IN_ROUND and (action in _SHOW_THE_HAND or action == "preview")
    copy = run.shallow_copy() if only_looks or action in _LEAVE_THE_RUN_ALONE else run.copy()
    copy.rolls, copy.news, copy.rolled = dict(run.rolls), [], False
    return copy


def _interpret(run: "Run", move: "Move") -> None:
    """Over five cards to play ask for a hint, unless they lie in two rows: the played ones, then the held."""
    if move.action == "play" and move.held is None and len(move.cards) > MAX_PLAYED:
        if move.first_row and presets.of(run).reads_two_rows:
            move.cards, move.held = move.cards[: move.first_row], move.cards[move.first_row :]
        else:
            move.action = "hint"


async def make(old: "State", session: "Session", move: "Move") -> "State":
    """The state after the move. The old one never changes, and the session only if the move is made."""
    if move.action in presets.of(old.run).refused_actions:
        raise InputError(f'The short game has no "{move.action}": start a run with a deck', "short_game")
    _interpret(old.run, move)
    action, state, before = move.action, old.shallow_copy(), old.run
    if not state.helps.get(action, True):
        raise InputError(f"The {action} is turned off", "help_off")
    state.run = working_copy(before, action)
    if action == "preview":
        session.preview, session.action = _preview(state.run, move), action
        session.menu_item, session.screens = 0, None
        return old

    starts_round = action in _START_A_ROUND and before.shown_phase() == CHOOSING_BLIND
    if starts_round:
        _start_round(state)
        before, state.run = state.run, state.run.copy()  # Undo goes back no further than this
    hint = advice = None
    if action in _SHOW_THE_HAND:
        hint, advice = await _show_the_hand(state, session, move)
        move.action, move.cards = "hold", []
        journal.add(state, move, before)
    elif action == "new":
        with START:
            from picopoker.games.balatro.start import beginning

            beginning.begin_again(state, move)
    elif action == "helps":
        state.helps = dict(state.helps, **move.helps)
    elif not (starts_round and action == "next_blind"):
        apply(state, move)
        journal.add(state, move, before)
        if action == "next_blind" and not presets.of(before).chooses_blinds:
            _start_round(state)

    if state.before:
        state.run.share_with(state.before)
    session.follow(action)
    session.hint, session.advice = hint, advice
    return state


def show(state: "State", action: str, settled_run: "Callable[[], Run]") -> "Steps":
    if state.last_hand and action in ("play", "correct"):
        return count_up(state.last_hand, state.steps, settled_run)
    return () if action == "preview" else (Step(beep_ms=30, hertz=880, hold_ms=30),)


def _start_round(state: "State") -> None:
    with SHOP:
        from picopoker.games.balatro.shop import rounds

        rounds.start(state.run)
    state.last_hand, state.steps = None, []
    journal.close(state)


def _preview(run: "Run", move: "Move") -> "ScoredHand":
    require_phase(run, IN_ROUND)
    with ROUND:
        from picopoker.games.balatro.round import playing

        return playing.preview(run, move)


async def _show_the_hand(
    state: "State", session: "Session", move: "Move"
) -> "tuple[ScoredHand | None, Advice | None]":
    """Take note of the whole hand, and find any help that was asked for."""
    run = state.run
    require_phase(run, IN_ROUND)
    if move.cards or move.action == "hold":
        held.check(run, move.cards, move.duplicates)
        held.hold(run, move.cards)
    held.require_known(run)
    move.note(run)
    if run.in_hand > (most := presets.of(run).most_for_a_hint):
        raise InputError(f"A hint needs 1 to {most} cards, not {run.in_hand}", "card_count")
    if move.action == "hold":
        return None, None
    with HINTS:
        from picopoker.games.balatro.hints import helping

        hint, advice = await helping.search(run, session, move.action == "advice")
    return hint if state.helps["hint"] else None, advice


def apply(state: "State", move: "Move") -> None:
    """A hand, a discard or a trade."""
    if move.action in ("play", "discard"):
        require_phase(state.run, IN_ROUND)
        with ROUND:
            from picopoker.games.balatro.round import discarding, playing

            if move.action == "play":
                state.last_hand, state.steps = playing.play(state.run, move)
            else:
                discarding.discard(state.run, move)
    else:
        with SHOP:
            from picopoker.games.balatro.shop import trade

            trade.make(state.run, move)
