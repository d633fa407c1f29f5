"""Playing a hand, and the preview of one."""

from micropython import const

from picopoker.cards import names
from picopoker.games.balatro.round import discarding, laying
from picopoker.games.balatro.round.scorer import Scorer
from picopoker.games.balatro.rules import held, presets
from picopoker.games.balatro.rules.ledger import DEBUFFED, STEEL_CARD, set_aside
from picopoker.games.balatro.rules.packing import pack, unpack
from picopoker.games.balatro.rules.vocabulary import ADD_COPY, NEXT_HEART, bosses, flags
from picopoker.games.balatro.state import ROUND_OVER
from picopoker.games.balatro.tally.steps import NO_JOKER, StepWriter
from picopoker.hands import HAND_NAMES, check_size

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Run, ScoredHand, StepLines

_MOST_STEPS = const(100)


def board_hooks(run: "Run") -> bool:
    return run.boss_rule == bosses.HOOK and presets.of(run).board_plays_the_hook


def _lacks_held(scorer: Scorer) -> bool:
    """Whether held cards that the board has not been shown could change the score."""
    run = scorer.run
    return not held.is_known(run) and (scorer.has_flag(flags.NEEDS_HELD) or held.could_hold(run, STEEL_CARD))


def _score(scorer: Scorer, physical: list[int]) -> "ScoredHand":
    scorer.score(scorer.look_up(physical), scorer.look_up(unpack(scorer.run.held)))
    return scorer.summary(names(physical))


def foresee(run: "Run", physical: list[int]) -> "ScoredHand":
    """The count of cards that have left the hand, if every roll of the dice fails."""
    scorer = Scorer(run, False)
    hand = _score(scorer, physical)
    hand["partial"] = _lacks_held(scorer) or board_hooks(run)
    return hand


def preview(run: "Run", move: "Move") -> "ScoredHand":
    """It changes the run, which the caller must then throw away."""
    held.take_note(run, move)
    laying.obey_the_bell(run, move.cards)
    held.let_go(run, move.cards)
    run.hands -= 1
    return foresee(run, move.cards)


def play(run: "Run", move: "Move") -> "tuple[ScoredHand, StepLines]":
    """Effects that need the shop's code are left in the run's `pending`, so that the show need not wait."""
    physical = move.cards
    held.take_note(run, move)
    check_size(len(physical), "card_count")
    laying.obey_the_bell(run, physical)
    held.let_go(run, physical)
    if board_hooks(run):
        discarding.hook(run)
    run.hands -= 1
    scorer = Scorer(run, True)
    if _lacks_held(scorer):
        held.require_known(run)
    steps = scorer.steps = StepWriter(_MOST_STEPS)
    hand = _score(scorer, physical)
    run.score += hand["total"]
    if run.score >= run.target:
        held.require_for_rewards(run)
    hand["kept"], hand["unlisted"] = scorer.held, steps.unlisted()
    hand["jokers"] = ["?" if run.boss_rule == bosses.ACORN else joker["name"] for joker in run.jokers]
    _record(run, scorer, physical)
    if run.score >= run.target or not run.hands:
        run.phase = ROUND_OVER
    else:
        run.in_hand += len(scorer.copies)  # they take up room, though they have yet to be added
        laying.draw(run, scorer.hand_size())
        run.in_hand -= len(scorer.copies)
        if run.boss_rule == bosses.HEART:
            run.pending.append((NO_JOKER, NEXT_HEART, "", 0))
    return hand, steps.lines()


def _record(run: "Run", scorer: Scorer, physical: list[int]) -> None:
    name = HAND_NAMES[scorer.hand]
    scorer.commit()
    run.pending += [(NO_JOKER, ADD_COPY, "", card & ~DEBUFFED) for card in scorer.copies]
    run.levels[name] = scorer.level
    run.plays[name] = run.plays.get(name, 0) + 1
    run.round_hands.append(name)
    run.played += pack(physical)
    run.best_hand = max(run.best_hand, scorer.tally.total())
    run.discards_since = 0
    for one, card in zip(physical, scorer.played):
        run.ledger[one] = card & ~DEBUFFED
    for place in scorer.destroyed:
        set_aside(run, physical[place])
