"""Writes the history in the PHH format, a hand at a time, as it is downloaded."""

from micropython import const

from picopoker import open_file
from picopoker.cards import RANK_SHIFT, RANKS, SUIT_MASK
from picopoker.games.holdem.history import folder
from picopoker.games.holdem.history.lines import Line
from picopoker.games.holdem.rules.betting import (
    CALL,
    DEAL,
    FOLD,
    MUCK,
    RAISE,
    STRADDLE,
    big_blind_seat,
    dealt_hand,
    read_step,
)
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, HOLE_CARDS
from picopoker.games.holdem.rules.money import written
from picopoker.games.holdem.state import Table
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

    from picopoker.games.holdem.rules.betting import Hand

    # How far a download has come: the files that are left, the offset in the first of them, the last texts
    # that were read, and the last hand's number. It is plain data, so that this scene can leave meanwhile.
    Place = tuple[list[str], int, list[bytes], int]

_VERBS = {FOLD: "f", CALL: "cc", RAISE: "cbr ", MUCK: "sm"}
_CURRENCY_CODES = const("€EUR £GBP ₹INR")
_ACTIONS_A_PIECE = const(20)
_TEXT_A_PIECE = const(200)


def _cards(cards: list[int], count: int) -> str:
    """As in "AhKd". Those of the `count` that were never seen are "??"."""
    seen = [RANKS[card >> RANK_SHIFT] + "shcd"[card & SUIT_MASK] for card in cards]
    return "".join(seen) + "??" * (count - len(cards))


def _amounts(table: Table, amounts: list[int]) -> str:
    return "[" + ", ".join([written(amount, ("", table.decimals)) for amount in amounts]) + "]"


def _actions(table: Table, hand: "Hand", is_awarded: bool) -> list[str]:
    streets = zip(BOARD_SIZES, BOARD_SIZES[1:])
    deals = [f"d db {_cards(table.board[start:end], end - start)}" for start, end in streets]
    actions = [f"d dh p{seat + 1} {_cards(pair, HOLE_CARDS)}" for seat, pair in enumerate(table.shown)]
    mucks: list[str] = []
    for step in table.log.split():
        if step == DEAL:
            actions.append(deals.pop(0))
        else:
            seat, kind, amount = read_step(step)
            if kind != STRADDLE:
                amount = amount and written(int(amount), ("", table.decimals))
                (mucks if kind == MUCK else actions).append(f"p{seat + 1} {_VERBS[kind]}{amount}")
    if (mucks or len(hand.live) > 1) and not is_awarded:
        shown = [seat for seat in hand.live if table.shown[seat]]
        actions += (
            [f"p{seat + 1} sm {_cards(table.shown[seat], HOLE_CARDS)}" for seat in shown] + deals + mucks
        )
    return actions


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _stakes(table: Table, hand: "Hand", winners: list[list[int]]) -> list[str]:
    (_, big, ante), count, blinds = table.blinds, len(table.seats), list(hand.posted)
    big_seat = big_blind_seat(count, table.dead_small_blind)
    antes = [ante if seat == big_seat or not table.big_blind_ante else 0 for seat in range(count)]
    if count == 2:  # PHH then lists the small blind first, though the button has it
        antes.reverse()
        blinds.reverse()
    finishing = [stack + won for stack, won in zip(hand.stacks, hand.winnings(winners))]
    return [
        f"min_bet = {written(big, ('', table.decimals))}\n",
        "ante_trimming_status = true\n" * bool(ante and not table.big_blind_ante),
        f"antes = {_amounts(table, antes)}\nblinds_or_straddles = {_amounts(table, blinds)}\n",
        f"starting_stacks = {_amounts(table, table.starting_stacks)}\n",
        f"finishing_stacks = {_amounts(table, finishing)}\n",
    ]


def _token_stakes(count: int) -> list[str]:
    """The bets of real chips are unknown. All in for an ante of 1, the hand replays with none made up."""
    ones = [1] * count
    return [f"min_bet = 1\nantes = {ones}\nblinds_or_straddles = {[0] * count}\nstarting_stacks = {ones}\n"]


def _date_and_currency(table: Table) -> str:
    text, sign = "", table.currency
    if table.date:
        year, month, day = map(int, table.date.split("-"))
        text += f"year = {year}\nmonth = {month}\nday = {day}\n"
    if sign and table.betting:
        text += f"currency_symbol = {_quoted(sign)}\n"
        for pair in _CURRENCY_CODES.split() + [sign + sign] * (len(sign) == 3 and sign.isupper()):
            if pair[:-3] == sign:
                text += f"currency = {_quoted(pair[-3:])}\n"
    return text


def _pieces(line: Line, texts: list[bytes]) -> list[bytes]:
    table = Table()
    winners, is_awarded = line.fill(table, texts)
    hand = dealt_hand(table, is_awarded)
    actions = _actions(table, hand, is_awarded)
    parts = [f"[{line.number}]\nvariant = 'NT'\n", _date_and_currency(table)]
    parts += _stakes(table, hand, winners) if table.betting else _token_stakes(len(table.seats))
    if is_awarded or not table.betting:
        parts.append("_awarded = true\n" * is_awarded + "_real_chips = true\n" * (not table.betting))
        parts.append(f"_winners = {[[seat + 1 for seat in seats] for seats in winners]}\n")
    names = [table.players[player] if table.players else f"P{player + 1}" for player in table.seats]
    parts += ["players = ["] + [_quoted(name) + "," for name in names] + ["]\nactions = ["]
    for at in range(0, len(actions), _ACTIONS_A_PIECE):
        parts.append("'" + "','".join(actions[at : at + _ACTIONS_A_PIECE]) + "',")
    undos, corrections = table.rewinds_of_hand()
    parts.append("]\n" + f"_undos_behind_the_board = {undos}\n" * bool(undos))
    parts.append(f"_corrections_behind_the_board = {corrections}\n" * bool(corrections) + "\n")
    return [part.encode() for part in parts]


def _read_hand(file: "BinaryIO", texts: list[bytes], number: int) -> tuple[list[bytes], list[bytes], int]:
    """A damaged line has no pieces, and leaves the texts and the number as they were."""
    try:
        line = Line(file)
        own = line.texts(texts)
        return _pieces(line, own), own, line.number
    except ValueError:
        return [], texts, number


def start() -> "Place":
    return [name for _, name in folder.listed()], 0, [], 0


def read(place: "Place") -> "tuple[list[bytes], Place | None]":
    """The next pieces of PHH, oldest first, and the place after them, which is None at the end."""
    names, at, texts, number = place
    if not names:
        folder.note_sent(number)
        return [], None
    if files.size(names[0]) <= at:  # play goes on meanwhile, so the file may also have gone
        return [], (names[1:], 0, texts, number)
    with open_file(names[0]) as file:
        file.seek(at)
        if names[0].endswith(folder.TEXT):
            pieces = [file.read(_TEXT_A_PIECE)]
        else:
            pieces, texts, number = _read_hand(file, texts, number)
        return pieces, (names, file.tell(), texts, number)
