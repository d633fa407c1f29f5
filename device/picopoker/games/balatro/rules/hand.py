"""Which physical cards the player lays down and holds, from what is given and what the board remembers."""

from micropython import const

from picopoker.cards import name, parse
from picopoker.errors import InputError
from picopoker.games.balatro.rules.ledger import GONE, pack, unpack
from picopoker.games.balatro.rules.run import MOST_HELD
from picopoker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields
    from picopoker.games.balatro.rules.run import Run


def _refuse(cards: list[str], code: str, one: str, several: str) -> None:
    if cards:
        raise InputError(f"{' '.join(cards)} {one if len(cards) == 1 else several}", code, cards=cards)


def check(run: "Run", cards: list[int], arguments: "Fields") -> None:
    """Refuse cards that cannot be in the hand. `duplicates` is for decks that hold a card twice."""
    names = [name(card) for card in cards]
    once = [card for place, card in enumerate(names) if card not in names[:place]]
    gone = [card for card in once if run.ledger[cards[names.index(card)]] == GONE]
    _refuse(gone, "set_aside", "is out of the deck: set it aside", "are out of the deck: set them aside")
    if arguments.get("duplicates") is not True:
        spent = run.played + run.thrown
        again = [card for card in once if card in spent or names.count(card) > 1]
        if not any([card in spent for card in again]):
            _refuse(again, "repeated_card", "is there twice", "are there twice")
        how = "played" if all([card in run.played for card in again]) else "seen"
        _refuse(again, "repeated_card", f"was already {how} this round", f"were already {how} this round")


def without(cards: list[int], taken: list[int]) -> list[int]:
    rest = cards[:]
    for card in taken:
        if card in rest:
            rest.remove(card)
    return rest


def is_known(run: "Run") -> bool:
    return len(run.held) == 2 * run.holding


def require_known(run: "Run", laid: int = 0) -> None:
    if not is_known(run):
        raise InputError("Show the cards that you hold", "need_held", count=run.holding - laid)


def hold(run: "Run", cards: list[int]) -> None:
    """These are all the cards in the hand. The player's count overrules the board's."""
    if not 1 <= len(cards) <= MOST_HELD:
        raise InputError(f"A held hand is 1 to {MOST_HELD} cards, not {len(cards)}", "card_count")
    run.left = max(0, run.left + run.holding - len(cards))
    run.held, run.holding = pack(cards), len(cards)
    if run.rule == "force" and not (run.forced and run.forced in run.held):
        run.forced = name(run.pick("hand", sorted(cards)))


def show_all(run: "Run", arguments: "Fields") -> None:
    cards = parse(arguments.get("cards"))
    check(run, cards, arguments)
    hold(run, cards)


def lay_out(run: "Run", arguments: "Fields") -> list[int]:
    """The `cards` of a move. They join the run's held cards, and `held`, if given, is all the rest."""
    cards, held = parse(arguments.get("cards", "")), None
    if "row" in arguments:
        cards, held = cards[: arguments["row"]], cards[arguments["row"] :]
    elif arguments.get("held") is not None:
        held = parse(arguments["held"])
    check(run, cards + (held or []), arguments)
    known = unpack(run.held)
    known += without(cards, known)
    if held is not None:
        hold(run, cards + held)
    elif known and len(known) == run.holding:
        hold(run, known)
    else:  # with too many, some that the board remembers were misread
        run.held = pack(known if len(known) < run.holding else cards)
        run.holding = max(run.holding, len(cards))
    return cards


def unseen(run: "Run") -> list[int]:
    """Those that are in the pile, or in the hand but not yet shown."""
    seen = bytearray(len(run.ledger))
    for card in unpack(run.played + run.thrown + run.held):
        seen[card] = 1
    return [card for card, value in enumerate(run.ledger) if value != GONE and not seen[card]]


def could_hold(run: "Run", field: int, bits: int) -> bool:
    """Whether a card that has not been shown could be one with this mark."""
    if is_known(run) or not any([card & field == bits for card in run.ledger]):
        return False
    return any([run.ledger[card] & field == bits for card in unseen(run)])


def entry(run: "Run", action: str, cards: list[int]) -> "Fields":
    """A play or a discard as the journal keeps it, once the boss has allowed it."""
    if len(cards) > MAX_PLAYED or not (cards or action == "discard"):
        raise InputError(f"A hand is 1 to {MAX_PLAYED} cards, not {len(cards)}", "card_count")
    if run.rule == "force":
        require_known(run, len(cards))
        if run.forced not in pack(cards):
            raise InputError(f"The boss wants {run.forced} among them", "forced", cards=[run.forced])
    held = pack(without(unpack(run.held), cards)) if is_known(run) else None
    return {"action": action, "cards": pack(cards), "held": held}


def let_go(run: "Run", cards: list[int]) -> None:
    run.held = pack(without(unpack(run.held), cards))
    run.holding -= len(cards)
    run.forced = ""


def draw(run: "Run", size: int) -> None:
    drawn = min(run.left, 3 if run.rule == "three" else max(0, size - run.holding))
    run.holding += drawn
    run.left -= drawn
    if not run.holding and run.deck and not unseen(run):
        run.phase = "over"


def set_aside(run: "Run", card: int) -> None:
    run.ledger[card] = GONE
    run.tell(name(card), "is destroyed: set it aside")
