"""A Balatro player with a fairly shuffled deck, which sees only what the page would.

It has no favourite jokers: it buys what would have raised the scores of its own recent hands.
"""

import random
from collections import Counter

from picopoker.errors import InputError
from picopoker.games.balatro.round.scorer import Scorer
from picopoker.games.balatro.rules import ledger, levels, tables
from picopoker.games.balatro.state import SET_ASIDE, Run
from tests.support.balatro import DECK, names

PLANETS = names("planet")
GOOD_VOUCHERS = (
    "Grabber",
    "Nacho Tong",
    "Wasteful",
    "Recyclomancy",
    "Paint Brush",
    "Antimatter",
    "Telescope",
)
HARMFUL = ("Ankh", "Hex", "Ouija", "Ectoplasm", "The Tower", "Wraith")
# What a joker that grows as hands are played may be expected to gain, by how its value is written.
GROWTH = {"x": 30, "+": 6}
MOST_MOVES = 5000


def unpack(packed):
    return [packed[at : at + 2] for at in range(0, len(packed), 2)]


class Player:
    """`act(action, **arguments)` returns the view, or raises one of `refusals`."""

    def __init__(self, act, advised=True, refusals=InputError):
        self._act, self._advised, self._refusals = act, advised, refusals
        self.forecasts = []  # each round's first chance of winning, and whether it was won

    def act(self, action, **arguments):
        self._moves += 1
        assert self._moves < MOST_MOVES, "the run is stuck"
        self.view = self._act(action, **arguments)

    def attempt(self, action, **arguments):
        try:
            self.act(action, **arguments)
        except self._refusals:
            return False
        return True

    def play_run(self, seed, **choices):
        """Returns the last view."""
        self._shuffler, self._moves, self._recent = random.Random(seed), 0, []
        self.act("new", seed=seed, **choices)
        phases = {
            "blind": self._choose_blind,
            "play": self._play_round,
            "shop": self._shop,
            "pack": self._pack,
        }
        while self.view["phase"] in phases:
            phases[self.view["phase"]]()
        return self.view

    def _choose_blind(self):
        view = self.view
        self.act("skip" if view["blinds"][view["stage"]]["tag"] == "Investment Tag" else "next_blind")

    def _play_round(self):
        pile, blind, chances = self._shuffler.sample(DECK, len(DECK)), self.view["blind"], []
        while (view := self.view)["phase"] == "play":
            held, spent = unpack(view["held"]), unpack(view["played"] + view["thrown"])
            pile = [card for card in pile if card not in held + spent and self._face(card) != SET_ASIDE]
            held += pile[: view["holding"] - len(held)]
            advised = self._advised and view["discards"]
            if view["consumables"]:
                self.act("hold", cards=held)
                if self._use_consumables():
                    continue
            self.act("advice" if advised else "hint", cards=held)
            view = self.view
            chances += [view["advice"]["chance"]] if advised else []
            if thrown := view["advice"]["discard"] if advised else self._plain_discard(held):
                self.act("discard", cards=thrown)
            else:
                cards = view["hint"]["cards"]
                rest = [card for card in held if card not in cards]
                self._recent = [
                    *self._recent[-7:],
                    [[self._face(card) for card in row] for row in (cards, rest)],
                ]
                self.act("play", cards=cards)
        self.forecasts += [(chance, self.view["blind"] > blind) for chance in chances[:1]]

    def _face(self, card):
        return self.view["ledger"][DECK.index(card)]

    def _plain_discard(self, held):
        """Without advice: when behind the pace, keep the best play and throw the lowest of the rest."""
        view, hint = self.view, self.view["hint"]
        if not view["discards"] or hint["total"] * view["hands"] >= view["target"] - view["score"]:
            return []
        kept = [hint["cards"][place] for place in hint["scoring"]]
        rest = sorted((card for card in held if card not in kept and card != view["forced"]), key=DECK.index)
        return [*unpack(view["forced"]), *rest][:5]

    def _targets(self, thing):
        held = sorted(unpack(self.view["held"]), key=lambda card: self._face(card) & ledger.RANK_AND_SUIT)
        plain = [card for card in held if self._face(card) == DECK.index(card)]
        if thing["name"] == "Death":
            return [held[0], held[-1]] if held else []
        return (held if thing["name"] == "The Hanged Man" else plain[::-1])[: thing.get("most", 0)]

    def _use_consumables(self):
        for slot, thing in enumerate(self.view["consumables"]):
            if thing["name"] in HARMFUL:
                return self.attempt("sell", slot=slot, kind="consumable")
            if self.attempt("use", slot=slot, cards=self._targets(thing)):
                return True
        return False

    def _strength(self, jokers, planet=None):
        """The mean score that its recent hands would make."""
        view = self.view
        run = Run().load({"money": view["money"], "discards": 1, "hands": 2, "in_pile": 35})
        run.levels = {row["hand"]: row["level"] for row in view["levels"]}
        run.plays = {row["hand"]: row["plays"] for row in view["levels"]}
        if planet:
            levels.level_up(run, PLANETS.index(planet))
        for joker in jokers:
            row = tables.joker(joker["name"])
            if any(
                clause.event in ("before", "planet") and clause.effect == "grow" for clause in row.clauses
            ):
                joker = joker | {"value": joker["value"] + GROWTH[row.first_value[0]]}
            run.jokers.append(joker)
        scorer = Scorer(run, True)
        return sum(scorer.score(*hand) for hand in self._recent) / max(1, len(self._recent)) + 1

    @staticmethod
    def _multiplies(joker):
        clauses = tables.joker(joker["name"]).clauses
        return joker.get("edition") == "polychrome" or any(
            one.effect in ("times", "boost") for one in clauses
        )

    def _gain(self, thing):
        """By how much the thing would multiply its scores, and the slot of any joker to sell for it."""
        owned = self.view["jokers"]
        now = self._strength(owned)
        if thing["kind"] == "planet":
            return self._strength(owned, thing["name"]) / now, None
        if thing["kind"] != "joker" or thing["name"] in ("Madness", "Ceremonial Dagger"):
            return 1, None
        fits = len(owned) < self.view["joker_slots"] or thing.get("edition") == "negative"
        slots = [None] if fits else [slot for slot, joker in enumerate(owned) if not joker.get("eternal")]
        options = [(1, None)]
        for sold in slots:
            jokers = [*(joker for slot, joker in enumerate(owned) if slot != sold), thing]
            gain = self._strength(sorted(jokers, key=self._multiplies)) / now
            options.append((gain * (0.8 if thing.get("rental") else 1), sold))
        return max(options, key=lambda option: option[0])

    def _get(self, action, slot, sold):
        if sold is not None:
            self.act("sell", slot=sold)
        return self.attempt(action, slot=slot, use=True)

    def _buy_something(self):
        view = self.view
        spare = view["money"] - (min(25, 5 * view["ante"]) if view["ante"] < 8 else 0)
        options = [(0, 0, None)]
        for slot, offer in enumerate(view["offers"]):
            if offer and offer["price"] <= view["money"]:
                gain, sold = self._gain(offer)
                if offer["name"] in GOOD_VOUCHERS or offer["name"] in ("The Hermit", "Temperance"):
                    gain = 1.2
                elif offer["kind"] == "pack" and offer["name"].split()[-2] != "Standard":
                    gain = 1.2 if "Buffoon" in offer["name"] and len(view["jokers"]) < 4 else 1.08
                if gain > (1.05 if offer["price"] <= spare else 1.17):
                    options.append((gain, slot, sold))
        gain, slot, sold = max(options, key=lambda option: option[0])
        if gain:
            return self._get("buy", slot, sold)
        return spare >= view["reroll_price"] + 4 and self.attempt("reroll")

    def _shop(self):
        while self.view["phase"] == "shop" and (self._use_consumables() or self._buy_something()):
            pass
        if self.view["phase"] == "shop":
            for slot in reversed(range(len(self.view["jokers"]))):
                jokers = self.view["jokers"]
                if self._multiplies(jokers[slot]) and not all(map(self._multiplies, jokers[slot:])):
                    self.act("move", slot=slot, to=len(jokers) - 1)
            self.act("next_blind")

    def _pack(self):
        choices = [(slot, thing) for slot, thing in enumerate(self.view["choices"]) if thing]
        gains = {slot: self._gain(thing) for slot, thing in choices}
        for slot, thing in sorted(choices, key=lambda choice: -gains[choice[0]][0]):
            gain, sold = gains[slot]
            if thing["kind"] == "joker":
                if gain > 1.05 and self._get("take", slot, sold):
                    return
            elif thing["name"] not in HARMFUL and self.attempt("take", slot=slot, cards=self._targets(thing)):
                return
        self.act("skip")


def jokers_in(views):
    """In how many of these runs each joker was owned at the end."""
    return Counter(name for view in views for name in {joker["name"] for joker in view["jokers"]})
