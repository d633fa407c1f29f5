"""Writes the history in the PHH format, a hand at a time, as it is downloaded."""

from micropython import const

from picopoker import open_file
from picopoker.cards import RANK_SHIFT, RANKS, SUIT_MASK
from picopoker.games.holdem.history import folder
from picopoker.games.holdem.history.lines import Line
from picopoker.games.holdem.rules.betting import CALL, DEAL, FOLD, MUCK, RAISE, dealt_hand, read_step
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, HOLE_CARDS
from picopoker.games.holdem.state import Table
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

    from picopoker.games.holdem.rules.betting import Hand

    # How far a download has come: the files that are left, the offset in the first of them, the last names
    # that were read, and the last hand's number. It is plain data, so that this scene can leave meanwhile.
    Place = tuple[list[str], int, list[str], int]

_VERBS = {FOLD: "f", CALL: "cc", RAISE: "cbr ", MUCK: "sm"}
_ACTIONS_A_PIECE = const(20)
_TEXT_A_PIECE = const(200)


def _cards(cards: list[int], count: int) -> str:
    """As in "AhKd". Those of the `count` that were never seen are "??"."""
    seen = [RANKS[card >> RANK_SHIFT] + "shcd"[card & SUIT_MASK] for card in cards]
    return "".join(seen) + "??" * (count - len(cards))


def _actions(table: Table, hand: "Hand") -> list[str]:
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


def _quoted(table: Table, player: int) -> str:
    name = table.players[player] if table.players else f"P{player + 1}"
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _pieces(line: Line, table: Table) -> list[bytes]:
    winners = line.fill(table)
    hand = dealt_hand(table.starting_stacks, table.blinds, table.log)
    hand.end_round()
    finishing = [stack + won for stack, won in zip(hand.stacks, hand.winnings(winners))]
    (small, big, ante), count, actions = table.blinds, len(table.seats), _actions(table, hand)
    parts = [
        f"[{line.number}]\nvariant = 'NT'\nmin_bet = {big}\n" + "ante_trimming_status = true\n" * bool(ante),
        f"antes = {[ante] * count}\nblinds_or_straddles = {[small, big] + [0] * (count - 2)}\n",
        f"starting_stacks = {table.starting_stacks}\nfinishing_stacks = {finishing}\nplayers = [",
    ]
    parts += [_quoted(table, player) + "," for player in table.seats] + ["]\nactions = ["]
    for at in range(0, len(actions), _ACTIONS_A_PIECE):
        parts.append("'" + "','".join(actions[at : at + _ACTIONS_A_PIECE]) + "',")
    undos, corrections = table.rewinds_of_hand()
    parts.append("]\n" + f"_undos_behind_the_board = {undos}\n" * bool(undos))
    parts.append(f"_corrections_behind_the_board = {corrections}\n" * bool(corrections) + "\n")
    return [part.encode() for part in parts]


def _read_hand(file: "BinaryIO", players: list[str], number: int) -> tuple[list[bytes], list[str], int]:
    """A damaged line has no pieces, and leaves the names and the number as they were."""
    table = Table()
    table.players = players
    try:
        line = Line(file)
        return _pieces(line, table), table.players, line.number
    except ValueError:
        return [], players, number


def start() -> "Place":
    return [name for _, name in folder.listed()], 0, [], 0


def read(place: "Place") -> "tuple[list[bytes], Place | None]":
    """The next pieces of PHH, oldest first, and the place after them, which is None at the end."""
    names, at, players, number = place
    if not names:
        folder.note_sent(number)
        return [], None
    if files.size(names[0]) <= at:  # play goes on meanwhile, so the file may also have gone
        return [], (names[1:], 0, players, number)
    with open_file(names[0]) as file:
        file.seek(at)
        if names[0].endswith(folder.TEXT):
            pieces = [file.read(_TEXT_A_PIECE)]
        else:
            pieces, players, number = _read_hand(file, players, number)
        return pieces, (names, file.tell(), players, number)
