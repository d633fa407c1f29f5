"""The map in docs/development.md, held to."""

import ast
import graphlib

import pytest

from picopoker_host import bundle
from picopoker_host.linker.modules import Program

LAYERS = [
    {"app", "repl", "poker"},
    {"web", "board"},
    {"play", "sight"},
    {"choices", "teaching"},
    {"games", "vision", "saves"},
    {
        "cards",
        "data",
        "spelling",
        "stack",
        "stack_thumb",
        "hands",
        "storage",
        "screens",
        "pieces",
        "turn",
        "notices",
        "scenes",
    },
    {"errors", "linked", "in_place", "flash_map", "names", ""},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}


@pytest.fixture(scope="module")
def program():
    return Program(bundle.sources())


@pytest.fixture(scope="module")
def imports(program):
    modules = program.modules.values()
    return {(one.name, other) for one in modules for other in program.imported(one, one.eager + one.lazy)}


def part(module, depth=1):
    return [*module.split("."), "", ""][depth]


def test_imports_point_one_way(imports):
    assert {(one, other) for one, other in imports if LEVEL[part(one)] > LEVEL[part(other)]} == set()
    assert {(one, other) for one, other in imports if {part(one), part(other)} == LAYERS[1]} == set()


def test_no_imports_run_in_a_circle_even_from_inside_functions(program, imports):
    graph = {name: set() for name in program.modules}
    for one, other in imports:
        if not f"{one}.".startswith(f"{other}."):  # a module's own packages come first anyway
            graph[one].add(other)
    assert sorted(graphlib.TopologicalSorter(graph).static_order()) == sorted(program.modules)


def test_a_game_knows_no_other_game(imports):
    between_games = {
        (part(one, 2), part(other, 2)) for one, other in imports if part(one) == part(other) == "games"
    }
    assert {pair for pair in between_games if pair[1] not in ("", pair[0])} == set()


def test_only_scenes_touches_what_is_loaded(program):
    def touches(node):
        return isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) in (
            "sys.modules",
            "__import__",
        )

    assert [one.name for one in program.modules.values() if any(map(touches, one.nodes))] == [
        "picopoker.scenes"
    ]
