"""Prints the medians over real photos that docs/performance.md quotes, as rows of its tables."""

import argparse
import csv
import statistics
from pathlib import Path

from picopoker_host import bundle, uf2
from picopoker_host.bench import emulated, measure
from picopoker_host.bench.phone import card_names
from picopoker_host.bench.rig import Cost
from picopoker_host.commands.bench import GAMES
from picopoker_host.usb import certificate, identity

PHOTOS = Path(__file__).resolve().parents[2] / "shared/photos"
STAGES = ("http", "locate", "match", "decide", "play")


def five_card_scenes() -> list[dict[str, str]]:
    """The first scene of five laid-out cards from each source."""
    chosen: dict[str, dict[str, str]] = {}
    with (PHOTOS / "labels.csv").open(newline="", encoding="utf-8") as labels:
        for row in csv.DictReader(labels):
            if (row["kind"], row["layout"], len(row["cards"].split())) == ("scene", "separate", 5):
                chosen.setdefault(row["source"], row)
    return list(chosen.values())


def _row(title: str, costs: list[Cost], right: int) -> str:
    totals, shows = [measure.work(cost) / 1e6 for cost in costs], [cost.show_ms or 0 for cost in costs]
    cells = [
        title,
        *(f"{statistics.median(cost.cycles[stage] for cost in costs) / 1e6:.1f}" for stage in STAGES),
        f"{statistics.median(totals):.1f} ({max(totals):.0f})",
        f"{statistics.median(shows):.0f} ({max(shows):.0f})",
        f"{statistics.median(cost.uploaded for cost in costs) / 1024:.0f}",
        f"{right} of {len(costs)}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uf2", nargs="+", type=Path)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--photos", type=int, help="only the first so many")
    args = parser.parse_args()
    scenes = five_card_scenes()[: args.photos]
    photos = [measure.Photo(PHOTOS / scene["file"]) for scene in scenes]
    files = bundle.build() | identity.create().files() | certificate.create()
    print(f"| | {' | '.join(STAGES)} | total (worst) | ms to the show (worst) | KB sent | read rightly |")
    for path in args.uf2:
        with emulated.rig_on(uf2.read(path), files) as rig:
            room = measure.game_heap(rig, photos[0]).free
            print(f"{path.name}: ready in {rig.ready_ms} ms; a game may use {room / 1024:.1f} KB", flush=True)
            for game in args.game or GAMES:
                rig.post("/game", game=game)
                readings, costs = zip(
                    *(measure.play_photo(rig, photo, game) for photo in photos), strict=True
                )
                right = sum(
                    sorted(card_names(reading)) == sorted(scene["cards"].split())
                    for reading, scene in zip(readings, scenes, strict=True)
                )
                print(_row(game, list(costs), right), flush=True)


if __name__ == "__main__":
    main()
