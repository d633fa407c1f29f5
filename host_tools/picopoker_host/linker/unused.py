"""Drops the functions, classes and methods that nothing on the board names."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator

from picopoker_host.linker.modules import Function, Module
from picopoker_host.linker.names import is_special


def _mentions(nodes: Iterable[ast.AST]) -> Iterator[object]:
    for node in nodes:
        match node:
            case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name) | ast.Constant(name):
                yield name


def drop(modules: Iterable[Module], everything: Iterable[Module], kept: set[str]) -> None:
    mentions = Counter(name for module in everything for name in _mentions(module.nodes))

    def used(body: list[ast.stmt]) -> list[ast.stmt]:
        named = [node for node in body if isinstance(node, Function | ast.ClassDef)]
        unused = [
            node for node in named if not (mentions[node.name] or node.name in kept or is_special(node.name))
        ]
        return [node for node in body if node not in unused] or [ast.Pass()]

    for module in modules:
        module.statements = used(module.statements)
        for node in module.statements:
            if isinstance(node, ast.ClassDef):
                node.body = used(node.body)
