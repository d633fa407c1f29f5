"""Playing a hand, and the preview of one."""

from micropython import const

from picopoker.cards import name
from picopoker.games.balatro.rules import hand
from picopoker.games.balatro.rules.ledger import DEBUFFED, ENHANCEMENT, MARKS, SEAL, pack, unpack
from picopoker.games.balatro.turns import discarding
from picopoker.games.balatro.turns.scorer import Scorer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields
    from picopoker.games.balatro.rules.run import Run

_MOST_STEPS = const(100)


def _lacks_held(scorer: Scorer) -> bool:
    run = scorer.run
    return not hand.is_known(run) and (
        scorer.has_flag("h") or hand.could_hold(run, ENHANCEMENT, MARKS["steel"])
    )


def _score(scorer: Scorer, cards: list[int]) -> "Fields":
    scorer.score(scorer.look_up(cards), scorer.look_up(unpack(scorer.run.held)))
    summary = scorer.summary()
    summary["cards"] = [name(card) for card in cards]
    return summary


def preview(run: "Run", arguments: "Fields") -> "Fields":
    """It leaves the run fit only to be thrown away."""
    cards = hand.lay_out(run, arguments)
    hand.let_go(run, cards)
    run.hands -= 1
    scorer = Scorer(run, False)
    summary = _score(scorer, cards)
    summary["partial"] = _lacks_held(scorer) or (run.rule == "hook" and bool(run.deck))
    return summary


def play(run: "Run", arguments: "Fields") -> "tuple[Fields, Fields, list[list[str]]]":
    """Returns its entry for the journal, the scored hand, and the steps of its count."""
    cards = hand.lay_out(run, arguments)
    entry = hand.entry(run, "play", cards)
    hand.let_go(run, cards)
    if run.rule == "hook" and run.deck:
        discarding.hook(run)
    run.hands -= 1
    scorer = Scorer(run, True, _MOST_STEPS)
    if _lacks_held(scorer):
        hand.require_known(run)
    last = _score(scorer, cards)
    run.score += scorer.total
    if run.score >= run.target and (
        hand.could_hold(run, ENHANCEMENT, MARKS["gold"]) or hand.could_hold(run, SEAL, MARKS["blue"])
    ):
        hand.require_known(run)
    last["kept"], last["unlisted"] = scorer.held, max(0, scorer.fired - _MOST_STEPS)
    last["jokers"] = ["?" if run.rule == "hide" else joker["name"] for joker in run.jokers]
    _record(run, scorer, cards)
    if run.score >= run.target or not run.hands:
        run.phase = "over"
    else:
        run.holding += len(scorer.copies)  # they have yet to join the hand
        hand.draw(run, scorer.hand_size())
        run.holding -= len(scorer.copies)
        run.deeds += [(-1, "numb", "", 0)] * (run.rule == "numb")
    return entry, last, scorer.steps


def _record(run: "Run", scorer: Scorer, cards: list[int]) -> None:
    title = scorer.title()
    if scorer.hand == scorer.usual and not run.deck:
        scorer.money = 0
    scorer.commit()
    run.deeds = scorer.deeds + [(-1, "copy", "", card & ~DEBUFFED) for card in scorer.copies]
    run.levels[title] = scorer.level
    run.plays[title] = run.plays.get(title, 0) + 1
    run.round_hands.append(title)
    run.played += pack(cards)
    run.best_hand = max(run.best_hand, scorer.total)
    run.since = 0
    for card, value in zip(cards, scorer.played):
        run.ledger[card] = value & ~DEBUFFED
    for place in scorer.broken:
        hand.set_aside(run, cards[place])
