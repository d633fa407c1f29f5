"""A boss's rule as a round starts, and switching it off."""

from micropython import const

from picopoker.games.balatro.rules import blinds, chance
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.vocabulary import bosses, perks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run


def switch_on(run: "Run") -> None:
    run.boss_rule, run.debuff = blinds.rule_of(run.boss)
    if run.boss_rule == bosses.NEEDLE:
        run.hands = 1
    elif run.boss_rule == bosses.WATER:
        run.discards = 0
    if Engine(run).perk(perks.NO_BOSS_RULE):
        switch_off(run)
    elif run.boss_rule == bosses.ACORN:
        run.jokers = [chance.take(run, chance.BOSS_RULES, run.jokers) for _ in range(len(run.jokers))]


def switch_off(run: "Run") -> None:
    """The player gets back what the rule has taken."""
    hands, discards = Engine(run).hands_and_discards()
    if run.boss_rule == bosses.NEEDLE:
        run.hands += hands - 1
    elif run.boss_rule == bosses.WATER:
        run.discards += discards
    elif run.boss_rule == bosses.WALL:
        run.target = blinds.USUAL_BOSS_TARGET * run.ante_base
    elif run.boss_rule == bosses.MANACLE and run.in_hand and run.in_pile:
        run.in_hand, run.in_pile = run.in_hand + 1, run.in_pile - 1
    if run.boss_rule:
        run.tell(run.boss, "has lost its rule")
    run.boss_rule = run.debuff = run.forced = ""
    restore_jokers(run)


def restore_jokers(run: "Run") -> None:
    for joker in run.jokers:
        joker.pop("debuffed", None)


def debuff_another_joker(run: "Run") -> None:
    """Crimson Heart's rule."""
    others = [joker for joker in run.jokers if not joker.get("debuffed")] or run.jokers[:]
    restore_jokers(run)
    if others:
        joker = chance.take(run, chance.BOSS_RULES, others)
        joker["debuffed"] = True
        run.tell(joker["name"], "is off for this hand")
