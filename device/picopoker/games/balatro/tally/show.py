"""Counts a hand up on the two displays, the LEDs and the buzzer."""

from micropython import const

from picopoker.cards import RANK_MASK, RANK_SHIFT, SUIT_MASK, name
from picopoker.games.balatro.state import IN_ROUND, LOST, WON
from picopoker.games.balatro.tally.numbers import figure
from picopoker.games.balatro.tally.steps import DEBUFFED_CARD, FIRST_HELD, NO_CARD, NO_JOKER, play_back
from picopoker.screens import COLUMNS, ROWS, Step, hand_screen, large, plain, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from picopoker.games.balatro.state import Run, ScoredHand, StepLines

_LEDS = const(5)
_ALL_LEDS = const(0b11111)
_BLINK_MS = const(40)
_NAME_MS = const(900)
_READING_MS = const(1200)
_BUZZ_HERTZ = const(147)
_ADDING_HERTZ = const(392)
_MULTIPLYING_HERTZ = const(784)
_RISE_HERTZ = const(12)  # with each step
_LOSING_TUNE = (392, 330, 262, 196, 131)
_WINNING_TUNE = (523, 659, 784, 1047, 1319)


def _product(chips: int, mult: str) -> list[str]:
    line = f"{figure(chips)}x{mult}"
    return [large(line)] if len(line) <= COLUMNS else [figure(chips), "x" + mult]


def _actors(hand: "ScoredHand", place: int, slot: int, mark: str) -> list[str]:
    """Two lines that name the card, the joker or the mark."""
    card = ""
    if place != NO_CARD:
        is_held = place >= FIRST_HELD
        face = hand["kept"][place - FIRST_HELD] if is_held else hand["faces"][place]
        card = "held " * is_held + name(face & (RANK_MASK << RANK_SHIFT | SUIT_MASK))
    if mark in ("red", "goldseal"):
        mark = mark.replace("seal", "") + " seal"
    joker = "" if slot == NO_JOKER else hand["jokers"][slot]
    return ([line[:COLUMNS] for line in (card, joker, mark) if line] + [""])[:2]


def count_up(hand: "ScoredHand", steps: "StepLines", settled_run: "Callable[[], Run]") -> "Iterator[Step]":
    left = hand_screen(hand["hand"], hand["cards"])
    if hand["forbidden"]:
        right = ["#NO SCORE", "", "The boss forbids", "this hand"]
        yield Step(left, right, beep_ms=400, hertz=_BUZZ_HERTZ, hold_ms=_NAME_MS)
    else:
        chips, base_mult = hand["base"]
        yield Step(
            left, [f"Level {hand['level']}", ""] + _product(chips, figure(base_mult)), hold_ms=_NAME_MS
        )
    for number, (place, slot, mark, caption, chips, mult) in enumerate(play_back(hand["base"], steps)):
        beat_ms = max(100, 6000 // (8 + number))  # a long chain speeds up
        hertz = (_MULTIPLYING_HERTZ if caption[0] == "x" else _ADDING_HERTZ) + _RISE_HERTZ * number
        yield Step(
            right=_actors(hand, place, slot, mark) + [caption] + _product(chips, mult),
            leds=1 << place if 0 <= place < FIRST_HELD else _ALL_LEDS,
            beep_ms=beat_ms // 4,
            hertz=_BUZZ_HERTZ if caption == DEBUFFED_CARD else hertz,
            hold_ms=beat_ms - _BLINK_MS,
        )
        yield Step(hold_ms=_BLINK_MS)  # so that a card that scores again is seen to

    run = settled_run()
    right = [plain(line) for line in _product(hand["chips"], hand["mult"])] + [large(figure(hand["total"]))]
    yield Step(right=right + ["Now " + figure(run.score), "of " + figure(run.target)], hold_ms=_READING_MS)
    if run.phase == IN_ROUND:
        return
    if run.phase == LOST:
        for beat, hertz in enumerate(_LOSING_TUNE):
            yield Step(leds=_ALL_LEDS >> beat, beep_ms=200, hertz=hertz, hold_ms=250)
    else:
        for beat, hertz in enumerate(_WINNING_TUNE * (3 if run.phase == WON else 1)):
            yield Step(leds=(2 << beat % _LEDS) - 1, beep_ms=90, hertz=hertz, hold_ms=120)
    for subject, words in run.news:
        yield Step(right=wrap(f"{subject} {words}")[:ROWS], hold_ms=_READING_MS)
