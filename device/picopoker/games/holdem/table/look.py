"""What the page and programs see of a table. The board's own cards never come here."""

from micropython import const

from picopoker.games.holdem.rules.dealt import BOARD_SIZES, names
from picopoker.games.holdem.table import screens
from picopoker.games.holdem.table.hand import (
    holdings,
    is_thinking,
    next_blinds,
    own_seat,
    phase,
    replay,
    stacks,
)
from picopoker.games.holdem.table.ledger import reckon

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.engine import Hand
    from picopoker.games.holdem.table.hand import State
    from picopoker.screens import Screens

_AS_THEY_ARE = const("players order seats bought status betting own easy number blinds minutes result odds")


def _wants(state: "State", hand: "Hand", now: str) -> str:
    """What the next photo should be of."""
    own = own_seat(state, hand)
    if now == "showdown":
        return "board" if "odds" in state else "hands"
    if now in ("betting", "dealing") and own is not None:
        if not state["secret"]:
            return "secret"
        if len(state["board"]) < BOARD_SIZES[hand.street]:
            return "board"
    return "board" if now == "dealing" else ""


def _card_counts(state: "State", hand: "Hand", wants: str) -> list[int]:
    """New cards may come alone, or with the board so far."""
    known = len(state["board"])
    if wants == "board" and "odds" not in state:
        size = BOARD_SIZES[hand.street + (known >= BOARD_SIZES[hand.street])]
        return [size - known, size]
    if wants == "hands":
        hole_cards = 2 * len([seat for seat in hand.live if not state["shown"][seat]])
        return [hole_cards, hole_cards + BOARD_SIZES[-1]]
    return [2] if wants == "secret" else []


def look(state: "State") -> "tuple[State, State, Screens]":
    """The view, the public keys and the screens."""
    hand = replay(state)
    now, own, chips = phase(state, hand), own_seat(state, hand), holdings(state, hand)
    turn = hand.turn() if now == "betting" else None
    table: State = {
        "phase": now,
        "stacks": stacks(state, hand),
        "pot": 0 if now in ("over", "ended") else hand.pot(),
        "turn": turn,
        "to_call": 0 if turn is None else hand.owed(turn),
        "min_raise": None if turn is None else hand.min_raise(),
    }
    if state["betting"] and sum(chips) + table["pot"] != sum(state["bought"]):
        raise ValueError
    view: State = {key: state[key] for key in _AS_THEY_ARE.split() if key in state}
    view.update(table)
    view.update(
        chips=chips,
        bets=list(hand.bets),
        live=list(hand.live),
        street=hand.street,
        board=names(state["board"]),
        shown=[" ".join(names(pair)) if pair else "" for pair in state["shown"]],
        said=screens.last_move(hand),
        coming=next_blinds(state),
        wants=_wants(state, hand, now),
        thinking=is_thinking(state, hand),
        holding=bool(state["secret"]),
        keys=["", ""],
    )
    view["card_counts"] = _card_counts(state, hand, view["wants"])
    if "clock" in state:
        view["level"] = state["clock"]["level"]
    if found := state.get("found"):
        view["found"] = dict(
            found, board=names(found["board"]), pairs=[names(pair) for pair in found["pairs"]]
        )
    if turn is not None and turn != own:
        view["keys"] = ["call", "fold" * hand.may_give_up(turn)]
    elif now == "dealing" and own is None:
        view["keys"][0] = "deal"
    elif now == "over":
        view["keys"][0] = "next"
    elif now == "ended":
        view.update(reckon(state, chips))
    table["players"] = [state["players"][player] for player in state["seats"]]
    return view, {"table": table}, screens.at_rest(view)
