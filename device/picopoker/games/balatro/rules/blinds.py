"""The name, target and reward of each blind of an ante. A `stage` is from SMALL_BLIND to BOSS_BLIND."""

from micropython import const

from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.vocabulary import items, perks
from picopoker.games.balatro.state import BOSS_BLIND, LAST_ANTE, SMALL_BLIND

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run

USUAL_BOSS_TARGET = const(2)  # times the small blind's
BOSS_REROLL_PRICE = const(10)
_SMALL_REWARD = const(3)  # each later blind of the ante pays $1 more
_FINISHER_REWARD = const(8)


def name_of(run: "Run", stage: int) -> str:
    return ("Small Blind", "Big Blind", run.boss)[stage]


def target_of(run: "Run", stage: int) -> int:
    if stage == BOSS_BLIND:
        return run.ante_base * tables.item(run.boss).amount(items.TARGET, USUAL_BOSS_TARGET)
    return run.ante_base if stage == SMALL_BLIND else run.ante_base * 3 // 2


def reward_of(run: "Run", stage: int) -> int:
    if stage == BOSS_BLIND and tables.item(run.boss).number == LAST_ANTE:  # one that ends every eighth ante
        return _FINISHER_REWARD
    return 0 if stage == SMALL_BLIND and run.perk(perks.NO_SMALL_REWARD) else _SMALL_REWARD + stage


def rule_of(boss: str) -> tuple[str, str]:
    """A run's `boss_rule` and `debuff` while it faces that boss."""
    return tables.item(boss).words[0]


def may_reroll_boss(run: "Run") -> bool:
    return run.boss_rerolls < run.perk(perks.BOSS_REROLLS)
