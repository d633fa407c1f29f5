"""What the page and programs see of a table. The bot's cards come here only once they are shown."""

from micropython import const

from picopoker.cards import names
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, FULL_BOARD, HOLE_CARDS
from picopoker.games.holdem.rules.money import chip_units, written
from picopoker.games.holdem.state import BOARD, BOT_CARDS, HANDS, NOBODY, Presentation
from picopoker.games.holdem.table import fair_play, levels, screens, standings
from picopoker.games.holdem.table.cards import hiding, may_muck
from picopoker.games.holdem.table.hand import (
    BETTING,
    DEALING,
    ENDED,
    OVER,
    SHOWDOWN,
    bot_is_due,
    bot_seat,
    holdings,
    phase,
    ready,
    replay,
    stacks,
)
from picopoker.games.holdem.table.wording import last_move

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Clock, Table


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
    if wanted == HANDS and table.betting:  # with real chips, nobody has said who has folded
        hidden = HOLE_CARDS * len(hiding(table, hand))
        return [hidden, hidden + FULL_BOARD]
    return [HOLE_CARDS] if wanted == BOT_CARDS else []


def _board_sizes(table: "Table", hand: "Hand", now: str) -> list[int]:
    """The board may lag behind the betting, and at an all-in any number of streets may come at once."""
    most = FULL_BOARD if table.odds else BOARD_SIZES[hand.street + (now == DEALING)]
    return [size for size in BOARD_SIZES[hand.street :] if len(table.board) < size <= most]


def _buttons(table: "Table", hand: "Hand", now: str, may_deal: bool, winner: int) -> list[str]:
    bot = bot_seat(table, hand)
    if now == BETTING and hand.waiting[0] != bot:
        return ["call", "fold" if hand.may_give_up(hand.waiting[0]) else ""]
    if now == ENDED or table.proposal or (table.odds and winner == NOBODY):
        return ["", ""]
    if now == OVER or not table.betting:
        return ["next" if may_deal else "" if winner == NOBODY else "end", ""]
    return ["deal" if now == DEALING and bot is None else "", ""]


def _of_the_hand(table: "Table", hand: "Hand", now: str) -> "dict[str, object]":
    """The keys that only some moments have. Each costs every move time, so it is absent where it can be."""
    view: dict[str, object] = {}
    if table.dead_small_blind:
        view["dead_small_blind"] = True
    if now == BETTING and hand.waiting[0] != bot_seat(table, hand) and (least := hand.min_straddle()):
        view["straddle"] = least
    if now == SHOWDOWN:
        view["may_muck"] = [seat for seat in hand.live if may_muck(table, hand, seat)]
    if table.result:
        view["result"] = table.result
    elif table.betting:
        if 0 in hand.stacks:
            view["pots"] = [pot for pot in hand.pots() if len(pot[1]) > 1]
        if any(table.chips):
            view["waiting"] = table.chips
    if table.odds:
        view["odds"] = table.odds
    if found := table.proposal:
        pairs = [names(pair) for pair in found["pairs"]]
        view["found"] = {"board": names(found["board"]), "pairs": pairs, "seats": found["seats"]}
    return view


def _of_the_tournament(table: "Table", now: "Clock", winner: int) -> "dict[str, object]":
    return {
        "minutes": table.minutes,
        "level": levels.level_number(table, now),
        "break": levels.is_break(table),
        "entry": table.entry,
        "add_on": table.add_on,
        "added_on": table.added_on,
        "paid": table.paid,
        "winner": winner,
    }


def present(table: "Table") -> Presentation:
    hand = replay(table)
    now, chips, said = phase(table, hand), holdings(table, hand), last_move(hand)
    turn, pot = hand.turn() if now == BETTING else None, 0 if now in (OVER, ENDED) else hand.pot()
    if table.betting and sum(chips) + pot != sum(table.bought):
        raise ValueError  # the save is damaged
    wanted = _wanted_photo(table, hand, now)
    may_deal = (now == OVER or not table.betting) and len(ready(table, chips)) > 1
    winner, coming = standings.winner(table, chips), levels.next_blinds(table)
    buttons = _buttons(table, hand, now, may_deal, winner)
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
        "currency": table.currency,
        "decimals": table.decimals,
        "buy_in": table.buy_in,
        "mends": table.mends,
        "may_deal": may_deal,
        "own": table.bot,
        "easy": table.easy,
        "thinking": is_due,
        "holding": bool(table.bot_cards),
        "opened": table.bot_is_open,
        "rewinds": table.rewinds_of_hand(),
        "number": table.number,
        "seats": table.seats,
        "blinds": table.blinds if table.betting else coming,
        "coming": coming,
        "bets": list(hand.bets),
        "live": list(hand.live),
        "street": hand.street,
        "board": names(table.board),
        "shown": [" ".join(names(pair)) if pair else "" for pair in table.shown],
        "said": said and (said[0], said[1] + (" " + written(said[2], chip_units(table))) * bool(said[2])),
        "wants": wanted,
        "keys": buttons,
    }
    view.update(public)
    view.update(_of_the_hand(table, hand, now))
    if table.clock:
        view.update(_of_the_tournament(table, table.clock, winner))
    if not table.betting:
        view["counted"] = table.counted

    shown = Presentation(view, screens.at_rest(table, hand, said, wanted, buttons, misread, winner), buttons)
    if table.clock:
        shown.level_name = "Break" if view["break"] else f"Level {view['level']}"
    public["players"] = [table.players[player] for player in table.seats]
    shown.public, shown.bot_is_due = {"table": public}, is_due
    shown.wants_photo, shown.card_counts = bool(wanted), _card_counts(table, hand, wanted)
    shown.wanted = wanted
    if wanted == BOARD:
        shown.board_sizes = _board_sizes(table, hand, now)
    elif wanted == HANDS:
        bot = bot_seat(table, hand) if table.bot_cards else None
        shown.to_show = [seat for seat in hiding(table, hand) if seat != bot]
    return shown
