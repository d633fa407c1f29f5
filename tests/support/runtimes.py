"""Runs a script on one of three Pythons with the board's code on its path, and returns what it printed."""

import os
import subprocess
import sys
from pathlib import Path

from picopoker_host import libraries
from tests.support import ROOT

DEVICE = ROOT / "device"
ON_BOARD = Path(__file__).with_name("on_board")  # has the `rp2` that linked code needs
TIMEOUT = 300


def _output(command, timeout, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, check=False, **options)
    assert done.returncode == 0, f"exit status {done.returncode}\n{done.stdout[-4000:]}{done.stderr}"
    return done.stdout


class CPython:
    def run(self, source, *, cwd=None, timeout=TIMEOUT):
        return _output([sys.executable, "-c", f"import picopoker_host\n{source}"], timeout, cwd=cwd)


class UnixPort:
    def __init__(self, executable):
        self.executable = str(executable)

    def command(self, *arguments, heap=None):
        """`heap` is a size such as "400K". Objects here are about twice their size on the board."""
        return [self.executable, "-X", f"heapsize={heap or '16M'}", *map(str, arguments)]

    def environment(self, *first):
        """The folders in `first` come before the board's code and libraries on the path."""
        path = [*first, DEVICE, ".frozen", libraries.directory()]
        return {**os.environ, "MICROPYPATH": ":".join(map(str, path))}

    def run(self, source, *, cwd=None, heap=None, path=(), timeout=TIMEOUT):
        return _output(self.command("-c", source, heap=heap), timeout, cwd=cwd, env=self.environment(*path))


class WebAssemblyPort:
    def __init__(self, node):
        self._node = node

    def run(self, source, *, cwd=None, timeout=TIMEOUT):
        """The script works on a copy of the files in `cwd`."""
        loader = Path(__file__).with_name("webassembly.mjs")
        return _output([self._node, loader, DEVICE, *filter(None, [cwd])], timeout, input=source)
