"""Puts a Balatro run in a chosen position."""

from picopoker.poker.balatro import dealer
from picopoker.poker.balatro.run import Run
from picopoker.poker.balatro.tables import BOSSES, JOKERS

JOKER_NAMES = [joker[0] for joker in JOKERS]
BOSS_NAMES = [boss[0] for boss in BOSSES]


def run_at(blind=0, boss=None, jokers=(), money=4):
    """With a boss, the blind is ante 7's last, so that a hand seldom ends the round."""
    run = Run("TEST")
    if boss:
        blind, run.bosses[6] = 20, BOSS_NAMES.index(boss)
    run.blind, run.phase, run.money = blind, "shop", money
    run.jokers = [JOKER_NAMES.index(name) for name in jokers]
    dealer.look_up(run)
    run.blind -= 1
    run.next_blind()
    return run
