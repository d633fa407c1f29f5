"""One hand of no-limit betting. Seats count from 0 at the button's left. It knows nothing of cards.

A hand is its starting stacks and a log such as "2r6 0f 1c d", so no save can make or lose a chip.
"""

from micropython import const

from picopoker.errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

MAX_DOLLARS = const(1_000_000)
BIG_BLIND = const(2)  # where no table says otherwise
RIVER = const(3)
_MAX_MOVES = const(150)


def whole(number: object, what: str, least: int, most: int = MAX_DOLLARS) -> int:
    if type(number) is not int or not least <= number <= most:
        raise InputError(f"{what} must be a whole number from {least} to {most}", least=least, most=most)
    return number


class Hand:
    """`bets` are this street's, and `paid` the whole hand's. `waiting` are the seats to act, in order."""

    def __init__(
        self, stacks: "Sequence[int]", blinds: "Sequence[int]", ante: int = 0, log: str = ""
    ) -> None:
        self.stacks, self.blind = list(stacks), blinds[1]
        self.bets, self.paid = [0] * len(stacks), [0] * len(stacks)
        self.live = list(range(len(stacks)))
        self.street = 0
        self.log = ""
        # Street, seat, chips put in, chips owed, and the pot before it.
        self.moves: list[tuple[int, int, int, int, int]] = []
        if ante:
            for seat in self.live:
                self.put(seat, ante)
            self._collect()
        for seat in (0, 1):
            self.put(seat, min(blinds[seat ^ (len(stacks) == 2)], max(0, stacks[seat] - ante)))
        self._open()
        self.follow(log)

    def put(self, seat: int, to: int) -> int:
        """Bring a seat's bet up to `to`, or as near as its stack goes. Returns the chips that took."""
        chips = min(to - self.bets[seat], self.stacks[seat])
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.paid[seat] += chips
        return chips

    def _collect(self) -> None:
        """What nobody has matched goes back."""
        self.put(self.bets.index(max(self.bets)), sorted(self.bets)[-2])
        self.bets = [0] * len(self.bets)

    def _after(self, last: int) -> list[int]:
        able = [seat for seat in self.live if self.stacks[seat]]
        return [seat for seat in able if seat > last] + [seat for seat in able if seat <= last]

    def _open(self) -> None:
        bets = self.bets
        self.raiser = -1
        self._full_raise = self._short_raises = 0
        self._acted: list[int] = []
        contested = sorted([bets[seat] + self.stacks[seat] for seat in self.live])[-2]
        last = max(zip(bets, range(len(bets))))[1]
        self.waiting = [seat for seat in self._after(last) if bets[seat] < contested]
        if len(self.waiting) == 1 and not self.owed(self.waiting[0]):
            self.waiting = []

    def _raise(self, seat: int, by: int) -> None:
        if by >= self._full_raise:
            self._full_raise, self._acted = by, [seat]
        self._short_raises = 0 if self.stacks[seat] else self._short_raises + by
        if self._short_raises >= self._full_raise:
            self._short_raises = 0
        self.raiser, self.waiting = seat, [other for other in self._after(seat) if other != seat]

    def follow(self, log: str) -> None:
        """Play on, in or out of turn. After a seat: f folds, c calls, r raises, m mucks. d deals a street."""
        for step in log.split():
            if step == "d":
                self._collect()
                self.street += 1
                self._open()
                continue
            seat, kind, top, pot, chips = int(step[0]), step[1], max(self.bets), sum(self.paid), 0
            owed = min(top - self.bets[seat], self.stacks[seat])
            if seat in self.waiting:
                self.waiting.remove(seat)
            self._acted.append(seat)
            if kind == "c":
                chips = self.put(seat, top)
            elif kind == "r":
                chips = self.put(seat, int(step[2:]))
                self._raise(seat, self.bets[seat] - top)
            else:
                self.live.remove(seat)
                if len(self.live) == 1:
                    self.waiting = []
            if kind != "m":
                self.moves.append((self.street, seat, chips, owed, pot))
        self.log += " " + log if self.log and log else log

    def end_round(self) -> None:
        """Once nobody is waiting, the bets go to the middle."""
        if not self.waiting:
            self._collect()

    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    def pot(self) -> int:
        return sum(self.paid)

    def owed(self, seat: int) -> int:
        return min(max(self.bets) - self.bets[seat], self.stacks[seat])

    def most(self, seat: int) -> int:
        return self.bets[seat] + self.stacks[seat]

    def least(self, seat: int) -> int:
        return min(self.most(seat), max(self.bets) + max(self._full_raise, self.blind))

    def min_raise(self) -> int | None:
        """The least total that the player to act may raise to, or None if they may not raise."""
        if not self.waiting or len(self.moves) >= _MAX_MOVES:
            return None
        seat, top = self.waiting[0], max(self.bets)
        reopened = self.owed(seat) >= self._full_raise and not (self._short_raises and seat in self._acted)
        covering = [other for other in self.live if self.most(other) > top]
        return self.least(seat) if reopened and seat in covering and len(covering) > 1 else None

    def may_give_up(self, seat: int) -> bool:
        """Not if that would leave a side pot to nobody."""
        rivals = [self.paid[other] for other in self.live if other != seat]
        return bool(rivals) and max(rivals) >= min(self.paid[seat], sorted(self.paid)[-2])

    def is_betting_over(self) -> bool:
        able = [seat for seat in self.live if self.stacks[seat]]
        return not self.waiting and (self.street == RIVER or len(able) < 2)

    def move(self, kind: object, amount: object = None) -> None:
        """For the player whose turn it is. `amount` is the total for this street."""
        if not self.waiting:
            raise InputError("It is nobody's turn to bet", "no_turn")
        seat = self.waiting[0]
        owed, least, most = self.owed(seat), self.min_raise(), self.most(seat)
        legal = ["fold"] * self.may_give_up(seat) + ["call" if owed else "check"]
        if kind == "raise" and least and type(amount) is int and least <= amount <= most:
            self.follow(f"{seat}r{amount}")
        elif kind == "call" or kind in legal:
            self.follow(str(seat) + ("f" if kind == "fold" else "c"))
        else:
            words = ", ".join(legal) + (f" ${owed}" if owed else "")
            if least:
                words += f", or raise to ${least}" + (f" up to ${most}" if most > least else "")
                legal.append("raise")
            raise InputError(
                "The legal moves are: " + words,
                "illegal_move",
                legal=legal,
                to_call=owed,
                least=least,
                most=most,
            )
        self.end_round()

    def pots(self) -> list[tuple[int, list[int]]]:
        """The main pot and then the side pots, each with the seats that can win it."""
        pots, below = [], 0
        for level in sorted({self.paid[seat] for seat in self.live}):
            total = sum([min(paid, level) for paid in self.paid])
            pots.append((total - below, [seat for seat in self.live if self.paid[seat] >= level]))
            below = total
        return pots

    def winnings(self, winners: list[list[int]]) -> list[int]:
        """From each pot's winners. Pots with the same ones are split as one, odd chips to the first."""
        won = [0] * len(self.paid)
        chips = 0
        for place, pot in enumerate(self.pots()):
            chips += pot[0]
            seats = winners[place]
            if [seats] != winners[place + 1 : place + 2]:
                for seat in seats:
                    won[seat] += chips // len(seats)
                won[seats[0]] += chips % len(seats)
                chips = 0
        return won

    def spot(
        self, seat: int, hole: list[int], board: list[int], habits: list[list[int]], salt: int
    ) -> "dict[str, Any]":
        """All that the advice may know."""
        return {
            "hole": hole,
            "board": board,
            "seat": seat,
            "blind": self.blind,
            "bets": self.bets,
            "stacks": self.stacks,
            "live": [other in self.live for other in range(len(self.bets))],
            "pot": self.pot(),
            "least": self.min_raise(),
            "most": self.most(seat),
            "moves": self.moves,
            "habits": habits,
            "salt": salt,
        }
