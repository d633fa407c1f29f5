"""What each module defines and imports, and where a name leads."""

import ast
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from picopoker.errors import InputError
from picopoker_host.linker.simplify import Simplify

SCRIPT = "__main__"  # it may change the path between its imports, or import only for the effect

Import = ast.Import | ast.ImportFrom
Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class LinkError(InputError):
    """Source that would not mean the same on the board. The message starts with its file and line."""


@dataclass(frozen=True)
class Symbol:
    """A global of a module or, with no name, the module itself."""

    module: str
    name: str = ""


def bound_name(node: Import) -> str:
    return node.names[0].asname or node.names[0].name.partition(".")[0]


def bindings(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these statements bind in their own scope, once for each time that they do."""
    for node in nodes:
        if isinstance(node, Import):
            yield bound_name(node)
        elif isinstance(node, Function | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.comprehension):
            yield from bindings([node.iter, *node.ifs])
        elif not isinstance(node, ast.Lambda):
            if isinstance(node, ast.ExceptHandler) and node.name:
                yield node.name
            yield from bindings(ast.iter_child_nodes(node))


def attributes_of(cls: ast.ClassDef) -> Iterator[str]:
    yield from bindings(cls.body)
    for node in ast.walk(cls):
        match node:
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield name


def lists_its_fields(cls: ast.ClassDef) -> bool:
    """Whether it reads its own attributes' names, as a class that saves itself does."""
    return any(
        isinstance(node, ast.Attribute) and ast.unparse(node) == "self.__dict__" for node in ast.walk(cls)
    )


def _at_import(nodes: Iterable[ast.AST]) -> Iterator[Import]:
    for node in nodes:
        if isinstance(node, Import):
            yield node
        elif not isinstance(node, Function):
            yield from _at_import(ast.iter_child_nodes(node))


class Module:
    """One source file, simplified, and what its global names are.

    A name that one import at the top binds is an alias, and one made by `const` is a constant. Neither is
    left among the `statements`: the rewriter puts what they stand for wherever they are used.
    """

    def __init__(self, name: str, source: str, project: Collection[str]) -> None:
        self.name, self._project = name, project
        is_package = any(other.startswith(f"{name}.") for other in project)
        self.path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        tree = ast.parse(source, self.path)
        self._mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self.tree: ast.Module = ast.fix_missing_locations(Simplify().visit(tree))
        self.nodes = nodes = list(ast.walk(self.tree))
        self.rebound = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        bound = Counter([*bindings(self.tree.body), *self.rebound])
        self.constants: dict[str, object] = {}
        self.aliases: dict[str, Symbol] = {}
        self.eager = [node for node in self.tree.body if isinstance(node, Import)]
        self.at_import = list(_at_import(self.tree.body))
        self.lazy = [node for node in nodes if isinstance(node, Import) and node not in self.eager]
        self.statements = [node for node in self.tree.body if not self._absorb(node, bound)]
        self.definitions = set(bound) - set(self.aliases) - set(self.constants)

    def refusal(self, node: ast.AST, why: str) -> LinkError:
        return LinkError(f"{self.path}:{getattr(node, 'lineno', 0)}: {why}")

    def _absorb(self, node: ast.stmt, bound: Counter[str]) -> bool:
        """Take note of a constant or an alias, and say whether the statement can go."""
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                try:
                    self.constants[name] = eval(ast.unparse(value), {"__builtins__": {}}, self.constants)
                except NameError as error:
                    why = f"const() can use only this module's earlier constants, and {error}"
                    raise self.refusal(node, why) from None
            case ast.Import() | ast.ImportFrom() if bound[bound_name(node)] == 1 and self.name != SCRIPT:
                if not self.target(node).name and bound_name(node) not in self._mentioned:
                    return False  # the module is imported for what that does
                self.aliases[bound_name(node)] = self.target(node)
            case _:
                return isinstance(node, ast.Pass)
        return True

    def target(self, node: Import) -> Symbol:
        name = node.names[0].name
        if isinstance(node, ast.Import):
            return Symbol(name)
        if node.level or not node.module or name == "*":
            raise self.refusal(node, "an import names its module in full, and each thing that it takes")
        inner = f"{node.module}.{name}"
        return Symbol(inner) if inner in self._project else Symbol(node.module, name)


class Program:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.modules = {name: Module(name, sources[name], sources) for name in sorted(sources)}

    def resolve(self, symbol: Symbol) -> Symbol:
        """Follows imports to where it is defined."""
        while (module := self.modules.get(symbol.module)) and symbol.name in module.aliases:
            symbol = module.aliases[symbol.name]
        return symbol

    def imported(self, module: Module, imports: Iterable[Import]) -> list[str]:
        return [name for node in imports if (name := module.target(node).module) in self.modules]

    def in_order(self, roots: Iterable[str], *, only_eager: bool = False) -> list[str]:
        """The roots and what importing them imports, each after all that it needs."""
        done: list[str] = []

        def add(name: str, path: list[str]) -> None:
            if name in done:
                return
            module, path = self.modules[name], [*path, name]
            for node in module.eager if only_eager else module.at_import:
                for needed in self.imported(module, [node]):
                    if needed in path:
                        raise module.refusal(
                            node, f"the imports run in a circle: {' > '.join([*path, needed])}"
                        )
                    add(needed, path)
            done.append(name)

        for root in roots:
            add(root, [])
        return done
