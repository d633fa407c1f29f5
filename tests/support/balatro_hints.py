"""Random hands to hint at, and their best score by trying every order of every set."""

from itertools import combinations, permutations

from picopoker.games.balatro.round.scorer import Scorer
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.presets import SHORT_BOSSES, SHORT_JOKERS
from tests.support.balatro import DECK, JOKER_NAMES, Table, joker, names

_MARKS = ("bonus", "mult", "wild", "glass", "steel", "stone", "foil", "holographic", "polychrome", "red")
_IN_A_COUNT = {"before", "card", "card_again", "held", "held_again", "turn", "uncommon", "always"}
_SCORING = [name for name in JOKER_NAMES if {one.event for one in tables.joker(name).clauses} & _IN_A_COUNT]


def any_position(chance, short):
    """Five jokers, at times a boss, and eight cards. In the full game a third of the cards are changed."""
    held = chance.sample(DECK, 8)
    boss = chance.choice([None, None, chance.choice(names("boss")[:SHORT_BOSSES])])
    if short:
        return Table(chance.sample(JOKER_NAMES[:SHORT_JOKERS], 5), boss=boss, deck=None), held
    jokers = [joker(name, aim=held[0][1]) for name in chance.sample(_SCORING, 5)]
    for one in jokers:
        one.update({"value": one["value"] + 20} if "value" in one else {})
    cards = {card: "+".join([card, *chance.sample(_MARKS, 2)]) for card in held if chance.random() < 1 / 3}
    return Table(jokers, cards=cards, boss=boss), held


def best_by_brute_force(table, held):
    run = table.run
    run.hands -= 1
    scorer, best = Scorer(run, False), 0
    cards = scorer.look_up([DECK.index(card) for card in held])
    for count in range(1, 6):
        for places in combinations(range(len(cards)), count):
            rest = [card for place, card in enumerate(cards) if place not in places]
            scorer.lay(laid := [cards[place] for place in places], rest)
            kickers = [card for place, card in enumerate(laid) if place not in scorer.scoring]
            best = max(
                best, *(scorer.score([*order, *kickers], rest) for order in permutations(scorer.cards))
            )
    return best
