"""The map in docs/development.md, held to. Imports that are only for types count like any other."""

import ast
import graphlib

import pytest

from picopoker_host import bundle

LAYERS = [
    {"app", "repl", "poker"},
    {"web"},
    {"board"},
    {"play", "sight"},
    {"teaching"},
    {"games", "vision"},
    {"watching"},
    {"storage", "watch"},
    {"cards", "spelling", "hands", "screens", "notices", "ordering", "accents"},
    {"runtime"},
    {"errors", "loader", ""},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}


@pytest.fixture(scope="module")
def nodes():
    """Each module's name, with each node of its source."""
    return [(name, node) for name, text in bundle.sources().items() for node in ast.walk(ast.parse(text))]


@pytest.fixture(scope="module")
def imports(nodes):
    modules, found = {name for name, _ in nodes}, set()
    for name, node in nodes:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            package = getattr(node, "module", alias.name)
            found.add((name, inner if (inner := f"{package}.{alias.name}") in modules else package))
    return {(one, other) for one, other in found if other in modules}


def part(module, depth=1):
    return [*module.split("."), "", "", ""][depth]


def test_imports_point_one_way(imports):
    assert {(one, other) for one, other in imports if LEVEL[part(one)] > LEVEL[part(other)]} == set()


def test_no_imports_run_in_a_circle(imports):
    graph = graphlib.TopologicalSorter()
    for one, other in imports:
        if not f"{one}.".startswith(f"{other}."):  # a module's own packages come first anyway
            graph.add(one, other)
    assert len(list(graph.static_order())) > 100


def test_a_game_knows_no_other_game_and_its_parts_do_not_know_its_front(imports):
    within = {(one, other) for one, other in imports if part(one) == part(other) == "games"}
    assert {(one, other) for one, other in within if part(other, 2) not in ("", part(one, 2))} == set()
    assert {(one, other) for one, other in within if part(other, 3) == "game"} == set()


def test_only_scenes_touches_what_is_loaded(nodes):
    names = [(name, node) for name, node in nodes if isinstance(node, ast.Name | ast.Attribute)]
    touching = {name for name, node in names if ast.unparse(node) in ("sys.modules", "__import__")}
    assert touching == {"picopoker.runtime.scenes"}


def test_no_sort_has_a_key_as_micropython_would_put_ties_in_another_order(nodes):
    calls = [(name, node) for name, node in nodes if isinstance(node, ast.Call)]
    sorts = [(name, call) for name, call in calls if ast.unparse(call.func).endswith(("sorted", ".sort"))]
    keyed = [(name, call.lineno) for name, call in sorts if any(word.arg == "key" for word in call.keywords)]
    assert (keyed, len(sorts) > 20) == ([], True)
