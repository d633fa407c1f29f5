"""What the page and the displays both say of a joker and of a boss."""

from micropython import const

from picopoker.cards import SUITS
from picopoker.games.balatro.rules import blinds, levels, tables
from picopoker.games.balatro.rules.packing import pack, unpack
from picopoker.games.balatro.rules.vocabulary import bosses
from picopoker.games.balatro.state import BOSS_BLIND, IN_ROUND
from picopoker.games.balatro.tally.arithmetic import TIMES_ONE
from picopoker.games.balatro.tally.numbers import figure
from picopoker.hands import HAND_NAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import PackedCards, Run, Thing

_SUIT_NAMES = ("spades", "hearts", "clubs", "diamonds")


def standing(joker: "Thing") -> str:
    """Its value and its aim as they now are, such as "x1.25" or "+6 hearts"."""
    row, aim, value = tables.joker(joker["name"]), joker.get("aim", ""), ""
    if row.first_value:
        prefix = row.first_value.rstrip("0123456789")
        value = prefix + figure(joker["value"], TIMES_ONE if row.has_factor() else 1)
    if len(aim) == 1 and aim in SUITS:
        aim = _SUIT_NAMES[SUITS.index(aim)]
    return f"{value} {'10' if aim == 'T' else aim}".strip()


def boss_detail(run: "Run") -> "tuple[list[str], PackedCards]":
    """The hands and the cards that this ante's boss applies to."""
    rule, _ = blinds.rule_of(run.boss)
    if run.phase == IN_ROUND and run.stage() == BOSS_BLIND and not run.boss_rule:  # it is switched off
        return [], ""
    if rule == bosses.OX:
        return [HAND_NAMES[levels.most_played(run)]], ""
    if rule == bosses.PILLAR:
        return [], pack(sorted(set(unpack(run.ante_played))))
    if run.boss_rule == bosses.EYE:
        return [name for name in HAND_NAMES if name in run.round_hands], ""
    return run.round_hands[:1] if run.boss_rule == bosses.MOUTH else [], ""
