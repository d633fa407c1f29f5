"""One hand of no-limit betting. Seats count from 0 at the button's left. It knows nothing of cards.

A hand is its starting stacks and a log, so no save can make or lose a chip. The log "2r6 0f 1c d" says that
seat 2 raised to 6, seat 0 folded, seat 1 called, and the flop was dealt.
"""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.money import DOLLARS, PLAIN, checked, written

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypedDict

    from picopoker.games.holdem.rules.money import Units
    from picopoker.games.holdem.state import Table

    # A bet, check, call or fold: its street and seat, the chips put in and owed, and the pot before it.
    Bet = tuple[int, int, int, int, int]

    class Spot(TypedDict):
        """All that a player knows when it is their turn, and so all that the strategy may."""

        hole: list[int]
        board: list[int]
        seat: int
        blind: int  # the big one
        pot: int  # with this street's bets
        least: int | None  # the least total that they may raise to, or None if they may not raise
        most: int
        moves: list[Bet]  # this hand's, without the blinds
        salt: int  # any number that changes between hands
        # By seat.
        bets: list[int]  # on this street
        stacks: list[int]
        live: list[bool]
        habits: list[str]


# The letters of the log. A check is a call of nothing.
FOLD = const("f")
CALL = const("c")
RAISE = const("r")
MUCK = const("m")
STRADDLE = const("s")
DEAL = const("d")
# Places in a Bet.
STREET = const(0)
SEAT = const(1)
PUT = const(2)
OWED = const(3)

MAX_DOLLARS = const(1_000_000)  # for the adviser
MAX_MOVES = const(150)  # after which nobody may raise
RIVER = const(3)  # as a street
_NO_RAISER = const(-1)


def within(number: int, what: str, least: int, most: int = MAX_DOLLARS) -> int:
    return checked(number, what, PLAIN, least, most)


def logged(seat: int, kind: str, to: int | str = "") -> str:
    """One step of a log. Only a raise and a straddle have the total that it goes `to`."""
    return f"{seat}{kind}{to}"


def read_step(step: str) -> tuple[int, str, str]:
    """What `logged` was given."""
    return int(step[0]), step[1], step[2:]


def big_blind_seat(seats: int, dead_small_blind: bool) -> int:
    """Heads-up, the button has the small blind."""
    return 0 if seats == 2 or dead_small_blind else 1


class Hand:
    """`bets` are this street's, and `paid` the whole hand's. `waiting` are the seats to act, in order."""

    def __init__(
        self,
        stacks: "Sequence[int]",
        blinds: "Sequence[int]",
        ante: int = 0,
        log: str = "",
        big_blind_ante: bool = False,
        dead_small_blind: bool = False,
    ) -> None:
        small, big = blinds
        big_seat = big_blind_seat(len(stacks), dead_small_blind)
        self.stacks, self.blind = list(stacks), big
        self.bets, self.paid = [0] * len(stacks), [0] * len(stacks)
        self.live = list(range(len(stacks)))
        self.street = 0
        self.log = ""
        self.moves: list[Bet] = []
        self.posted = [0] * len(stacks)  # each seat's blind or straddle, whether or not it could pay it all
        self.posted[big_seat], self.posted[1 - big_seat] = big, 0 if dead_small_blind else small
        self._dead_money = 0  # a big blind's ante, which nobody has to match
        self._straddle = 0  # until the flop
        if big_blind_ante:
            self._dead_money = min(ante, stacks[big_seat])
            self.stacks[big_seat] -= self._dead_money
        elif ante:
            for seat in self.live:
                self.put(seat, ante)
            self._collect()
        for seat in (0, 1):
            self.put(seat, min(self.posted[seat], max(0, stacks[seat] - ante * (not big_blind_ante))))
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
        """The bets go to the middle, and what nobody has matched goes back."""
        self.put(self.bets.index(max(self.bets)), sorted(self.bets)[-2])
        self.bets = [0] * len(self.bets)

    def _after(self, last: int) -> list[int]:
        """The seats that can still bet, clockwise from the one after `last`."""
        able = [seat for seat in self.live if self.stacks[seat]]
        return [seat for seat in able if seat > last] + [seat for seat in able if seat <= last]

    def _open(self) -> None:
        """Start a street's betting."""
        bets = self.bets
        self.raiser = _NO_RAISER
        self._full_raise = 0  # the size of the last that was not short
        self._short_raises = 0  # what short all-ins have added since
        self._acted: list[int] = []  # since then
        contested = sorted([bets[seat] + self.stacks[seat] for seat in self.live])[-2]
        _, last = max(zip(bets, range(len(bets))))  # the last blind, or after the flop the button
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
        """Play these steps, whether or not each is in turn."""
        for step in log.split():
            if step == DEAL:
                self._collect()
                self.street, self._straddle = self.street + 1, 0
                self._open()
                continue
            seat, kind, to = read_step(step)
            if kind == STRADDLE:
                self.posted[seat] = self._straddle = int(to)
                self.put(seat, self._straddle)
                self._open()
                continue
            top, pot, chips = max(self.bets), sum(self.paid) + self._dead_money, 0
            owed = min(top - self.bets[seat], self.stacks[seat])
            if seat in self.waiting:
                self.waiting.remove(seat)
            self._acted.append(seat)
            if kind == CALL:
                chips = self.put(seat, top)
            elif kind == RAISE:
                chips = self.put(seat, int(to))
                self._raise(seat, self.bets[seat] - top)
            else:
                self.live.remove(seat)
                if len(self.live) == 1:
                    self.waiting = []
            if kind != MUCK:
                self.moves.append((self.street, seat, chips, owed, pot))
        self.log += " " + log if self.log and log else log

    def end_round(self) -> None:
        """Once nobody is waiting, the bets go to the middle."""
        if not self.waiting:
            self._collect()

    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    def pot(self) -> int:
        return sum(self.paid) + self._dead_money

    def owed(self, seat: int) -> int:
        return min(max(self.bets) - self.bets[seat], self.stacks[seat])

    def most(self, seat: int) -> int:
        return self.bets[seat] + self.stacks[seat]

    def least(self, seat: int) -> int:
        return min(self.most(seat), max(self.bets) + max(self._full_raise, self._straddle, self.blind))

    def min_raise(self) -> int | None:
        """The least total that the player to act may raise to, or None if they may not raise."""
        if not self.waiting or len(self.moves) >= MAX_MOVES:
            return None
        seat, top = self.waiting[0], max(self.bets)
        reopened = self.owed(seat) >= self._full_raise and not (self._short_raises and seat in self._acted)
        covering = [other for other in self.live if self.most(other) > top]
        return self.least(seat) if reopened and seat in covering and len(covering) > 1 else None

    def min_straddle(self) -> int | None:
        """The least that the player to act may straddle, or None if they may not."""
        least = 2 * max(self.posted)
        is_in_time = not (self.moves or self.street) and self.min_raise()
        return least if is_in_time and least <= self.most(self.waiting[0]) else None

    def may_give_up(self, seat: int) -> bool:
        """Not if that would leave a side pot to nobody."""
        rivals = [self.paid[other] for other in self.live if other != seat]
        return bool(rivals) and max(rivals) >= min(self.paid[seat], sorted(self.paid)[-2])

    def is_betting_over(self) -> bool:
        able = [seat for seat in self.live if self.stacks[seat]]
        return not self.waiting and (self.street == RIVER or len(able) < 2)

    def move(self, kind: str, amount: int = 0, units: "Units" = DOLLARS) -> None:
        """For the player whose turn it is. `amount` is the total for this street."""
        if not self.waiting:
            raise InputError("It is nobody's turn to bet", "no_turn")
        seat = self.waiting[0]
        owed, least, most = self.owed(seat), self.min_raise(), self.most(seat)
        legal = ["fold"] * self.may_give_up(seat) + ["call" if owed else "check"]
        if kind == "raise" and least and least <= amount <= most:
            self.follow(logged(seat, RAISE, amount))
        elif kind == "call" or kind in legal:
            self.follow(logged(seat, FOLD if kind == "fold" else CALL))
        else:
            words = ", ".join(legal) + (" " + written(owed, units) if owed else "")
            if least:
                words += ", or raise to " + written(least, units)
                words += " up to " + written(most, units) if most > least else ""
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
        """The main pot and then the side pots, each with the seats that can win it.

        Whoever has chips left can win them all, since they may still call.
        """
        pots, below, top = [], 0, max([self.paid[seat] for seat in self.live])
        reach = [top if stack else paid for stack, paid in zip(self.stacks, self.paid)]
        for level in sorted({reach[seat] for seat in self.live}):
            total = self._dead_money + sum([min(paid, level) for paid in self.paid])
            pots.append((total - below, [seat for seat in self.live if reach[seat] >= level]))
            below = total
        return pots

    def winnings(self, winners: list[list[int]]) -> list[int]:
        """From each pot's winners. Pots with the same ones are split as one, odd chips to the first."""
        won = [0] * len(self.paid)
        chips = 0
        for place, (pot, _) in enumerate(self.pots()):
            chips += pot
            seats = winners[place]
            if [seats] != winners[place + 1 : place + 2]:
                for seat in seats:
                    won[seat] += chips // len(seats)
                won[seats[0]] += chips % len(seats)
                chips = 0
        return won

    def spot(self, seat: int, hole: list[int], board: list[int], habits: list[str], salt: int) -> "Spot":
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


def dealt_hand(table: "Table", is_cut_short: bool = False) -> Hand:
    """As far as the table's log goes. If the betting `is_cut_short` there, an uncalled bet goes back."""
    small, big, ante = table.blinds
    hand = Hand(
        table.starting_stacks, (small, big), ante, table.log, table.big_blind_ante, table.dead_small_blind
    )
    if is_cut_short:
        hand.waiting = []
    hand.end_round()
    return hand
