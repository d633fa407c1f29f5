"""Writes each finished hand to flash in the PHH format, for `GET /history` to send.

The state's `history` lists the files, and how many bytes of each count. Whatever lies beyond was undone or
lost to a power cut, and the next hand overwrites it. So the history always agrees with the save.
"""

import os

from micropython import const

from picopoker import open_file
from picopoker.cards import RANK_SHIFT, RANKS, SUIT_MASK
from picopoker.games.holdem.rules.betting import CALL, DEAL, FOLD, MUCK, RAISE, read_step
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, HOLE_CARDS
from picopoker.games.holdem.table.hand import stacks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Table

MOST_FILES = const(6)
FILE_BYTES = const(3 * 4096 - 12)  # three blocks of flash, less the links that littlefs keeps in them
_ENDING = const(".phhs")
_VERBS = {FOLD: "f", CALL: "cc", RAISE: "cbr ", MUCK: "sm"}
_ACTIONS_A_PIECE = const(20)


def _cards(cards: list[int], count: int) -> str:
    """As in "AhKd". Those of the `count` that were never seen are "??"."""
    seen = [RANKS[card >> RANK_SHIFT] + "shcd"[card & SUIT_MASK] for card in cards]
    return "".join(seen) + "??" * (count - len(cards))


def _actions(table: "Table", hand: "Hand") -> list[str]:
    streets = zip(BOARD_SIZES, BOARD_SIZES[1:])
    deals = [f"d db {_cards(table.board[start:end], end - start)}" for start, end in streets]
    actions = [f"d dh p{seat + 1} {_cards(pair, HOLE_CARDS)}" for seat, pair in enumerate(table.shown)]
    mucks: list[str] = []
    for step in table.log.split():
        if step == DEAL:
            actions.append(deals.pop(0))
        else:
            seat, kind, amount = read_step(step)
            (mucks if kind == MUCK else actions).append(f"p{seat + 1} {_VERBS[kind]}{amount}")
    if mucks or len(hand.live) > 1:
        shown = [seat for seat in hand.live if table.shown[seat]]
        actions += (
            [f"p{seat + 1} sm {_cards(table.shown[seat], HOLE_CARDS)}" for seat in shown] + deals + mucks
        )
    return actions


def _quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _pieces(table: "Table", hand: "Hand", number: int) -> list[bytes]:
    small, big, ante = table.blinds
    count, actions = len(table.seats), _actions(table, hand)
    parts = [
        f"[{number}]\nvariant = 'NT'\nmin_bet = {big}\n" + "ante_trimming_status = true\n" * bool(ante),
        f"antes = {[ante] * count}\nblinds_or_straddles = {[small, big] + [0] * (count - 2)}\n",
        f"starting_stacks = {table.starting_stacks}\nfinishing_stacks = {stacks(table, hand)}\nplayers = [",
        ", ".join([_quoted(table.players[player]) for player in table.seats]) + "]\nactions = [",
    ]
    for at in range(0, len(actions), _ACTIONS_A_PIECE):
        parts.append("'" + "','".join(actions[at : at + _ACTIONS_A_PIECE]) + "',")
    return [part.encode() for part in parts] + [b"]\n\n"]


def record(table: "Table", hand: "Hand") -> None:
    """If the flash is full, the hand goes unrecorded and play goes on."""
    number = table.recorded + 1
    pieces = _pieces(table, hand, number)
    length, kept = sum(map(len, pieces)), table.history[:-1]
    name, size = table.history[-1] if table.history else ("", FILE_BYTES)
    starts_file = size + length > FILE_BYTES
    try:
        if starts_file:
            name, size, kept = f"{number}{_ENDING}", 0, table.history[1 - MOST_FILES :]
            for old in os.listdir():
                if old.endswith(_ENDING) and old not in dict(kept):
                    os.remove(old)
        with open_file(name, "wb" if starts_file else "r+b") as output:
            output.seek(size)
            for piece in pieces:
                output.write(piece)
    except OSError:  # a file that has gone must not stop the next hand too
        table.history = [(name, size) for name, size in table.history if name in os.listdir()]
        return
    table.recorded, table.history = number, kept + [(name, size + length)]
