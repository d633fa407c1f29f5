"""Which physical cards the player lays down and holds, from what is given and what the board remembers."""

from micropython import const

from picopoker.cards import name, names
from picopoker.errors import InputError
from picopoker.games.balatro.rules import chance
from picopoker.games.balatro.rules.ledger import BLUE_SEAL, GOLD_CARD, field_of
from picopoker.games.balatro.rules.packing import LETTERS_A_CARD, pack, unpack
from picopoker.games.balatro.rules.vocabulary import bosses
from picopoker.games.balatro.state import SET_ASIDE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Run

MOST_HELD = const(16)


def _refusal(cards: list[str], code: str, one: str, several: str) -> InputError:
    return InputError(f"{' '.join(cards)} {one if len(cards) == 1 else several}", code, cards=cards)


def check(run: "Run", cards: list[int], duplicates: bool) -> None:
    """Refuse cards that cannot be in the hand. `duplicates` is for decks that hold a card twice."""
    once = [card for place, card in enumerate(cards) if card not in cards[:place]]
    if gone := names([card for card in once if run.ledger[card] == SET_ASIDE]):
        raise _refusal(
            gone, "set_aside", "is out of the deck: set it aside", "are out of the deck: set them aside"
        )
    spent = run.played + run.discarded
    new = [] if duplicates else without(cards, unpack(run.held))  # the player has answered for the others
    again = names([card for card in once if card in new and (cards.count(card) > 1 or name(card) in spent)])
    if any([card in spent for card in again]):
        how = "played" if all([card in run.played for card in again]) else "seen"
        raise _refusal(
            again, "repeated_card", f"was already {how} this round", f"were already {how} this round"
        )
    if again:
        raise _refusal(again, "repeated_card", "is there twice", "are there twice")


def without(cards: list[int], taken: list[int]) -> list[int]:
    """Each of those `taken` removes one card at most."""
    rest = cards[:]
    for card in taken:
        if card in rest:
            rest.remove(card)
    return rest


def is_known(run: "Run") -> bool:
    """Whether the board has been shown every card in the hand."""
    return len(run.held) == LETTERS_A_CARD * run.in_hand


def require_known(run: "Run", laid: int = 0) -> None:
    if not is_known(run):
        raise InputError("Show the cards that you hold", "need_held", count=run.in_hand - laid)


def hold(run: "Run", cards: list[int]) -> None:
    """These are all the cards in the hand. The player's count overrules the board's."""
    if not 1 <= len(cards) <= MOST_HELD:
        raise InputError(f"A held hand is 1 to {MOST_HELD} cards, not {len(cards)}", "card_count")
    run.in_pile = max(0, run.in_pile + run.in_hand - len(cards))
    run.held, run.in_hand = pack(cards), len(cards)
    if run.boss_rule == bosses.BELL and not (run.forced and run.forced in run.held):
        run.forced = name(chance.take(run, chance.BOSS_RULES, sorted(cards)))


def take_note(run: "Run", move: "Move") -> None:
    """The move's cards are in the hand, and its `held` ones, if it has any, are all the rest."""
    cards = move.cards
    check(run, cards + (move.held or []), move.duplicates)
    known = unpack(run.held)
    known += without(cards, known)
    if move.held is not None:
        hold(run, cards + move.held)
    elif known and len(known) == run.in_hand:
        hold(run, known)
    else:  # with too many, some that the board remembers were misread
        run.held = pack(known if len(known) < run.in_hand else cards)
        run.in_hand = max(run.in_hand, len(cards))
    move.note(run)


def unseen(run: "Run") -> list[int]:
    """Those that are in the pile, or in the hand but not yet shown."""
    seen = bytearray(len(run.ledger))
    for physical in unpack(run.played + run.discarded + run.held):
        seen[physical] = True
    return [physical for physical, card in enumerate(run.ledger) if card != SET_ASIDE and not seen[physical]]


def could_hold(run: "Run", mark: int) -> bool:
    """Whether a held card that has not been shown could have this mark."""
    field = field_of(mark)
    if is_known(run) or not any([card & field == mark for card in run.ledger]):
        return False
    return any([run.ledger[physical] & field == mark for physical in unseen(run)])


def require_for_rewards(run: "Run") -> None:
    """Gold cards and blue seals act if they are held as the round is won."""
    if could_hold(run, GOLD_CARD) or could_hold(run, BLUE_SEAL):
        require_known(run)


def let_go(run: "Run", cards: list[int]) -> None:
    run.held = pack(without(unpack(run.held), cards))
    run.in_hand -= len(cards)
    run.forced = ""
