"""Every word, with its meaning, its argument and where it is legal."""

import ast
import functools
import inspect
import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType

from picopoker.games.balatro.round import effects as round_effects
from picopoker.games.balatro.rules import effects, ledger, measures, vocabulary
from picopoker.games.balatro.rules.vocabulary import bosses, events, flags, items, kinds, perks, tags
from picopoker.games.balatro.shop import consumables
from picopoker.games.balatro.shop import effects as shop_effects
from picopoker.hands import HAND_NAMES


def _marks(field: int) -> list[str]:
    return [name for name, bits in ledger.MARKS.items() if bits & field]


@dataclass(frozen=True)
class Placeholder:
    """What may stand for it: one of `choices`, or else text that matches `pattern` and is `described`."""

    choices: tuple[str, ...] = ()
    pattern: str = ""
    described: str = ""

    def allows(self, argument: str) -> bool:
        return argument in self.choices or bool(self.pattern and re.fullmatch(self.pattern, argument))

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.described, *(f"`{choice}`" for choice in self.choices)]))


_ENHANCEMENTS = tuple(_marks(ledger.ENHANCEMENT))
PLACEHOLDERS = {
    "ADDITION": Placeholder(("seal", *_ENHANCEMENTS)),
    "AIM": Placeholder(("rank", "suit", "card", "hand", "other_suit")),
    "EDITION": Placeholder(tuple(_marks(ledger.EDITION))),
    "ENHANCEMENT": Placeholder(_ENHANCEMENTS),
    "GIFT": Placeholder((*kinds.CONSUMABLES, kinds.JOKER, *kinds.RARITIES)),
    "HAND": Placeholder(tuple(measures.CONTAINED)),
    "KIND": Placeholder((*kinds.CONSUMABLES, kinds.JOKER, kinds.PLAYING_CARD)),
    "LAYOUT": Placeholder(("faceless", "checkered", "random")),
    "MARK": Placeholder(tuple(ledger.MARKS)),
    "N": Placeholder((), r"[1-9]\d*", "a whole number from 1"),
    "NAME": Placeholder((), r".+", "the name of an item"),
    "POSITION": Placeholder(("right", "first")),
    "RARITY": Placeholder(kinds.RARITIES),
    "ROW": Placeholder(
        (), "|".join(map(str, range(len(HAND_NAMES)))), "from 0 for high card to 11 for flush five"
    ),
    "SIGNS": Placeholder(("face",), "[SHCD]|[2-9TJQKA]+", "a suit such as `D`, ranks such as `A2358`"),
    "SORT": Placeholder((measures.ANY_ENHANCEMENT, *_ENHANCEMENTS), "[2-9TJQKA]", "a rank such as `9`"),
    "SOURCE": Placeholder(("hands", "discards", "skips", "double")),
    "SUIT": Placeholder(tuple("SHCD")),
}


@dataclass(frozen=True)
class Word:
    name: str
    meaning: str
    bits: int = 0  # what an event offers, or what another word needs
    item_kinds: tuple[str, ...] = ()  # that may use a word of items.py
    ignores_amount: bool = False

    @property
    def placeholder(self) -> str:
        """That of its argument, or "" if it takes none."""
        return next((one for one in re.findall(r"\b[A-Z]+\b", self.meaning) if one in PLACEHOLDERS), "")


def _constants(module: ModuleType) -> dict[str, Word]:
    """Each constant that has a docstring under it. Its annotation, if any, says where it is legal."""
    found = {}
    for first, second in itertools.pairwise(ast.parse(inspect.getsource(module)).body):
        match first, second:
            case ast.Assign(value=ast.Call(args=[ast.Constant(str(name))])), ast.Expr(
                ast.Constant(str(meaning))
            ):
                found[name] = Word(name, meaning)
            case (
                ast.AnnAssign(
                    annotation=ast.Constant(str(written)), value=ast.Call(args=[ast.Constant(str(name))])
                ),
                ast.Expr(ast.Constant(str(meaning))),
            ):
                inside = written.removeprefix("Annotated[str, ").removesuffix("]")
                if module is items:
                    found[name] = Word(name, meaning, item_kinds=eval(f"({inside},)", dict(vars(kinds))))
                else:
                    found[name] = Word(name, meaning, eval(inside, dict(vars(vocabulary))))
    return found


def _ignores_amount(function: Callable[..., object]) -> bool:
    used = [
        node.id for node in ast.walk(ast.parse(inspect.getsource(function))) if isinstance(node, ast.Name)
    ]
    return "amount" in inspect.signature(function).parameters and "amount" not in used


def _functions(*lists: vocabulary.Words) -> dict[str, Word]:
    return {
        name: Word(
            name,
            inspect.getdoc(function) or "",
            words.needs.get(name, 0),
            ignores_amount=_ignores_amount(function),
        )
        for words in lists
        for name, function in words.functions.items()
    }


class Vocabulary:
    def __init__(self) -> None:
        self.flags = _constants(flags)
        self.events = _constants(events)
        self.measures = _functions(measures.MEASURES)
        self.effects = _functions(round_effects.EFFECTS, effects.EFFECTS, shop_effects.EFFECTS)
        for name, word in _constants(vocabulary).items():
            self.effects[name] = replace(word, ignores_amount=name != vocabulary.RETRIGGER)
        self.perks = _constants(perks)
        self.boss_rules = _constants(bosses)
        self.tags = _constants(tags)
        self.uses = _functions(consumables.USES)
        self.item_words = _constants(items)

    @functools.cached_property
    def joker_effects(self) -> dict[str, Word]:
        """A perk is an effect too, where a joker may give it."""
        return self.effects | {name: perk for name, perk in self.perks.items() if perk.bits}

    def events_for(self, word: Word) -> list[str]:
        return [name for name, event in self.events.items() if not word.bits & ~event.bits]

    def words_of(self, kind: str) -> dict[str, Word]:
        """Those that a row of items.txt may have."""
        own = {name: word for name, word in self.item_words.items() if kind in word.item_kinds}
        if kind in (*kinds.CONSUMABLES, kinds.SECRET):
            return own | self.uses
        if kind in (kinds.VOUCHER, kinds.DECK, kinds.STAKE):
            return own | self.perks
        return own | {kinds.BOSS: self.boss_rules, kinds.TAG: self.tags}.get(kind, {})
