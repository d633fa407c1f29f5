"""Finds the Python whose meaning linking would change. Nearly all of it looks at a name as text."""

import ast
from collections.abc import Iterator

from picopoker_host.linker.modules import Function, Module, Program, lists_its_fields
from picopoker_host.linker.names import namedtuple_fields

_BY_NAME = {"getattr", "setattr", "hasattr", "delattr"}
_SEE_ALL_NAMES = {"globals", "locals", "vars", "dir", "eval", "exec"}
_GIVEN_NAMES = {"__getattr__", "__setattr__", "__delattr__"}
_ABOUT_THE_SOURCE = {"__name__", "__qualname__", "__module__", "__file__", "__doc__"}
_SHORTENED = "names are shortened on the board"


def _root(node: ast.expr) -> str:
    """The name that an expression such as `sys.modules.get(name)` starts with."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _exempt(module: Module) -> Iterator[ast.AST]:
    """The nodes that only look like what is refused."""
    for node in module.nodes:
        match node:
            case ast.ClassDef() if lists_its_fields(node):  # so its attributes keep their names
                yield from (call for call in ast.walk(node) if isinstance(call, ast.Call))
            case ast.Attribute(ast.Name("self"), "__dict__"):
                yield node
            case ast.Call(ast.Name(function), [owner, *_]) if function in _BY_NAME:
                imported = module.aliases.get(_root(owner))
                if imported and not imported.name:  # a module that is used like this keeps its names
                    yield node
            case ast.ExceptHandler(name=str(error)):  # the name of an error's class is only ever reported
                yield from (one for one in ast.walk(node) if ast.unparse(one) == f"type({error}).__name__")
            case ast.FunctionDef() | ast.AsyncFunctionDef() if node.args.kwarg:
                passed_on = f"**{node.args.kwarg.arg}"  # their keys are written out where it is called
                yield from (one for one in ast.walk(node) if ast.unparse(one) == passed_on)
            case ast.Call(ast.Name("dict")):
                yield from node.keywords


def _objection(node: ast.AST, module: Module) -> str | None:
    match node:
        case ast.Call(ast.Name(function), [_, name, *_]) if function in _BY_NAME:
            if not isinstance(name, ast.Constant):
                return f"{function}() needs its name written out, as {_SHORTENED}. Use a dictionary"
        case ast.Call(ast.Name(function)) if function in _SEE_ALL_NAMES - module.definitions:
            return f"{function}() cannot be used, as {_SHORTENED}"
        case ast.Call() if namedtuple_fields(node) is None:
            return f"a namedtuple needs its fields written out, as {_SHORTENED}"
        case ast.keyword(None):
            return f"write these arguments out: ** would look for parameters whose {_SHORTENED}"
        case ast.Attribute(attr=name) | ast.Name(name) if name in _ABOUT_THE_SOURCE | {"__dict__"}:
            return f"{name} is not what it is in the source, as modules are joined and {_SHORTENED}"
        case ast.FunctionDef(name) if name in _GIVEN_NAMES:
            return f"{name} would be given the wrong text, as {_SHORTENED}"
        case ast.Match():
            return "MicroPython has no match statement"
    if isinstance(node, Function) and node.args.posonlyargs:
        return "MicroPython has no positional-only parameters"
    return None


def _check_imports(program: Program, module: Module) -> None:
    for node in module.eager:
        symbol = program.resolve(module.target(node))
        source = program.modules.get(symbol.module)
        if source and symbol.name in source.rebound:
            raise module.refusal(
                node,
                f"{symbol.module} assigns to {symbol.name} again, and on the board this copy would follow. "
                "Import the module instead",
            )
    used = {node.id for node in module.nodes if isinstance(node, ast.Name)}
    for node in module.eager + module.lazy:
        package, _, rest = node.names[0].name.partition(".")
        if rest and package in used and not node.names[0].asname:
            raise module.refusal(node, f"{package} may be no module on the board. Use from ... import ...")


def check(program: Program, module: Module) -> None:
    """Raises LinkError for the first thing in the module that cannot be kept."""
    _check_imports(program, module)
    exempt = set(_exempt(module))
    for node in module.nodes:
        if node not in exempt and (objection := _objection(node, module)):
            raise module.refusal(node, objection)
