"""Measure hold'em's speed and heap on real firmware: .venv/bin/python benchmarks/holdem.py FIRMWARE.uf2"""

import argparse
import re
import tempfile
from pathlib import Path

from picopoker_host import bundle, paths, uf2
from picopoker_host.emulator import Emulator
from picopoker_host.usb.connection import connect

SCRIPT = Path(__file__).parent / "on_board/holdem_costs.py"


def kernels_as_bytecode() -> bytes:
    """The same source without its decorators and casts, so that it indexes the arrays themselves."""
    source = (paths.DEVICE / "poker/holdem/kernels.py").read_text()
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "kernels.py")
        plain.write_text(re.sub(r"@micropython\.viper|ptr\d+(?=\()", "", source))
        return bundle.compile_module(plain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("firmware", type=Path)
    firmware = uf2.read(parser.parse_args().firmware)
    files = {
        "/holdem_costs.mpy": bundle.compile_module(SCRIPT),
        "/bytecode_kernels.mpy": kernels_as_bytecode(),
    }
    with Emulator(firmware, bundle.code() | files) as pico, connect(pico.port) as board:
        print(board.run("import holdem_costs", timeout=900), end="")


if __name__ == "__main__":
    main()
