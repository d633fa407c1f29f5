"""What each scene takes of the heap. The scenes are found in the source, so a new one needs no entry here."""

import ast
import importlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from picopoker.errors import InputError
from picopoker.runtime.scenes import Scene
from picopoker_host import bundle, sim
from picopoker_host.emulator import Emulator
from picopoker_host.emulator.app import PROMPT, with_stand_ins
from picopoker_host.uf2 import Firmware

# A scene weighs what unloading it gives back.
_WEIGH = """\
import gc, json
from picopoker import loader
from picopoker.runtime import scenes, stack
scenes.set_up(bytearray())
def load(wanted):
    for package, modules in wanted:
        scenes.loaded.append(scenes.Scene(package, 0))
        scenes.loaded[-1].users = 1
        for module in modules:
            __import__(module)
def free_without(leaving):
    for scene in leaving:
        scene.users = 0
    scenes.unload_idle()
    return gc.mem_free()
for line in open("/scenes.json"):
    load(json.loads(line))
    loader.forget_last_buffer()  # as unloading does, which would free whatever lies there
    stack.wipe()
    gc.collect()
    before = gc.mem_free()
    print("@took", free_without(scenes.loaded[-1:]) - before)
    free_without(scenes.loaded)
"""
_DECLARATION = re.compile(r"^\w+ = Scene\(", re.MULTILINE)
_FRONT = re.compile(r"(picopoker\.games\.\w+)\.game")


@dataclass(frozen=True)
class Weight:
    package: str
    budget_kb: int
    code: int  # bytes


def _declared(sources: Mapping[str, str]) -> list[Scene]:
    sim.install()
    from picopoker.play import FRONT_KB

    found: dict[str, Scene] = {}
    for name, source in sources.items():
        if _DECLARATION.search(source):
            values = vars(importlib.import_module(name)).values()
            found |= {value.package: value for value in values if isinstance(value, Scene)}
        if front := _FRONT.fullmatch(name):
            found[front[1]] = Scene(front[1], FRONT_KB)
    return [found[package] for package in sorted(found)]


def _imported_by_functions(sources: Mapping[str, str]) -> set[str]:
    """Each name that may be a module."""
    names = set()
    for source in sources.values():
        for function in ast.walk(ast.parse(source)):
            for node in (
                ast.walk(function) if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef) else ()
            ):
                if isinstance(node, ast.Import):
                    names |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    names |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


def _modules(scenes: list[Scene], sources: Mapping[str, str]) -> dict[str, list[str]]:
    """By scene, its linked module and those that it loads later on."""
    later, modules = _imported_by_functions(sources), {scene.package: list[str]() for scene in scenes}
    for name in bundle.linker().linked:
        if name in later or name in modules or _FRONT.fullmatch(name):
            owners = [package for package in modules if f"{name}.".startswith(f"{package}.")]
            if owners:
                modules[max(owners, key=len)].append(name)
    return modules


def _beneath(scene: Scene, scenes: list[Scene]) -> list[Scene]:
    """What is loaded whenever it is: the scenes that it lies inside, and those that it needs."""
    below = [*(other for other in scenes if scene.package.startswith(f"{other.package}.")), *scene.needs]
    return [each for other in below for each in (*_beneath(other, scenes), other)]


def weigh(firmware: Firmware, files: Mapping[str, bytes]) -> list[Weight]:
    sources = bundle.sources()
    scenes = _declared(sources)
    modules = _modules(scenes, sources)
    loads = [dict.fromkeys(each.package for each in (*_beneath(scene, scenes), scene)) for scene in scenes]
    lines = [json.dumps([(package, modules[package]) for package in load]) for load in loads]
    added = {"/main.py": bundle.linker().script(_WEIGH).encode(), "/scenes.json": "\n".join(lines).encode()}
    with Emulator(firmware, with_stand_ins(firmware, {**files, **added})) as pico:
        printed = ""
        while PROMPT not in printed:
            pico.skip(500)
            printed += "".join(event.get("printed", "") for event in pico.take_events())
    took = re.findall(r"@took (-?\d+)", printed)
    if len(took) < len(scenes):
        cause = printed.partition("MicroPython v")[0].splitlines()[-1]
        raise InputError(f"{scenes[len(took)].package} did not load: {cause}")
    return [Weight(scene.package, scene.code_kb, int(size)) for scene, size in zip(scenes, took, strict=True)]
