"""Seeded evenings of hold'em in which anything may happen, with books of their own to check the board's."""

import random
from collections import Counter
from pathlib import Path

from picopoker.cards import name
from picopoker.errors import InputError
from tests.support.holdem import NAMES, act, assert_fits, placings, restarted, results, seated

_GUESTS = [*NAMES, "Jo", "Kim"]
_ENTRY, _ADD_ON = 2000, 500
_STEPS = 150
_WEIGHTS = {
    "play on": 50,
    "next": 14,
    "award": 8,
    "undo": 6,
    "rebuy": 5,
    "restart": 4,
    **dict.fromkeys(["join", "sit", "mend", "bust", "straddle"], 3),
    **dict.fromkeys(["leave", "void", "add_on"], 2),
}


def _big_blind(view):
    return view["seats"][0 if len(view["seats"]) == 2 or view.get("dead_small_blind") else 1]


def _check_the_blinds(before, after):
    """Going clockwise from the last big blind, the new one is the first who is dealt in."""
    order, last = after["order"], _big_blind(before)
    clockwise = (order * 2)[order.index(last) + 1 :]
    big = next(player for player in clockwise if player in after["seats"])
    assert _big_blind(after) == big != last
    if after["betting"] and min(after["stacks"]) > 0:
        bets = dict(zip(after["seats"], after["bets"], strict=True))
        small = next(one for one in bets if one != big) if len(bets) == 2 else last
        due = {big: after["blinds"][1], small: after["blinds"][0]}
        assert bets == {player: due.get(player, 0) for player in bets}


class _Evening:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.is_tournament, self.done = seed % 3 == 0, Counter()
        options = {"minutes": 240, "entry": _ENTRY, "add_on": [_ADD_ON, 30]} if self.is_tournament else {}
        options |= chance.choice([{}, {"ante": 1}, {"big_blind_ante": True}])
        stacks = [chance.choice([20, 60, 500_000]) for _ in range(chance.randint(2, 9))]
        self.game = seated(stacks, (2, 4), betting=seed % 4 > 0, decimals=2, currency="€", **options)

    def _play_on(self, view):
        known = view["board"] + " ".join(view["shown"]).split()
        deck = [card for card in map(name, self.chance.sample(range(52), 52)) if card not in known]
        if view["phase"] == "betting":
            turn, move = view["turn"], self.chance.choice(["fold", "fold", "call", "raise"])
            return move, {"amount": view["stacks"][turn] + view["bets"][turn]}
        if view["phase"] == "over":
            return "next", {}
        if len(view["board"]) < 5:
            return "play", {"cards": deck[: 1 if view["board"] else 3]}
        return "show", {"seat": self.chance.choice(view["live"]), "cards": deck[:2]}

    def _arguments(self, action, view):
        pick = self.chance.choice
        arguments = {
            "player": pick(_GUESTS if action == "join" else view["players"]),
            "out": pick([True, False, False]),
        }
        if action == "mend":
            amount = self.chance.randint(1, 90)
            kinds = [
                {"to": pick(view["players"]), "amount": amount},
                {"bought": amount, "take_back": "rebuy"},
            ]
            return arguments | pick(kinds)
        seats = self.chance.sample(view["live"], self.chance.randint(1, len(view["live"])))
        return arguments | {"after": pick(view["players"]), "seats": seats}

    def _nets(self, view):
        return [held - bought for held, bought in zip(view["chips"], view["bought"], strict=True)]

    def _check_the_money(self, action, arguments, before, after):
        if after["betting"]:
            assert sum(after["chips"]) + after["pot"] == sum(after["bought"])
            assert min(after["stacks"]) >= 0
        if self.is_tournament:
            prices = {
                "join": _ENTRY,
                "rebuy": _ENTRY,
                "add_on": _ADD_ON,
                "mend": -_ENTRY * ("to" not in arguments),
            }
            assert sum(after["paid"]) - sum(before["paid"]) == prices.get(action, 0)
        elif action in ("rebuy", "sit", "leave", "mend") and (after["betting"] or "to" in arguments):
            due = self._nets(before)
            if "to" in arguments:
                due[after["players"].index(arguments["player"])] -= arguments["amount"]
                due[after["players"].index(arguments["to"])] += arguments["amount"]
            assert self._nets(after) == due

    def step(self):
        (action,), before = self.chance.choices(list(_WEIGHTS), list(_WEIGHTS.values())), self.game.view()
        if action == "restart":
            self.game, self.done[action] = restarted(self.game), self.done[action] + 1
            assert self.game.view() == before
            return
        if action == "undo" and len(self.game.save()["undo"]) < 2:  # or the table itself would go
            return
        action, arguments = (
            self._play_on(before) if action == "play on" else (action, self._arguments(action, before))
        )
        try:
            steps = act(self.game, action, **arguments)
        except InputError:
            assert self.game.view() == before
            return
        after = self.game.view()
        for screens in [*steps, self.game.screens()]:
            assert_fits(screens)
        self.done[action] += 1
        if action != "undo":
            self._check_the_money(action, arguments, before, after)
        if action == "next":
            _check_the_blinds(before, after)
            self.done["dead small blind"] += "dead_small_blind" in after
            self.done["lost every chip"] += sum(not before["chips"][player] for player in before["seats"])
        elif action == "void":
            assert (after["seats"], after["number"]) == (before["seats"], before["number"])

    def _count(self, view):
        """All the chips go to the first who has any."""
        holder = next((player for player, chips in enumerate(view["chips"]) if chips), None)
        for place, player in enumerate(view["players"]):
            if view["chips"][place] or holder is None:
                act(self.game, "count", player=player, amount=sum(view["bought"]) * (place == (holder or 0)))

    def end(self):
        act(self.game, "end")
        if not self.game.view()["betting"]:
            self._count(self.game.view())
        view, placed = self.game.view(), placings(self.game)
        assert_fits(self.game.screens())
        left = [placed[player][1] for player in view["players"]]
        for payer, payee, amount in view["transfers"]:
            left[payer] += amount
            left[payee] -= amount
        assert not any(left)
        assert {
            row["player"]: (int(row["place"]), round(100 * float(row["net"]))) for row in results()
        } == placed


def play_evening(seed):
    """In the current folder, which it empties first. Returns how often each thing was done."""
    for path in Path().iterdir():
        path.unlink()
    evening = _Evening(seed)
    for _ in range(_STEPS):
        evening.step()
    evening.end()
    return evening.done
