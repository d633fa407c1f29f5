"""The best play, and what to discard. Neither reads the run's chance: what is uncertain is a miss."""

import asyncio

from micropython import const

from picopoker.cards import name
from picopoker.games.balatro.helps.best_play import Search
from picopoker.games.balatro.helps.model import Model
from picopoker.games.balatro.helps.planner import Planner
from picopoker.games.balatro.rules.ledger import unpack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.games.balatro.game import Fields, Game
    from picopoker.games.balatro.rules.run import Choice, Run

_HINTS_SHARE = const(40)  # of the work of giving advice, in percent


async def _follow(game: "Game", work: "Generator[int, None, Choice]", start: int, share: int) -> "Choice":
    """Do the work, which is that share of the whole, and let the server answer in between."""
    try:
        while True:
            game.progress = start + next(work) * share // 100
            await asyncio.sleep(0)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


async def _best_play(game: "Game", model: Model, cards: list[int], forced: int, share: int) -> list[int]:
    return await _follow(game, Search(model, cards, forced).run(), 0, share)


async def search(game: "Game", run: "Run", pile: list[int] | None) -> "Fields":
    """The hint, and with the `pile` that is left to draw from, the advice too. The hand must be known."""
    run.hands -= 1
    try:
        held, model = unpack(run.held), Model(run)
        cards, forced = model.look_up(held), run.held.find(run.forced) // 2 if run.forced else -1
        places = await _best_play(game, model, cards, forced, 100 if pile is None else _HINTS_SHARE)
        rest = [card for place, card in enumerate(cards) if place not in places]
        total = model.exactly([cards[place] for place in places], rest)
        hint = model.summary()
        hint["cards"] = [name(held[place]) for place in places]
        if pile is None:
            return {"hint": hint}
        thrown: list[int] = []
        chance, mean = 100, total
        if total < run.target - run.score:
            model.forget()
            work = Planner(model, cards, model.look_up(pile)).advise(places, total, forced)
            thrown, chance, mean = await _follow(game, work, _HINTS_SHARE, 100 - _HINTS_SHARE)
        advice = {"discard": [name(held[place]) for place in thrown], "chance": chance, "mean": mean}
        return {"hint": hint if game.helps["hint"] else None, "advice": advice}
    finally:
        run.hands += 1
        game.progress = 0
