"""Small programs, flashed as the real one is and run on the Unix port."""

import textwrap

from picopoker_host import bundle
from picopoker_host.linker import Linker
from tests.support.runtimes import ON_BOARD

LOADER = {"picopoker", *(name for name in bundle.sources() if name.startswith("picopoker.loader"))}


def sources(modules):
    real = {name: text for name, text in bundle.sources().items() if name in LOADER}
    return real | {f"picopoker.{name}": textwrap.dedent(text) for name, text in modules.items()}


def printed(micropython, folder, files):
    for name, content in files.items():
        (path := folder / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return micropython.run("from picopoker.app import App; App()", path=[folder, ON_BOARD])


def run_linked(micropython, folder, modules):
    return printed(micropython, folder, bundle.linked_files(Linker(sources(modules)), "host"))
