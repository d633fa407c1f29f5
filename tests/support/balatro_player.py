"""A Balatro player with a fairly shuffled deck. It chases flushes, and sees only what the page would."""

import random

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "SHCD"]
# Worst first.
WANTED = [
    "Joker", "Banner", "Even Steven", "Odd Todd", "Scary Face", "Bull", "Droll Joker", "Fibonacci",
    "Abstract Joker", "Crafty Joker", "Smiley Face", "The Tribe", "Sock and Buskin",
    "Hanging Chad", "Photograph",
]  # fmt: skip
SAVINGS = 25


def play_run(act, seed):
    """`act(action, **args)` returns the game's view. Returns the last one."""
    shuffler = random.Random(seed)
    view = act("new", seed=seed)
    while True:
        view = _play_round(act, view, shuffler.sample(DECK, len(DECK)))
        if view["phase"] != "shop":
            return view
        _shop(act, view)
        view = act("next_blind")


def _play_round(act, view, deck):
    held = []
    size = 7 if view["current"][0] == "The Manacle" else 8
    while view["phase"] == "play":
        held += [deck.pop() for _ in range(size - len(held))]
        suit = max("SHCD", key=lambda suit: sum(card[1] == suit for card in held))
        strays = [card for card in held if card[1] != suit]
        if len(held) - len(strays) < 5 and view["discards"]:
            gone = strays[:5]
            view = act("discard")
        else:
            gone = act("hint", cards=held)["hint"]["cards"]
            gone = [*gone, *(card for card in strays if card not in gone)][:5]
            view = act("play", cards=gone)
        held = [card for card in held if card not in gone]
    return view


def _worth(joker):
    return WANTED.index(joker[0]) if joker and joker[0] in WANTED else -1


def _shop(act, view):
    while True:
        for slot, joker in enumerate(view["offers"][:2]):
            owned = [_worth(joker) for joker in view["jokers"]]
            full = len(owned) == 5
            if _worth(joker) > (min(owned) if full else -1) and joker[1] <= view["money"]:
                if full:
                    act("sell", slot=owned.index(min(owned)))
                view = act("buy", slot=slot)
        for slot, planet in enumerate(view["offers"][2:], 2):
            if planet and planet[0] == "Jupiter" and view["money"] >= 3:
                view = act("buy", slot=slot)
        if view["money"] - view["reroll_price"] < (SAVINGS if view["blind"] < 21 else 3):
            break
        view = act("reroll")
    for name in ("Photograph", "The Tribe"):
        names = [joker[0] for joker in view["jokers"]]
        if name in names[:-1]:
            view = act("move", slot=names.index(name), to=len(names) - 1)
