"""Duplicate heads-up hold'em: the board's smart player against simple ones, refereed by pokerkit.

Every deal is played twice with the seats swapped, which cancels most of the luck of the cards. The smart
player is the board's own game on MicroPython's Unix port, told only what a player would tap on the page.
"""

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import warnings
from collections.abc import Callable
from typing import Any

from phevaluator import evaluate_cards
from pokerkit import Automation, NoLimitTexasHoldem, State

from picopoker_host import paths

BLINDS = (1, 2)
STACK = 200
RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "shcd"]
DEALT_BY_US = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
# phevaluator counts down from the best hand: the last rank of each row of the $1-10 table, from $10.
LAST_RANKS = (1, 10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462)

GAME_OVER_PIPES = """
import asyncio, json, sys
from picopoker import modules
from picopoker.games.holdem import Game

# Here there is heap to spare, and loading the rules from source for each action would take most of the time.
modules.borrow, modules.drop = modules.load, lambda prefix: None

async def serve(game):
    for line in sys.stdin:
        args = json.loads(line)
        await game.act(args["action"], args)
        print(json.dumps(game.view()))

asyncio.run(serve(Game()))
"""

# Hole, board, pot and amount to call -> the chips to put in. Too few to call is a fold.
Strategy = Callable[[list[str], list[str], int, int], int]


def table_bet(hole: list[str], board: list[str]) -> int:
    if not board:
        return 2 if hole[0][0] == hole[1][0] else 1
    rank = evaluate_cards(*hole, *board)
    return sum(rank <= last for last in LAST_RANKS)


def one_to_ten(hole: list[str], board: list[str], pot: int, to_call: int) -> int:
    """Bets the table's amount. Calls any bet with a pair or better, and the big blind with less."""
    bet = table_bet(hole, board)
    return max(bet, to_call) if bet > 1 or to_call <= BLINDS[1] else 0


def always_call(hole: list[str], board: list[str], pot: int, to_call: int) -> int:
    return to_call


def tight_value(hole: list[str], board: list[str], pot: int, to_call: int) -> int:
    """Plays pairs, aces and two cards from nine up. Bets top pair or better, and never bluffs."""
    low, high = sorted(RANKS.index(card[0]) + 2 for card in hole)
    if board:
        shared = [RANKS.index(card[0]) + 2 for card in board]
        made = table_bet(hole, board) >= 5
        paired = [rank for rank in (low, high) if rank in shared or low == high]
        monster = made or (len(paired) == 2 and low in shared)
        strong = monster or max(paired, default=0) >= max(shared)
        playable = strong or (bool(paired) and to_call * 3 <= pot)
    else:
        monster = low == high >= 11 or low == 13
        strong = low == high >= 7 or low >= 12 or (high == 14 and low >= 10)
        playable = strong or low == high or high == 14 or low >= 9
    if monster or (strong and to_call <= (0 if board else 1)):
        return to_call + (pot + to_call) * 3 // 4
    return to_call if playable else 0


def always_raise(hole: list[str], board: list[str], pot: int, to_call: int) -> int:
    """Bets the pot unless it is bet into, and then calls: it punishes a player who folds too much."""
    return to_call if to_call > 1 else to_call + pot + to_call


OPPONENTS: dict[str, Strategy] = {
    "$1-10 rule": one_to_ten,
    "always call": always_call,
    "tight, value only": tight_value,
    "always bet the pot": always_raise,
}


class SmartPlayer(subprocess.Popen[str]):
    def __init__(self, micropython: str) -> None:
        environment = {**os.environ, "MICROPYPATH": f"{paths.DEVICE.parent}:.frozen"}
        pipe = subprocess.PIPE
        super().__init__(
            [micropython, "-c", GAME_OVER_PIPES], stdin=pipe, stdout=pipe, text=True, env=environment
        )

    def act(self, action: str, **args: object) -> Any:
        assert self.stdin
        assert self.stdout
        print(json.dumps({"action": action, **args}), file=self.stdin, flush=True)
        return json.loads(self.stdout.readline())


def put_in(state: State, chips: int) -> str:
    """Make the nearest legal move, and name it."""
    assert state.actor_index is not None
    to_call = state.checking_or_calling_amount or 0
    total = state.bets[state.actor_index] + min(chips, state.stacks[state.actor_index])
    if chips > to_call and state.can_complete_bet_or_raise_to(total):
        state.complete_bet_or_raise_to(total)
        return "raise"
    if chips < to_call:
        state.fold()
        return "fold"
    state.check_or_call()
    return "call"


def play_hand(smart: SmartPlayer, seat: int, opponent: Strategy, cards: list[str]) -> int:
    """The smart player's winnings. Seat 0 is the big blind."""
    automatic = tuple(step for step in Automation if step not in DEALT_BY_US)
    state = NoLimitTexasHoldem.create_state(automatic, True, 0, BLINDS, BLINDS[1], STACK, 2)
    holes, board = [cards[:2], cards[2:4]], []
    for hole in holes:
        state.deal_hole("".join(hole))
    smart.act("new")
    smart.act("play", cards=holes[seat])
    view = smart.act("blind", amount=state.bets[seat])
    while state.status:
        actor = state.actor_index
        if actor is None:
            street = cards[4 + len(board) : 4 + max(3, len(board) + 1)]
            board += street
            state.burn_card("??")
            state.deal_board("".join(street))
            if state.actor_index is not None:
                view = smart.act("play", cards=street)
            continue
        pot, to_call = state.total_pot_amount, state.checking_or_calling_amount or 0
        if actor == seat:
            assert (view["pot"], view["to_call"]) == (pot, to_call), "the game has lost count of the chips"
            move = put_in(state, view["advice"]["amount"])
            view = smart.act(move, amount=state.bets[seat])
        else:
            move = put_in(state, opponent(holes[actor], board, pot, to_call))
            if move == "raise":
                view = smart.act("bet", amount=state.bets[actor])
            elif view["phase"] == "raised":
                view = smart.act(move)
    return state.stacks[seat] - STACK


def match(micropython: str, opponent: Strategy, deals: int, seed: int) -> tuple[float, float]:
    """Big blinds won in 100 hands, and the half-width of its 95% interval."""
    shuffler = random.Random(seed)
    results = []
    with SmartPlayer(micropython) as smart, warnings.catch_warnings(action="ignore"):  # of stacked decks
        for _ in range(deals):
            cards = shuffler.sample(DECK, 9)
            dollars = sum(play_hand(smart, seat, opponent, cards) for seat in (0, 1))
            results.append(100 * dollars / 2 / BLINDS[1])
    return statistics.fmean(results), 1.96 * statistics.stdev(results) / math.sqrt(deals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--micropython", default=os.environ.get("MICROPYTHON", "micropython"))
    parser.add_argument("--deals", type=int, default=2000, help="each is played twice")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"{2 * args.deals} hands each; big blinds won in 100 hands, with the 95% interval")
    for title, opponent in OPPONENTS.items():
        mean, margin = match(args.micropython, opponent, args.deals, args.seed)
        print(f"{title:<20}{mean:+8.1f}  ({mean - margin:+.1f} to {mean + margin:+.1f})", flush=True)


if __name__ == "__main__":
    main()
