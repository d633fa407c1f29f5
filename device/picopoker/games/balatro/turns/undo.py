"""Taking a hand or a discard back, and correcting a hand that was misread. Both replay the journal."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.balatro.rules import hand
from picopoker.games.balatro.rules.ledger import pack, unpack
from picopoker.games.balatro.rules.run import Run
from picopoker.games.balatro.turns import discarding, playing
from picopoker.games.balatro.turns.pending import carry_out

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields, Game


def _replay(run: Run, entries: "list[Fields]") -> None:
    """Discards that no longer fit, as after a round that has ended, wait in the journal."""
    for entry in entries:
        arguments = {"cards": entry["cards"], "held": entry["held"], "duplicates": True}
        if entry["action"] == "play":
            playing.play(run, arguments)
        elif run.phase == "play" and run.discards:
            carry_out(run, run.deeds)
            run.deeds = []
            discarding.discard(run, arguments)


def _start(game: "Game", needs_hand: bool) -> Run:
    if not game.before or (needs_hand and game.journal[0]["action"] != "play"):
        raise InputError("No hand can be taken back now", "no_undo")
    return Run(game.before)


def undo(game: "Game") -> Run:
    """Take back the last discard, or else the last hand."""
    journal, discarded = game.journal, game.run["since"]
    if discarded and not journal:
        # The short game's discards only count, so they can be taken back past a hand or a sale.
        run = Run(game.run)
        run.since, run.discards, run.thrown = run.since - 1, run.discards + 1, ""
        return run
    run, kept = _start(game, not discarded), len(journal) - 1 if discarded else 0
    _replay(run, journal[:kept])
    undone = journal[kept]
    if undone["held"] is not None:
        carry_out(run, run.deeds)
        run.deeds = []
        hand.hold(run, unpack(undone["cards"] + undone["held"]))
    if undone["action"] == "play":
        game.last, game.steps = None, []
    game.journal, run.news = journal[:kept], []
    if not kept:
        game.before = None
        run.since = 0 if run.deck else run.since
    return run


def correct(game: "Game", arguments: "Fields") -> Run:
    """Replace the last hand. Discards made since then stay made."""
    run, misread = _start(game, True), (game.journal or [{}])[0]
    run.news = []
    if arguments.get("held") is None and misread["held"] is not None:
        cards, whole = parse(arguments.get("cards")), unpack(misread["cards"] + misread["held"])
        # Either the wrong cards of the hand were chosen, or the played ones were misread.
        held = whole if all([card in whole for card in cards]) else unpack(misread["held"])
        arguments["held"] = pack([card for card in held if card not in cards])
    entry, last, steps = playing.play(run, arguments)
    _replay(run, game.journal[1:])
    game.journal[0], game.last, game.steps = entry, last, steps
    return run
