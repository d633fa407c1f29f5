"""A quick estimate of a score, made by probing the scorer.

Whatever a card or the jokers do to a hand folds into three numbers: it adds chips, and turns mult into
mult * times + more. Mult, times and more are in sixteenths, so that they stay small integers.
"""

from micropython import const

from picopoker.games.balatro.turns.scorer import Scorer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.run import Run

    Fold = tuple[int, int, int]

ONE = const(16)
NOTHING = (0, ONE, 0)
_LEAD = const(1)
_PORTRAIT = const(2)


class Model(Scorer):
    def __init__(self, run: "Run") -> None:
        super().__init__(run, False)
        clauses = [clause for row in self.rows for clause in row[4]]
        # The measures and the effects that the jokers use, which say what is worth telling apart.
        self.words = {measure[0] for clause in clauses for measure in clause[4]}
        self.words.update([clause[1] for clause in clauses])
        self.roles = _LEAD * ("lead" in self.words) | _PORTRAIT * ("portrait" in self.words)
        self.forget()
        self._probing = False
        self.lay([0], [])

    def forget(self) -> None:
        self._folds: list[dict[int, Fold]] = [{}, {}, {}, {}]  # by suit, so that none needs a large block
        self.frames: dict[int, tuple[int, ...]] = {}

    def exactly(self, played: list[int], held: list[int]) -> int:
        self._probing = False
        return self.score(played, held)

    def gain(self, slot: int, mark: str, effect: str, amount: int) -> None:
        if not self._probing:
            super().gain(slot, mark, effect, amount)
        elif effect == "chips":
            self.chips += amount
        elif effect == "mult":
            self.mult += amount * ONE
        elif effect == "times":
            self.mult, self.scale = self.mult * amount // 100, self.scale * amount // 100

    def _start(self) -> None:
        self._probing = True
        self.chips, self.scale, self.mult = NOTHING

    def fold(self, card: int, role: int = 0) -> "Fold":
        """What a scoring card does. `role` has a bit for leading, and one for being the first face."""
        key, folds = card << 2 | role & self.roles, self._folds[card & 3]
        if key not in folds:
            self.played, self.scoring, self.cards = [card], [0], [card]
            if "gild" in self.words or "drain" in self.words:
                self.fire("before")
            self.lead, self.portrait = 0 if role & _LEAD else -1, 0 if role & _PORTRAIT else -1
            self._start()
            self.score_card(0)
            folds[key] = self.chips, self.scale, self.mult
        return folds[key]

    def held_fold(self, card: int, lowest: bool) -> "Fold":
        self.held = [card] if lowest else [card, 0]  # a two after it is the lowest
        self._start()
        self.hold_card(0)
        return self.chips, self.scale, self.mult

    def frame(self, key: int, played: list[int], held: list[int]) -> tuple[int, ...]:
        """The base chips and mult, then the fold of the jokers' turns, for all plays with this `key`."""
        if key not in self.frames:
            self.lay(played, held)
            self.open()
            if "grow" in self.words:  # values that grow as cards score
                for place in self.scoring:
                    self.place, self.card = place, self.played[place]
                    self.fire("card")
            self._start()
            self.take_turns()
            self.frames[key] = self.base + (self.chips, self.scale, self.mult)
        return self.frames[key]

    def estimate(self, frame: tuple[int, ...], folds: "list[Fold]") -> int:
        chips, mult = frame[0], frame[1] * ONE
        for fold in folds:
            chips += fold[0]
            mult = (mult * fold[1] >> 4) + fold[2]
        return self.conclude(frame, chips, mult)

    def conclude(self, frame: tuple[int, ...], chips: int, mult: int) -> int:
        """The total, once the jokers have had their turns."""
        chips += frame[2]
        mult = (mult * frame[3] >> 4) + frame[4]
        return int((chips * ONE + mult >> 5) ** 2) if "plasma" in self.perks else chips * mult >> 4

    def in_order(self, cards: list[int]) -> "list[Fold]":
        """The folds of these scoring cards, each in the role that its place gives it."""
        folds, role = [], _LEAD | _PORTRAIT
        for card in cards:
            is_face = role & self.roles & _PORTRAIT and self.matches(card, "face")
            folds.append(self.fold(card, role if is_face else role & _LEAD))
            role &= 0 if is_face else _PORTRAIT
        return folds
