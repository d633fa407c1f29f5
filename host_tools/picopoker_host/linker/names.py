"""Gives out the short names."""

import ast
import builtins
import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping, Set

from picopoker_host.linker.modules import Program, Symbol, attributes_of, lists_its_fields
from picopoker_host.linker.units import Unit

_PLAIN_BASES = {*dir(builtins), "Protocol"}  # they have no attributes that could be shortened


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def namedtuple_fields(node: ast.AST) -> list[str] | None:
    """Empty if the node makes no namedtuple, and None if its fields are not written out."""
    match node:
        case ast.Call(ast.Name("namedtuple") | ast.Attribute(attr="namedtuple"), [_, fields]):
            try:
                written = ast.literal_eval(fields)
            except ValueError:
                return None
            return written.replace(",", " ").split() if isinstance(written, str) else list(written)
    return []


class _Family:
    """The attributes that an instance of one class may have: its own, and those that it inherits.

    A base is found by its name, so the class is taken to inherit from every class of that name.
    """

    def __init__(self, cls: ast.ClassDef, classes: list[ast.ClassDef]) -> None:
        members, known = [cls], _PLAIN_BASES | {other.name for other in classes}
        self.is_complete = True  # False if a base goes by another name, as after `import ... as`
        for member in members:
            bases = {ast.unparse(base).rpartition(".")[2] for base in member.bases}
            members += [other for other in classes if other.name in bases and other not in members]
            self.is_complete &= bases <= known
        self.attributes = {name for member in members for name in attributes_of(member)}
        self.lists_its_fields = any(map(lists_its_fields, members))


def _number_attributes(nodes: list[ast.AST], kept: Set[str]) -> dict[str, str]:
    """The short name of each attribute. Two may share one if no object can have both."""
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    families = [_Family(cls, classes) for cls in classes]
    kept = {*kept, *(name for family in families if family.lists_its_fields for name in family.attributes)}
    uses = [node for node in nodes if isinstance(node, ast.Attribute)]
    # Nothing says which other attributes these will meet, so they share with none.
    loners = {
        node.attr for node in uses if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) != "self"
    }
    loners.update(name for family in families if not family.is_complete for name in family.attributes)
    counts = Counter(node.attr for node in uses)
    groups = [family.attributes for family in families]
    renamed = [name for name in sorted(set().union(*groups) - kept) if not is_special(name)]
    numbers: dict[str, int] = {}
    for name in sorted(renamed, key=lambda name: (name in loners, -counts[name])):
        rivals = [set(numbers)] if name in loners else [group for group in groups if name in group]
        taken = {numbers[other] for family in rivals for other in family if other in numbers}
        numbers[name] = next(number for number in itertools.count() if number not in taken)
    return {name: f"_{number}" for name, number in numbers.items()}


class Names:
    """Says what each global, parameter and attribute is called on the board.

    A name stays as it is if code may look for it as text: because it stands in a string or among a
    namedtuple's fields, or because the firmware's own objects have an attribute of that name.
    """

    def __init__(self, program: Program, units: Mapping[str, Unit], in_firmware: Set[str]) -> None:
        nodes = [node for module in program.modules.values() for node in module.nodes]
        strings = {
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
        strings.update(field for node in nodes for field in namedtuple_fields(node) or ())
        self._kept_parameters = {
            "self",
            *strings,
            *(node.arg for node in nodes if isinstance(node, ast.keyword)),
        }
        offered = {name for unit in units.values() for name in unit.exported | unit.own_attributes}
        self._attributes = _number_attributes(nodes, {*strings, *in_firmware, *offered})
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
    """For tracebacks. A global is numbered only if another of its unit has the same name.

    Parameters are still shortened: no traceback shows them, and every distinct name takes heap.
    """

    def attribute(self, name: str, unit: Unit) -> str:
        return name

    def of(self, symbol: Symbol, unit: str) -> str:
        taken = self._globals[unit]
        if symbol not in taken:
            # The mark keeps it apart from every local and built-in name.
            name = (symbol.name or symbol.module.rpartition(".")[2]) + "_"
            taken[symbol] = name + str(len(taken)) if name in taken.values() else name
        return taken[symbol]
