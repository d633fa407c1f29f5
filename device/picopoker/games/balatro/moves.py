"""Sends each action to its scene, and keeps the journal that Undo needs."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.balatro import BETWEEN, HELPS, START, TURNS
from picopoker.games.balatro.count import show
from picopoker.games.balatro.rules import hand
from picopoker.games.balatro.rules.run import Run
from picopoker.hands import MAX_PLAYED
from picopoker.screens import Step

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields, Game
    from picopoker.screens import Steps

_WITH_CARDS = ("play", "discard", "hold", "hint", "advice")
_FULL_GAME_ONLY = ("use", "take", "skip", "reroll_boss", "endless")
_MOST_IN_SHORT_HINT = const(9)


def _start_round(run: Run) -> None:
    with BETWEEN:
        from picopoker.games.balatro.between import blinds

        blinds.start(run)


def _is_a_play(run: Run, arguments: "Fields") -> bool:
    """Over five cards ask for a hint, unless they lie in two rows: the played ones, then the held."""
    if "held" in arguments or len(parse(arguments.get("cards"))) <= MAX_PLAYED:
        return True
    rows = arguments.get("rows")
    if run.deck and type(rows) is list and len(rows) == 2 and rows[0] in range(1, MAX_PLAYED + 1):
        arguments["row"] = int(rows[0])
    return "row" in arguments


async def make(game: "Game", action: str, arguments: "Fields") -> "Steps":
    # The helps change only numbers and text, and The Cerulean Bell's roll, so they can share the rest.
    shares = game.run["phase"] == "play" and action in ("hold", "hint", "advice", "preview")
    run = Run(game.run, not shares)
    run.rolls = dict(run.rolls)
    run.news, arguments = [], {key: value for key, value in arguments.items() if key != "row"}
    if action in _FULL_GAME_ONLY and not run.deck:
        raise InputError(f'The short game has no "{action}": start a run with a deck', "short_game")
    before = game.run
    starts = run.phase == "blind" and not run.pack and (action in _WITH_CARDS or action == "next_blind")
    if starts:
        _start_round(run)
        before = run.fields()
        run = Run(before)
    if action == "play" and not _is_a_play(run, arguments):
        action = "hint"
    if not game.helps.get(action, True):
        raise InputError(f"The {action} is turned off", "help_off")
    found: Fields = {}

    if action == "preview":
        game.help[action], game.action = _preview(run, arguments), action
        return ()
    if action in ("hold", "hint", "advice"):
        pile = _hold(run, action, arguments)
        if action != "hold":
            with HELPS:
                from picopoker.games.balatro.helps import helping

                found = await helping.search(game, run, pile)
    elif action in ("play", "discard"):
        _take_turn(game, run, action, arguments, before)
    elif action in ("undo", "correct"):
        with TURNS:
            from picopoker.games.balatro.turns import undo

            run = undo.undo(game) if action == "undo" else undo.correct(game, arguments)
    elif action == "new":
        with START:
            from picopoker.games.balatro.start import beginning

            run = beginning.begin_again(game, arguments)
    elif action == "helps":
        for word, wanted in arguments.items():
            if word not in game.helps or type(wanted) is not bool:
                raise InputError(f'"{word[:20]}": set preview, hint or advice to true or false', "bad_help")
        game.helps.update(arguments)
    elif not starts:
        starts = _trade(game, run, action, arguments)

    if starts and action != "play":
        game.last, game.steps = None, []
    game.action, game.help, game.run = action, found, run.fields()
    if game.last and action in ("play", "correct"):
        return show.count_up(game, game.last, game.steps)
    return (Step(beep_ms=30, hertz=880, hold_ms=30),)


def _preview(run: Run, arguments: "Fields") -> "Fields":
    run.require("play")
    with TURNS:
        from picopoker.games.balatro.turns import playing

        return playing.preview(run, arguments)


def _hold(run: Run, action: str, arguments: "Fields") -> list[int] | None:
    """Take note of the whole hand. For advice, return the cards that are left to draw."""
    run.require("play")
    if action == "hold" or arguments.get("cards") is not None:
        hand.show_all(run, arguments)
    hand.require_known(run)
    if run.holding > _MOST_IN_SHORT_HINT and not run.deck:
        raise InputError(f"A hint needs 1 to {_MOST_IN_SHORT_HINT} cards, not {run.holding}", "card_count")
    return hand.unseen(run) if action == "advice" else None


def _take_turn(game: "Game", run: Run, action: str, arguments: "Fields", before: "Fields") -> None:
    run.require("play")
    with TURNS:
        from picopoker.games.balatro.turns import discarding, playing

        if action == "play":
            entry, game.last, game.steps = playing.play(run, arguments)
            game.journal = []
        else:
            entry = discarding.discard(run, arguments)
    if not game.journal:
        game.before = before
    game.journal.append(entry)


def _trade(game: "Game", run: Run, action: str, arguments: "Fields") -> bool:
    """Every other action. Says whether a round has begun."""
    slot = arguments.get("slot")
    with BETWEEN:
        from picopoker.games.balatro.between import consumables, trade

        if action == "use":
            consumables.use_owned(run, slot, arguments)
        else:
            trade.make(run, action, slot, arguments)
    if action == "move":
        if before := game.before:  # a corrected hand is scored with the jokers in their new order
            names = [joker["name"] for joker in run.jokers + before["jokers"]]
            before["jokers"] = sorted(before["jokers"], key=lambda joker: names.index(joker["name"]))
        return False
    starts = action == "next_blind" and not run.deck
    if starts:
        _start_round(run)
    game.before, game.journal = None, []  # taking a hand back would undo this unseen
    if run.deck:
        run.since = 0
    return starts
