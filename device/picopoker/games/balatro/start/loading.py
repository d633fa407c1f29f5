"""Opens a save. Damage raises ValueError, TypeError or LookupError."""

from micropython import const

from picopoker.cards import DECK_SIZE
from picopoker.games.balatro import MIGRATIONS
from picopoker.games.balatro.start.beginning import begin
from picopoker.games.balatro.state import VERSION, Run, State

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.storage.records import Saved


def _run(fields: "Saved") -> Run:
    run = Run().load(fields)
    if len(run.ledger) != DECK_SIZE or not all([type(card) is int for card in run.ledger]):
        raise ValueError
    return run


def load(saved: "Saved | None") -> State:
    if saved is None:
        return State().load({"run": begin()})
    if saved["version"] != VERSION:
        with MIGRATIONS:
            from picopoker.games.balatro import migrations

            saved = migrations.to_latest(saved)
    # `before` is saved as the fields in which it differs from the run.
    before = _run(dict(saved["run"], **saved["before"])) if saved["journal"] else None
    run = _run(saved["run"])
    if before:
        before.share_with(run)
    return State().load(dict(saved, run=run, before=before))
