"""Seeded evenings of choosing, correcting, undoing, reloads, a second phone, lost answers and buttons.

After every step, the page and the board must agree with a plain model of what the player meant.
"""

import copy
import os
import random
from collections import Counter
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Run, reading

STEPS = int(os.environ.get("MODEL_STEPS", "50"))
SEEDS = range(int(os.environ.get("MODEL_SEEDS", "1")))
# No straights and no court cards, so that both games score them alike.
DECK = [rank + suit for rank in "2345789T" for suit in "SHCD"]
SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
BASES = {(): (5, 1), (2,): (10, 2), (2, 2): (20, 2), (3,): (30, 3), (2, 3): (40, 4), (4,): (60, 7)}
TARGET = 300


def points(cards):
    values = [int(card[0].replace("T", "10")) for card in cards]
    if len(cards) == 5 and len({card[1] for card in cards}) == 1:
        return (35 + sum(values)) * 4
    sets = {value: count for value, count in Counter(values).items() if count > 1}
    chips, mult = BASES[tuple(sorted(sets.values()))]
    return (chips + (sum(value * count for value, count in sets.items()) or max(values))) * mult


def keys(card):
    return card[0].replace("T", "10"), SUITS[card[1]]


@dataclass
class Table:
    """The cards before the player. `chosen` is None until one has been tapped."""

    cards: list
    is_photo: bool
    chosen: set | None = None

    def is_choosing(self):
        return self.chosen is not None or len(self.cards) > 5

    def played(self):
        return [card for card in self.cards if not self.is_choosing() or card in (self.chosen or ())]


class Evening:
    """Each step acts on the page or the board, and changes the model to what should follow."""

    def __init__(self, phone, other, is_classic, seed):
        self.phone, self.other, self.is_classic = phone, other, is_classic
        self.chance = random.Random(seed)
        self.table, self.confirmed = None, []
        self.is_correcting = self.is_behind = False
        self.start_round()

    def start_round(self):
        self.run = None if self.is_classic else Run(self.phone)
        self.hands, self.discards = [], 3
        self.can_correct = self.can_undo = self.has_leafed = False

    def fresh_cards(self, count):
        used = [] if self.is_classic else [card for hand in self.hands for card in hand]
        used += self.table.cards if self.table else []
        return self.chance.sample([card for card in DECK if card not in used], count)

    def score(self):
        return sum(map(points, self.hands))

    def possible_steps(self):
        table = self.table
        has_room = self.is_classic or (len(self.hands) < 3 and self.score() < TARGET - 20)
        allowed = {self.reload: 2, self.press_a_button: 2, self.play_on_the_other_phone: 2 * has_room}
        if not table:
            allowed |= {self.photograph: 4, self.type_cards: 2}
            return allowed | {self.correct: 5 * self.can_correct, self.undo: 4 * self.can_undo}
        return allowed | {
            self.toggle: 6 * table.is_choosing(),
            self.add: 2 * (len(table.cards) < 8),
            self.remove: 2 * (len(table.cards) > 1),
            self.rename: 1,
            self.type_one_more: 3 * (not table.is_photo and len(table.cards) < 8),
            self.back_out_of_a_sheet: 1,
            self.leave: 1,
            self.confirm: 7 * (1 <= len(table.played()) <= 5),
        }

    def step(self):
        steps = self.possible_steps()
        [step] = self.chance.choices(list(steps), steps.values())
        print(step.__name__, end=": ")
        step()
        print(self.table, self.hands)
        self.check()
        if self.run and not self.table and (len(self.hands) == 4 or self.score() >= TARGET):
            self.start_round()

    def check(self):
        phone, table = self.phone, self.table
        expect(phone.page.locator(".confirm")).to_have_count(int(bool(table)))
        if table:
            phone.sees_cards(" ".join(table.cards))
            lifted = phone.page.locator("main [aria-pressed=true] > .card")
            shown = lifted.evaluate_all("faces => faces.map((face) => face.dataset.card)")
            assert shown == (table.played() if table.is_choosing() else [])
        if self.run:
            assert self.run.standing() == (self.score(), 4 - len(self.hands), self.discards)
        elif self.hands:
            assert phone.board.get("/state")["view"]["last"]["cards"] == self.hands[-1]
            if not table:
                phone.sees_total(points(self.hands[-1]))

    def open(self, table, is_correcting=False):
        self.table, self.is_correcting, self.is_behind = table, is_correcting, False

    def scored(self, cards):
        self.hands.append(cards)
        self.can_correct, self.can_undo, self.has_leafed = True, not self.is_classic, False

    def sent(self):
        if self.is_correcting:
            self.hands.pop()
        may_undo = self.can_undo or not self.is_correcting
        self.scored(self.table.played())
        self.can_undo &= may_undo
        self.confirmed = [self.table, *self.confirmed][:4]
        self.table = None

    def moved_elsewhere(self):
        self.is_behind = bool(self.table and self.run)
        if not self.table:
            self.phone.tap("Settings", "Close")  # which asks the board for news

    def hears_of_the_move(self):
        self.is_behind = False
        self.phone.sees("were not sent" if self.is_correcting else "Your cards are still here")
        if self.is_correcting:
            self.table = None

    def photograph(self):
        cards = self.fresh_cards(self.chance.choice([2, 5, 6, 6, 7]))
        is_sure = self.chance.random() < 0.5
        doubts = {} if is_sure else {0: ("unsure", f"{cards[0]} AS")}
        self.phone.script_reader(reading(" ".join(cards), doubts=doubts))
        with self.phone.page.expect_response("**/photo/1"):
            self.phone.upload()
        self.open(Table(cards, is_photo=True))
        if not is_sure:
            self.phone.press(self.phone.page.get_by_role("group", name="Card 1").get_by_role("button").first)
        elif len(cards) <= 5:
            expect(self.phone.page.locator("body.scene")).to_have_count(0)
            self.sent()

    def type_cards(self):
        cards = self.fresh_cards(self.chance.randint(1, 7))
        self.phone.type_cards(" ".join(cards))
        self.open(Table(cards, is_photo=False))

    def correct(self):
        self.phone.tap("Correct this hand" if self.is_classic else "Correct hand")
        last = self.hands[-1]
        known = [table for table in self.confirmed if sorted(table.played()) == sorted(last)]
        self.open(copy.deepcopy(known[0]) if known else Table(list(last), is_photo=False), is_correcting=True)

    def undo(self):
        with self.phone.page.expect_response("**/act"):
            self.phone.tap("Undo hand")
        self.hands.pop()
        self.can_correct = self.can_undo = self.has_leafed = False

    def tap_card(self, card):
        self.phone.press(self.phone.page.locator(f"main .editing button:has([data-card='{card}'])"))

    def toggle(self):
        card = self.chance.choice(self.table.cards)
        self.tap_card(card)
        self.table.chosen = (self.table.chosen or set()) ^ {card}

    def add(self):
        [card] = self.fresh_cards(1)
        self.phone.tap(*["Add a card"] * self.table.is_photo, *keys(card))
        self.added(card)

    def type_one_more(self):
        [card] = self.fresh_cards(1)
        self.phone.field.press("End")
        self.phone.page.keyboard.type(" " + card.lower())
        self.added(card)

    def added(self, card):
        self.table.cards.append(card)
        if self.table.chosen is not None:
            self.table.chosen.add(card)

    def open_a_sheet(self):
        place = self.chance.randrange(len(self.table.cards))
        if self.table.is_choosing():
            self.phone.tap(f"Edit card {place + 1}")
        else:
            self.tap_card(self.table.cards[place])
        return place

    def remove(self):
        card = self.table.cards.pop(self.open_a_sheet())
        self.phone.tap("Remove")
        (self.table.chosen or set()).discard(card)

    def rename(self):
        place, [card] = self.open_a_sheet(), self.fresh_cards(1)
        self.phone.tap(*keys(card), "Done")
        old, self.table.cards[place] = self.table.cards[place], card
        if old in (self.table.chosen or ()):
            self.table.chosen ^= {old, card}

    def back_out_of_a_sheet(self):
        self.open_a_sheet()
        self.phone.tap("A")
        self.phone.back()

    def leave(self):
        self.phone.back()
        self.table = None
        self.moved_elsewhere()

    def confirm(self):
        phone, loss = self.phone, self.chance.choice([None, None, "answer", "request"])
        if loss and not self.is_behind:
            phone.lose(arrives=loss == "answer")
            phone.confirm()
            phone.sees("Cannot reach the board")
        phone.confirm()
        if self.is_behind:
            self.hears_of_the_move()
        else:
            self.sent()

    def reload(self):
        self.phone.reload()
        if self.table and self.is_behind:
            self.hears_of_the_move()

    def play_on_the_other_phone(self):
        cards = self.fresh_cards(1)
        self.other.reload()
        self.other.enter_cards(cards[0])
        expect(self.other.field).to_have_count(0)
        self.scored(cards)
        self.moved_elsewhere()

    def press_a_button(self):
        """In Classic both replay the show. In Balatro the left discards, and the right leafs."""
        discards = self.run and self.discards and not self.has_leafed and self.chance.random() < 0.6
        self.phone.board.press(0 if discards else 1)
        if discards:
            self.discards, self.can_undo = self.discards - 1, False
            self.phone.wait_until(lambda: self.run.standing()[2] == self.discards)
            self.moved_elsewhere()
        else:
            self.has_leafed = True


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["classic", "balatro"])
def test_what_the_player_chose_is_what_is_scored(phone, new_phone, game, seed):
    evening = Evening(phone, new_phone(), game == "classic", f"{game} {seed}")
    for _ in range(STEPS):
        evening.step()
