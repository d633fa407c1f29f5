"""Balatro with the board's two buttons.

In a round, left discards and right leafs through the jokers. In the shop, left leafs and right takes what is
shown. A first press never buys or ends anything, as it may have been meant to skip the show.
"""

from micropython import const

from picopoker.games.balatro import blind_screen
from picopoker.poker.balatro.run import FIRST_PLANET_SLOT, SOLD, Run, resale
from picopoker.poker.balatro.scoring import HAND_NAMES, LEVEL_CHIPS, LEVEL_MULT

_LEFT = const(0)


def press(run: Run, cursor: int, button: int) -> tuple[str, int, list[str] | None]:
    """Either an action with its slot, or "" with the new cursor and the right display's lines."""
    if run.phase == "play":
        if button == _LEFT:
            return "discard", 0, None
        if cursor == len(run.jokers):
            return "", 0, None
        return "", cursor + 1, _joker(run, run.jokers[cursor]) + [f"Joker {cursor + 1} of {len(run.jokers)}"]
    if run.phase != "shop":
        if button == _LEFT:
            return "", 0, None
        return ("new", 0, None) if cursor else ("", 1, ["#NEW RUN?", "", "", "L: no    R: yes"])
    items = [("buy", slot) for slot, row in enumerate(run.offers) if row != SOLD]
    items += [("reroll", 0), ("next_blind", 0)] + [("sell", slot) for slot in range(len(run.jokers))]
    if cursor and button != _LEFT:
        return items[cursor - 1] + (None,)
    cursor %= len(items)
    return "", cursor + 1, _shop_item(run, *items[cursor])


def _joker(run: Run, row: int) -> list[str]:
    title, _, when, which, chips, mult, times = run.joker(row)
    factor = f"{times} more" if "retrigger" in when else f"x{times} mult" if times > 1 else ""
    gains = [f"+{chips} chips" if chips else factor, f"+{mult} mult" if mult else ""]
    lines = [line for line in [title, when, which] + gains if line]
    return lines + [""] * (5 - len(lines))


def _shop_item(run: Run, action: str, slot: int) -> list[str]:
    if action == "buy":
        row = run.offers[slot]
        if slot < FIRST_PLANET_SLOT:
            lines = _joker(run, row)
        else:
            planet, chips, mult = run.rows[2][row], LEVEL_CHIPS[row], LEVEL_MULT[row]
            lines = [planet, "levels up", HAND_NAMES[row], f"+{chips} chips", f"+{mult} mult"]
        return lines + [f"R: buy for ${run.price(slot)}"]
    if action == "sell":
        return _joker(run, run.jokers[slot]) + [f"R: sell for ${resale(run.joker(run.jokers[slot]))}"]
    if action == "reroll":
        return ["#REROLL", "Four new offers", "", "", f"R: pay ${run.reroll_price}"]
    return (blind_screen(run, run.blind + 1)[1:] + [""])[:4] + ["R: play it"]
