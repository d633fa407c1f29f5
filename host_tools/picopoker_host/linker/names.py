"""Gives out the short names."""

import ast
import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping

from picopoker_host.linker.modules import Program, Symbol, attributes_of
from picopoker_host.linker.units import Unit

_BY_NAME = {"getattr", "setattr", "hasattr"}


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _looks_up_by_computed_name(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(function), [_, name, *_]):
            return function in _BY_NAME and not isinstance(name, ast.Constant)
    return False


def _families(classes: list[ast.ClassDef]) -> list[set[str]]:
    """The attributes that one object may have. A class is taken with all that share a name with its bases."""
    bases = {cls: {ast.unparse(base).rpartition(".")[2] for base in cls.bases} for cls in classes}
    families = []
    for cls in classes:
        line = [cls]
        for heir in line:
            line += [other for other in classes if other.name in bases[heir] and other not in line]
        families.append({name for member in line for name in attributes_of(member)})
    return families


def _number_attributes(nodes: list[ast.AST], kept: set[str]) -> dict[str, str]:
    """Two attributes may share a number if no object can have both."""
    families = _families([node for node in nodes if isinstance(node, ast.ClassDef)])
    uses = [node for node in nodes if isinstance(node, ast.Attribute)]
    set_from_outside = {
        node.attr for node in uses if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) != "self"
    }
    counts = Counter(node.attr for node in uses)
    renamed = [name for name in sorted(set().union(*families) - kept) if not is_special(name)]
    numbers: dict[str, int] = {}
    for name in sorted(renamed, key=lambda name: (name in set_from_outside, -counts[name])):
        # Nothing says which class those are set on, so they share with none.
        rivals = [set(numbers)] if name in set_from_outside else [one for one in families if name in one]
        taken = {numbers[other] for family in rivals for other in family if other in numbers}
        numbers[name] = next(number for number in itertools.count() if number not in taken)
    return {name: f"_{number}" for name, number in numbers.items()}


class Names:
    """A name that stands in a string may be looked up by it, and is interned anyway, so it stays.

    So do the `foreign` ones, which objects of the firmware or a library may have.
    """

    def __init__(self, program: Program, units: Mapping[str, Unit], foreign: set[str]) -> None:
        strings, keywords = set[str](), set[str | None]()
        for module in program.modules.values():
            values = [node.value for node in module.nodes if isinstance(node, ast.Constant)]
            texts = [value for value in values if isinstance(value, str)]
            strings.update(texts)
            if any(map(_looks_up_by_computed_name, module.nodes)):
                strings.update(word for text in texts for word in text.split())
            keywords.update(node.arg for node in module.nodes if isinstance(node, ast.keyword))
        self._kept_parameters = {"self", *strings, *keywords}
        nodes = [node for module in program.modules.values() for node in module.nodes]
        offered = {name for unit in units.values() for name in unit.exported | unit.own_attributes}
        self._attributes = _number_attributes(nodes, strings | foreign | offered)
        self._globals: dict[str, dict[Symbol, str]] = defaultdict(dict)

    def attribute(self, name: str, unit: Unit) -> str:
        return name if name in unit.own_attributes else self._attributes.get(name, name)

    def parameter(self, name: str, number: int) -> str:
        return name if name in self._kept_parameters else f"_p{number}"

    def of(self, symbol: Symbol, unit: str) -> str:
        """What that unit calls it, be it its own or imported."""
        taken = self._globals[unit]
        return taken.setdefault(symbol, f"_{len(taken)}")


class ReadableNames(Names):
    """For tracebacks. A global is numbered only if another of its unit has the same name."""

    def attribute(self, name: str, unit: Unit) -> str:
        return name

    def parameter(self, name: str, number: int) -> str:
        return name

    def of(self, symbol: Symbol, unit: str) -> str:
        taken = self._globals[unit]
        if symbol not in taken:
            # The mark keeps it apart from every local and built-in name.
            name = (symbol.name or symbol.module.rpartition(".")[2]) + "_"
            taken[symbol] = name + str(len(taken)) if name in taken.values() else name
        return taken[symbol]
