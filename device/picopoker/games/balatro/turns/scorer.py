"""Scores one hand exactly: mult is the fraction `mult / scale`, and factors are given in hundredths."""

import io

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.count.figures import figure
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.engine import Engine, is_working
from picopoker.games.balatro.rules.ledger import (
    DEBUFFED,
    EDITION,
    ENHANCEMENT,
    EXTRA_CHIP,
    MARKS,
    SEAL,
    WORDS,
    enhancement,
    marked,
)
from picopoker.games.balatro.rules.run import levelled
from picopoker.games.balatro.turns.shapes import EVERY_CARD, STONE, classify, shape
from picopoker.hands import HANDS, MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games.balatro.rules.run import Run

_CONTAINS = {"pair": 1, "two": 2, "three": 3, "straight": 4, "flush": 5, "four": 7}
_MARK_GAINS = {
    "bonus": ("chips", 30), "mult": ("mult", 4), "glass": ("times", 200),
    "foil": ("chips", 50), "holographic": ("mult", 10), "polychrome": ("times", 150),
}  # fmt: skip
_CLUBS = const(0b0100)
_BLACK = const(0b0101)
_STEPS_A_LINE = const(10)


def rank_chips(card: int) -> int:
    rank = (card >> 2 & 15) + 2
    return 11 if rank == 14 else min(rank, 10)


class Scorer(Engine):
    """The run's `hands` must already be one fewer. It keeps the first `most_steps` for `figures.run_up`."""

    def __init__(self, run: "Run", rolling: bool, most_steps: int = 0) -> None:
        self.hand = 0
        super().__init__(run, rolling)
        self.most_steps = most_steps
        self.least, self.leap = 4 if self.perk("fingers") else 5, min(1, self.perk("leap"))
        self.always = EVERY_CARD if self.perk("splash") else STONE  # the shapes that score in any hand
        self.usual = run.usual_hand() if run.rule == "ruin" else -1

    def shape(self, card: int) -> int:
        return shape(card, self.suits(card))

    def forbids(self, hand: int, count: int) -> bool:
        rule, earlier = self.run.rule, self.run.round_hands
        if rule == "same":
            return bool(earlier) and HANDS[hand][0] != earlier[0]
        return count < MAX_PLAYED if rule == "five" else rule == "once" and HANDS[hand][0] in earlier

    def lay(self, played: list[int], held: list[int]) -> None:
        """Find the hand. Cards come from `judged`."""
        if not 1 <= len(played) <= MAX_PLAYED:
            raise InputError(f"A hand is 1 to {MAX_PLAYED} cards, not {len(played)}", "card_count")
        self.reset()
        self.played, self.held, self.count = played[:], held[:], len(played)
        shapes = [self.shape(card) for card in played]
        self.hand, self.contained, wanted = classify(shapes, self.least, self.leap)
        self.forbidden = self.forbids(self.hand, self.count)
        wanted = 0 if self.forbidden else wanted | self.always
        self.scoring = [place for place in range(self.count) if shapes[place] & wanted]
        self.cards = [played[place] for place in self.scoring]
        self.level = self.run.level(self.hand)
        self.chips = self.mult = self.fired = 0
        self.scale = 1
        self.place = self.lead = self.portrait = -1
        self.steps: list[list[str]] = []
        self._line = io.StringIO() if self.most_steps else None
        self._echo: int | None = None
        self.broken: list[int] = []  # places
        self.copies: list[int] = []
        self.base = 0, 0

    def score(self, played: list[int], held: list[int]) -> int:
        self.lay(played, held)
        self.open()
        if self.forbidden:
            self.fire("forbid")
        else:
            self.lead = self.scoring[0]
            faces = [place for place in self.scoring if self.matches(self.played[place], "face")]
            self.portrait = faces[0] if faces else -1
            for place in self.scoring:
                self.score_card(place)
            for place in range(len(self.held)):
                self.hold_card(place)
            self.take_turns()
            if self.perk("plasma"):
                self.chips = self.mult = (self.chips * self.scale + self.mult) // (2 * self.scale)
                self.scale = 1
                self.gain(-1, "Plasma Deck", "balanced", 0)
            self._break_cards()
        self.place = -1
        self.fire("after")
        self._end_line()
        self.total = self.chips * self.mult // self.scale
        return self.total

    def title(self) -> str:
        return HANDS[self.hand][0]

    def summary(self) -> "dict[str, Any]":
        """The hand that was last scored, as the page shows it."""
        return {
            "faces": self.played,
            "hand": self.title(),
            "level": self.level,
            "forbidden": self.forbidden,
            "scoring": self.scoring,
            "base": list(self.base),
            "chips": self.chips,
            "mult": figure(self.mult, self.scale),
            "total": self.total,
            "earned": self.earned,
            "chancy": self.chancy,
        }

    def open(self) -> None:
        """All that comes before the first card."""
        rule, hand = self.run.rule, self.hand
        lowered = rule == "lower" and self.level > 1
        self.bitten = lowered or rule == "halve" or hand == self.usual
        for card in self.cards:
            self.bitten = self.bitten or card & DEBUFFED != 0
        if rule == "toll":
            self.money -= self.count
        elif hand == self.usual and self.run.deck:  # in the short game The Ox waits for the score
            self.money = 0
        if not self.forbidden:
            self.level -= lowered
            self._set_base()
            self.fire("before")

    def _set_base(self) -> None:
        chips, mult = levelled(self.hand, self.level)
        if self.run.rule == "halve":
            chips, mult = (chips + 1) // 2, (mult + 1) // 2
        self.base = self.chips, self.mult = chips, mult

    def gain(self, slot: int, mark: str, effect: str, amount: int) -> None:
        if effect == "chips":
            self.chips += amount
        elif effect == "mult":
            self.mult += amount * self.scale
        elif effect == "times":
            unit = 1 if amount % 50 else 50 if amount % 100 else 100  # keeps the fraction small
            self.mult *= amount // unit
            self.scale *= 100 // unit
        elif effect == "money":
            self.money += amount
            self.earned += amount
        if self.most_steps:
            self._note(slot, mark, effect, amount)

    def _note(self, slot: int, mark: str, effect: str, amount: int) -> None:
        if self._echo is not None:
            echo, self._echo = self._echo, None
            self._note(echo, "red" if echo < 0 else "", "again", 0)
        self.fired += 1
        if self.fired <= self.most_steps:
            print(self.place, slot, mark, effect, amount, sep="|", end=";", file=self._line)
            if not self.fired % _STEPS_A_LINE:
                self._end_line()

    def _end_line(self) -> None:
        if self._line and self._line.tell():
            self.steps.append([self._line.getvalue()])
            self._line = io.StringIO()

    def _mark(self, slot: int, mark: str) -> None:
        if mark in _MARK_GAINS:
            self.gain(slot, mark, *_MARK_GAINS[mark])

    def repeats(self, event: str) -> list[int]:
        """For each time that the card acts again, the joker that makes it, or -1 for its red seal."""
        slots = [-1] if self.card & SEAL == MARKS["red"] else []
        for slot, source, clause in self.clauses.get(event, ()):
            slots += [slot] * (clause[3] * self.weigh(source, clause))
        return slots

    def score_card(self, place: int) -> None:
        self.place, self.card = place, self.played[place]
        if self.card & DEBUFFED:
            self.gain(-1, "", "debuffed", 0)
            return
        self._trigger()
        for slot in self.repeats("repeat"):
            self.gain(slot, "red" if slot < 0 else "", "again", 0)
            self._trigger()

    def _trigger(self) -> None:
        card = self.played[self.place]
        mark = enhancement(card)
        self.gain(-1, "", "chips", (50 if mark == "stone" else rank_chips(card)) + card // EXTRA_CHIP)
        if card & (ENHANCEMENT | EDITION | SEAL):
            self._mark(-1, mark)
            if mark == "lucky":
                mult, money = self.odds("lucky", 5), self.odds("lucky", 15)
                if mult:
                    self.gain(-1, mark, "mult", 20)
                if money:
                    self.gain(-1, mark, "money", 20)
                if mult or money:
                    self.fire("lucky")
            if card & SEAL == MARKS["goldseal"]:
                self.gain(-1, "goldseal", "money", 3)
            self._mark(-1, WORDS.get(card & EDITION, ""))
        self.fire("card")

    def hold_card(self, place: int) -> None:
        self.place, self.card = MAX_PLAYED + place, self.held[place]
        steel = self.card & ENHANCEMENT == MARKS["steel"]
        if self.card & DEBUFFED or not (steel or "held" in self.clauses):
            return
        for turn, slot in enumerate([-1] + self.repeats("echo")):
            self._echo = slot if turn else None  # a repeat is worth a step only if something comes of it
            if steel:
                self.gain(-1, "steel", "times", 150)
            self.fire("held")
        self._echo = None

    def take_turns(self) -> None:
        self.place = -1
        for slot, joker in enumerate(self.jokers):
            edition = joker.get("edition", "") if is_working(joker) else ""
            if edition != "polychrome":
                self._mark(slot, edition)
            self.fire("turn", slot)
            if self.rows[slot][0] == "uncommon":
                self.fire("uncommon")
            if edition == "polychrome":
                self._mark(slot, edition)
        for thing in self.run.consumables if self.perk("observe") else ():
            if tables.item(thing["name"])[2] == [("level", self.hand)]:
                self.gain(-1, thing["name"], "times", 150)

    def _break_cards(self) -> None:
        self.fire("ruin")
        for place in self.scoring:
            self.place, self.card = place, self.played[place]
            glass = self.card & (ENHANCEMENT | DEBUFFED) == MARKS["glass"]
            chancy = self.chancy  # the score is settled by now
            if glass and self.place not in self.broken and self.odds("glass", 4):
                self.broken.append(self.place)
            self.chancy = chancy
            if self.place in self.broken:
                self.gain(-1, "", "destroyed", 0)
                self.fire("lost")

    def apply(self, slot: int, effect: str, argument: str, amount: int) -> None:
        if effect == "boost":
            effect, amount = "times", 100 + amount
        if effect in ("chips", "mult", "times", "money"):
            if amount != 100 or effect != "times":
                self.gain(slot, "", effect, amount)
        elif effect == "train":
            self.played[self.place] += amount * EXTRA_CHIP
            self.gain(slot, "", "trained", 0)
        elif effect == "level":
            self.level += amount
            self._set_base()
            self.gain(slot, "", "level", amount)
        elif effect == "gild" or effect == "drain":
            for place in self.scoring:
                card = self.played[place]
                if effect == "gild" and self.matches(card, "face"):
                    self.played[place] = marked(card, "gold")
                elif effect == "drain" and card & ENHANCEMENT and not card & DEBUFFED:
                    self.played[place] &= ~ENHANCEMENT
                    self.values[slot] += amount
            cards, self.cards = self.cards, [self.played[place] for place in self.scoring]
            if cards != self.cards:
                self.gain(slot, "", "changes cards", 0)
        elif effect == "copy":
            if len(self.copies) < self.run.spare():
                self.copies.append(self.played[0])
                self.held.append(self.played[0])
                self.gain(slot, "", "copies it", 0)
                self.fire("added")
        elif effect == "destroy":
            self.broken = [0]
        else:
            super().apply(slot, effect, argument, amount)
            if effect == "grow" and amount > 0:
                self.gain(slot, "", "grows", 0)

    def measure(self, word: str, argument: str, source: int) -> int:
        if word == "is" or word == "face":  # by far the commonest, so they are spared the search below
            return self.matches(self.card, argument or word)
        run, title = self.run, self.title()
        if word == "has":
            return self.contained >> _CONTAINS[argument] & 1
        if word == "lead" or word == "portrait":
            return self.place == (self.lead if word == "lead" else self.portrait)
        if word == "lowest":
            ranks = [99 if enhancement(card) == "stone" else card >> 2 & 15 for card in self.held]
            place = self.place - MAX_PLAYED
            is_last = ranks[place] == min(ranks) < 99 and ranks[place] not in ranks[place + 1 :]
            return rank_chips(self.card) if is_last else 0
        if word == "dollars":
            return self.money
        if word == "habit":
            return run.plays.get(title, 0) + 1
        if word == "repeated":
            return title in run.round_hands
        if word == "rival":
            return any([plays > run.plays.get(title, 0) for plays in run.plays.values()])
        if word == "listed":
            return bool(self.jokers[source].get("target") == title)
        if word == "bitten":
            return self.bitten
        if word == "gaps":
            return max(0, run.slots(True) - len(self.jokers)) + self.perk("gap")
        if word == "resale":
            return sum([run.resale(joker) for joker in self.jokers]) - run.resale(self.jokers[source])
        if word == "missing":
            return run.full_deck - len(run.ledger) + run.spare() - len(self.copies)
        if word == "dice":
            self.chancy = True
            return run.roll("joker", int(argument)) if self.rolling else 0
        if word == "black":
            return all([self.suits(card) & _BLACK for card in self.held])
        if word == "rainbow" or word == "twosome":
            return self._shows_suits(word == "rainbow")
        return super().measure(word, argument, source)

    def _shows_suits(self, all_four: bool) -> bool:
        """Or else clubs and another. A wild card supplies one suit that is lacking."""
        shown = wilds = 0
        for card in self.cards:
            suits = self.suits(card)
            if suits == 0b1111:
                wilds += 1
            elif all_four:
                suits &= ~shown
                shown |= suits & -suits
            elif not card & DEBUFFED:
                shown |= suits
        if all_four:
            return bin(shown).count("1") + wilds >= 4
        return (shown & _CLUBS != 0) + (shown & ~_CLUBS != 0) + wilds >= 2
