"""How often each player folds, calls and raises, counted separately for each kind of situation.

A player's habits are those three counts for each situation, as bytes in hexadecimal. A stranger's are "".
Rates are in thousandths.
"""

from binascii import hexlify, unhexlify

from micropython import const

from picopoker.games.holdem.rules.betting import OWED, PUT, SEAT, STREET

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.games.holdem.rules.betting import Bet

# What a move is. A check counts as a fold: both put nothing in.
CALL = const(1)
RAISE = const(2)

# Before the flop: unraised in early or late position, or with the big blind's option. Facing a raise with
# no whole blind in yet, or with one in. Facing a re-raise.
_EARLY = const(0)
_LATE = const(1)
_OPTION = const(2)
_COLD = const(3)
_DEFENDING = const(4)
_RERAISED = const(5)
# After it: unbet, for the last street's raiser or another. Facing a flop bet, a later one, or a raise.
_LEADING = const(6)
_UNBET = const(7)
_FLOP_BET = const(8)
_LATE_BET = const(9)
_RAISED = const(10)
_COUNTS = const(33)

# For each situation, in percent: how often a stranger calls and raises, and the usual price as a share of
# the pot before the bet.
_STRANGER = bytes(
    (10, 17, 0, 15, 38, 0, 0, 15, 0, 15, 6, 160, 42, 9, 60, 42, 13, 85)
    + (0, 55, 0, 0, 28, 0, 48, 9, 65, 48, 8, 65, 50, 10, 65)
)
_STRANGER_WEIGHT = const(6)
_MEMORY = const(150)
# The percent of hands that open the pot, by the number of players still to act.
_CHART = bytes((30, 45, 45, 28, 21, 17, 15, 13, 12, 11))
_HEADS_UP_OPENS = const(80)


def tilt(rate: int, more: int, less: int) -> int:
    """Multiply a rate's odds by more / less."""
    return 1000 * rate * more // max(rate * more + (1000 - rate) * less, 1)


def _kind(move: "Bet") -> int:
    return RAISE if move[PUT] > move[OWED] else CALL if move[PUT] else 0


class Betting:
    """Follows one hand's moves, to know each player's situation."""

    def __init__(self, habits: list[str]) -> None:
        self.counts = [bytearray(unhexlify(text) or _COUNTS) for text in habits]
        self._big_blind = 1 if len(habits) > 2 else 0
        self.street = self.raises = 0
        self._raisers: list[int] = []
        self._entered = [self._big_blind]
        self._leader = -1

    def behind(self, seat: int) -> int:
        """How many players act after this one in the first round."""
        return (self._big_blind - seat) % len(self.counts)

    def opens(self, behind: int) -> int:
        """The percent of hands that raise first, with so many players still to act."""
        return _CHART[behind] if len(self.counts) > 2 else _HEADS_UP_OPENS

    def reach(self, street: int) -> None:
        if street != self.street:
            self._leader = self._raisers[-1] if self._raisers else -1
            self.street, self.raises, self._raisers = street, 0, []

    def note(self, move: "Bet") -> int:
        """Returns what the move was."""
        kind = _kind(move)
        if kind:
            self._entered.append(move[SEAT])
        if kind == RAISE:
            self._raisers.append(move[SEAT])
            self.raises += 1
        return kind

    def situation(self, seat: int, raises: int) -> int:
        if self.street:
            if raises:
                return _RAISED if raises > 1 else _FLOP_BET if self.street == 1 else _LATE_BET
            return _LEADING if seat == self._leader else _UNBET
        if not raises:
            return _EARLY if self.behind(seat) > 2 else _LATE if self.behind(seat) else _OPTION
        if seat in self._raisers:
            return _RERAISED
        return _DEFENDING if seat in self._entered else _COLD

    def rates(self, seat: int, owed: int, pot: int, asker: int = -1) -> tuple[int, int]:
        """How often this player puts chips in, and raises, as things stand or if `asker` raises."""
        raises = self.raises + (asker >= 0)
        situation = self.situation(seat, raises)
        at = 3 * situation
        calls, bets, usual = _STRANGER[at : at + 3]
        if situation == _LATE and len(self.counts) == 2:
            bets = 2 * bets - calls
        counts = self.counts[seat][at : at + 3]
        total = sum(counts) + _STRANGER_WEIGHT
        raising = (1000 * counts[RAISE] + 10 * _STRANGER_WEIGHT * bets) // total
        staying = raising + (1000 * counts[CALL] + 10 * _STRANGER_WEIGHT * calls) // total
        if situation == _EARLY:
            more, less = self.opens(self.behind(seat)), 19
        elif usual:
            price = 100 * owed // max(pot - owed, 1)
            more, less = usual + 15, min(price + 15, 3 * usual)
            if situation in (_COLD, _DEFENDING):  # A late raise gets less respect.
                opens = self.opens(self.behind(self._raisers[0] if self._raisers else asker))
                more = more * (opens + 20) // 50
            if situation != _RERAISED and raises > 1 + bool(self.street):
                less *= 4  # It takes a far better hand to come between two raisers, or to go on with a third.
        else:
            more = less = 1
        return tilt(staying, more, less), tilt(raising, min(more, 2 * less), less)


def learn(habits: list[str], moves: "Sequence[Bet]") -> list[str]:
    """Everyone's habits after a hand."""
    betting = Betting(habits)
    for move in moves:
        betting.reach(move[STREET])
        situation, raises = betting.situation(move[SEAT], betting.raises), betting.raises
        counts, at = betting.counts[move[SEAT]], 3 * situation
        kind = betting.note(move)
        if move[STREET] or raises < 2 or situation == _RERAISED:
            counts[at + kind] += 1
            if sum(counts[at : at + 3]) > _MEMORY:  # Old hands fade, as players change their ways.
                counts[at : at + 3] = bytes([count * 2 // 3 for count in counts[at : at + 3]])
    return [hexlify(counts).decode() for counts in betting.counts]
