"""Checks a request's arguments, once. All that follows can rely on the types of a Move."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.balatro import START
from picopoker.games.balatro.rules import catalogue
from picopoker.games.balatro.rules.move import Move
from picopoker.games.balatro.rules.vocabulary import kinds
from picopoker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments

_NEED_CARDS = ("play", "correct", "hold")
_MAY_HAVE_CARDS = ("discard", "preview", "hint", "advice", "use", "take", "buy")
_NEED_A_SLOT = ("buy", "sell", "move", "use", "take")
_OTHERS = ("new", "helps", "undo", "next_blind", "reroll", "skip", "reroll_boss", "endless")
_HELPS = ("preview", "hint", "advice")
_MAX_SLOT = const(100)  # far past any, and short enough to quote
_MAX_SEED = const(8)
_MOST_QUOTED = const(20)  # characters of what was given


def _read_cards(move: Move, arguments: "Arguments") -> None:
    cards, held, rows = arguments.get("cards"), arguments.get("held"), arguments.get("rows")
    if cards is not None or move.action in _NEED_CARDS:
        move.cards = parse(cards)
    if held is not None and move.action not in ("hold", "hint", "advice"):
        move.held = parse(held)
    if isinstance(rows, list) and len(rows) == 2 and rows[0] in range(1, MAX_PLAYED + 1):
        move.first_row = int(rows[0])
    move.duplicates = arguments.get("duplicates") is True


def _slot(given: object) -> int:
    if type(given) is not int or not 0 <= given < _MAX_SLOT:
        raise InputError(f'A slot is a whole number from 0, not "{str(given)[:_MOST_QUOTED]}"', "bad_slot")
    return given


def _seed(typed: object) -> str:
    """In capitals, without spaces. It may be empty."""
    seed = "".join(str("" if typed is None else typed).split())
    is_plain = all([sign <= "z" and (sign.isalpha() or sign.isdigit()) for sign in seed])
    if len(seed) > _MAX_SEED or not is_plain:
        raise InputError(f"A seed is up to {_MAX_SEED} letters (A-Z) and digits", "bad_seed")
    return seed.upper()


def _read_new_run(move: Move, arguments: "Arguments") -> None:
    move.seed, deck, stake = _seed(arguments.get("seed")), arguments.get("deck"), arguments.get("stake")
    if deck is not None or stake is not None:
        with START:
            from picopoker.games.balatro.start.spelling import find

            move.deck = find(catalogue.items(kinds.DECK), "red" if deck is None else deck, kinds.DECK)
            move.stake = find(catalogue.items(kinds.STAKE), "white" if stake is None else stake, kinds.STAKE)


def _helps(arguments: "Arguments") -> dict[str, bool]:
    for word, wanted in arguments.items():
        if word not in _HELPS or type(wanted) is not bool:
            shown = str(word)[:_MOST_QUOTED]
            raise InputError(f'"{shown}": set preview, hint or advice to true or false', "bad_help")
    return {word: wanted is True for word, wanted in arguments.items()}


def read(action: str, arguments: "Arguments") -> Move:
    """An argument that the action does not take is ignored."""
    move = Move(action, [])
    if action in _NEED_CARDS or action in _MAY_HAVE_CARDS:
        _read_cards(move, arguments)
    elif not (action in _NEED_A_SLOT or action in _OTHERS):
        raise InputError(f'Balatro has no action "{action[:_MOST_QUOTED]}"', "no_such_action")
    if action in _NEED_A_SLOT:
        move.slot = _slot(arguments.get("slot"))
    if action == "move":
        move.to = _slot(arguments.get("to"))
    elif action == "buy":
        move.uses_at_once = arguments.get("use") is True
    elif action == "sell":
        kind = arguments.get("kind", kinds.JOKER)
        if kind not in (kinds.JOKER, "consumable"):
            raise InputError('"kind" is joker or consumable', "bad_slot")
        move.sells_consumable = kind != kinds.JOKER
    elif action == "new":
        _read_new_run(move, arguments)
    elif action == "helps":
        move.helps = _helps(arguments)
    return move
