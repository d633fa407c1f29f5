"""A table at rest on the displays and the LEDs. The left screen keeps its last row for the clock."""

from micropython import const

from picopoker.cards import names
from picopoker.games.holdem.rules.dealing import NEXT_STREETS, leds_for, street_of
from picopoker.games.holdem.rules.money import chip_units
from picopoker.games.holdem.state import BOT_CARDS, NOBODY
from picopoker.games.holdem.table.hand import BETTING, DEALING, big_blind, phase
from picopoker.games.holdem.table.levels import next_blinds
from picopoker.games.holdem.table.wording import beside_name, blinds_line, figure, gain, name_of, with_chips
from picopoker.screens import COLUMNS, ROWS, Screens, large, spread, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Odds, Proposal, Result, Table
    from picopoker.games.holdem.table.wording import Said

_LABELS = {"call": "<Call", "deal": "<Dealt", "next": "<Next hand", "end": "<End", "fold": "Fold>", "": ""}
_FREE_ROWS = const(5)  # of ROWS, above the clock or the buttons' labels


def _who(table: "Table", seat: int) -> str:
    return name_of(table, table.seats[seat])


def _odds(table: "Table", hand: "Hand", odds: "Odds") -> Screens:
    lines = [" ".join(names(table.board)) or "All in"]
    for seat, chance, outs in zip(hand.live, odds["chances"], odds["outs"]):
        # Only what is certain rounds to 0 or 100.
        percent = min(99, max(1, (chance + 5) // 10)) if 0 < chance < 1000 else chance // 10
        figures = f"{percent}%" + (f" {len(outs.split())}out" if outs else "")
        lines.append(beside_name(table, table.seats[seat], figures))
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
        won = result["won"][seat]
        right.append(beside_name(table, table.seats[seat], gain(won, chip_units(table)) if won else ""))
    return Screens(left, right, leds_for(table.board, best.split()))


def _said(table: "Table", said: "Said") -> list[str]:
    if not said:
        return []
    seat, words, chips = said
    amount = " " + figure(chips, chip_units(table)) if chips else ""
    if len(words + amount) <= COLUMNS:
        return [_who(table, seat), words + amount]
    return [_who(table, seat), with_chips(table, words.split()[-1] + " ", chips)]


def _turn(table: "Table", hand: "Hand", said: "Said") -> Screens:
    seat, pot = hand.waiting[0], with_chips(table, "Pot ", hand.pot())
    news = _said(table, said) or ([] if hand.street else ["Blinds", blinds_line(table, table.blinds)])
    left = [large(_who(table, seat)), with_chips(table, "has ", hand.stacks[seat])] + news
    owed = hand.owed(seat)
    return Screens(
        left, [pot, "To call", large(with_chips(table, "", owed))] if owed else [pot, "", "Nothing to call"]
    )


def _real_chips(table: "Table") -> Screens:
    """Who posts what. The blinds are the clock's, as the host may not mark each new hand."""
    small = NOBODY if table.dead_small_blind else table.seats[-(len(table.seats) == 2)]
    left = [
        label + ("nobody" if player == NOBODY else name_of(table, player, COLUMNS - len(label)))
        for label, player in (("Button ", table.seats[-1]), ("Small  ", small), ("Big    ", big_blind(table)))
    ]
    blinds = next_blinds(table)
    right = ["Blinds", large(blinds_line(table, blinds))] + [with_chips(table, "Ante ", blinds[2])] * bool(
        blinds[2]
    )
    return Screens(left + ["", " ".join(names(table.board))], right)


def _cards_due(table: "Table", hand: "Hand", said: "Said", wanted: str) -> Screens:
    title = NEXT_STREETS[hand.street if phase(table, hand) == DEALING else -1].upper()
    right = [with_chips(table, "Pot ", hand.pot()), ""]
    right += ["Photograph", "the board's two" if wanted == BOT_CARDS else "the " + wanted]
    return Screens([large(title), " ".join(names(table.board))] + _said(table, said), right)


def _proposal(table: "Table", proposal: "Proposal") -> Screens:
    lines = []
    for seat, pair in zip(proposal["seats"], proposal["pairs"]):
        cards = " ".join(names(pair))
        lines.append(
            spread("Nobody", cards) if seat == NOBODY else beside_name(table, table.seats[seat], cards)
        )
    return Screens(lines[:_FREE_ROWS], (lines[_FREE_ROWS:] or ["Whose are these?"]) + ["Confirm on phone"])


def at_rest(
    table: "Table",
    hand: "Hand",
    said: "Said",
    wanted: str,
    buttons: list[str],
    misread: list[str],
    winner: int,
) -> Screens:
    left_action, right_action = buttons
    if misread:
        return Screens(
            ["#MISREAD", " ".join(misread), "is there twice"], wrap("Give the right cards on the phone")
        )
    if table.proposal:
        return _proposal(table, table.proposal)
    if table.odds and winner == NOBODY:
        return _odds(table, hand, table.odds)
    if winner != NOBODY:
        screens = Screens([large(name_of(table, winner)), "wins the", "tournament"], ["#WINNER", ""])
    elif table.result:
        screens = _result(table, table.result)
    elif not table.betting:
        screens = _real_chips(table)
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
