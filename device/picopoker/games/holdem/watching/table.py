"""What the cards mean at a table."""

from micropython import const

from picopoker.cards import names
from picopoker.games.holdem.rules.dealing import FLOP, FULL_BOARD, HOLE_CARDS
from picopoker.games.holdem.state import BOARD, BOT_CARDS, HANDS, NOBODY
from picopoker.games.holdem.watching import streets
from picopoker.screens import LEFT, RIGHT, large, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Presentation, Proposal, Table
    from picopoker.watching.sighting import Card, Sighting
    from picopoker.watching.verdict import Verdict


def _take_bot_cards(sighting: "Sighting", verdict: "Verdict", unknown: "list[Card]") -> None:
    fresh = sighting.fresh(unknown)
    pair = fresh if len(fresh) == HOLE_CARDS else streets.exactly(sighting, fresh, [HOLE_CARDS])
    verdict.is_hidden, verdict.about = True, pair or fresh
    verdict.line = "Show the camera the board's two cards. The picture is hidden meanwhile."
    if pair:
        verdict.move = "peek", {"cards": sighting.names(pair)}


def _may_show_bot_cards(table: "Table", sighting: "Sighting") -> bool:
    """From the peek until a clear frame lacks them. Only spent ones count, or a misreading would tell."""
    if table.bot_is_open or not table.bot_cards or not sighting.was_hidden:
        return False
    old = [one for one in sighting.cards if one.card in table.bot_cards and one.card in sighting.spent]
    return bool(old) or not (sighting.is_read and sighting.is_clear(sighting.fresh(sighting.cards)))


def _ask_whose(proposal: "Proposal", shown: "Presentation", verdict: "Verdict") -> None:
    """With real chips any of the players may have stayed in, so the buttons name one pair after another."""
    seats, last = proposal["seats"], len(proposal["seats"]) - 1
    at = min(proposal.get("agreed", 0), last)
    free = [seat for seat in shown.to_show if seat not in seats[:at]]
    following = ([seat for seat in free if seat > seats[at]] + free)[0]
    changed = [seats[at] if seat == following else seat for seat in seats]
    changed[at] = following
    pair = " ".join(names(proposal["pairs"][at]))
    verdict.line = f"Whose is {pair}?"
    verdict.show(
        shown.screens.left, ["Whose is", large(pair + "?"), (shown.screens.left + shown.screens.right)[at]]
    )
    verdict.offer(RIGHT, "Other", ("assign", {"seats": _or_none(changed), "agreed": at}), False)
    if at < last:
        verdict.offer(LEFT, "OK", ("assign", {"seats": _or_none(seats), "agreed": at + 1}), False)
    else:
        verdict.offer(LEFT, "OK", ("confirm", {"muck": True}))


def _or_none(seats: list[int]) -> "list[int | None]":
    return [None if seat == NOBODY else seat for seat in seats]


def _offer_the_proposal(table: "Table", shown: "Presentation", verdict: "Verdict") -> None:
    assert table.proposal
    hiding = [seat for seat in shown.to_show if seat not in table.proposal["seats"]]
    if hiding and not table.betting:
        _ask_whose(table.proposal, shown, verdict)
        return
    mucks = bool(hiding) and len(table.proposal["board"]) == FULL_BOARD
    verdict.line = "Check whose cards these are." + " Whoever has not shown is out of the hand." * mucks
    verdict.show(shown.screens.left, shown.screens.right[:-1] + ["The rest muck"] * mucks)
    verdict.offer(LEFT, "OK", ("confirm", {"muck": mucks}))
    verdict.offer(RIGHT, "Rotate", ("rotate", {}), False)


def _take_hands(
    table: "Table", shown: "Presentation", sighting: "Sighting", verdict: "Verdict", unknown: "list[Card]"
) -> None:
    """Too few cards for a contest could pass for a street, which no button would be asked to confirm."""
    proposal = table.proposal
    proposed = proposal["board"] + [card for pair in proposal["pairs"] for card in pair] if proposal else []
    fresh = sighting.fresh(unknown)
    cards = [one for one in unknown if one in fresh or one.card in proposed]
    if all([one.card in proposed for one in cards]):
        if proposal:
            _offer_the_proposal(table, shown, verdict)
        return
    everyone, missing = (
        HOLE_CARDS * (len(shown.to_show) if table.betting else 2),
        FULL_BOARD - len(table.board),
    )
    if len(cards) % HOLE_CARDS:
        is_enough = missing > 0 and len(cards) >= max(everyone, HOLE_CARDS) + (1 if table.board else 3)
    else:
        is_enough = not missing or len(cards) >= min(everyone, 2 * HOLE_CARDS)
    verdict.about = cards
    if is_enough:
        photo = [one for one in sighting.cards if one in cards or one.card in table.board]
        if len(photo) != len(cards) + len(table.board):  # a part of the board would be taken for a misreading
            photo = cards
        points, rows = [[one.x, one.y] for one in photo], [len(row) for row in sighting.rows(photo)]
        verdict.move = "read", {"cards": sighting.names(photo), "at": points, "rows": rows}
    elif proposal:
        verdict.line = "A card has no partner yet."
        verdict.show(shown.screens.left, wrap(verdict.line))


def _follow_real_chips(
    table: "Table", shown: "Presentation", sighting: "Sighting", verdict: "Verdict", unknown: "list[Card]"
) -> None:
    """No betting tells what is due, so it is a street if the cards lie like one, and otherwise the hands."""
    known, face_up = len(table.board), [card for pair in table.shown for card in pair]
    sizes = [known + 1] if known else [FLOP, FULL_BOARD]
    is_in_view = not known or any([one.card in table.board for one in sighting.cards])
    may_be_dealt = known < FULL_BOARD and is_in_view and not table.proposal
    if not (may_be_dealt and streets.deal(sighting, verdict, table.board, face_up, sizes)):
        _take_hands(table, shown, sighting, verdict, unknown)


def _offer_the_next_hand(shown: "Presentation", sighting: "Sighting", verdict: "Verdict") -> None:
    if sighting.is_read and not sighting.cards and shown.buttons[LEFT] == "next":
        verdict.line = "The table is clear."
        verdict.show(shown.screens.left, shown.screens.right[:-1][:3] + ["", "Table is clear"])
        verdict.offer(LEFT, "Next hand", ("next", {}), False)


def judge(table: "Table", shown: "Presentation", sighting: "Sighting", verdict: "Verdict") -> None:
    face_up = [card for pair in table.shown for card in pair]
    if table.result:
        if sighting.spent or table.board:
            _offer_the_next_hand(shown, sighting, verdict)
        sighting.spend(sighting.cards)  # so that none of them is dealt in the next hand
        return
    sighting.forget_the_gone()
    sighting.spend([one for one in sighting.cards if one.card in table.board + face_up])
    unknown = [one for one in sighting.cards if one.card not in table.board + face_up]
    if shown.wanted == BOT_CARDS:
        _take_bot_cards(sighting, verdict, unknown)
    elif _may_show_bot_cards(table, sighting):
        verdict.is_hidden = True
        verdict.line = "The board has its cards. Take them out of the picture."
    elif shown.wanted == BOARD:
        streets.deal(sighting, verdict, table.board, face_up, shown.board_sizes)
    elif shown.wanted == HANDS and not table.betting:
        _follow_real_chips(table, shown, sighting, verdict, unknown)
        if table.board:
            _offer_the_next_hand(shown, sighting, verdict)
    elif shown.wanted == HANDS:
        _take_hands(table, shown, sighting, verdict, unknown)
    else:  # a frame keeps the betting's buttons waiting, so only to see the last hand's cards go
        verdict.wants_frames = any([card not in table.board + face_up for card in sighting.spent])
