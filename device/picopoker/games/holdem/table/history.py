"""Writes each finished hand to flash in the PHH format, for web/history.py to stream.

The state's `history` lists the files, and how many bytes of each count. Whatever lies beyond was undone or
lost to a power cut, and the next hand overwrites it. So the history always agrees with the save.
"""

import os

from micropython import const

from picopoker import open_file
from picopoker.games.holdem.rules.dealt import BOARD_SIZES, names
from picopoker.games.holdem.table.hand import stacks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.engine import Hand
    from picopoker.games.holdem.table.hand import State

_FILES = const(6)
_FILE_BYTES = const(12_288)  # three blocks of flash
_VERBS = {"f": "f", "c": "cc", "r": "cbr ", "m": "sm"}


def _cards(cards: list[int], count: int) -> str:
    return ("".join([card[0] + card[1].lower() for card in names(cards)]) + "??" * count)[: 2 * count]


def _actions(state: "State", hand: "Hand") -> list[str]:
    board, shown = state["board"], state["shown"]
    deals = [
        f"d db {_cards(board[start:end], end - start)}" for start, end in zip(BOARD_SIZES, BOARD_SIZES[1:])
    ]
    actions = [f"d dh p{seat + 1} {_cards(pair, 2)}" for seat, pair in enumerate(shown)]
    mucks: list[str] = []
    for step in state["log"].split():
        action = deals.pop(0) if step == "d" else f"p{int(step[0]) + 1} {_VERBS[step[1]]}{step[2:]}"
        (mucks if step[-1] == "m" else actions).append(action)
    if mucks or hand.live[1:]:
        actions += (
            [f"p{seat + 1} sm {_cards(shown[seat], 2)}" for seat in hand.live if shown[seat]] + deals + mucks
        )
    return actions


def _quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _record(state: "State", hand: "Hand", number: int) -> list[bytes]:
    small, big, ante = state["blinds"]
    count, actions = len(hand.paid), _actions(state, hand)
    parts = [
        f"[{number}]\nvariant = 'NT'\nmin_bet = {big}\n" + "ante_trimming_status = true\n" * bool(ante),
        f"antes = {[ante] * count}\nblinds_or_straddles = {[small, big] + [0] * (count - 2)}\n",
        f"starting_stacks = {state['stacks']}\nfinishing_stacks = {stacks(state, hand)}\nplayers = [",
        ", ".join([_quoted(state["players"][player]) for player in state["seats"]]) + "]\nactions = [",
    ]
    parts += ["'" + "','".join(actions[at : at + 20]) + "'," for at in range(0, len(actions), 20)]
    return [part.encode() for part in parts] + [b"]\n\n"]


def file(state: "State", hand: "Hand") -> None:
    """If the flash is full, the hand goes unrecorded and play goes on."""
    number, files = state.get("recorded", 0) + 1, list(state.get("history", ()))
    record = _record(state, hand, number)
    length = sum(map(len, record))
    is_new = not files or files[-1][1] + length > _FILE_BYTES
    name, size = (f"{number}.phhs", 0) if is_new else files.pop()
    try:
        if is_new:
            files = files[1 - _FILES :]
            for old in os.listdir():
                if old.endswith(".phhs") and old not in dict(files):
                    os.remove(old)
        with open_file(name, "wb" if is_new else "r+b") as output:
            output.seek(size)
            for part in record:
                output.write(part)
    except OSError:
        if "history" in state:  # A file that has gone must not stop the next hand too.
            state["history"] = [entry for entry in state["history"] if entry[0] in os.listdir()]
        return
    state.update(recorded=number, history=files + [[name, size + length]])
