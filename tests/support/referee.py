"""Plays seeded random hands of hold'em beside pokerkit."""

import random
import warnings
from collections import Counter
from pathlib import Path

from pokerkit import Automation, Mode, NoLimitTexasHoldem

from picopoker.cards import name
from tests.support.holdem import act, history_text, replayed, seated

_BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
_AUTOMATIC = tuple(automation for automation in Automation if automation not in _BY_HAND)


def _phh(cards):
    return "".join(card[0] + card[1].lower() for card in cards)


def _bet(game, referee, chance):
    table, luck = game.public()["table"], chance.random()
    if luck < 0.18 and "fold" in game.view()["keys"]:
        act(game, "move", move="fold")
        referee.fold()
    elif luck < 0.45 and table["min_raise"]:
        least, most = table["min_raise"], referee.max_completion_betting_or_raising_to_amount
        amount = chance.choice([least, least, most, chance.randint(least, most)])
        act(game, "move", move="raise", amount=amount)
        referee.complete_bet_or_raise_to(amount)
    else:
        act(game, "move", move="call")
        referee.check_or_call()


def _seat(chance):
    """The game, its small and big blind, its ante, and whether the big blind alone pays that."""
    scale = chance.choice([1, 1, 1, 200_000])
    small, big = (scale * blind for blind in chance.choice([(1, 2), (1, 2), (2, 5), (5, 10), (2, 2)]))
    ante, is_big_blinds = chance.choice(
        [(0, False), (0, False), (1, False), (3, False), (2, True), (10, True)]
    )
    sizes = [15, 80, 200, 500]
    stacks = [
        chance.choice([chance.randint(1, scale * size), scale * size])
        for size in chance.choices(sizes, k=chance.randint(2, 9))
    ]
    game = seated(stacks, (small, big), ante=scale * ante, big_blind_ante=is_big_blinds)
    return game, small, big, scale * ante, is_big_blinds


def _lose_the_big_blind(game):
    """Say whether three are left, so that the next hand has no small blind."""
    act(game, "award", seats=game.view()["live"])
    act(game, "leave", player=game.view()["players"][1])
    act(game, "next")
    return len(game.view()["seats"]) > 2


def _least_raise(referee, straddle):
    """Over a straddle the house asks for twice that, where pokerkit asks for one big blind more."""
    least = referee.min_completion_betting_or_raising_to_amount
    if not (least and straddle) or referee.street_index:
        return least
    return min(max(least, max(referee.bets) + straddle), referee.max_completion_betting_or_raising_to_amount)


def referee_hand(seed):
    """In the current folder. Returns how much of each kind the hand had."""
    chance = random.Random(seed)
    game, small, big, ante, is_big_blinds = _seat(chance)
    is_dead = len(game.view()["seats"]) > 3 and chance.random() < 0.25 and _lose_the_big_blind(game)
    stacks, straddle = list(game.state.starting_stacks), 0
    seats = len(stacks)
    blinds = ([big, 0] if is_dead else [small, big]) + [0] * (seats - 2)
    antes = ([ante, 0] if is_dead else [0, ante]) + [0] * (seats - 2) if is_big_blinds else ante
    while "straddle" in (view := game.view()) and chance.random() < 0.3:
        turn = view["turn"]
        straddle = chance.choice(
            [view["straddle"], chance.randint(view["straddle"], view["stacks"][turn] + view["bets"][turn])]
        )
        act(game, "straddle", amount=straddle)
        blinds[1 - turn if seats == 2 else turn] = straddle
    deck = [name(card) for card in chance.sample(range(52), 52)]
    holes, count = [deck[5 + 2 * seat :][:2] for seat in range(seats)], 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        referee = NoLimitTexasHoldem.create_state(
            _AUTOMATIC, not is_big_blinds, antes, blinds, big, stacks, seats, mode=Mode.CASH_GAME
        )
        for hole in holes:
            referee.deal_hole(_phh(hole))
        while referee.status:
            table = game.public()["table"]
            ours = [table[key] for key in ("turn", "to_call", "min_raise", "stacks", "pot")]
            assert ours == [
                referee.actor_index,
                referee.checking_or_calling_amount or 0,
                _least_raise(referee, straddle),
                referee.stacks,
                referee.total_pot_amount,
            ], (seed, ours)
            if table["turn"] is None:
                street = deck[len(referee.board_cards) : max(3, len(referee.board_cards) + 1)]
                act(game, "play", cards=street)
                referee.burn_card("??")
                referee.deal_board(_phh(street))
            else:
                _bet(game, referee, chance)
                count += 1
    if game.view()["phase"] == "showdown":
        for seat in game.view()["live"]:
            act(game, "show", seat=seat, cards=holes[seat])
    assert game.public()["table"]["stacks"] == referee.stacks, seed
    *_, (hand, final) = replayed(history_text())
    for path in Path().glob("*.hands"):
        path.unlink()
    assert final == hand.finishing_stacks == referee.stacks, seed
    kinds = {
        "moves": count,
        "side pots": len(game.view()["result"]["pots"]) > 1,
        "straddles": straddle > 0,
        "antes from all": ante > 0 and not is_big_blinds,
        "big-blind antes": is_big_blinds,
        "dead small blinds": is_dead,
        "stacks of 100 million": max(stacks) >= 10**8,
    }
    return Counter({kind: int(number) for kind, number in kinds.items()})
