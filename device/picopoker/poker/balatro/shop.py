"""Buying, rerolling, selling and reordering. On offer are two jokers (slots 0, 1) and two planets (2, 3)."""

from micropython import const

from picopoker.errors import InputError
from picopoker.poker.balatro.run import FIRST_PLANET_SLOT, SOLD, Run, resale

_JOKER_SLOTS = const(5)


def buy(run: Run, slot: object) -> None:
    run.require("shop")
    slot = _checked(slot, run.offers, "offer")
    row = run.offers[slot]
    if row == SOLD:
        raise InputError("That is sold out")
    if slot < FIRST_PLANET_SLOT and len(run.jokers) == _JOKER_SLOTS:
        raise InputError("No room: sell a joker first")
    _pay(run, run.price(slot))
    run.offers[slot] = SOLD
    if slot < FIRST_PLANET_SLOT:
        run.jokers.append(row)
    else:
        run.levels[row] += 1


def reroll(run: Run) -> None:
    run.require("shop")
    _pay(run, run.reroll_price)
    run.reroll_price += 1
    run.restock()


def sell(run: Run, slot: object) -> None:
    run.require("play", "shop")
    slot = _checked(slot, run.jokers, "joker")
    _pay(run, -resale(run.joker(run.jokers[slot])))
    run.jokers.pop(slot)


def move(run: Run, slot: object, to: object) -> None:
    run.require("play", "shop")
    run.jokers.insert(_checked(to, run.jokers, "joker"), run.jokers.pop(_checked(slot, run.jokers, "joker")))


def _pay(run: Run, price: int) -> None:
    if price > max(run.money, 0):
        raise InputError(f"That costs ${price} and you have ${run.money}")
    run.money -= price
    run.undoable = False  # Taking the hand back would undo this trade unseen.


def _checked(slot: object, row: list[int], kind: str) -> int:
    if type(slot) is not int or not 0 <= slot < len(row):
        raise InputError(f"There is no {kind} in that slot")
    return slot
