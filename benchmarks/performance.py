"""Runs the benchmarks that docs/performance.md quotes, and writes their output into that page."""

import argparse
import csv
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/performance.md"
PHOTOS = ROOT.parent / "shared/photos"
BLOCKS = ("photos", "games", "baseline", "soak")


def five_card_scenes() -> list[str]:
    """The first scene of five laid-out cards from each source."""
    chosen: dict[str, str] = {}
    with (PHOTOS / "labels.csv").open(newline="") as labels:
        for row in csv.DictReader(labels):
            if (row["kind"], row["layout"], len(row["cards"].split())) == ("scene", "separate", 5):
                chosen.setdefault(row["source"], str(PHOTOS / row["file"]))
    return list(chosen.values())


def output_of(*arguments: str) -> str:
    lines = []
    command = [sys.executable, "-m", "picopoker_host", "bench", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bench:
        for line in bench.stdout or ():
            print(line, end="", flush=True)
            lines.append(line)
    if bench.returncode:
        sys.exit(bench.returncode)
    return "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uf2", help="Pico W firmware with ulab")
    parser.add_argument("--only", nargs="+", choices=BLOCKS, default=BLOCKS)
    args = parser.parse_args()
    scenes = five_card_scenes()
    options = {
        "photos": scenes,
        "games": ["--game=balatro", "--game=holdem", *scenes],
        "baseline": ["--baseline", scenes[0]],
        "soak": ["--soak=100", "--game=balatro", *scenes[:5]],
    }
    for block in args.only:
        output = output_of("--uf2", args.uf2, *options[block])
        if block != "photos":  # the first paragraph is the same every time
            output = output.partition("\n\n")[2]
        fenced = re.compile(rf"(?<=```text {block}\n).*?(?=```)", re.DOTALL)
        PAGE.write_text(fenced.sub(output.replace("\\", r"\\"), PAGE.read_text(), count=1))


if __name__ == "__main__":
    main()
