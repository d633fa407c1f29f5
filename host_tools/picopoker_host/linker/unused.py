"""Drops the functions, classes and methods that nothing on the board names."""

import ast
from collections.abc import Iterable, Iterator, Set

from picopoker_host.linker.modules import Function, Module
from picopoker_host.linker.names import is_special

UNNAMED = "_"
_PLAIN_DECORATORS = {
    *("property", "staticmethod", "classmethod"),
    *("micropython.native", "micropython.viper", "micropython.asm_thumb"),
}


def _mentions(nodes: Iterable[ast.AST]) -> Iterator[object]:
    for node in nodes:
        match node:
            case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name) | ast.Constant(name):
                yield name


def _is_registered(node: Function | ast.ClassDef) -> bool:
    """A decorator may keep what it is given, and call it without ever naming it."""
    return any(ast.unparse(decorator) not in _PLAIN_DECORATORS for decorator in node.decorator_list)


def drop(
    modules: Iterable[Module], everything: Iterable[Module], entries: Set[str], in_firmware: Set[str]
) -> None:
    """`entries` are called from outside, and so may a method be that the firmware knows, like `readinto`."""
    mentions = {name for module in everything for name in _mentions(module.nodes)}

    def used(body: list[ast.stmt], kept: Set[str]) -> list[ast.stmt]:
        named = [node for node in body if isinstance(node, Function | ast.ClassDef)]
        unused = [
            node
            for node in named
            if not (
                node.name in mentions or node.name in kept or is_special(node.name) or _is_registered(node)
            )
        ]
        return [node for node in body if node not in unused] or [ast.Pass()]

    for module in modules:
        for node in module.statements:  # these need no global each
            if isinstance(node, Function) and _is_registered(node) and node.name not in {*mentions, *entries}:
                node.name = UNNAMED
        module.statements = used(module.statements, entries)
        for node in module.statements:
            if isinstance(node, ast.ClassDef):
                node.body = used(node.body, {*entries, *in_firmware})
