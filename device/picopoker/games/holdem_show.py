"""Hold'em on the displays, the LEDs and the buzzer."""

from micropython import const

from picopoker.games import large

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from picopoker.games import Screens, Step

_STREETS = ("flop", "", "", "turn", "river", "showdown")
_NEXT = const("Press: new hand")


def _featured(view: "dict[str, Any]") -> "dict[str, Any]":
    """The player's hand, or the winner's at a showdown."""
    showdown = view.get("showdown")
    return showdown["players"][showdown["winners"][0]] if showdown else view


def leds(view: "dict[str, Any]") -> int:
    """A bit for each community card that plays."""
    best = () if view["phase"] in ("folded", "won") else _featured(view).get("best", ())
    return sum(1 << place for place, card in enumerate(view["board"]) if card in best)


def screens(view: "dict[str, Any]") -> "Screens":
    hand, phase, pot = _featured(view), view["phase"], f"Pot ${view['pot']}"
    if phase == "empty":
        return ["#Hold'em"], ["Photograph your", "two cards"]
    if "best" not in hand:
        return ["#Showdown", " ".join(view["board"])], [
            "Photograph",
            "each pair" if view["board"] else "the board",
        ]
    left = [large(hand["hand"].upper()), " ".join(hand["best"]), ""]
    if "equity" in view:
        left += [f"Wins {(view['equity'] + 5) // 10}% vs {view['opponents']}", f"Table bet ${hand['bet']}"]

    if phase == "turn":
        advice = view["advice"]
        move = advice["action"].upper()
        amount = f"${advice['amount']}" if advice["amount"] else ""
        if move == "RAISE":
            amount = f"to ${advice['amount'] + view['mine']}"
            if not view["theirs"]:
                move, amount = "BET", amount[3:]
        keys = "<Call      Fold>" if view["to_call"] else "<Check     Fold>"
        return left, ["#" + move, large(amount or " "), pot, keys]
    if phase == "raised":
        return left, ["Your bet", large(f"${view['mine']}"), pot, "They:", "<Call      Fold>"]
    if phase == "level":
        return left, ["Next, the", large(_STREETS[len(view["board"])].upper()), pot]
    if phase == "folded":
        return left, ["#FOLDED", "", "", _NEXT]
    if phase == "won":
        return left, ["#YOU WIN", large(f"${view['pot']}"), "", _NEXT]

    showdown = view["showdown"]
    winners = ["You" if view["hole"] and not place else f"P{place + 1}" for place in showdown["winners"]]
    if showdown["kicker"]:
        left.append("Kicker " + showdown["kicker"])
    if len(showdown["players"]) == 1:
        return left, ["Photograph", "the next pair"]
    title = "SPLIT" if len(winners) > 1 else "YOU WIN" if winners == ["You"] else winners[0] + " WINS"
    who = " ".join(winners if len(winners) > 1 else hand["hole"])
    if len(who) > 16:
        who = f"{len(winners)} ways"
    return left, ["#" + title, who, pot if view["pot"] else "", "", _NEXT]


def steps(view: "dict[str, Any]", action: str) -> "Iterator[Step]":
    """The show is short, because a button pressed during it only skips it."""
    lit = leds(view)
    left, right = screens(view)
    if action == "play":
        for place in range(5):
            if lit >> place & 1:
                yield left, [], lit & ((2 << place) - 1), 80, 523 + 66 * place, 200
    showdown = view.get("showdown")
    if (action == "fold" and view["phase"] == "won") or (
        action == "play" and showdown and view["hole"] and not showdown["winners"][0]
    ):
        for tone in (523, 659, 784):
            yield left, right, lit, 100, tone, 120
    yield left, right, lit, 40, 262 if view["phase"] == "folded" else 1047, 40
