"""Seats a table, and changes it. A change to a player takes effect from the next hand."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem import SOLO, clock
from picopoker.games.holdem.rules.engine import BIG_BLIND, whole
from picopoker.games.holdem.table.hand import AWAY, LEFT, NOBODY, PLAYING, begin, codes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games.holdem.table.hand import State

_MAX_SEATED = const(9)
_MAX_PLAYERS = const(12)  # with those who have left
_MAX_NAME = const(32)
_MAX_CHIPS = const(20_000_000)
_MAX_MINUTES = const(240)
_FIRST_HALF = const(0xD800 >> 10)
_CHANGES = ("join", "rebuy", "sit", "leave", "count", "own", "blinds", "clock", "end")


def _name(text: object) -> str:
    """With single spaces, and whole emoji: MicroPython's JSON leaves an escaped one in two halves."""
    name = " ".join(text.split()) if isinstance(text, str) else ""
    name = name[: 2 * _MAX_NAME + 1]
    signs = codes(name)
    for at in range(len(signs) - 2, -1, -1):
        if signs[at] >> 10 == _FIRST_HALF and signs[at + 1] >> 10 == _FIRST_HALF + 1:
            name = name[:at] + chr(0x10000 + (signs[at] % 1024 << 10) + signs[at + 1] % 1024) + name[at + 2 :]
    unprintable = [code for code in codes(name) if code < 32 or code == 127 or code >> 11 == _FIRST_HALF >> 1]
    if unprintable or not 0 < len(name) <= _MAX_NAME:
        raise InputError(f"A name is text of 1 to {_MAX_NAME} characters", "bad_name")
    return name


def _place(state: "State", text: object) -> int:
    """-1 for a new name."""
    known, name = [player.lower() for player in state["players"]], _name(text).lower()
    return known.index(name) if name in known else -1


def _find(state: "State", text: object) -> int:
    place = _place(state, text)
    if place < 0:
        raise InputError(f"Nobody here is called {text}", "no_such_player", name=text)
    return place


def _set(state: "State", column: str, place: int, value: object) -> None:
    state[column] = state[column][:place] + [value] + state[column][place + 1 :]


def _buy(state: "State", place: int, chips: int) -> None:
    if sum(state["bought"]) + chips > _MAX_CHIPS:
        raise InputError(f"A table holds at most ${_MAX_CHIPS}", "too_many_chips")
    for column in ("chips", "bought"):
        _set(state, column, place, state[column][place] + chips)


def _sit(state: "State", place: int, status: str) -> None:
    _set(state, "status", place, status)
    if (
        len(state["status"]) - state["status"].count(LEFT) > _MAX_SEATED
        or len(state["status"]) > _MAX_PLAYERS
    ):
        raise InputError(
            f"A table seats {_MAX_SEATED}, and an evening takes {_MAX_PLAYERS} in all", "table_full"
        )


def _join(state: "State", text: object, chips: object, after: object) -> None:
    """Someone who comes back keeps their place and their chips."""
    place, name = _place(state, text), _name(text)
    if place < 0:
        order, place = state["order"], len(state["order"])
        at = place if after is None else order.index(_find(state, after)) + 1
        state["order"] = order[:at] + [place] + order[at:]
        for column, value in (("players", name), ("chips", 0), ("bought", 0), ("status", AWAY), ("last", 0)):
            _set(state, column, place, value)
    elif state["status"][place] != LEFT:
        raise InputError(f"Two players cannot both be called {name}", "same_name", name=name)
    _sit(state, place, PLAYING)
    _buy(state, place, whole(chips, "A stack", int(not state["bought"][place])))


def _set_blinds(state: "State", arguments: "State") -> None:
    blinds: Any = arguments.get("blinds", (1, BIG_BLIND))
    if not isinstance(blinds, (list, tuple)) or len(blinds) != 2:
        raise InputError("Give the blinds as the small and the big, such as [1, 2]")
    big = whole(blinds[1], "The big blind", 1)
    state["stakes"] = [
        whole(blinds[0], "The small blind", 0, big),
        big,
        whole(arguments.get("ante", 0), "The ante", 0),
    ]


def _set_own(state: "State", name: object, arguments: "State") -> None:
    if name is not None and not state["betting"]:
        raise InputError("The board can only play where it keeps the bets", "no_betting")
    own = NOBODY if name is None else _find(state, name)
    if own != state["own"]:
        state["secret"] = []
    state.update(own=own, easy=bool(arguments.get("easy")))


def _start_over(state: "State", fresh: "State") -> None:
    """The history outlives a table."""
    for key in ("history", "recorded"):
        if key in state:
            fresh[key] = state[key]
    state.clear()
    state.update(fresh)


def _seat_table(state: "State", arguments: "State") -> None:
    players, chips = arguments.get("players"), arguments.get("stacks")
    if not isinstance(players, (list, tuple)) or not 2 <= len(players) <= _MAX_SEATED:
        raise InputError(f"A table takes a list of 2 to {_MAX_SEATED} names", "table_size")
    if not isinstance(chips, (list, tuple)):
        chips = [chips] * len(players)
    if len(chips) != len(players):
        raise InputError(f"Give one stack for everyone, or one for each of the {len(players)} players")
    _start_over(
        state, {"number": 0, "own": NOBODY, "habits": [], "betting": arguments.get("betting") is not False}
    )
    state.update(players=[], order=[], chips=[], bought=[], status=[], last=[])
    for name, stack in zip(players, chips):
        _join(state, name, stack, None)
    _set_blinds(state, arguments)
    _set_own(state, arguments.get("own"), arguments)
    if arguments.get("minutes") is not None:
        state["minutes"] = whole(arguments["minutes"], "A level's minutes", 1, _MAX_MINUTES)
        state["price"] = [whole(arguments.get("entry", chips[0]), "The entry", 0), chips[0]]
        state["clock"] = clock.start(1, 60 * state["minutes"])
    begin(state, state["chips"], len(players) - 2)


def _change_player(state: "State", action: str, place: int, arguments: "State") -> None:
    if action == "rebuy":
        _buy(state, place, whole(arguments.get("amount"), "A rebuy", 1))
    elif action == "count":
        if state["betting"]:
            raise InputError("The board has counted the chips itself", "betting")
        _set(state, "chips", place, whole(arguments.get("amount"), "A count", 0, _MAX_CHIPS))
    else:
        _sit(state, place, LEFT if action == "leave" else AWAY if arguments.get("out") else PLAYING)


def change(state: "State", action: str, arguments: "State") -> None:
    name = arguments.get("player")
    if action == "table":
        _seat_table(state, arguments)
    elif action == "close":
        with SOLO:
            from picopoker.games.holdem.solo.hand import blank

            _start_over(state, blank())
    elif action not in _CHANGES:
        raise InputError("A table has no such action. To use the adviser, close the table", "no_such_action")
    elif "ended" in state and action != "count":
        raise InputError("The evening has ended. Undo that, or seat a new table", "ended")
    elif action == "join":
        _join(state, name, arguments.get("amount", 0), arguments.get("after"))
    elif action == "own":
        _set_own(state, name, arguments)
    elif action == "blinds":
        _set_blinds(state, arguments)
    elif action == "end":
        state["ended"] = True
        if "clock" in state:
            state["clock"] = clock.paused(state["clock"])
    elif action != "clock":
        _change_player(state, action, _find(state, name), arguments)
    elif "clock" not in state:
        raise InputError("Only a tournament has a clock", "no_clock")
    else:
        now = clock.paused(state["clock"])
        state["clock"] = clock.start(now["level"], now["left"]) if arguments.get("running") else now
