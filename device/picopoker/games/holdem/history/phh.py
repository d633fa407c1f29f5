"""Writes the history in the PHH format, a hand at a time, as it is downloaded."""

from micropython import const

from picopoker import open_file
from picopoker.cards import RANK_SHIFT, RANKS, SUIT_MASK
from picopoker.games.holdem.history import folder
from picopoker.games.holdem.history.lines import Line
from picopoker.games.holdem.rules.betting import CALL, DEAL, FOLD, MUCK, RAISE, dealt_hand, read_step
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, HOLE_CARDS
from picopoker.games.holdem.state import Table
from picopoker.runtime import scenes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from picopoker.games.holdem.rules.betting import Hand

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


class _Reader:
    """Each `read` starts from `at`, so that it can be tried again if the heap runs out."""

    _file: "Any"

    def __init__(self) -> None:
        self._table = Table()
        self.number = 0  # of the last hand that was read

    def open(self, name: str) -> None:
        self._is_text, self._at, self._file = name.endswith(folder.TEXT), 0, open_file(name)

    def close(self) -> None:
        self._file.close()
        self._file = None  # the next file needs its buffer's place

    def read(self) -> list[bytes] | None:
        """The next pieces of PHH, or None at the end. A damaged line has none."""
        self._file.seek(self._at)
        if self._is_text:
            pieces = [self._file.read(_TEXT_A_PIECE)]
        else:
            try:
                line = Line(self._file)
                pieces, self.number = _pieces(line, self._table), line.number
            except ValueError:
                pieces = []
        start, self._at = self._at, self._file.tell()
        return pieces if self._at > start else None


def download() -> "Iterator[bytes]":
    """Oldest first. Play goes on meanwhile, so a file may have gone by the time that its turn comes."""
    reader = scenes.retrying(_Reader)
    for _, name in scenes.retrying(folder.listed):
        try:
            scenes.retrying(lambda: reader.open(name))  # noqa: B023 - called at once
        except OSError:
            continue
        try:
            while (pieces := scenes.retrying(reader.read)) is not None:
                yield from pieces
        finally:
            reader.close()
    scenes.retrying(lambda: folder.note_sent(reader.number))
