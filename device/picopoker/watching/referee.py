"""Asks the game what the cards mean, and lets no move rest on a doubt."""

from time import ticks_add, ticks_diff, ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.screens import RIGHT, ROWS, wrap
from picopoker.watching import offers
from picopoker.watching.sighting import UNREAD, Sighting
from picopoker.watching.verdict import Verdict

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from picopoker.watch import Move, Watch

    Judge = Callable[[Sighting, Verdict], None]

_MOST_FRAMES = const(6)  # of one picture, before the players are asked
_MOST_BARE_FRAMES = const(2)  # if they show no card
_PAUSE_MS = const(2000)  # after which a player has probably laid the last card


def _ask(sighting: Sighting, verdict: Verdict) -> None:
    """Put the verdict as a question. With an unread card, the only answer is on the phone."""
    cards = " ".join(sighting.names(verdict.about))
    unsure = " ".join(sighting.names([one for one in verdict.about if not one.is_sure]))
    doubt = f"{unsure} is hard to read." if unsure else "A card may be missing."
    move, verdict.move = verdict.move, None
    if verdict.is_hidden:
        verdict.line = "The board cannot read its cards. Show them again."
        verdict.show(["#Unsure"], wrap("Show the board its cards again"))
        return
    verdict.asks = True
    if UNREAD in [one.card for one in verdict.about] or not (move or any(verdict.moves)):
        verdict.moves, verdict.labels = [None, None], ["", ""]
        verdict.line = "Not every card can be read. Move them a little, or correct them here."
        verdict.show(["#Unsure"] + wrap(cards)[: ROWS - 2], wrap("Move the cards a little, or use the phone"))
        return
    verdict.line = f"Is it {cards}? {doubt} {verdict.line}".strip()
    left = ["#Is it"] + wrap(cards + "?")[: ROWS - 2]
    verdict.show(left, wrap(doubt))
    if move:
        verdict.offer(RIGHT, "Yes", move)


def _wait_for_more(sighting: Sighting, verdict: Verdict) -> None:
    assert verdict.move
    verdict.line = "Waiting a moment for more cards."
    verdict.show(wrap(" ".join(sighting.names(verdict.about))), ["#More?"])
    verdict.move = None


def _judge(watch: "Watch", judge: "Judge", has_moved: bool) -> None:
    sighting, verdict = Sighting(watch), Verdict()
    judge(sighting, verdict)
    now = ticks_ms()
    can_look_again = watch.frames < (_MOST_FRAMES if watch.seen or watch.vouched else _MOST_BARE_FRAMES)
    is_clear = sighting.is_clear(verdict.about)
    has_lain = watch.is_confirmed and ticks_diff(watch.last_ms, watch.first_ms) >= _PAUSE_MS
    is_early = verdict.move and verdict.may_grow and not has_lain
    watch.is_hidden, watch.spent = verdict.is_hidden, dict(sighting.spent)
    watch.next_frame_ms = now if verdict.wants_frames else None
    if not is_clear and can_look_again:
        if has_moved:
            offers.withdraw(watch)
            watch.guarded = verdict.guarded
        watch.move, watch.is_settled = None, False
        return
    sighting.spent = {}
    if verdict.move or any(verdict.moves):
        sighting.spend(verdict.about)
    if is_early and can_look_again:
        _wait_for_more(sighting, verdict)
        watch.next_frame_ms = ticks_add(watch.first_ms, _PAUSE_MS)
    elif verdict.about and (is_early or not is_clear):
        _ask(sighting, verdict)
    offers.make(watch, verdict, has_moved)
    watch.spending, watch.move = sighting.spent, verdict.move
    watch.is_settled = sighting.is_read and not (is_early and can_look_again)


def next_move(watch: "Watch", judge: "Judge", game: str, revision: int) -> "Move | int | None":
    """The move that is due, or a button whose press is for the game."""
    has_moved = revision != watch.revision
    if has_moved:
        # The move may have been made on a phone, to correct the very cards that are on offer.
        watch.spent = dict(watch.spent) if game == watch.game else {}
        watch.spent.update(watch.spending if game == watch.game else {})
        watch.game, watch.spending, watch.move = game, {}, None
    if watch.watcher and not watch.trouble and (has_moved or not watch.is_judged):
        _judge(watch, judge, has_moved)
    elif has_moved:
        offers.withdraw(watch)
    watch.revision, watch.is_judged = revision, True
    move = watch.move or offers.answer_the_press(watch)
    offers.tell(watch)
    return move
