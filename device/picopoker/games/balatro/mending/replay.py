"""Which moves to make again, and what the hand is as each is made."""

from micropython import const

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.balatro.rules import held
from picopoker.games.balatro.rules.held import without
from picopoker.games.balatro.rules.move import Move
from picopoker.games.balatro.rules.packing import pack, unpack
from picopoker.games.balatro.state import IN_ROUND

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Entry, Run, State


def _replaced(cards: list[int], old: list[int], new: list[int]) -> list[int]:
    """Each of the `new` takes the place of one of the `old`, as far as both go."""
    cards = cards[:]
    for wrong, right in zip(old, new):
        if wrong in cards:
            cards[cards.index(wrong)] = right
    return cards


class Replay:
    def __init__(self, state: "State", move: Move) -> None:
        """`move` is an undo or a correction."""
        at, journal = state.undone_next(), list(state.journal)
        if not state.before or (move.action == "correct" and journal[0]["action"] != "play"):
            raise InputError("No hand can be taken back now", "no_undo")
        self.start = state.before
        self.taken_back: list[Entry] = []
        self.undrawn: list[int] = []  # cards that were seen to be drawn, and are now still on the pile
        self.misread: list[int] = []  # cards of the old hand that may never have been on the table
        self._newly_played: list[int] = []
        if move.action == "correct":
            self.entries = [self._corrected(journal[0], move)] + journal[1:]
        else:
            self.taken_back.append(journal[at])
            made = [entry for entry in journal[:at] if not entry.get("waits")]
            self.entries = made + self._left_by(journal[at], journal[at + 1 :])

    @staticmethod
    def _left_by(undone: "Entry", later: "list[Entry]") -> "list[Entry]":
        """The jokers stay in their order, and a hand that the board knew whole stays known."""
        if undone.get("whole"):
            later.insert(0, undone.copy())
            later[0]["action"], later[0]["cards"] = "hold", ""
        knows_the_hand = undone.get("whole") or undone["action"] not in ("play", "discard")
        kept = ("move", "hold") if knows_the_hand else ("move",)
        return [entry for entry in later if entry["action"] in kept and not entry.get("waits")]

    def _corrected(self, old: "Entry", move: Move) -> "Entry":
        """Either the wrong cards of the hand were chosen, or some of the played ones were misread."""
        run, played = self.start.shallow_copy(), unpack(old["cards"])
        run.rolls = dict(run.rolls)
        if move.held is None and old["whole"]:
            hand = unpack(old["held"])
            strangers, dropped = without(move.cards, hand), without(played, move.cards)
            hand = _replaced(hand, dropped, strangers) + strangers[len(dropped) :]
            self.misread = dropped[: len(strangers)]
            if run.forced in [name(card) for card in self.misread]:
                self.start = self.start.shallow_copy()
                self.start.forced = name(strangers[dropped.index(unpack(run.forced)[0])])
            run.held = old["held"]
            held.check(run, hand, move.duplicates)
            move.noted, move.in_hand, move.is_whole = pack(hand), len(hand), True
        else:
            held.take_note(run, move)
            self.misread = without(played, unpack(run.held))
        self._newly_played = without(move.cards, played)
        return {
            "action": "play",
            "cards": pack(move.cards),
            "known": self.start.held,
            "held": move.noted or "",
            "miscount": move.in_hand - self.start.in_hand,
            "whole": move.is_whole,
        }

    def _note_hand(self, run: "Run", entry: "Entry") -> None:
        """What the entry showed of the hand, though other cards may now have left it, or stayed."""
        known, was, shown = unpack(run.held), unpack(entry["known"]), unpack(entry["held"])
        size = run.in_hand + entry["miscount"]
        wrong, new = without(was, shown), without(without(shown, was), without(known, was))
        if entry["action"] != "play":  # the corrected hand cannot have had a card that was drawn after it
            new = without(new, self._newly_played)
        cards = without(_replaced(known + self.undrawn, wrong, new), wrong[len(new) :]) + new[len(wrong) :]
        hand, self.undrawn = cards[:size], cards[size:]
        if sorted(hand) == sorted(shown):
            hand = shown  # held cards act in the order in which they were shown
        if hand and len(hand) in (size, run.in_hand):
            held.hold(run, hand)
        else:
            run.held = pack(hand)

    def undoes_the_hand(self) -> bool:
        return any([entry["action"] == "play" for entry in self.taken_back])

    @staticmethod
    def waiting(entry: "Entry") -> "Entry":
        entry = entry.copy()
        entry["waits"] = True
        return entry

    @staticmethod
    def waits(run: "Run", entry: "Entry") -> bool:
        """Whether it was made in a round that is now over. Another correction may bring that back."""
        return run.phase != IN_ROUND and entry["action"] in ("hold", "discard")

    def move_of(self, run: "Run", entry: "Entry") -> Move:
        """Takes note of the hand. Raises InputError if the move no longer fits the run."""
        move = Move(entry["action"], unpack(entry["cards"]))
        move.duplicates = True  # the player has answered for them
        if "held" in entry and run.phase == IN_ROUND:
            self._note_hand(run, entry)
            move.note(run)
            if without(move.cards, unpack(run.held)):
                raise InputError("Those cards are not held", "not_held")
        if move.action == "discard" and not move.cards:
            self.undrawn = []  # the next hand that is shown has them, if they have stayed
        if "name" in entry:
            move.uses_at_once, move.sells_consumable = entry["use"], entry["consumable"]
            names = [thing["name"] for thing in move.shelf(run)]
            if entry["name"] not in names:
                raise InputError("It is not there", "bad_slot")
            is_in_place = names[entry["slot"] :][:1] == [entry["name"]]
            move.slot = entry["slot"] if is_in_place else names.index(entry["name"])
            move.to = min(entry["to"], len(names) - 1)
        return move
