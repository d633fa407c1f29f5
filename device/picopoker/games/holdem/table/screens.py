"""A table on the displays, the LEDs and the buzzer. The left screen keeps its last row for the clock."""

from micropython import const

from picopoker.cards import names
from picopoker.games.holdem.rules.betting import FOLD, MUCK, PUT, STREET, read_step
from picopoker.games.holdem.rules.dealing import NEXT_STREETS, leds_for, street_of
from picopoker.games.holdem.state import BOT_CARDS
from picopoker.games.holdem.table.hand import BETTING, DEALING, name_at, phase
from picopoker.games.holdem.table.spelling import for_the_displays
from picopoker.screens import COLUMNS, ROWS, Screens, Step, large, spread, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Odds, Proposal, Result, Table

    # The last move of this street: its seat, and words such as "calls $4".
    Said = tuple[int, str] | None

CLICK = [Step(beep_ms=30, hertz=1047, hold_ms=30)]
FANFARE = [Step(beep_ms=100, hertz=hertz, hold_ms=120) for hertz in (523, 659, 784)]
_LABELS = {"call": "<Call", "deal": "<Dealt", "next": "<Next hand", "fold": "Fold>", "": ""}
_ALL_LEDS = const(0b11111)
_REWIND_MS = const(3000)
_FREE_ROWS = const(5)  # of ROWS, above the clock or the buttons' labels


def _who(table: "Table", seat: int, width: int = COLUMNS) -> str:
    return for_the_displays(name_at(table, seat), table.seats[seat], width)


def last_move(hand: "Hand") -> "Said":
    if not hand.moves:
        return None
    street, seat, chips, owed, _ = hand.moves[-1]
    if street != hand.street:
        return None
    _, kind, amount = read_step(hand.log[hand.log.rfind(" ") + 1 :])
    if kind == MUCK:
        return None
    if chips > owed:
        opens = street and not [move for move in hand.moves[:-1] if move[STREET] == street and move[PUT]]
        return seat, ("bets $" if opens else "raises to $") + amount
    return seat, "folds" if kind == FOLD else f"calls ${chips}" if chips else "checks"


def announcement(table: "Table", hand: "Hand") -> list[Step]:
    """Of the bot's move."""
    said = last_move(hand)
    assert said
    seat, words = said
    left = [large(_who(table, seat)), "", "" if hand.stacks[seat] else "ALL IN"]
    right = [large(word.upper()) for word in words.split()]
    return [Step(left, right, beep_ms=80, hertz=880, hold_ms=100), Step(beep_ms=80, hertz=660, hold_ms=1200)]


def rewind(table: "Table", is_undo: bool) -> list[Step]:
    """For all at the table to notice."""
    bot = for_the_displays(table.players[table.bot], table.bot, COLUMNS) if table.bot >= 0 else "the board"
    left, right = (
        ["#UNDO" if is_undo else "#NEW CARD"],
        ["behind a move by", bot, "", "The history", "will say so"],
    )
    return [Step(left, right, _ALL_LEDS, beep_ms=400, hertz=330, hold_ms=_REWIND_MS)]


def blinds_up(blinds: list[int]) -> list[Step]:
    small, big, _ = blinds
    left, right = ["#BLINDS", "#UP"], ["From next hand", large(f"${small}"), large(f"${big}")]
    low = Step(left, right, beep_ms=300, hertz=660, hold_ms=450)
    return [low, Step(left, right, _ALL_LEDS, beep_ms=300, hertz=880, hold_ms=450)] * 3


def _odds(table: "Table", hand: "Hand", odds: "Odds") -> Screens:
    lines = [" ".join(names(table.board)) or "All in"]
    for seat, chance, outs in zip(hand.live, odds["chances"], odds["outs"]):
        # Only what is certain rounds to 0 or 100.
        percent = min(99, max(1, (chance + 5) // 10)) if 0 < chance < 1000 else chance // 10
        figures = f"{percent}%" + (f" {len(outs.split())}out" if outs else "")
        lines.append(spread(_who(table, seat, COLUMNS - 1 - len(figures)), figures))
    coming = NEXT_STREETS[street_of(table.board)]
    return Screens(lines[:_FREE_ROWS], lines[_FREE_ROWS:] or ["Photograph the", large(coming.upper())])


def _result(table: "Table", result: "Result") -> Screens:
    main_pot = result["pots"][0]
    winners, best = main_pot["winners"], main_pot.get("best", "")
    left = (
        ["#SPLIT", f"{len(winners)} ways"] if len(winners) > 1 else [large(_who(table, winners[0])), "wins"]
    )
    if best:
        left += [main_pot["hands"][0], best]
    right = []
    paid = [(-chips, seat) for seat, chips in enumerate(result["won"]) if chips or seat in winners]
    for _, seat in sorted(paid)[:_FREE_ROWS]:
        gain = f"+${result['won'][seat]}"
        right.append(spread(_who(table, seat, COLUMNS - 1 - len(gain)), gain if result["won"][seat] else ""))
    return Screens(left, right, leds_for(table.board, best.split()))


def _said(table: "Table", said: "Said") -> list[str]:
    if not said:
        return []
    seat, words = said
    return [_who(table, seat), words if len(words) <= COLUMNS else words.replace("raises ", "")]


def _turn(table: "Table", hand: "Hand", said: "Said") -> Screens:
    seat, pot, (small, big, _) = hand.waiting[0], f"Pot ${hand.pot()}", table.blinds
    blinds, owed = [] if hand.street else ["Blinds", f"{small}/{big}"], hand.owed(seat)
    left = [large(_who(table, seat)), f"has ${hand.stacks[seat]}"] + (_said(table, said) or blinds)
    return Screens(left, [pot, "To call", large(f"${owed}")] if owed else [pot, "", "Nothing to call"])


def _cards_due(table: "Table", hand: "Hand", said: "Said", wanted: str) -> Screens:
    title = NEXT_STREETS[hand.street if phase(table, hand) == DEALING else -1].upper()
    right = [f"Pot ${hand.pot()}", ""] if table.betting else []
    right += ["Photograph", "the board's two" if wanted == BOT_CARDS else "the " + wanted]
    return Screens([large(title), " ".join(names(table.board))] + _said(table, said), right)


def _proposal(table: "Table", proposal: "Proposal") -> Screens:
    lines = []
    for seat, pair in zip(proposal["seats"], proposal["pairs"]):
        cards = " ".join(names(pair))
        lines.append(spread(_who(table, seat, COLUMNS - 1 - len(cards)), cards))
    return Screens(lines[:_FREE_ROWS], (lines[_FREE_ROWS:] or ["Whose are these?"]) + ["Confirm on phone"])


def at_rest(
    table: "Table", hand: "Hand", said: "Said", wanted: str, buttons: list[str], misread: list[str]
) -> Screens:
    left_action, right_action = buttons
    if table.ended:
        return Screens(["#Good", "#night"], wrap("The phone shows who pays whom"))
    if misread:
        return Screens(
            ["#MISREAD", " ".join(misread), "is there twice"], wrap("Give the right cards on the phone")
        )
    if table.proposal:
        return _proposal(table, table.proposal)
    if table.odds:
        return _odds(table, hand, table.odds)
    if table.result:
        screens = _result(table, table.result)
    elif phase(table, hand) == BETTING:
        screens = _turn(table, hand, said)
        if wanted and not left_action:
            screens.right += ["Photograph", "its two cards" if wanted == BOT_CARDS else "the board"]
    else:
        screens = _cards_due(table, hand, said, wanted)
    rows = len(screens.right) + len([line for line in screens.right if line.startswith("#")])
    if any(table.rewinds_of_hand()) and rows + bool(left_action) < ROWS:
        screens.right.append("Hand was rewound")
    if left_action:
        checks = left_action == "call" and not hand.owed(hand.waiting[0])
        screens.right.append(spread("<Check" if checks else _LABELS[left_action], _LABELS[right_action]))
    return screens
