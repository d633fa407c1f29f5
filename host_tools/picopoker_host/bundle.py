"""The files that `picopoker flash` puts on a board, by their paths there."""

import gzip
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from picopoker.errors import InputError
from picopoker_host import libraries, page, paths, symbols


def compile_module(source: Path, *, debug: bool = False, processor: str = "armv6m") -> bytes:
    """Bytecode, with machine code that both the RP2040 and the RP2350 run. -O3 drops line numbers."""
    with tempfile.TemporaryDirectory() as folder:
        compiled = Path(folder, "module.mpy")
        arguments = [
            f"-march={processor}",
            "-O0" if debug else "-O3",
            "-s",
            source.name,
            "-o",
            compiled,
            source,
        ]
        compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise InputError(f"cannot compile {source}: {' '.join(complaint.split())}")
        return compiled.read_bytes()


def sources() -> dict[str, Path]:
    found = {f"/lib/{path.stem}.mpy": path for path in libraries.directory().glob("*.py")}
    for path in paths.DEVICE.rglob("*.py"):
        found[f"/{path.relative_to(paths.DEVICE.parent).with_suffix('.mpy').as_posix()}"] = path
    return dict(sorted(found.items()))


def code(*, debug: bool = False) -> dict[str, bytes]:
    """`debug` keeps line numbers and private names for tracebacks, at the heap's expense."""
    modules = {name: compile_module(path, debug=debug) for name, path in sources().items()}
    keep = symbols.shared_names(path.read_text("utf-8") for path in sources().values())
    return modules if debug else {name: symbols.strip(module, keep) for name, module in modules.items()}


def build(*, debug: bool = False) -> dict[str, bytes]:
    return {
        **code(debug=debug),
        "/page.html.gz": gzip.compress(page.build(), mtime=0),
        "/default.pack": paths.PACK.read_bytes(),
        "/main.py": paths.MAIN.read_bytes(),
    }
