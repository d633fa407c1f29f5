"""Before the flop: the best hands raise by a chart, and the rest take the move that is worth most."""

from micropython import const

from picopoker.games.holdem.advice.habits import CALL, RAISE, tilt
from picopoker.games.holdem.advice.situation import Option, Situation, percent
from picopoker.games.holdem.odds.starting import WIDTHS, kind_of, look_up

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_ACES = const(168)
_TEN = const(8)
_PUSH_OR_FOLD = const(13)  # big blinds
# In thousandths of all hands: those that never fold, and those that always raise a first raiser.
_PREMIUM = const(25)
_LOOSE = const(800)  # Rivals who stay this often will pay more.
# Thousandths of its equity that a hand gains or loses in later betting.
_IN_POSITION = const(-60)
_OUT_OF_POSITION = const(-170)
_AS_RAISER = const(60)
_PAIRED = const(230)
_HIGH = const(90)
_SUITED = const(110)
_CONNECTED = const(50)


class _Start:
    """One starting hand, against the ranges that the betting so far leaves."""

    def __init__(self, now: Situation) -> None:
        self._now = now
        places, self._row = look_up(now.hole)
        self.place = places[kind_of(now.hole)] * 1000 // 255
        # Each rival holds one of the best so many hands in a thousand. A caller's would be narrower, but
        # lack the hands that raise.
        self.widths = []
        for seat in now.rivals:
            width = 1000
            for _, kind, staying, raising in now.reads[seat]:
                share = raising if kind == RAISE else staying + raising if kind == CALL else 1000
                width = width * min(share, 1000) // 1000
            self.widths.append(width)

    def _against(self, width: int) -> int:
        """Heads-up equity against the best `width` hands in a thousand."""
        narrower, low = 0, 4 * self._row[9]
        for at, wider in enumerate(WIDTHS + (1000,)):
            high = 4 * self._row[9 + at] if at < len(WIDTHS) else self._row[0]
            if width <= wider:
                break
            narrower, low = wider, high
        return low + (high - low) * (width - narrower) // (wider - narrower)

    def _among(self, count: int, odds: int) -> int:
        """Equity against `count` thousandths of players, whose heads-up odds against us add up to `odds`."""
        whole, part = divmod(min(count, 8999), 1000)
        random = (self._row[whole - 1] * (1000 - part) + self._row[whole] * part) // 1000
        return tilt(random, count * (1000 - self._row[0]) // self._row[0], max(odds, 1))

    def _kept(self, chance: int, count: int, to: int, pot: int) -> int:
        """Thousandths of a chip that the hand wins, when later bets may push it out or pay it off."""
        now = self._now
        low, high = sorted([card >> 2 for card in now.hole])
        bonus = tilt(chance, count, 1000) - 500 + (_IN_POSITION if now.last else _OUT_OF_POSITION)
        if to > now.call:
            bonus += _AS_RAISER
        if low == high:
            bonus += _PAIRED
        elif high - low < 3:
            bonus += _CONNECTED
        if low >= _TEN:
            bonus += _HIGH
        if not (now.hole[0] ^ now.hole[1]) & 3:
            bonus += _SUITED
        return min(1000, chance + chance * bonus * now.room(to, pot) // 1_000_000) * pot

    def weigh(self, to: int) -> Option:
        now = self._now
        option = Option(now, to)
        unraised = 1000
        count = odds = added = raisers = 0
        for seat, width in zip(now.rivals, self.widths):
            staying, raising, owed = now.answer(seat, to)
            staying = max(staying, min(1000, 1000 * _PREMIUM // max(width, 1)))
            equity = self._against(width * staying // 1000)
            # Those who only call do not have the best of their range.
            equity += (equity - self._against(width * raising // 1000)) * raising // (staying + 1)
            option.folds = option.folds * (1000 - staying) // 1000
            unraised = unraised * (1000 - raising) // 1000
            count += staying
            odds += staying * max(1000 - equity, 1) // max(equity, 1)
            added += staying * owed
            raisers = max(raisers, width * raising // 1000)
        option.loose = count > _LOOSE * len(now.rivals)
        played = 1000 - option.folds
        count = max(1000, count * 1000 // played)
        option.chance = self._among(count, odds * 1000 // played)
        pot = now.pot + option.put + added // played
        option.needed = (1000 * option.put + pot - 1) // max(pot, 1)
        called = self._kept(option.chance, count, to, pot)
        # If raised, fold or pay about three times as much.
        more = min(2 * to + now.blind, now.deepest - to)
        pot = now.pot + option.put + to + 2 * more
        raised = max(0, self._kept(self._against(raisers), 1000, to + more, pot) - 1000 * more)
        won = called * max(0, unraised - option.folds) + raised * (1000 - unraised)
        option.worth = option.folds * now.pot + won // 1000 - played * option.put
        return option


def _raise_size(now: Situation, callers: int) -> int:
    """In halves of the bet: 2 to 3.5 times it, and more for each caller."""
    if len(now.bets) == 2 and now.owed and not now.betting.raises:
        halves = 4
    elif not now.betting.raises:
        halves = (5 if now.last or now.owed == now.call else 6) + 3 * callers
    else:
        halves = (5 if now.betting.raises > 1 else 6 if now.last else 7) + 2 * callers
    to = now.call * halves // 2
    return now.raise_to(now.deepest if now.deepest <= max(_PUSH_OR_FOLD * now.blind, 3 * to) else to)


def _chart(now: Situation, widths: list[int], first_in: bool) -> int:
    """How many of the best hands in a thousand raise here."""
    if now.betting.raises:
        return max(min(widths) // 6, _PREMIUM if now.betting.raises == 1 else 0)
    opens = now.betting.opens(len(widths))
    return 10 * opens if first_in else 5 * min(opens, 50)


def advise(now: Situation) -> "dict[str, Any]":
    start = _Start(now)
    passive, aces = start.weigh(now.call), kind_of(now.hole) == _ACES
    callers = max(0, sum([now.bets[seat] == now.call for seat in now.rivals]) - bool(now.owed))
    first_in = not callers and not now.betting.raises
    ranked = f"a top {percent(max(start.place, 5))} hand" if start.place < 600 else "a weak hand"
    to = _raise_size(now, callers)
    if to:
        best = start.weigh(to)
        if best.loose and best.chance > 550:  # They pay off, so charge more.
            bigger = start.weigh(now.raise_to(2 * to))
            best = bigger if bigger.worth > best.worth else best
        chart = _chart(now, start.widths, first_in)
        # A bluff must beat the other moves by a margin that the cards choose, so that it is not automatic.
        margin = best.put * (50 + now.die // 8) if best.chance < 480 and to < now.deepest else 0
        reason = ""
        if start.place <= chart and (to < now.deepest or best.worth > 0):
            reason = f"{ranked}, and the best {percent(chart)} raise here"
        elif aces or best.worth - margin > max(passive.worth, 0):
            reason = f"{ranked} with {percent(best.chance)} to win, so "
            if aces or best.chance >= 400 or (best.loose and best.chance >= best.needed):
                reason += "build the pot"
            elif best.folds < 250:
                reason += "thin the field"
            else:
                reason = f"{ranked}, but they fold about {percent(best.folds)} of the time"
        if reason:
            return now.advice(best, reason)
    if now.owed and first_in and to and (passive.worth <= 0 or now.owed == now.call):
        return now.advice(passive, f"{ranked}, not enough to open from here", True)
    return now.price(passive, aces)
