"""What a Balatro run puts on the two displays, the LEDs and the buzzer."""

from micropython import const

from picopoker.games import hand_screen, large
from picopoker.poker.balatro.run import FIRST_PLANET_SLOT, JOKER_SLOTS, SOLD
from picopoker.poker.balatro.scoring import HAND_NAMES
from picopoker.poker.balatro.tables import JOKERS, PLANETS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from picopoker.games import Screens, Step
    from picopoker.poker.balatro.run import Run

CLICK = ((None, None, 0, 30, 880, 30),)
_ALL_LEDS = const(0b11111)


def blind_name(run: "Run", blind: int) -> str:
    return run.boss(blind)[0] or ("Big Blind" if blind % 3 else "Small Blind")


def beat_ms(hand: "dict[str, Any]") -> int:
    """How long each step is shown: a long count goes faster."""
    return max(200, min(700, 7000 // (len(hand["steps"]) + 1)))


def shop_menu(run: "Run") -> list[tuple[str, int]]:
    """What the buttons leaf through, as action and slot. The first does nothing, lest a late skip buy."""
    menu = [("", 0)] + [("buy", slot) for slot, row in enumerate(run.offers) if row != SOLD]
    menu += [("reroll", 0), ("next_blind", 0)]
    return menu + [("sell", slot) for slot in range(len(run.jokers))]


def screens(run: "Run", hint: "dict[str, Any] | None", cursor: int) -> "Screens":
    if hint:
        return hand_screen(hint), ["Hint: play these", "in this order", "", large(str(hint["total"]))]
    if run.phase == "shop":
        left = ["#SHOP", large(f"${run.money}"), f"Jokers {len(run.jokers)}/{JOKER_SLOTS}", "L: next item"]
        return left, _shop_item(run, *shop_menu(run)[cursor])
    left = _blind(run, run.blind)
    if run.phase != "play":
        right = ["#YOU WIN" if run.phase == "won" else "#RUN OVER", "Best hand", large(str(run.best_hand))]
        return left[:2] + ["Scored", large(str(run.score)), f"of {run.target(run.blind)}"], right + [
            "R again: new run" if cursor else "R: new run"
        ]
    if cursor:
        return left, _joker(run.jokers[cursor - 1]) + [f"R: next ({cursor}/{len(run.jokers)})"]
    right = [
        large(str(run.score)),
        f"Hands    {run.hands}",
        f"Discards {run.discards}",
        f"Money   ${run.money}",
    ]
    return left, right + ["L: discard" if run.discards else ""]


def _blind(run: "Run", blind: int) -> list[str]:
    rule = run.boss(blind)[5] or f"to win ${run.reward(blind)}"
    return [f"Ante {blind // 3 + 1} of 8", blind_name(run, blind), f"#{run.target(blind)}"] + rule.split("\n")


def _joker(row: int) -> list[str]:
    title, _, when, which, chips, mult, times = JOKERS[row]
    factor = f"{times} more" if "retrigger" in when else f"x{times} mult" if times > 1 else ""
    gains = [f"+{chips} chips" if chips else factor, f"+{mult} mult" if mult else ""]
    lines = [line for line in [title, when, which] + gains if line]
    return lines + [""] * (5 - len(lines))


def _shop_item(run: "Run", action: str, slot: int) -> list[str]:
    if action == "buy":
        row = run.offers[slot]
        if slot < FIRST_PLANET_SLOT:
            lines = _joker(row)
        else:
            planet, chips, mult = PLANETS[row]
            lines = [planet, "levels up", HAND_NAMES[row], f"+{chips} chips", f"+{mult} mult"]
        return lines + [f"R: buy for ${run.price(slot)}"]
    if action == "sell":
        return _joker(run.jokers[slot]) + [f"R: sell for ${run.resale(slot)}"]
    if action == "reroll":
        return ["#REROLL", "Four new offers", "", "", f"R: pay ${run.reroll_price}"]
    if action:
        lines = _blind(run, run.blind + 1)
        return (lines[1:] + [""])[:4] + ["R: play it"]
    reward, hands, interest = run.payout
    return ["#PAID", f"Blind      ${reward}", f"Hands left ${hands}", f"Interest   ${interest}"]


def count_up(run: "Run", hand: "dict[str, Any]") -> "Iterator[Step]":
    chips, mult = hand["base"]
    left = hand_screen(hand)
    if hand["forbidden"]:
        yield left, ["#NO SCORE", ""] + run.boss(run.blind)[5].split("\n"), 0, 400, 147, 900
    else:
        yield left, [f"Level {hand['level']}", "", large(f"{chips}x{mult}")], 0, 0, 0, 900
    beat = beat_ms(hand)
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
    progress = [f"Round {run.score}", f"of    {run.target(run.blind)}"]
    yield None, [f"{chips} x {mult}", "", large(str(hand["total"]))] + progress, 0, 0, 0, 1200
    if run.phase == "lost":
        for place, tone in enumerate((392, 330, 262, 196, 131)):
            yield None, None, _ALL_LEDS >> place, 200, tone, 250
    elif run.phase != "play":
        for place, tone in enumerate((523, 659, 784, 1047, 1319) * (3 if run.phase == "won" else 1)):
            yield None, None, (2 << place % 5) - 1, 90, tone, 120
