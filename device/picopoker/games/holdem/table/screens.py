"""A table on the displays, the LEDs and the buzzer. The left screen keeps its last row for the clock."""

from micropython import const

from picopoker.games.holdem.rules.dealt import STREETS, lit
from picopoker.games.holdem.table.hand import codes, name_at
from picopoker.screens import COLUMNS, Screens, Step, large, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.engine import Hand
    from picopoker.games.holdem.table.hand import State

CLICK = [Step(beep_ms=30, hertz=1047, hold_ms=30)]
FANFARE = [Step(beep_ms=100, hertz=tone, hold_ms=120) for tone in (523, 659, 784)]
# The displays' font is ASCII. These stand for the letters from U+00C0.
_PLAIN = const("AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy")
_KEYS = {"call": "<Call", "deal": "<Dealt", "next": "<Next hand", "fold": "Fold>", "": ""}


def _letter(code: int) -> str:
    return chr(code) if code < 127 else _PLAIN[code - 192] if 192 <= code < 256 else "?"


def _who(table: "State", seat: int, width: int = COLUMNS) -> str:
    """A name that the font cannot spell becomes the player's number."""
    name = name_at(table, seat)
    if len(name.encode()) > len(name):
        name = "".join([_letter(code) for code in codes(name[:width])])
        if 2 * name.count("?") >= len(name):
            name = f"P{table['seats'][seat] + 1}"
    return (" " * name.startswith("#") + name)[:width]


def _ends(left: str, right: str) -> str:
    return left + " " * (COLUMNS - len(left) - len(right)) + right


def last_move(hand: "Hand") -> "tuple[int, str] | None":
    """On this street: the seat, and what it did."""
    if not hand.moves or hand.moves[-1][0] != hand.street:
        return None
    street, seat, chips, owed, _ = hand.moves[-1]
    step = hand.log[hand.log.rfind(" ") + 1 :]
    if step[1] == "m":
        return None
    if chips and chips > owed:
        opens = street and not [move for move in hand.moves[:-1] if move[0] == street and move[2]]
        return seat, ("bets $" if opens else "raises to $") + step[2:]
    return seat, "folds" if step[1] == "f" else f"calls ${chips}" if chips else "checks"


def announcement(state: "State", hand: "Hand") -> list[Step]:
    """The board's own move."""
    said = last_move(hand)
    assert said
    left = [large(_who(state, said[0])), "", "ALL IN" * (not hand.stacks[said[0]])]
    right = [large(word.upper()) for word in said[1].split()]
    return [Step(left, right, 0, 80, 880, 100), Step(None, None, 0, 80, 660, 1200)]


def blinds_up(blinds: list[int]) -> list[Step]:
    right = ["From next hand", large(f"${blinds[0]}"), large(f"${blinds[1]}")]
    return [
        Step(["#BLINDS", "#UP"], right, 31 * (beat & 1), 300, 660 + 220 * (beat & 1), 450)
        for beat in range(6)
    ]


def _odds(view: "State") -> Screens:
    lines = [" ".join(view["board"]) or "All in"]
    for seat, chance, outs in zip(view["live"], view["odds"]["chances"], view["odds"]["outs"]):
        # Only what is certain rounds to 0 or 100.
        percent = min(99, max(1, (chance + 5) // 10)) if 0 < chance < 1000 else chance // 10
        figures = f"{percent}%" + (f" {len(outs.split())}out" if outs else "")
        lines.append(_ends(_who(view, seat, COLUMNS - 1 - len(figures)), figures))
    coming = STREETS[max(0, len(view["board"]) - 2)]
    return Screens(lines[:5], lines[5:] or ["Photograph the", large(coming.upper())])


def _result(view: "State") -> Screens:
    won, main = view["result"]["won"], view["result"]["pots"][0]
    winners = main["winners"]
    left = ["#SPLIT", f"{len(winners)} ways"] if winners[1:] else [large(_who(view, winners[0])), "wins"]
    if "hands" in main:
        left += [main["hands"][0], main["best"]]
    paid = sorted([(-chips, seat) for seat, chips in enumerate(won) if chips or seat in winners])[:5]
    right = [
        _ends(_who(view, seat, 13 - len(str(chips))), f"+${-chips}" * bool(chips)) for chips, seat in paid
    ]
    return Screens(left, right, lit(view["board"], main.get("best", "").split()))


def _said(view: "State") -> list[str]:
    said = view["said"]
    if not said:
        return []
    return [_who(view, said[0]), said[1] if len(said[1]) <= COLUMNS else said[1].replace("raises ", "")]


def _turn(view: "State") -> Screens:
    owed, turn, pot = view["to_call"], view["turn"], f"Pot ${view['pot']}"
    blinds = [] if view["street"] else ["Blinds", f"{view['blinds'][0]}/{view['blinds'][1]}"]
    left = [large(_who(view, turn)), f"has ${view['stacks'][turn]}"] + (_said(view) or blinds)
    right = [pot, "To call", large(f"${owed}")] if owed else [pot, "", "Nothing to call"]
    if view["wants"] and not view["keys"][0]:
        right += ["Photograph", "its two cards" if view["wants"] == "secret" else "the board"]
    return Screens(left, right)


def _cards_due(view: "State") -> Screens:
    title = STREETS[view["street"] if view["phase"] == "dealing" else 3].upper()
    wanted = "the board's two" if view["wants"] == "secret" else "the " + view["wants"]
    right = [f"Pot ${view['pot']}", ""] if view["betting"] else []
    right += ["Confirm on", "the phone"] if "found" in view else ["Photograph", wanted]
    return Screens([large(title), " ".join(view["board"])] + _said(view), right)


def at_rest(view: "State") -> Screens:
    now, (left_key, right_key) = view["phase"], view["keys"]
    if now == "ended":
        return Screens(["#Good", "#night"], wrap("The phone shows who pays whom"))
    if "odds" in view:
        return _odds(view)
    screens = _result(view) if now == "over" else _turn(view) if now == "betting" else _cards_due(view)
    if left_key:
        checks = left_key == "call" and not view["to_call"]
        screens.right.append(_ends("<Check" if checks else _KEYS[left_key], _KEYS[right_key]))
    return screens
