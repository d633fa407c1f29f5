"""Opens a save. Damage raises ValueError, TypeError or LookupError."""

from micropython import const

from picopoker.games.balatro import UPGRADE
from picopoker.games.balatro.rules.run import Run
from picopoker.games.balatro.start.beginning import begin

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields, Game

_CARDS = const(52)


def _overlay(fields: "Fields", saved: "Fields") -> "Fields":
    """The fields, with those that are saved in their place."""
    fields = dict(fields)
    for field in fields:
        if field in saved:
            if type(saved[field]) is not type(fields[field]):
                raise TypeError(field)
            fields[field] = saved[field]
    if len(fields["ledger"]) != _CARDS or not all([type(card) is int for card in fields["ledger"]]):
        raise ValueError
    return fields


def load(game: "Game", saved: "Fields | None") -> None:
    if saved is None:
        game.run = begin(None).fields()
    elif saved["version"] == 1:
        with UPGRADE:
            from picopoker.games.balatro import upgrade

            upgrade.load(game, saved)
    else:
        game.run = _overlay(Run({}).fields(), saved["run"])
        game.before = _overlay(game.run, saved["before"]) if saved["journal"] else None
        game.journal, game.last, game.steps = list(saved["journal"]), saved["last"], list(saved["steps"])
        game.best, game.record_hand = list(saved["best"]), saved["record_hand"]
        game.helps.update(saved["helps"])
