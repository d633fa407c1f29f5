"""What the player to act is up against: the money, and what each opponent has done and is likely to do."""

from micropython import const

from picopoker.games.holdem.rules.dealing import street_of
from picopoker.games.holdem.strategy.habits import CALL, RAISE, Betting, tilt

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypedDict

    from picopoker.games.holdem.rules.betting import Bet, Spot

    class Advice(TypedDict):
        action: str  # fold, check, call or raise
        amount: int  # to put in now
        to: int  # this street's total
        chance: int  # of winning, in thousandths
        needed: int  # the chance that would break even
        reason: str

    # Street, what the move was, how often the player would have put chips in there, and raised.
    Read = tuple[int, int, int, int]

_SHORT_STACK = const(20)  # in big blinds
_PRIME = const(65_521)


class Option:
    """Taking this street's bet to `to`. Chances are in thousandths, and worth in thousandths of a chip."""

    def __init__(self, situation: "Situation", to: int) -> None:
        self.to = to
        self.put = min(to, max(situation.deepest, situation.call)) - situation.bets[situation.seat]
        self.folds = 1000  # that every rival folds
        self.chance = self.needed = 0  # if someone stays: of winning, and what would break even
        self.worth = 0
        self.loose = False


class Situation:
    def __init__(self, spot: "Spot") -> None:
        self.hole = spot["hole"]
        self.board = spot["board"]
        self.seat = spot["seat"]
        self.blind = spot["blind"]
        self.bets, self.stacks = spot["bets"], spot["stacks"]
        self._least, self._most = spot["least"], spot["most"]
        seat, bets = self.seat, self.bets
        self.rivals = [other for other, live in enumerate(spot["live"]) if live and other != seat]
        # The most that each can have in front of them on this street.
        self._caps = [bet + stack for bet, stack in zip(bets, self.stacks)]
        self.call = min(max(bets), self._caps[seat])
        self.owed = self.call - bets[seat]
        self.deepest = min(self._caps[seat], max(self._caps[other] for other in self.rivals))
        # What others have bet beyond this player's stack cannot be won.
        self.pot = spot["pot"] - sum(max(0, bet - self._caps[seat]) for bet in bets)
        self.is_last = all(other < seat or not self.stacks[other] for other in self.rivals)

        # A die of 1,000 sides that the cards throw, so that asking again never changes the advice.
        die = spot["salt"] % _PRIME
        for card in sorted(self.hole) + sorted(self.board):
            die = (die * 251 + card * card * 97 + 1) % _PRIME
        self.die = die % 1000

        self.betting = Betting(spot["habits"])
        self.reads: list[list[Read]] = [[] for _ in bets]
        for move in spot["moves"]:
            self._read(move)
        self.betting.reach(street_of(self.board))

    def _read(self, move: "Bet") -> None:
        street, seat, put, owed, pot = move
        betting = self.betting
        betting.reach(street)
        if seat in self.rivals:
            staying, raising = betting.rates(seat, owed, pot)
            if put > owed and (street or put > _SHORT_STACK * self.blind):  # The bigger the bet, the rarer.
                raising = tilt(raising, 130, 65 + min(300, 100 * (put - owed) // max(pot + owed, 1)))
            self.reads[seat].append((street, RAISE if put > owed else CALL if put else 0, staying, raising))
        betting.note(move)

    def raise_to(self, to: int) -> int:
        """The nearest legal raise, or 0. One that would leave little behind goes all the way."""
        if not self._least or self._most < self._least or self.deepest <= self.call:
            return 0
        if 3 * to > 2 * self.deepest:
            to = self.deepest
        return min(max(to, self._least), self._most)

    def answer(self, seat: int, to: int) -> tuple[int, int, int]:
        """If the player goes to `to`: how often this rival stays and raises, and what staying adds."""
        owed = min(to, self._caps[seat]) - self.bets[seat]
        if owed <= 0:
            return 1000, 0, 0
        pot = self.pot + owed + self.bets[seat] - self.bets[self.seat]
        staying, raising = self.betting.rates(seat, owed, pot, self.seat if to > self.call else -1)
        if min(self._caps[seat], self.deepest) > to:
            return staying, raising, owed
        # With no more bets to fear, more hands call a second raise.
        return tilt(staying, 2, 1) if self.betting.raises else staying, 0, owed

    def room(self, to: int, pot: int) -> int:
        """How much betting can follow, in thousandths: none at an all-in, and all of it from four pots."""
        return max(0, min(1000, 250 * (self.deepest - to) // max(pot, 1)))

    def advice(self, option: Option, reason: str, folds: bool = False) -> "Advice":
        bet = self.bets[self.seat]
        to = bet if folds else option.to
        action = "raise" if to > self.call else "fold" if to < self.call else "call" if self.owed else "check"
        return {
            "action": action,
            "amount": to - bet,
            "to": to,
            "chance": option.chance,
            "needed": option.needed,
            "reason": reason,
        }

    def price(self, option: Option, best: bool) -> "Advice":
        """Check, call or fold. The `best` hand never folds. If the bare odds disagree, say why."""
        chance, needed = percent(option.chance), percent(option.needed)
        calls = best or option.worth > 0 or not self.owed
        if not self.owed:
            reason = ", and checking is free"
        elif best:
            reason = ", and no hand beats it now"
        elif chance == needed:
            reason = ", just enough for a call" if calls else ", not quite enough for a call"
        elif calls == (option.chance > option.needed):
            reason = f", {'and' if calls else 'but'} a call needs {needed}"
        else:
            later = "it wins more when it hits" if calls else "more bets will follow"
            reason = f" and a call needs {needed}, but {later}"
        return self.advice(option, f"{chance} to win{reason}", not calls)


def percent(share: int) -> str:
    return f"{(share + 5) // 10}%"
