"""Balatro under a camera: the cards on the table are previewed, and only a button plays or discards them."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.moves.dispatch import working_copy
from picopoker.games.balatro.round import playing
from picopoker.games.balatro.rules import held
from picopoker.games.balatro.rules.ledger import written
from picopoker.games.balatro.rules.move import Move
from picopoker.games.balatro.rules.packing import unpack
from picopoker.games.balatro.state import SET_ASIDE
from picopoker.games.balatro.tally.numbers import figure
from picopoker.hands import MAX_PLAYED
from picopoker.screens import COLUMNS, LEFT, RIGHT, ROWS, cut_short, hand_screen, large, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, State
    from picopoker.watching.sighting import Card, Sighting
    from picopoker.watching.verdict import Verdict


def _changes(run: "Run", cards: "list[Card]") -> list[str]:
    """What each changed card now is, as in "7H: KH steel" or "2C: glass"."""
    lines = []
    for one in cards:
        if run.ledger[one.card] != one.card:
            words = [word for word in written(run.ledger[one.card]).split("+") if word != one.name]
            lines.append(
                f"{one.name}: " + " ".join([f"+{word}" if word.isdigit() else word for word in words])
            )
    return lines


def _on_a_display(lines: list[str], rows: int) -> list[str]:
    return [line[:COLUMNS] for line in cut_short(lines, rows)]


def _object(verdict: "Verdict", cards: list[str], words: str) -> None:
    verdict.line = words + "."
    verdict.show(wrap(" ".join(cards)), wrap(words)[:ROWS])


def _preview(state: "State", laid: "list[Card]", kept: "list[Card] | None", verdict: "Verdict") -> None:
    run, cards = state.run, [one.name for one in laid]
    move = Move("preview", [one.card for one in laid])
    arguments = {"cards": cards}
    if kept is not None:
        move.held, arguments["held"] = [one.card for one in kept], [one.name for one in kept]
    try:
        hand = playing.preview(working_copy(run, move.action), move)
    except InputError as refusal:
        _object(verdict, cards, str(refusal))
        return
    changes, title, right = _changes(run, laid + (kept or [])), " ".join(cards), []
    left, leds = [title], 0
    if state.helps["preview"]:
        total = figure(hand["total"]) + "+" * bool(hand["chancy"] or hand.get("partial"))
        right = [
            "Boss forbids it" if hand["forbidden"] else f"{hand['chips']} x {hand['mult']}",
            large(total),
        ]
        left = [hand["hand"].upper(), title] if changes else hand_screen(hand["hand"], cards)
        title, leds = f"{title}: {hand['hand']}, {total}", sum([1 << place for place in hand["scoring"]])
    notes = ["Held cards count: lay them in a row below"] * bool(hand.get("partial") and kept is None)
    verdict.line = ". ".join([title] + changes + notes) + "."
    right += ["Lay the rest in", "a row below"] if notes else []
    verdict.show(left + _on_a_display(changes, ROWS - len(left)), right, leds)
    verdict.offer(RIGHT, "Play", ("play", arguments))
    if run.discards:
        verdict.offer(LEFT, "Discard", ("discard", arguments))


def _take_the_whole_hand(run: "Run", cards: "list[Card]", verdict: "Verdict") -> None:
    if sorted(unpack(run.held)) != sorted([one.card for one in cards]):
        verdict.move = "hold", {"cards": [one.name for one in cards]}
        return
    changes = _changes(run, cards)
    verdict.line = ". ".join(changes + ["Move the cards to play into a row above."])
    if changes:
        verdict.show(_on_a_display(changes, ROWS), wrap("Move the cards to play into a row above"))


def judge(state: "State", sighting: "Sighting", verdict: "Verdict") -> None:
    """In a round. Up to five cards are the play. With the whole hand in two rows, the upper is."""
    run, gone = state.run, state.run.played + state.run.discarded
    verdict.guarded.append(LEFT)  # or it would discard unseen, just before the cards are read
    sighting.forget_the_gone()
    ignored = unpack(gone) + [card for card, now in enumerate(run.ledger) if now == SET_ASIDE]
    cards = [one for one in sighting.cards if one.card not in ignored]
    is_left_over = all([one.name in run.held for one in cards]) and sighting.unmoved(cards) == cards
    if not cards or (is_left_over and not held.is_known(run)):
        return
    verdict.about, rows = cards, sighting.rows(cards)
    if "??" in sighting.names(cards):
        return
    if len(cards) == run.in_hand and len(rows) == 2 and min(map(len, rows)) <= MAX_PLAYED:
        laid, kept = rows if len(rows[0]) <= MAX_PLAYED else rows[::-1]
        _preview(state, laid, kept, verdict)
    elif len(cards) <= MAX_PLAYED:
        _preview(state, cards, None, verdict)
    elif len(cards) == run.in_hand:
        _take_the_whole_hand(run, cards, verdict)
    else:
        words = f"Lay up to {MAX_PLAYED} cards, or all {run.in_hand}. There are {len(cards)}"
        _object(verdict, sighting.names(cards), words)
