"""The steps of a count: who did what to the tally, in order. The show and the page play them back.

They are kept as text, which takes little heap. "1|0||mult|4;" says that as the second card scored, the first
joker gave +4 mult. The fields are:

    place    of the card among those played. Held cards follow, from FIRST_HELD
    slot     of the joker
    mark     the enhancement, edition or seal that acted
    word     an operation of the tally, or else a caption such as "again"
    amount   a number, or "chips,mult,scale" where the tally became those
"""

import io

from micropython import const

from picopoker.games.balatro.tally.arithmetic import TIMES, TIMES_ONE, Tally
from picopoker.games.balatro.tally.numbers import dollars, figure

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.games.balatro.state import StepLines

NO_CARD = const(-1)
NO_JOKER = const(-1)
FIRST_HELD = const(5)
# Captions that more than one module knows.
MONEY = const("money")
AGAIN = const("again")
DEBUFFED_CARD = const("debuffed")
_STEPS_A_LINE = const(10)


class StepWriter:
    """It counts every step, and keeps the first `most`."""

    def __init__(self, most: int) -> None:
        self._most, self._count = most, 0
        self._lines: list[list[str]] = []  # each in a list, so that JSON is cut between them
        self._line = io.StringIO()
        self.place = NO_CARD  # of the card that the next steps are about
        self.retrigger: int | None = None  # a slot, or NO_JOKER for a red seal: told only if a step follows

    def write(self, slot: int, mark: str, word: str, amount: int | str) -> None:
        if self.retrigger is not None:
            by, self.retrigger = self.retrigger, None
            self.write(by, "red" if by == NO_JOKER else "", AGAIN, 0)
        self._count += 1
        if self._count <= self._most:
            print(self.place, slot, mark, word, amount, sep="|", end=";", file=self._line)
            if not self._count % _STEPS_A_LINE:
                self._end_line()

    def _end_line(self) -> None:
        if self._line.tell():
            self._lines.append([self._line.getvalue()])
            self._line = io.StringIO()

    def lines(self) -> "StepLines":
        self._end_line()
        return self._lines

    def unlisted(self) -> int:
        return max(0, self._count - self._most)


def _caption(word: str, amount: int) -> str:
    if word == TIMES:
        return f"x{figure(amount, TIMES_ONE)} mult"
    return dollars(amount) if word == MONEY else f"+{amount} {word}" if amount else word


def play_back(base: list[int], lines: "StepLines") -> "Iterator[tuple[int, int, str, str, int, str]]":
    """For each step: its place, slot and mark, a caption such as "+4 mult", and the chips and mult so far."""
    tally = Tally(*base)
    for (line,) in lines:
        for step in line.split(";")[:-1]:
            place, slot, mark, caption, amount = step.split("|")
            if "," in amount:
                tally.become(*map(int, amount.split(",")))
            else:
                tally.apply(caption, int(amount))
                caption = _caption(caption, int(amount))
            yield int(place), int(slot), mark, caption, tally.chips, figure(tally.mult, tally.scale)
