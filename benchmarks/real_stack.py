"""The same requests over the firmware's own Wi-Fi and over the bench's stand-ins, in the board's own ms.

python -m benchmarks.real_stack FILE, with a Pico W's firmware. It prints rows of docs/wifi.md.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from picopoker_host import uf2
from picopoker_host.bench.phone import Phone
from tests.support.board import TWO_PAIR, two_pair
from tests.support.firmware import running_firmware
from tests.support.wifi.board import WirelessBoard

LULL_MS = 10_000  # in which a show ends and the reader loads
STEPS: dict[str, Callable[[Phone], object]] = {
    "the page": lambda phone: phone.request("GET", "/"),
    "`two-pair.jpg`": lambda phone: phone.read(two_pair()),
    "its move in Classic": lambda phone: phone.act("play", cards=TWO_PAIR),
}


def on_real_stack(path: Path) -> dict[str, float]:
    with WirelessBoard(uf2.read(path)) as board:
        board.wait_until_ready()
        times = {"ready": board.ms}
        phone = board.new_phone()
        phone.state()  # a new connection's first request stalls
        for name, step in STEPS.items():
            board.skip(LULL_MS)
            start = board.ms
            step(phone)
            times[name] = board.ms - start
    return times


def on_stand_ins(path: Path) -> dict[str, float]:
    with running_firmware(path) as board:
        times = {"ready": board.ready_ms}
        board.phone.state()
        for name, step in STEPS.items():
            board.skip(LULL_MS)
            with board.measure() as span:
                step(board.phone)
            times[name] = span.ms
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uf2", type=Path)
    path = parser.parse_args().uf2
    real, stood_in = on_real_stack(path), on_stand_ins(path)
    for name in real:
        print(f"| {name} | {real[name]:.0f} | {stood_in[name]:.0f} |")


if __name__ == "__main__":
    main()
