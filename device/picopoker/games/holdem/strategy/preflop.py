"""Before the flop: the best hands raise by a chart, and the rest take the move that is worth most."""

from micropython import const

from picopoker.cards import RANK_SHIFT, TEN
from picopoker.games.holdem.odds.starting import FIRST_RANGE, HEADS_UP, WIDTHS, is_suited, kind_of, look_up
from picopoker.games.holdem.strategy.habits import CALL, RAISE, tilt
from picopoker.games.holdem.strategy.situation import Option, Situation, percent

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.strategy.situation import Advice

_ACES = const(168)  # as a kind of starting hand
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


class _StartingHand:
    """One starting hand, against the ranges that the betting so far leaves."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        places, self._row = look_up(situation.hole)
        self.place = places[kind_of(situation.hole)] * 1000 // 255
        # Each rival holds one of the best so many hands in a thousand. A caller's would be narrower, but
        # lack the hands that raise.
        self.widths = []
        for seat in situation.rivals:
            width = 1000
            for _, kind, staying, raising in situation.reads[seat]:
                share = raising if kind == RAISE else staying + raising if kind == CALL else 1000
                width = width * min(share, 1000) // 1000
            self.widths.append(width)

    def _against(self, width: int) -> int:
        """Heads-up equity against the best `width` hands in a thousand."""
        narrower, low = 0, 4 * self._row[FIRST_RANGE]
        for at, wider in enumerate(WIDTHS + (1000,)):
            high = 4 * self._row[FIRST_RANGE + at] if at < len(WIDTHS) else self._row[HEADS_UP]
            if width <= wider:
                break
            narrower, low = wider, high
        return low + (high - low) * (width - narrower) // (wider - narrower)

    def _among(self, count: int, odds: int) -> int:
        """Equity against `count` thousandths of players, whose heads-up odds against us add up to `odds`."""
        whole, part = divmod(min(count, 8999), 1000)
        random = (self._row[whole - 1] * (1000 - part) + self._row[whole] * part) // 1000
        return tilt(random, count * (1000 - self._row[HEADS_UP]) // self._row[HEADS_UP], max(odds, 1))

    def _kept(self, chance: int, count: int, to: int, pot: int) -> int:
        """Thousandths of a chip that the hand wins, when later bets may push it out or pay it off."""
        situation = self._situation
        low, high = sorted([card >> RANK_SHIFT for card in situation.hole])
        bonus = tilt(chance, count, 1000) - 500 + (_IN_POSITION if situation.is_last else _OUT_OF_POSITION)
        if to > situation.call:
            bonus += _AS_RAISER
        if low == high:
            bonus += _PAIRED
        elif high - low < 3:
            bonus += _CONNECTED
        if low >= TEN:
            bonus += _HIGH
        if is_suited(situation.hole):
            bonus += _SUITED
        return min(1000, chance + chance * bonus * situation.room(to, pot) // 1_000_000) * pot

    def weigh(self, to: int) -> Option:
        situation = self._situation
        option = Option(situation, to)
        unraised = 1000
        count = odds = added = raisers = 0
        for seat, width in zip(situation.rivals, self.widths):
            staying, raising, owed = situation.answer(seat, to)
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
        option.loose = count > _LOOSE * len(situation.rivals)
        played = 1000 - option.folds
        count = max(1000, count * 1000 // played)
        option.chance = self._among(count, odds * 1000 // played)
        pot = situation.pot + option.put + added // played
        option.needed = (1000 * option.put + pot - 1) // max(pot, 1)
        called = self._kept(option.chance, count, to, pot)
        # If raised, fold or pay about three times as much.
        more = min(2 * to + situation.blind, situation.deepest - to)
        pot = situation.pot + option.put + to + 2 * more
        raised = max(0, self._kept(self._against(raisers), 1000, to + more, pot) - 1000 * more)
        won = called * max(0, unraised - option.folds) + raised * (1000 - unraised)
        option.worth = option.folds * situation.pot + won // 1000 - played * option.put
        return option


def _raise_size(situation: Situation, callers: int) -> int:
    """In halves of the bet: 2 to 3.5 times it, and more for each caller."""
    if len(situation.bets) == 2 and situation.owed and not situation.betting.raises:
        halves = 4
    elif not situation.betting.raises:
        halves = (5 if situation.is_last or situation.owed == situation.call else 6) + 3 * callers
    else:
        halves = (5 if situation.betting.raises > 1 else 6 if situation.is_last else 7) + 2 * callers
    to = situation.call * halves // 2
    return situation.raise_to(
        situation.deepest if situation.deepest <= max(_PUSH_OR_FOLD * situation.blind, 3 * to) else to
    )


def _chart(situation: Situation, widths: list[int], first_in: bool) -> int:
    """How many of the best hands in a thousand raise here."""
    if situation.betting.raises:
        return max(min(widths) // 6, _PREMIUM if situation.betting.raises == 1 else 0)
    opens = situation.betting.opens(len(widths))
    return 10 * opens if first_in else 5 * min(opens, 50)


def advise(situation: Situation) -> "Advice":
    start = _StartingHand(situation)
    passive, aces = start.weigh(situation.call), kind_of(situation.hole) == _ACES
    callers = max(
        0, sum([situation.bets[seat] == situation.call for seat in situation.rivals]) - bool(situation.owed)
    )
    first_in = not callers and not situation.betting.raises
    ranked = f"a top {percent(max(start.place, 5))} hand" if start.place < 600 else "a weak hand"
    to = _raise_size(situation, callers)
    if to:
        best = start.weigh(to)
        if best.loose and best.chance > 550:  # They pay off, so charge more.
            bigger = start.weigh(situation.raise_to(2 * to))
            best = bigger if bigger.worth > best.worth else best
        chart = _chart(situation, start.widths, first_in)
        # A bluff must beat the other moves by a margin that the cards choose, so that it is not automatic.
        margin = best.put * (50 + situation.die // 8) if best.chance < 480 and to < situation.deepest else 0
        reason = ""
        if start.place <= chart and (to < situation.deepest or best.worth > 0):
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
            return situation.advice(best, reason)
    if situation.owed and first_in and to and (passive.worth <= 0 or situation.owed == situation.call):
        return situation.advice(passive, f"{ranked}, not enough to open from here", True)
    return situation.price(passive, aces)
