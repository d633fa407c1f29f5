"""Runs on the board: hold'em's heap, then its times with little heap left, as in the whole app."""

import asyncio
import gc
import json
import time
from array import array

import picopoker.games
import picopoker.modules
import picopoker.poker.scoring  # noqa: F401 - every game shares these, so they are not counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FREE_WHILE_TIMED = 25_000
HANDS = 500
# Even chances need the most deals, and more cards to come make each deal dearer.
SPOTS = (("2S 2H", 1), ("AS AH", 1), ("2S 2H 9S TS 4S", 1), ("AS AH", 5), ("AS AH", 9))


def free() -> int:
    gc.collect()
    return gc.mem_free()


async def watched(game: "Any", cards: str, probe: "Callable[[], int]") -> list[int]:
    """Play `cards`, and call `probe` whenever the game lets another task run."""
    samples = [probe()]

    async def sample() -> None:
        while True:
            samples.append(probe())
            await asyncio.sleep(0)

    sampler = asyncio.create_task(sample())
    await game.act("play", {"cards": cards})
    json.dumps(game.save())
    json.dumps(game.view())
    sampler.cancel()
    return samples + [probe()]


async def costs() -> None:
    start = free()
    from picopoker.games.holdem import Game

    game = Game(None)
    least = min(await watched(game, "5S 6S 7S 8S KD", free))
    print(f"heap: {start - free()} B at rest, {start - least} B while finding equity")
    ballast = []
    while free() > FREE_WHILE_TIMED:
        ballast.append(bytearray(2000))
    for cards, opponents in SPOTS:
        await game.act("new", {})
        await game.act("opponents", {"count": opponents})
        times = await watched(game, cards, time.ticks_ms)
        gaps = sorted(time.ticks_diff(times[at + 1], times[at]) for at in range(len(times) - 1))
        print(
            f"{cards} against {opponents}: equity {game.view()['equity'] / 10}% in {sum(gaps)} ms;",
            f"other tasks wait {gaps[len(gaps) // 2]} ms, at most {gaps[-1]} ms",
        )

    ballast.clear()


def evaluations() -> None:
    import bytecode_kernels  # type: ignore[import-not-found]

    from picopoker.poker.holdem import kernels

    hands = array("H", bytes(8 * HANDS))
    kernels.deal_hands(1, HANDS, 1, 7, bytes(16), array("H", [52] + list(range(52))), hands)
    results = []
    for title, module in (("viper", kernels), ("bytecode", bytecode_kernels)):
        values = array("i", bytes(4 * HANDS))
        start = time.ticks_us()
        module.rank_hands(HANDS, 7, hands, values)
        taken = time.ticks_diff(time.ticks_us(), start)
        print(f"{title}: {HANDS * 1_000_000 // taken} hands a second, {taken * 125 // HANDS} cycles each")
        results.append(values)
    assert results[0] == results[1]


asyncio.run(costs())
evaluations()
