"""Hands in films made from labelled photos, through the page's motion detector and the board's routes."""

import argparse
import csv
import functools
import shutil
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from picopoker_host import paths, photos
from picopoker_host.camera import Camera
from picopoker_host.films import player
from picopoker_host.films.baize import HANDS
from picopoker_host.films.film import Film
from picopoker_host.films.samples import sample_cards
from picopoker_host.films.table import Photo, find_cards, take_apart
from picopoker_host.films.watcher import PICO_W_MS_A_KB, Watcher, watching
from picopoker_host.photo_files import open_photo

MOST_CARDS = 5
SIZE = (1920, 1080)  # which the page asks its camera for
MOST_DEGREES = 8
LEAST_ZOOM = 0.8
LONG_STILL_MS, LONG_STILL_EVERY = 60_000, 30

Hand = tuple[Path, tuple[str, ...]]


def labelled(folders: list[Path], least: int) -> list[Hand]:
    hands = []
    for folder in folders:
        with (folder / "labels.csv").open(newline="") as file:
            hands += [
                (folder.resolve() / row["file"], tuple(row["cards"].split())) for row in csv.DictReader(file)
            ]
    return [hand for hand in hands if least <= len(hand[1]) <= MOST_CARDS]


def dealt(hands: list[Hand], count: int, seed: str) -> Iterator[Hand]:
    """Each comes once, in a shuffled order, before any comes again.

    One that has only cards of the hand before waits: the board takes it for that hand, put down again.
    """
    dice, pile, last = Random(seed), [], set()
    for _ in range(count):
        if all(set(cards) <= last for _, cards in pile):
            pile += dice.sample(hands, len(hands))
        hand = next((hand for hand in pile if not set(hand[1]) <= last), pile[0])
        pile.remove(hand)
        last = set(hand[1])
        yield hand


@functools.cache
def outlines(hand: Hand) -> list[dict[str, Any]]:
    return find_cards(open_photo(hand[0]), photos.open_reader(), len(hand[1])).cards


def film_of(hand: Hand, seed: str) -> Film:
    photo, dice = Photo(Camera(open_photo(hand[0])).photo, outlines(hand)), Random(seed)
    degrees = 90 * (photo.picture.height > photo.picture.width) + dice.uniform(-MOST_DEGREES, MOST_DEGREES)
    return Film(take_apart(photo, SIZE, degrees, dice.uniform(LEAST_ZOOM, 1)), f"film {seed}")


def explain(watcher: Watcher) -> None:
    for ms, reading in watcher.readings:
        if reading:
            cards = [card["card"] + "?" * (not card["sure"]) for card in reading["cards"]]
            print(f"    {ms / 1000:5.1f} s", *cards, *reading["advice"], *reading["unexplained"])
    print(
        "    moves:",
        *[state["view"].get("board") or state["view"]["last"]["cards"] for state in watcher.states],
    )


def summary(title: str, results: list[player.Result]) -> str:
    counts = Counter(result.outcome for result in results)
    waits = [result.answer_ms / 1000 for result in results if result.outcome == player.TAKEN] or [0]
    outcomes = ", ".join(f"{counts[outcome]} {outcome}" for outcome in player.OUTCOMES)
    return (
        f"{title}: {len(results)} moves, {counts[player.TAKEN] / len(results):.1%} with no tap: {outcomes}; "
        f"median wait {statistics.median(waits):.1f} s; "
        f"{sum(result.still_uploads for result in results)} uploads of a still table"
    )


def is_a_row_of_five(hand: Hand) -> bool:
    """Five cards that lie apart, side by side in a wide photo, as a hold'em board does."""
    cards, film = outlines(hand), film_of(hand, "")
    levels, (width, height) = [card["at"][1] for card in cards], open_photo(hand[0]).size
    is_apart = len(film.table.cutouts) == MOST_CARDS
    return is_apart and width > height and max(levels) - min(levels) < cards[0]["at"][2] / 2


def play(game: str, watcher: Watcher, hand: Hand, number: int, seed: str) -> list[player.Result]:
    if game == "aside":
        return [player.play_among_other_cards(watcher, number, seed)]
    watcher.cut_to(film_of(hand, seed))
    if game == "holdem":
        from_the_left = [card["card"] for card in outlines(hand)]
        assert sorted(from_the_left) == sorted(hand[1])
        return player.deal_holdem(watcher, from_the_left)
    still_ms = player.STILL_MS if number % LONG_STILL_EVERY else LONG_STILL_MS
    return [(player.play_classic if game == "classic" else player.play_balatro)(watcher, hand[1], still_ms)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*", help="each has photos and a labels.csv")
    parser.add_argument(
        "--game",
        choices=("classic", "balatro", "holdem", "aside"),
        default="classic",
        help="aside is Classic with other cards in view, on the project's own samples",
    )
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--least-cards", type=int, default=1, help="leave out photos of fewer")
    parser.add_argument("--ms-a-kb", type=float, default=PICO_W_MS_A_KB, help="the board's speed")
    parser.add_argument("--explain", action="store_true", help="list the readings of each hand that fails")
    args = parser.parse_args()
    node, game = shutil.which("node") or sys.exit("This needs Node.js"), args.game
    hands = labelled(args.folders, MOST_CARDS if game == "holdem" else args.least_cards)
    if game == "holdem":
        hands = list(filter(is_a_row_of_five, hands))
    elif game == "aside":
        hands = [(paths.SAMPLES / f"{name}.jpg", tuple(sample_cards()[name])) for name in HANDS]
    if not hands:
        sys.exit("Name a folder that has photos of such hands")
    print(f"{len(hands)} photos")
    hands = (hands * args.hands)[: args.hands] if game == "aside" else [*dealt(hands, args.hands, args.seed)]
    for hand in hands:  # first, as a running board may unload the reader's code
        outlines(hand)
    by_size = defaultdict(list)
    with watching("classic" if game == "aside" else game, node, args.ms_a_kb) as watcher:
        for number, hand in enumerate(hands):
            for result in play(game, watcher, hand, number, f"{args.seed} {number}"):
                by_size[len(hand[1])].append(result)
                if result.outcome != player.TAKEN or result.still_uploads:
                    print(number, *hand[0].parts[-2:], *hand[1], result, flush=True)
                    if args.explain:
                        explain(watcher)
    for size, results in sorted(by_size.items()):
        print(summary(f"photos of {size}", results))
    print(summary("all", [result for results in by_size.values() for result in results]))


if __name__ == "__main__":
    main()
