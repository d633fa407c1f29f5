"""Measure Balatro's speed and heap on real firmware: .venv/bin/python benchmarks/balatro.py FIRMWARE.uf2"""

import argparse
from pathlib import Path

from picopoker_host import bundle, uf2
from picopoker_host.emulator import Emulator
from picopoker_host.usb.connection import connect

SCRIPT = Path(__file__).parent / "on_board/balatro_costs.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("firmware", type=Path)
    firmware = uf2.read(parser.parse_args().firmware)
    files = bundle.code() | {"/balatro_costs.mpy": bundle.compile_module(SCRIPT)}
    with Emulator(firmware, files) as pico, connect(pico.port) as board:
        print(board.run("import balatro_costs", timeout=900), end="")


if __name__ == "__main__":
    main()
