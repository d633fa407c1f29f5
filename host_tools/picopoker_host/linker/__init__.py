"""Links the board's source for flashing: the core becomes one module, and so does each scene.

MicroPython keeps a table and a dictionary for every module, and interns every name that it meets, for good.
So the linker also puts constants in place, and numbers each module's globals from zero, so that all modules
share the same few names. docs/development.md says what that saves, and what it asks of the source.
"""

import ast
from collections import Counter
from collections.abc import Mapping

from picopoker_host.linker import firmware_names, lines, refusals, sentences, unused
from picopoker_host.linker.modules import SCRIPT, Function, Module, Program, Symbol
from picopoker_host.linker.names import Names, ReadableNames
from picopoker_host.linker.rewrite import Rewriter
from picopoker_host.linker.units import CORE, ENTRIES, LOADER, Unit, plan

_ONE_BYTE_NAMES = 120
_BUSY_BUILT_INS = "abs all any bool chr dict enumerate int len list max min ord range sorted str sum type zip"


def _commonest_first(tree: ast.Module) -> str:
    """Dead code. The compiler numbers names as it meets them, and only the first 128 take a single byte."""
    used = Counter(node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    used.update(node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id[1:].isdigit())
    used.update(node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))
    names = [name for name, _ in used.most_common(_ONE_BYTE_NAMES) if name.isidentifier()]
    return f"if not __name__: __name__.{'.'.join(names)}\n" if len(used) > _ONE_BYTE_NAMES // 2 else ""


def _built_ins(tree: ast.Module) -> str:
    """As globals they are found at once. Otherwise each use first searches all the globals in vain."""
    functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
    used = {node.id for function in functions for node in ast.walk(function) if isinstance(node, ast.Name)}
    return "".join(f"{name} = {name}\n" for name in _BUSY_BUILT_INS.split() if name in used)


class Linker:
    """`sources` has the text of each module by its dotted name, and so does `linked`.

    Raises LinkError for source whose meaning it cannot keep.
    If it is `readable`, names stay, and line 7,042 of a unit is line 42 of its seventh module.
    """

    def __init__(self, sources: Mapping[str, str], *, readable: bool = False) -> None:
        self.readable = readable
        self._program = Program(sources)
        self._units = plan(self._program)
        modules, in_firmware = self._program.modules, firmware_names.attributes()
        for name, module in modules.items():
            if not LOADER.fullmatch(name):
                refusals.check(self._program, module)
        self._names = (ReadableNames if readable else Names)(self._program, self._units, in_firmware)
        joined = [modules[name] for name, unit in self._units.items() if not unit.is_whole]
        unused.drop(joined, modules.values(), ENTRIES, in_firmware)
        self.sentences = self._move_text()
        self.linked = {unit.name: self._link(unit) for unit in dict.fromkeys(self._units.values())}

    def _move_text(self) -> list[str]:
        moved = sentences.Sentences()
        for unit in [unit for unit in dict.fromkeys(self._units.values()) if not unit.is_whole]:
            moved.short_words, first = None if unit.name == CORE else [], unit.modules[0]
            for module in unit.modules:
                module.aliases[sentences.READER] = Symbol("picopoker.loader", "sentence")
                if module is not first:
                    module.aliases[sentences.WORDS] = Symbol(first.name, sentences.WORDS)
                for statement in module.statements:
                    moved.visit(statement)
            if moved.short_words:
                first.definitions.add(sentences.WORDS)
                first.statements[:0] = ast.parse(f"{sentences.WORDS} = {tuple(moved.short_words)!r}").body
        return list(moved.numbers)

    def _link(self, unit: Unit) -> str:
        tree = ast.Module([], [])
        for number, module in enumerate(unit.modules, len(unit.modules) > 1):
            statements = Rewriter(self._program, self._units, self._names, unit, module).statements()
            lines.number(statements, number)
            tree.body += statements
        if self.readable:
            return lines.spaced_out(tree) + "\n"
        return ("" if unit.is_whole else _commonest_first(tree) + _built_ins(tree)) + ast.unparse(tree) + "\n"

    def script(self, source: str) -> str:
        """Source that reaches into the linked program as `source` does into the plain one."""
        module = Module(SCRIPT, source, self._program.modules)
        return self._link(Unit(module.name, [module], module.definitions, is_whole=True))
