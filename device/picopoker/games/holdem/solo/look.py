"""What the page and the displays show of the adviser's hand."""

from micropython import const

from picopoker.games.holdem.odds.evaluator import describe, outs
from picopoker.games.holdem.odds.showdown import settle
from picopoker.games.holdem.rules.dealt import STREETS, lit, names, once_each
from picopoker.games.holdem.solo.hand import phase, replay
from picopoker.screens import Screens, large

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.solo.hand import State

_NEW_HAND = [2, 5, 6, 7]  # the hole cards, alone or with a board
_NEXT = const("Press: new hand")


def featured(view: "State") -> "State":
    """The player's hand, or the winner's at a showdown."""
    showdown = view.get("showdown")
    return showdown["players"][showdown["winners"][0]] if showdown else view


def _advice(view: "State") -> list[str]:
    advice, owed = view["advice"], view["to_call"]
    move, total = advice["action"].upper(), f"${advice['amount'] + view['mine']}"
    if move == "RAISE":
        move, total = ("RAISE", "to " + total) if view["theirs"] else ("BET", total)
    lines = ["#" + move] + ([total] if advice["action"] == "raise" else []) + [f"Pot ${view['pot']}"]
    return lines + ([f"${owed} to call", "<Call      Fold>"] if owed else ["", "<Check     Fold>"])


def _verdict(view: "State") -> list[str]:
    showdown = view["showdown"]
    if len(showdown["players"]) == 1:
        return ["Photograph", "the next pair"]
    winners = ["You" if view["hole"] and not place else f"P{place + 1}" for place in showdown["winners"]]
    title = "SPLIT" if winners[1:] else "YOU WIN" if winners == ["You"] else winners[0] + " WINS"
    who = " ".join(winners if winners[1:] else featured(view)["hole"])
    pot = f"Pot ${view['pot']}" if view["pot"] else ""
    return ["#" + title, who if len(who) <= 16 else f"{len(winners)} ways", pot, "", _NEXT]


def _screens(view: "State") -> Screens:
    hand, now, pot = featured(view), view["phase"], f"Pot ${view['pot']}"
    if now == "empty":
        return Screens(["#Hold'em"], ["Photograph your", "two cards"])
    if "best" not in hand:
        wanted = "each pair" if len(view["board"]) == 5 else "the board"
        return Screens(["#Showdown", " ".join(view["board"])], ["Photograph", wanted])
    left = [large(hand["hand"].upper()), " ".join(hand["best"]), ""]
    if "equity" in view:
        left += [f"Wins {(view['equity'] + 5) // 10}% vs {view['opponents']}", f"Table bet ${hand['bet']}"]
    if now == "turn":
        right = _advice(view)
    elif now == "raised":
        right = ["Your bet", large(f"${view['mine']}"), pot, "They:", "<Call      Fold>"]
    elif now == "level":
        right = ["Next, the", large(STREETS[max(0, len(view["board"]) - 2)].upper()), pot]
    elif now == "folded":
        return Screens(left, ["#FOLDED", "", "", _NEXT])
    elif now == "won":
        return Screens(left, ["#YOU WIN", large(f"${view['pot']}"), "", _NEXT])
    else:
        right = _verdict(view)
        if view["showdown"]["kicker"]:
            left.append("Kicker " + view["showdown"]["kicker"])
    return Screens(left, right, lit(view["board"], hand["best"]))


def _card_counts(known: int) -> list[int]:
    """The next street: alone, with the board so far, or with the hole cards too."""
    size = max(known + 1, 3)
    return [size - known, size, size + 2] if known < 5 else []


def look(state: "State") -> "tuple[State, State, Screens]":
    """The view, the public keys and the screens."""
    hole, board, hand = state["hole"], state["board"], replay(state)
    live, pot = state["phase"] == "live", hand.pot() + state["extra"]
    once_each(hole + board)
    view: State = {
        "phase": phase(state, hand),
        "hole": names(hole),
        "board": names(board),
        "opponents": len(hand.live) - 1 if live else state["opponents"],
        "pot": pot,
        "to_call": hand.owed(0),
        "mine": hand.bets[0],
        "theirs": max(hand.bets[1:]),
        "bets": hand.bets,
        "live": hand.live,
        "waiting": hand.waiting,
        "position": state["position"],
        "stack": state["stack"],
        "wants": "cards",
        "card_counts": _card_counts(len(board)) if live else _NEW_HAND,
    }
    if state["rivals"]:
        view["showdown"] = settle(board, ([hole] if hole else []) + state["rivals"], pot)
    elif hole:
        view.update(describe(hole, board))
    if live:
        view.update(equity=state["equity"], outs=names(outs(hole, board)))
    if view["phase"] == "turn":
        view["advice"] = state["advice"]
    screens = _screens(view)
    asks = view["phase"] in ("turn", "raised")
    view["keys"] = ["call", "fold"] if asks else ["new" * (screens.right[-1] == _NEXT)] * 2
    if asks and "r" in state["log"]:  # A player who enters the bets will tap before the next photo.
        view["wants"] = ""
    return view, {}, screens
