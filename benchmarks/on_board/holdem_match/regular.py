"""A tight-aggressive player: charts by position before the flop, then hand strength, draws and pot odds.

It bets for value, follows up its raises, bluffs, raises some draws and defends its blinds. It never adapts.
"""

import random

from styles import price

from picopoker.cards import RANKS
from picopoker.games.holdem.odds.evaluator import outs, value
from picopoker.games.holdem.odds.kernels import CATEGORY_SHIFT
from picopoker.games.holdem.odds.simulation import Simulation
from picopoker.games.holdem.odds.starting import kind_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STRAIGHT = 4


def chart(text: str) -> set[int]:
    """The kinds of hand in "77+ ATs+ KQo". A plus raises the pair, or the second card."""
    kinds = set()
    for word in text.split():
        high, low = RANKS.index(word[0]), RANKS.index(word[1])
        top = low + 1 if word[-1] != "+" else 13 if high == low else high
        for rank in range(low, top):
            kinds.add(kind_of([4 * max(high, rank), 4 * rank + ("s" not in word)]))
    return kinds


EARLY = chart("66+ ATs+ A5s KTs+ QTs+ JTs T9s AQo+")
MIDDLE = EARLY | chart("55+ A3s+ K9s 98s AJo KQo")
HIJACK = MIDDLE | chart("22+ A2s Q9s J9s 87s 76s ATo KJo")
CUTOFF = HIJACK | chart("K7s+ Q8s J8s T8s 97s 86s 65s 54s A9o KTo QTo+ JTo")
BUTTON = CUTOFF | chart("K2s+ Q4s+ J6s+ T6s+ 96s 85s 75s 64s A2o+ K9o Q9o J9o T9o 98o")
HEADS_UP = BUTTON | chart("Q2s+ J2s+ T2s+ 92s+ 82s+ 73s+ 63s 53s 43s K2o+ Q2o+ J5o+ T6o+ 96o+ 86o+ 76o 65o")
# By the number of players still to act.
OPENS = (HIJACK, BUTTON, BUTTON, CUTOFF, HIJACK, MIDDLE, MIDDLE, EARLY, EARLY)
# Against a raise from early position, then from late.
RERAISES = (chart("QQ+ AKs AKo A5s"), chart("99+ AJs+ KQs AQo+ A5s A4s KJs 76s"))
CALLS = (chart("66+ AJs+ KQs QJs JTs AQo"), chart("44+ A9s+ KTs+ QTs+ JTs T9s 98s AJo KQo"))
DEFENDS = (CUTOFF, BUTTON | chart("Q2s+ J4s+ 95s 74s 53s 43s K7o+ Q8o J8o T8o 87o 76o"))
# Against a second raise.
STACKS_OFF = (chart("KK+ AKs"), chart("QQ+ AKs AKo"))
CONTINUES = (chart("TT+ AQs+ KQs AKo"), chart("77+ ATs+ KTs+ QTs+ JTs T9s AJo+ KQo"))

# Shares of all pairs that the hand beats now, in thousandths, on the flop, turn and river.
BETS_WITH = (800, 820, 840)
CALLS_WITH = (600, 700, 770)
RAISES_WITH = 965


def _preflop(spot: "dict[str, Any]") -> int:
    seats, seat, to_call = len(spot["bets"]), spot["seat"], price(spot)
    big_blind, high, kind = int(seats > 2), max(spot["bets"]), kind_of(spot["hole"])
    raisers = [move[1] for move in spot["moves"] if move[2] > move[3]]
    callers = sum(0 < move[2] == move[3] for move in spot["moves"])
    behind = (big_blind - seat) % seats
    if not raisers:
        opens = HEADS_UP if seats == 2 and behind else OPENS[min(behind + callers, 8) if behind else 0]
        if kind in opens:
            return to_call + 3 + 2 * callers + (seat <= big_blind and seats > 2)
        return to_call if callers and behind < 4 and kind in BUTTON else 0
    late = (big_blind - raisers[0]) % seats < 4
    again = to_call + high * (2 + (seat < raisers[-1]) + callers)
    if len(raisers) == 1 and high <= 8 * spot["blind"]:
        if kind in RERAISES[late]:
            return again
        cheap = not behind and high <= 4 * spot["blind"]
        return to_call if kind in (DEFENDS if cheap else CALLS)[late] else 0
    if kind in STACKS_OFF[late]:
        return to_call + high * 4 // 3 if len(raisers) == 2 else spot["most"]
    if kind in STACKS_OFF[1]:
        return to_call
    affordable = len(raisers) == 2 and seat in raisers and high <= 15 * spot["blind"]
    return to_call if affordable and kind in CONTINUES[late] else 0


def _strength(hole: list[int], board: list[int]) -> int:
    simulation = Simulation(board, hole + board, False)
    simulation.add_pair(hole)
    return list(simulation.shares(simulation.add_anyone()))[-1][0]


def _draws(hole: list[int], board: list[int]) -> int:
    """The outs to a straight or better."""
    return sum(value(hole + board + [card]) >> CATEGORY_SHIFT >= STRAIGHT for card in outs(hole, board))


def _postflop(spot: "dict[str, Any]") -> int:
    hole, board, pot, to_call = spot["hole"], spot["board"], spot["pot"], price(spot)
    street, rivals = len(board) - 2, sum(spot["live"]) - 1
    raises = [move for move in spot["moves"] if move[2] > move[3]]
    # Each further opponent is another chance of being behind.
    strength = 1000 - (1000 - _strength(hole, board)) * (rivals + 1) // 2
    draws, die = _draws(hole, board), random.random()
    if not to_call:
        leading = bool(raises) and raises[-1][1] == spot["seat"] and raises[-1][0] == street - 1
        last = not any(spot["live"][spot["seat"] + 1 :])
        if strength >= BETS_WITH[street - 1]:
            often = 0.9 if leading or last or street > 1 else 0.35
        elif draws >= 8:
            often = 0.7 if leading or last else 0.3
        elif strength < 550 and rivals < 3:
            often = ((0.65, 0.35, 0.25)[street - 1] if leading else 0.3 if last else 0.08) / rivals
        else:
            often = 0
        return pot * (50 if street == 1 else 70) // 100 if die < often else 0
    bets = sum(move[0] == street for move in raises)
    size = to_call / (pot - to_call)
    bluffs = bets == 1 and street == 1 and draws >= 8 and die < 0.3
    if strength >= 1000 - (1000 - RAISES_WITH) // bets**2 or bluffs:
        return to_call + (pot + to_call) * 7 // 10
    # A third as many hands go on against a raise, and fewer the bigger the bet.
    beaten = (1000 - CALLS_WITH[street - 1]) * 1.6 / (1 + size) / (1 + 2 * (bets - 1))
    hits = draws * (0.035 if street == 1 else 0.03)  # with what a made draw wins later
    return to_call if strength >= 1000 - beaten or hits >= to_call / (pot + to_call) else 0


def regular(spot: "dict[str, Any]") -> int:
    return _postflop(spot) if spot["board"] else _preflop(spot)
