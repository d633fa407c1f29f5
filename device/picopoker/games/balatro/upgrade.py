"""Opens a save of version 1: a short game, as a list by position, with things as row numbers."""

from micropython import const

from picopoker.games.balatro import BETWEEN, TURNS
from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.run import LAST_ANTE, Run
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games.balatro.game import Fields, Game

_KINDS = (str, int, list, list, list, int, int, int, int, int, str, list)  # those that Undo restores
_LATER_KINDS = (str, list, int, str, list, int, list, str, list, bool)
_SOLD = const(-1)


def _thing(kind: str, names: list[str], row: int) -> "Fields":
    return {"kind": kind, "name": "" if row == _SOLD else names[row]}


def _run(old: "list[Any]") -> Run:
    if tuple([type(value) for value in old]) != _KINDS + _LATER_KINDS:
        raise ValueError
    run = Run({})
    run.phase, run.money, jokers, levels, plays, run.best_hand, run.score, run.hands = old[:8]
    run.discards, run.since, run.played, round_hands, run.seed, bosses, run.blind, run.used = old[8:16]
    offers, run.reroll_price, payout = old[16:19]
    names, planets = (
        catalogue.names(tables.JOKERS)[: catalogue.SHORT_JOKERS],
        catalogue.names(tables.ITEMS, "planet"),
    )
    run.jokers = [_thing("joker", names, row) for row in jokers]
    run.levels = {row[0]: levels[hand] for hand, row in enumerate(HANDS)}
    run.plays = {row[0]: plays[hand] for hand, row in enumerate(HANDS) if plays[hand]}
    rows = catalogue.names(tables.ITEMS, "boss")
    run.bosses = "".join([rows[bosses[ante]] + "," for ante in range(LAST_ANTE)])
    run.boss, stage = rows[bosses[run.blind // 3]], run.blind % 3
    with BETWEEN:
        from picopoker.games.balatro.between import antes

        antes.set_base(run)
        run.target = run.goal(stage)
        if run.phase in ("play", "lost"):
            run.round_hands = [HANDS[hand][0] for hand in round_hands]
            run.rule, run.debuff = tables.item(run.boss)[2][0] if stage == 2 else ("", "")
            run.holding = 8 - (run.rule == "cramp")
            run.left = max(0, len(run.ledger) - run.holding - len(run.played) // 2)
            return run
        run.beaten, run.used, run.played = run.title(stage), run.used + run.played, ""
        run.payout = [list(row) for row in zip(("Blind", "Hands left", "Interest"), payout) if row[1]]
        run.blind += 1
        if run.phase == "shop":
            run.offers = [_thing("joker", names, row) for row in offers[:2]]
            run.offers += [_thing("planet", planets, row) for row in offers[2:]]
            if stage == 2:
                antes.begin(run)
        elif run.phase != "won":
            raise ValueError
    return run


def load(game: "Game", saved: "Fields") -> None:
    old = saved["run"]
    run = _run(old)
    last_cards, before, undoable = old[19:]
    if last_cards:
        earlier = _run(before + old[len(_KINDS) :])
        with TURNS:
            from picopoker.games.balatro.turns import playing

            entry, game.last, game.steps = playing.play(
                Run(earlier.fields()), {"cards": last_cards, "duplicates": True}
            )
        if undoable:
            earlier.jokers = run.jokers
            game.before = Run(earlier.fields()).fields()
            game.journal = [entry] + [{"action": "discard", "cards": "", "held": None}] * run.since
    game.run = run.fields()
    game.record_hand = saved["hand"]
    game.best = [
        {"beaten": beaten, "hand": hand, "seed": seed, "deck": "", "stake": ""}
        for beaten, hand, seed in saved["best"]
    ]
