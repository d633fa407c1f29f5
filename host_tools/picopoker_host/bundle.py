"""The files that `picopoker flash` puts on a board, by their paths there."""

import gzip
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from picopoker.errors import InputError
from picopoker_host import libraries, page, paths


def compile_module(source: Path) -> bytes:
    """Bytecode, with machine code that both the RP2040 and the RP2350 run."""
    with tempfile.TemporaryDirectory() as folder:
        compiled = Path(folder, "module.mpy")
        arguments = ["-march=armv6m", "-s", source.name, "-o", compiled, source]
        compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise InputError(f"cannot compile {source}: {' '.join(complaint.split())}")
        return compiled.read_bytes()


def code() -> dict[str, bytes]:
    sources = {f"/lib/{path.name}": path for path in libraries.directory().glob("*.py")}
    for path in paths.DEVICE.rglob("*.py"):
        sources[f"/{path.relative_to(paths.DEVICE.parent).as_posix()}"] = path
    return {f"{name.removesuffix('.py')}.mpy": compile_module(path) for name, path in sorted(sources.items())}


def build() -> dict[str, bytes]:
    return {
        **code(),
        "/page.html.gz": gzip.compress(page.build(), mtime=0),
        "/default.pack": paths.PACK.read_bytes(),
        "/main.py": paths.MAIN.read_bytes(),
    }
