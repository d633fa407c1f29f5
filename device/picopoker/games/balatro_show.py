"""Counts a Balatro hand up on the two displays, the LEDs and the buzzer."""

from micropython import const

from picopoker.games import hand_screen, large

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from picopoker.games import Step
    from picopoker.poker.balatro.run import Run

_ALL_LEDS = const(0b11111)


def count_up(run: "Run", hand: "dict[str, Any]", beat: int) -> "Iterator[Step]":
    chips, mult = hand["base"]
    left = hand_screen(hand)
    if hand["forbidden"]:
        yield left, ["#NO SCORE", ""] + run.boss(run.blind)[5].split("/"), 0, 400, 147, 900
    else:
        yield left, [f"Level {hand['level']}", "", large(f"{chips}x{mult}")], 0, 0, 0, 900
    for count, (place, slot, kind, new_chips, new_mult) in enumerate(hand["steps"]):
        tone = 147 if kind == "debuffed" else (784 if kind == "times" else 392) + 20 * count
        gain = f"+{new_chips - chips} chips" if new_chips > chips else "debuffed"
        if kind == "times":
            gain = f"x{new_mult // mult} mult"
        elif new_mult > mult:
            gain = (f"+{new_chips - chips}, " if new_chips > chips else "") + f"+{new_mult - mult} mult"
        elif kind == "again":
            gain = "again! " + gain
        chips, mult = new_chips, new_mult
        who = hand["cards"][place] if slot < 0 else hand["jokers"][slot]
        leds = _ALL_LEDS if place < 0 else 1 << place
        yield None, [who, gain, large(f"{chips}x{mult}")], leds, beat // 4, tone, beat - 60
        yield None, None, 0, 0, 0, 60  # A blink, so that a card that scores again is seen to.
    progress = [f"Round {run.score}", f"of {run.target(run.blind)}"]
    yield None, [f"{chips} x {mult}", "", large(str(hand["total"]))] + progress, 0, 0, 0, 1200
    if run.phase == "lost":
        for place, tone in enumerate((392, 330, 262, 196, 131)):
            yield None, None, _ALL_LEDS >> place, 200, tone, 250
    elif run.phase != "play":
        for place, tone in enumerate((523, 659, 784, 1047, 1319) * (3 if run.phase == "won" else 1)):
            yield None, None, (2 << place % 5) - 1, 90, tone, 120
