"""Every Balatro action but playing a hand, and loading the saved run."""

import asyncio

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro import VERSION, Game
from picopoker.modules import borrow
from picopoker.poker.balatro.run import Run

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_RULES = const("picopoker.poker.balatro.")
_SETS_BETWEEN_BREATHS = const(16)


async def act(game: Game, action: str, args: "dict[str, Any]") -> "Any":
    """Returns the scored hand of a hint or a correction."""
    run = game.run
    cards, duplicates = args.get("cards"), args.get("duplicates") is True
    if action == "hint":
        return await _hint(run, cards, duplicates)
    if action == "correct":
        return borrow(_RULES + "undo").correct(run, cards, duplicates)
    if action == "undo":
        borrow(_RULES + "undo").undo(run)
    elif action in ("discard", "next_blind"):
        getattr(run, action)()
    elif action in ("buy", "sell"):
        getattr(borrow(_RULES + "shop"), action)(run, args.get("slot"))
    elif action == "move":
        borrow(_RULES + "shop").move(run, args.get("slot"), args.get("to"))
    elif action == "reroll":
        borrow(_RULES + "shop").reroll(run)
    elif action == "new":
        fresh = Run(args.get("seed"))
        game.best, game.record_hand = game.best_runs(), max(game.record_hand, run.best_hand)
        game.run = fresh
    else:
        raise InputError("Balatro has no such action")
    return None


async def _hint(run: Run, cards: object, duplicates: bool) -> "dict[str, Any]":
    for count, play in enumerate(borrow(_RULES + "hint").search(run, cards, duplicates)):
        best = play
        if not count % _SETS_BETWEEN_BREATHS:
            await asyncio.sleep(0)
    hint = run.scorer().score(best)
    del hint["steps"]
    return hint


def load(game: Game, saved: "dict[str, Any]") -> None:
    try:
        kinds = [type(value) for value in game.run.save()]
        if saved["version"] != VERSION or [type(value) for value in saved["run"]] != kinds:
            raise ValueError
        game.run.load(saved["run"])
        borrow(_RULES + "dealer").look_up(game.run)
        game.best, game.record_hand = saved["best"], saved["hand"]
        game.view()
        game.screens()
    except (LookupError, TypeError, ValueError):
        raise InputError("The saved Balatro run is damaged, or from another version")
