"""Runs on the board: the heap that Balatro takes, then its times with as little left as in the app."""

import asyncio
import gc
import json
import time

import picopoker.games
import picopoker.modules
import picopoker.poker.scoring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FREE_WHILE_TIMED = 25_000
# Splash makes every card of every set score, and the next two make their order matter.
SLOWEST_JOKERS = ("Splash", "Photograph", "Hanging Chad", "Sock and Buskin", "Smiley Face")
FACES = ("KH", "QH", "JS", "KS", "QD", "JC", "KD", "QC", "JH")
OTHERS = ("AH", "9H", "5H", "2H", "8S", "7D", "4C", "TC", "3D")


def free() -> int:
    gc.collect()
    return gc.mem_free()


def late_run(jokers: tuple[str, ...]) -> "Any":
    from picopoker.games.balatro import Game

    table = picopoker.modules.borrow("picopoker.poker.balatro.tables").JOKERS
    game = Game(None)
    game.run.blind = 22
    game.run.money = 50
    game.run.jokers = [row for name in jokers for row in range(len(table)) if table[row][0] == name]
    picopoker.modules.borrow("picopoker.poker.balatro.dealer").look_up(game.run)
    return game


async def heap() -> None:
    start = free()
    game = late_run(SLOWEST_JOKERS)
    print(f"heap, at rest: {start - free()} B")

    least = start

    async def sample() -> None:
        nonlocal least
        while True:
            least = min(least, free())
            await asyncio.sleep(0)

    sampler = asyncio.create_task(sample())
    await game.act("hint", {"cards": list(FACES[:3] + OTHERS[:5])})
    sampler.cancel()
    print(f"heap, in a hint: {start - least} B")

    game.run.levels[5] = 30
    await game.act("play", {"cards": "KH QH JH 9H 5H"})
    game.view()
    print(f"heap, in the shop: {start - free()} B")
    borrowed = [picopoker.modules.borrow("picopoker.poker.balatro." + name) for name in ("shop", "dealer")]
    print(f"heap, with the {len(borrowed)} modules of a reroll: {start - free()} B")


async def milliseconds(game: "Any", action: str, cards: object) -> int:
    """The action, and the JSON of the save and the view that follow it."""
    start = time.ticks_us()
    await game.act(action, {"cards": cards})
    json.dumps(game.save())
    json.dumps(game.view())
    return time.ticks_diff(time.ticks_us(), start) // 1000


async def speed() -> None:
    ballast = []
    while free() > FREE_WHILE_TIMED:
        ballast.append(bytearray(2000))
    for jokers, cards in (((), "KH QD 5S 5C QH"), (SLOWEST_JOKERS, "KH QH JS KS QD")):
        print(f"a hand, {len(jokers)} jokers: {await milliseconds(late_run(jokers), 'play', cards)} ms")
    game = late_run(SLOWEST_JOKERS)
    for held in (8, 9):
        hands = [list(FACES[:faces] + OTHERS[: held - faces]) for faces in range(held + 1)]
        times = []
        for cards in hands:
            times.append(await milliseconds(game, "hint", cards))
        print(f"hint from {held} cards, with 0 to {held} faces: {times} ms")


asyncio.run(heap())
asyncio.run(speed())
