"""Keeps text out of the heap.

A sentence, or anything that only a refusal says, stays in flash until it is said. A scene's short words for
the displays go in a tuple that leaves with the scene. The compiler would otherwise intern them for good.
"""

import ast

from picopoker_host.linker.modules import Function

_SHORTEST, _FEWEST_SPACES = 20, 2
_LONGEST_INTERNED = 10
READER = "_sentence"
WORDS = "_words"


class Sentences(ast.NodeTransformer):
    """Puts a call of READER in the place of each. It is given the sentence's number."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self._depth = 0
        self._refusals: set[ast.expr] = set()
        self.short_words: list[str] | None = None  # those of the scene that is being visited, as WORDS

    def visit_FunctionDef(self, node: Function) -> ast.AST:
        self._depth += 1
        self.generic_visit(node)
        self._depth -= 1
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        no_room_for_a_file = node.type and "MemoryError" in ast.unparse(node.type)
        return node if no_room_for_a_file else self.generic_visit(node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        self._refusals.update(node.exc.args if isinstance(node.exc, ast.Call) else [])
        return self.generic_visit(node)

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        is_constant = all(isinstance(item, ast.Constant) for item in node.elts)
        return node if is_constant else self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        words = node.value
        if not (self._depth and isinstance(words, str)) or "\n" in words:
            return node
        if node in self._refusals or (len(words) >= _SHORTEST and words.count(" ") >= _FEWEST_SPACES):
            number = self.numbers.setdefault(words, len(self.numbers))
            return ast.Call(ast.Name(READER, ast.Load()), [ast.Constant(number)], [])
        is_key = words.isidentifier() and words.islower()
        if self.short_words is None or is_key or not 2 < len(words) <= _LONGEST_INTERNED:
            return node
        if words not in self.short_words:
            self.short_words.append(words)
        return ast.Subscript(
            ast.Name(WORDS, ast.Load()), ast.Constant(self.short_words.index(words)), ast.Load()
        )
