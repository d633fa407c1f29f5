"""Spaces linked source out, so that a traceback's line numbers lead back to the modules."""

import ast

LINES_A_MODULE = 1000


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def number(statements: list[ast.stmt], module_number: int) -> None:
    for node in _statements(ast.Module(statements, [])):
        node.lineno = module_number * LINES_A_MODULE + getattr(node, "lineno", 0)


def spaced_out(tree: ast.Module) -> str:
    """The tree's source, with each statement on its own `lineno` unless the text is past that already."""
    text = ast.unparse(tree)
    pairs = zip(_statements(ast.parse(text)), _statements(tree), strict=True)
    wanted = {written.lineno: original.lineno for written, original in pairs}
    lines: list[str] = []
    for place, line in enumerate(text.split("\n"), 1):
        if line:
            lines += [""] * (wanted.get(place, 0) - 1 - len(lines)) + [line]
    return "\n".join(lines)
