"""Taking a hand or a discard back, and correcting a hand that was misread. Both replay the journal."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.round import discarding, laying, playing
from picopoker.games.balatro.rules import held, presets
from picopoker.games.balatro.rules.move import Move
from picopoker.games.balatro.rules.packing import unpack
from picopoker.games.balatro.state import IN_ROUND

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.games.balatro.state import Entry, Run, State


def _replay(run: "Run", entries: "Sequence[Entry]") -> None:
    """Discards that no longer fit, as when the round has ended, are passed over but stay in the journal."""
    for entry in entries:
        move = Move(entry["action"], unpack(entry["cards"]))
        move.held, move.duplicates = None if entry["held"] is None else unpack(entry["held"]), True
        if move.action == "play":
            playing.play(run, move)
        elif run.phase == IN_ROUND and run.discards:
            laying.carry_out_pending(run)
            discarding.discard(run, move)


def _run_before(state: "State", needs_hand: bool) -> "Run":
    if not state.before or (needs_hand and state.journal[0]["action"] != "play"):
        raise InputError("No hand can be taken back now", "no_undo")
    return state.before.copy()


def undo(state: "State") -> None:
    """Take back the last discard, or else the last hand."""
    journal, has_discarded = state.journal, state.run.discards_since > 0
    if has_discarded and not journal:  # only where `discards_only_count`
        run = state.run = state.run.shallow_copy()
        run.discards_since, run.discards, run.discarded = run.discards_since - 1, run.discards + 1, ""
        return
    run, kept = _run_before(state, not has_discarded), len(journal) - 1 if has_discarded else 0
    _replay(run, journal[:kept])
    undone = journal[kept]
    if undone["held"] is not None:  # the board still knows the hand that the move was made from
        laying.carry_out_pending(run)
        held.hold(run, unpack(undone["cards"] + undone["held"]))
    if undone["action"] == "play":
        state.last_hand, state.steps = None, []
    state.run, state.journal, run.news = run, journal[:kept], []
    if not kept:
        state.before = None
        if not presets.of(run).discards_only_count:
            run.discards_since = 0


def correct(state: "State", move: Move) -> None:
    """Replace the last hand. Discards made since then stay made."""
    run, misread = _run_before(state, True), state.journal[0]
    run.news = []
    if move.held is None and misread["held"] is not None:
        whole = unpack(misread["cards"] + misread["held"])
        # Either the wrong cards of the hand were chosen, or the played ones were misread.
        rest = whole if all([card in whole for card in move.cards]) else unpack(misread["held"])
        move.held = [card for card in rest if card not in move.cards]
    entry, state.last_hand, state.steps = playing.play(run, move)
    _replay(run, state.journal[1:])
    state.run, state.journal = run, [entry] + list(state.journal[1:])
