"""What the page and programs see of a table. The bot's cards come here only once they are shown."""

from micropython import const

from picopoker.cards import names
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, FULL_BOARD, HOLE_CARDS
from picopoker.games.holdem.state import BOARD, BOT_CARDS, HANDS, Presentation
from picopoker.games.holdem.table import fair_play, screens, settlement
from picopoker.games.holdem.table.hand import (
    BETTING,
    DEALING,
    ENDED,
    OVER,
    SHOWDOWN,
    bot_is_due,
    bot_seat,
    holdings,
    next_blinds,
    phase,
    replay,
    stacks,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Table


def _wanted_photo(table: "Table", hand: "Hand", now: str) -> str:
    if now == SHOWDOWN:
        return BOARD if table.odds else HANDS
    if now in (BETTING, DEALING) and bot_seat(table, hand) is not None:
        if not table.bot_cards:
            return BOT_CARDS
        if len(table.board) < BOARD_SIZES[hand.street]:
            return BOARD
    return BOARD if now == DEALING else ""


def _card_counts(table: "Table", hand: "Hand", wanted: str) -> list[int]:
    """New cards may come alone, or with the board so far."""
    known = len(table.board)
    if wanted == BOARD and not table.odds:
        size = BOARD_SIZES[hand.street + (known >= BOARD_SIZES[hand.street])]
        return [size - known, size]
    if wanted == HANDS:
        hidden = HOLE_CARDS * len([seat for seat in hand.live if not table.shown[seat]])
        return [hidden, hidden + FULL_BOARD]
    return [HOLE_CARDS] if wanted == BOT_CARDS else []


def _board_sizes(table: "Table", hand: "Hand", now: str) -> list[int]:
    """The board may lag behind the betting, and at an all-in any number of streets may come at once."""
    most = FULL_BOARD if table.odds else BOARD_SIZES[hand.street + (now == DEALING)]
    return [size for size in BOARD_SIZES[hand.street :] if len(table.board) < size <= most]


def _buttons(table: "Table", hand: "Hand", now: str) -> list[str]:
    bot = bot_seat(table, hand)
    if now == BETTING and hand.waiting[0] != bot:
        return ["call", "fold" if hand.may_give_up(hand.waiting[0]) else ""]
    return ["deal" if now == DEALING and bot is None else "next" if now == OVER else "", ""]


def present(table: "Table") -> Presentation:
    hand = replay(table)
    now, chips, said = phase(table, hand), holdings(table, hand), screens.last_move(hand)
    turn, pot = hand.turn() if now == BETTING else None, 0 if now in (OVER, ENDED) else hand.pot()
    if table.betting and sum(chips) + pot != sum(table.bought):
        raise ValueError  # the save is damaged
    wanted = _wanted_photo(table, hand, now)
    buttons = _buttons(table, hand, now)
    is_due, misread = bot_is_due(table, hand), names(fair_play.misread(table))
    public: dict[str, object] = {
        "phase": now,
        "stacks": stacks(table, hand),
        "pot": pot,
        "turn": turn,
        "to_call": 0 if turn is None else hand.owed(turn),
        "min_raise": None if turn is None else hand.min_raise(),
    }
    if misread:
        public["misread"] = misread
    view: dict[str, object] = {
        "players": table.players,
        "order": table.order,
        "status": table.status,
        "bought": table.bought,
        "chips": chips,
        "betting": table.betting,
        "own": table.bot,
        "easy": table.easy,
        "thinking": is_due,
        "holding": bool(table.bot_cards),
        "opened": table.bot_is_open,
        "rewinds": table.rewinds_of_hand(),
        "number": table.number,
        "seats": table.seats,
        "blinds": table.blinds,
        "coming": next_blinds(table),
        "bets": list(hand.bets),
        "live": list(hand.live),
        "street": hand.street,
        "board": names(table.board),
        "shown": [" ".join(names(pair)) if pair else "" for pair in table.shown],
        "said": said,
        "wants": wanted,
        "keys": buttons,
    }
    view.update(public)
    if table.clock:
        view["minutes"], view["level"] = table.minutes, table.clock["level"]
    if table.result:
        view["result"] = table.result
    if table.odds:
        view["odds"] = table.odds
    if found := table.proposal:
        pairs = [names(pair) for pair in found["pairs"]]
        view["found"] = {"board": names(found["board"]), "pairs": pairs, "seats": found["seats"]}
    if now == ENDED:
        view.update(settlement.reckon(table, chips))

    shown = Presentation(view, screens.at_rest(table, hand, said, wanted, buttons, misread), buttons)
    public["players"] = [table.players[player] for player in table.seats]
    shown.public, shown.bot_is_due = {"table": public}, is_due
    shown.wants_photo, shown.card_counts = bool(wanted), _card_counts(table, hand, wanted)
    shown.wanted = wanted
    if wanted == BOARD:
        shown.board_sizes = _board_sizes(table, hand, now)
    elif wanted == HANDS:
        bot = bot_seat(table, hand) if table.bot_cards else None
        shown.to_show = [seat for seat in hand.live if not table.shown[seat] and seat != bot]
    return shown
