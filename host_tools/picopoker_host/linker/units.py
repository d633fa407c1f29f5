"""Decides which modules become one."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from picopoker_host.linker.modules import Function, Import, Module, Program, attributes_of, bound_name

# These keep all their names: the loader runs before the rest exists, and the docs offer the others.
LOADER = re.compile(r"picopoker(\.loader(\.\w+)?)?")
_DOCUMENTED = re.compile(r"picopoker\.(errors|repl|poker\.\w+\.calculator)")
CORE = "picopoker.app"
_FRONT = re.compile(r"picopoker\.games\.\w+\.game")
ENTRIES = {"App", "run", "Game"}  # main.py and Play ask for these by name


@dataclass(eq=False)
class Unit:
    """The source modules that become one module on the board.

    Its `exported` globals keep their names. A `whole` unit is a single module that keeps all of its names.
    """

    name: str
    modules: list[Module] = field(default_factory=list)
    exported: set[str] = field(default_factory=set)
    is_whole: bool = False
    imported: set[str] = field(default_factory=set)

    @functools.cached_property
    def own_attributes(self) -> set[str]:
        """Those of a whole module's classes, which keep their names."""
        nodes = self.modules[0].nodes if self.is_whole else []
        return {name for node in nodes if isinstance(node, ast.ClassDef) for name in attributes_of(node)}


def _scenes(program: Program) -> Iterator[tuple[str, str]]:
    """Each scene's package, and the name of its unit."""
    for module in program.modules.values():
        if _FRONT.fullmatch(module.name):
            yield module.name.removesuffix(".game"), module.name
        for node in module.nodes:
            match node:
                case ast.Call(ast.Name("Scene"), [ast.Constant(str(package)), *_]):
                    yield package, package


def _passed_around(program: Program, module: Module) -> Iterator[str]:
    """The modules that this one uses as values, so that nobody knows which of their names it needs."""
    for scope in [module.tree, *(node for node in module.nodes if isinstance(node, Function))]:
        nodes = list(ast.walk(scope))
        imports = module.at_import if scope is module.tree else [n for n in nodes if isinstance(n, Import)]
        targets = {bound_name(node): program.resolve(module.target(node)) for node in imports}
        owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node not in owners:
                target = targets.get(node.id)
                if target and not target.name:
                    yield target.module


def _homes(program: Program) -> dict[str, str]:
    """The unit of each module's innermost scene. The core has what it imports, and what no scene has."""
    scenes = sorted(_scenes(program))
    homes = dict.fromkeys(program.modules, CORE) | {
        name: unit
        for package, unit in scenes
        for name in program.modules
        if f"{name}.".startswith(f"{package}.")
    }
    return homes | dict.fromkeys(program.in_order([CORE], only_eager=True), CORE)


def _choices(program: Program, homes: dict[str, str]) -> set[str]:
    """The modules that their own scene loads only sometimes, as with a kernel for one processor, or never."""
    needed, from_inside, from_outside = set(homes.values()), set[str](), set[str]()
    for module in program.modules.values():
        needed.update(program.imported(module, module.eager))
        for name in program.imported(module, module.lazy):
            (from_inside if homes[name] == homes[module.name] else from_outside).add(name)
    needed |= from_outside - from_inside
    return {name for name, module in program.modules.items() if module.statements and name not in needed}


def plan(program: Program) -> dict[str, Unit]:
    """Each module's unit."""
    homes = _homes(program)
    whole = {name for module in program.modules.values() for name in _passed_around(program, module)}
    whole |= {name for name in program.modules if LOADER.fullmatch(name) or _DOCUMENTED.fullmatch(name)}
    apart = whole | _choices(program, homes)
    units: dict[str, Unit] = {}
    placed = {}
    for name in program.in_order([CORE, *program.modules]):
        module = program.modules[name]
        home = name if name in apart else homes[name]
        unit = placed[name] = units.setdefault(home, Unit(home))
        unit.modules.append(module)
        if name in whole:
            unit.exported = {one for one in module.definitions if not one.startswith("_")}
            unit.is_whole = True
        elif name == CORE or _FRONT.fullmatch(name):
            unit.exported = ENTRIES
    return placed
