"""Counts a hand up on the two displays, the LEDs and the buzzer."""

from micropython import const

from picopoker.cards import name
from picopoker.games.balatro.count.figures import figure, run_up
from picopoker.hands import MAX_PLAYED
from picopoker.screens import COLUMNS, ROWS, Step, hand_screen, large, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.games.balatro.game import Fields, Game

_ALL_LEDS = const(0b11111)
_FACE = const(0x3F)
_BLINK_MS = const(40)


def _product(chips: int, mult: str) -> list[str]:
    line = f"{figure(chips)}x{mult}"
    return [large(line)] if len(line) <= COLUMNS else [figure(chips), "x" + mult]


def count_up(game: "Game", hand: "Fields", steps: list[list[str]]) -> "Iterator[Step]":
    left = hand_screen(hand)
    if hand["forbidden"]:
        yield Step(left, ["#NO SCORE", "", "The boss forbids", "this hand"], 0, 400, 147, 900)
    else:
        base = _product(hand["base"][0], figure(hand["base"][1]))
        yield Step(left, [f"Level {hand['level']}", ""] + base, 0, 0, 0, 900)
    for count, (place, slot, mark, gain, chips, mult) in enumerate(run_up(hand["base"], steps)):
        beat = max(100, 6000 // (8 + count))  # a long chain speeds up
        tone = 147 if gain == "debuffed" else (784 if gain[0] == "x" else 392) + 12 * count
        card = name(hand["faces"][place] & _FACE) if 0 <= place < MAX_PLAYED else ""
        if place >= MAX_PLAYED:
            card = "held " + name(hand["kept"][place - MAX_PLAYED] & _FACE)
        if mark in ("red", "goldseal"):
            mark = mark.replace("seal", "") + " seal"
        who = [line[:COLUMNS] for line in (card, hand["jokers"][slot] if slot >= 0 else "", mark) if line]
        right = (who + [""])[:2] + [gain] + _product(chips, mult)
        leds = 1 << place if 0 <= place < MAX_PLAYED else _ALL_LEDS
        yield Step(None, right, leds, beat // 4, tone, beat - _BLINK_MS)
        yield Step(None, None, 0, 0, 0, _BLINK_MS)  # so that a card that scores again is seen to
    right = _product(hand["chips"], hand["mult"])
    right = [line.lstrip("#") for line in right] + [large(figure(hand["total"]))]
    yield Step(
        None, right + ["Now " + figure(game.run["score"]), "of " + figure(game.run["target"])], 0, 0, 0, 1200
    )
    game.screens()  # which settles a round that is over
    phase = game.run["phase"]
    if phase == "lost":
        for place, tone in enumerate((392, 330, 262, 196, 131)):
            yield Step(None, None, _ALL_LEDS >> place, 200, tone, 250)
    elif phase != "play":
        for place, tone in enumerate((523, 659, 784, 1047, 1319) * (3 if phase == "won" else 1)):
            yield Step(None, None, (2 << place % 5) - 1, 90, tone, 120)
    for who, what in game.run["news"] if phase != "play" else ():
        yield Step(None, wrap(f"{who} {what}")[:ROWS], 0, 0, 0, 1200)
