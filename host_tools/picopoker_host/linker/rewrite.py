"""Rewrites one module to take its place in a unit."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from picopoker_host.linker.modules import (
    Comprehension,
    Function,
    Import,
    Module,
    Program,
    Symbol,
    bindings,
    bound_name,
)
from picopoker_host.linker.names import Names, is_special
from picopoker_host.linker.simplify import decorated
from picopoker_host.linker.units import Unit


@dataclass
class _Scope:
    """`names` has what each of its own is now called, and `modules` those that an import made a module."""

    names: dict[str, str]
    modules: dict[str, Symbol] = field(default_factory=dict)
    is_class: bool = False


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


class Rewriter(ast.NodeTransformer):
    def __init__(
        self, program: Program, units: Mapping[str, Unit], names: Names, unit: Unit, module: Module
    ) -> None:
        self._program = program
        self._units = units
        self._names = names
        self._unit = unit
        self._module = module
        self._scopes: list[_Scope] = []
        self._global_modules: dict[str, Symbol] = {}
        self._imports: list[ast.stmt] = []

    def statements(self) -> list[ast.stmt]:
        tree = ast.Module(self._module.statements, [])
        self.generic_visit(tree)
        return self._imports + tree.body

    def _home(self, symbol: Symbol) -> Unit | None:
        return self._unit if symbol.module == self._module.name else self._units.get(symbol.module)

    def _constant(self, symbol: Symbol) -> str | None:
        module = (
            self._module if symbol.module == self._module.name else self._program.modules.get(symbol.module)
        )
        return repr(module.constants[symbol.name]) if module and symbol.name in module.constants else None

    def _name_at_home(self, symbol: Symbol) -> str:
        home = self._home(symbol)
        if (
            not home
            or is_special(symbol.name)
            or (symbol.module == home.name and symbol.name in home.exported)
        ):
            return symbol.name
        return self._names.of(symbol, home.name)

    def _binding(self, name: str, symbol: Symbol) -> ast.stmt:
        """A statement that makes `name` stand for the symbol."""
        home = self._home(symbol)
        if constant := self._constant(symbol):
            source = f"{name} = {constant}"
        elif not symbol.name:  # "import a.b as c" would fail while a.b is being imported
            source = f"{name} = __import__({home.name if home else symbol.module!r}, None, None, ('',))"
        elif home is self._unit:
            source = f"{name} = {self._name_at_home(symbol)}"
        else:
            source = (
                f"from {home.name if home else symbol.module} import {self._name_at_home(symbol)} as {name}"
            )
        return ast.parse(source).body[0]

    def _global(self, symbol: Symbol) -> str:
        """Its name in this unit, which imports it if need be."""
        home = self._home(symbol)
        if home is self._unit and symbol.name:
            return self._name_at_home(symbol)
        if home and not symbol.name:
            symbol = Symbol(home.modules[-1].name)  # the same for each module of that unit
        name = self._names.of(symbol, self._unit.name)
        if name not in self._unit.imported:
            self._unit.imported.add(name)
            self._imports.append(self._binding(name, symbol))
        return name

    def _scope_of(self, name: str) -> _Scope | None:
        for scope in reversed(self._scopes):
            if name in scope.names and (scope is self._scopes[-1] or not scope.is_class):
                return scope
        return None

    def _symbol(self, name: str) -> Symbol | None:
        """The global that the name means here, if it is neither local nor built in."""
        module = self._module
        if self._scope_of(name):
            return None
        if name in module.aliases:
            return self._program.resolve(module.aliases[name])
        return Symbol(module.name, name) if name in module.definitions or name in module.constants else None

    def _renamed(self, name: str) -> str:
        if scope := self._scope_of(name):
            return scope.names[name]
        symbol = self._symbol(name)
        return self._global(symbol) if symbol else name

    def _bound(self, name: str) -> str:
        """A class's names hide globals only from the statement that binds them."""
        if self._scopes and self._scopes[-1].is_class:
            self._scopes[-1].names[name] = self._names.attribute(name, self._unit)
        return self._renamed(name)

    def _reference(self, symbol: Symbol, context: ast.expr_context) -> ast.expr:
        constant = self._constant(symbol)
        return _expression(constant) if constant else ast.Name(self._global(symbol), context)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if not isinstance(node.ctx, ast.Load):
            return ast.Name(self._bound(node.id), node.ctx)
        symbol = self._symbol(node.id)
        return self._reference(symbol, node.ctx) if symbol else ast.Name(self._renamed(node.id), node.ctx)

    def _meant(self, name: str) -> Symbol | None:
        scope = self._scope_of(name)
        return (scope.modules if scope else self._global_modules).get(name) or self._symbol(name)

    def _module_meant(self, node: ast.expr) -> Symbol | None:
        symbol = self._meant(node.id) if isinstance(node, ast.Name) else None
        return symbol if symbol and not symbol.name and symbol.module in self._units else None

    def _is_foreign(self, node: ast.expr) -> bool:
        """Whether it is something imported from outside the program."""
        if isinstance(node, ast.Attribute):
            return self._is_foreign(node.value)
        symbol = isinstance(node, ast.Name) and self._meant(node.id)
        return isinstance(symbol, Symbol) and not self._home(symbol)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if self._is_foreign(node.value):
            return ast.Attribute(self.visit(node.value), node.attr, node.ctx)
        if not (owner := self._module_meant(node.value)):
            return ast.Attribute(
                self.visit(node.value), self._names.attribute(node.attr, self._unit), node.ctx
            )
        symbol = self._program.resolve(Symbol(owner.module, node.attr))
        if self._home(symbol) is self._unit or self._constant(symbol):
            return self._reference(symbol, node.ctx)
        if symbol.module == owner.module:
            return ast.Attribute(self.visit(node.value), self._name_at_home(symbol), node.ctx)
        raise self._module.refusal(node, f"import {node.attr} from {symbol.module}, which defines it")

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        node.value = self.visit(node.value)
        node.targets = [self.visit(target) for target in node.targets]
        if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
            # Only without the brackets that `unparse` would add does MicroPython build no tuple.
            node.value = ast.Name(", ".join(map(ast.unparse, node.value.elts)))
        return node

    def visit_Import(self, node: Import) -> ast.stmt:
        name, symbol = bound_name(node), self._program.resolve(self._module.target(node))
        if not symbol.name:
            (self._scopes[-1].modules if self._scopes else self._global_modules)[name] = symbol
        return self._binding(self._bound(name), symbol)

    visit_ImportFrom = visit_Import

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> ast.stmt:
        node.names = [self._renamed(name) for name in node.names]
        return node

    visit_Nonlocal = visit_Global

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        node.name = node.name and self._bound(node.name)
        return self.generic_visit(node)

    def _within(self, scope: _Scope, nodes: Iterable[ast.AST]) -> None:
        self._scopes.append(scope)
        for node in nodes:
            self.generic_visit(node)
        self._scopes.pop()

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        node.bases = [self.visit(base) for base in node.bases]
        node.decorator_list = [self.visit(decorator) for decorator in node.decorator_list]
        self._within(_Scope({}, is_class=True), [body := ast.Module(node.body, [])])
        node.name, node.body = self._bound(node.name), body.body
        return node

    def _function_scope(self, arguments: ast.arguments, body: list[ast.stmt], is_offered: bool) -> _Scope:
        """Of a function's own names, the compiler stores those of its parameters and inner functions."""
        arguments.defaults = [self.visit(default) for default in arguments.defaults]
        arguments.kw_defaults = [default and self.visit(default) for default in arguments.kw_defaults]
        stars = filter(None, [arguments.vararg, arguments.kwarg])
        parameters = [*arguments.args, *arguments.kwonlyargs, *stars]
        shared = {name for node in body if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
        names = {
            name: name for name in [*bindings(body), *(one.arg for one in parameters)] if name not in shared
        }
        stored = [one.arg for one in parameters] + [node.name for node in body if isinstance(node, Function)]
        outer = sum(
            new != old for scope in self._scopes if not scope.is_class for old, new in scope.names.items()
        )
        for name in [] if is_offered else stored:
            names[name] = self._names.parameter(name, outer + sum(new != old for old, new in names.items()))
        for parameter in parameters:
            parameter.arg = names[parameter.arg]
        return _Scope(names)

    def visit_FunctionDef(self, node: Function) -> ast.stmt:
        compilers = decorated(node, "viper", "native", "asm_thumb")  # the compiler knows these by name
        if not compilers:
            node.decorator_list = [self.visit(decorator) for decorator in node.decorator_list]
        body = ast.Module(node.body, [])
        if decorated(node, "asm_thumb"):
            _Assembly(self._module.constants).visit(body)
        else:
            self._within(self._function_scope(node.args, node.body, self._unit.is_whole), [body])
        node.name, node.body = self._bound(node.name), body.body
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        body = ast.Expr(node.body)
        self._within(self._function_scope(node.args, [body], False), [body])
        node.body = body.value
        return node

    def visit_ListComp(self, node: Comprehension) -> ast.expr:
        first = node.generators[0]
        source, first.iter = self.visit(first.iter), ast.Constant(None)  # it is outside the scope
        self._within(_Scope({name: name for name in bindings(one.target for one in node.generators)}), [node])
        first.iter = source
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


class _Assembly(ast.NodeTransformer):
    """Its names are instructions, registers and labels, but for constants."""

    def __init__(self, constants: Mapping[str, object]) -> None:
        self._constants = constants

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _expression(repr(self._constants[node.id])) if node.id in self._constants else node
