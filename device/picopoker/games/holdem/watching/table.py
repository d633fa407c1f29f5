"""What the cards mean at a table."""

from micropython import const

from picopoker.games.holdem.rules.dealing import FULL_BOARD, HOLE_CARDS
from picopoker.games.holdem.state import BOARD, BOT_CARDS, HANDS
from picopoker.games.holdem.watching import streets
from picopoker.screens import LEFT, RIGHT, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Presentation, Table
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


def _offer_the_proposal(table: "Table", shown: "Presentation", verdict: "Verdict") -> None:
    assert table.proposal
    hiding = [seat for seat in shown.to_show if seat not in table.proposal["seats"]]
    mucks = bool(hiding) and (len(table.proposal["board"]) == FULL_BOARD or not table.betting)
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
    everyone, missing = HOLE_CARDS * len(shown.to_show), FULL_BOARD - len(table.board)
    if len(cards) % HOLE_CARDS:
        is_enough = missing > 0 and len(cards) >= max(everyone, HOLE_CARDS) + (1 if table.board else 3)
    else:
        is_enough = not missing or len(cards) >= min(everyone, 2 * HOLE_CARDS)
    verdict.about = cards
    if is_enough:
        photo = [one for one in sighting.cards if one in cards or one.card in table.board]
        if len(photo) != len(cards) + len(table.board):  # a part of the board would be taken for a misreading
            photo = cards
        verdict.move = "read", {"cards": sighting.names(photo), "at": [[one.x, one.y] for one in photo]}
    elif proposal:
        verdict.line = "A card has no partner yet."
        verdict.show(shown.screens.left, wrap(verdict.line))


def judge(table: "Table", shown: "Presentation", sighting: "Sighting", verdict: "Verdict") -> None:
    face_up = [card for pair in table.shown for card in pair]
    if table.result:
        was_laid = bool(sighting.spent or table.board)
        sighting.spend(sighting.cards)  # so that none of them is dealt in the next hand
        if was_laid and sighting.is_read and not sighting.cards and not table.ended:
            verdict.line = "The table is clear."
            verdict.show(shown.screens.left, shown.screens.right[:-1][:3] + ["", "Table is clear"])
            verdict.offer(LEFT, "Next hand", ("next", {}), False)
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
    elif shown.wanted == HANDS:
        _take_hands(table, shown, sighting, verdict, unknown)
    else:  # a frame keeps the betting's buttons waiting, so only to see the last hand's cards go
        verdict.wants_frames = any([card not in table.board + face_up for card in sighting.spent])
