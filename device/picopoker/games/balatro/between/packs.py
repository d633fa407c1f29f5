"""Opening packs, and the tags that act as soon as they are won."""

from micropython import const

from picopoker.games.balatro.between import deeds
from picopoker.games.balatro.between.dealer import EDITIONS, Dealer, new_card
from picopoker.games.balatro.between.deeds import announce
from picopoker.games.balatro.count.figures import dollars
from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.ledger import GONE, MARKS, pack
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.run import Run, Thing


def _choice(dealer: Dealer, kind: str) -> "Thing":
    run = dealer.run
    if kind == "card":
        card = dealer.roll(52)
        card |= dealer.enhancement() if dealer.roll(100) < 40 else 0
        card |= dealer.seal() if dealer.roll(100) < 20 else 0
        edition = dealer.weighted((40, 28, 12), 1000)
        return new_card(card | MARKS[EDITIONS[edition]] if edition >= 0 else card)
    if kind == "planet" and run.perk("telescope") and run.plays and not run.choices:
        return {"kind": kind, "name": catalogue.names(tables.ITEMS, kind)[run.usual_hand()]}
    for name, other in (("The Soul", "tarot"), ("Black Hole", "planet")):
        if kind in ("spectral", other) and dealer.roll(1000) < 3 and dealer.is_free(name):
            return {"kind": "spectral", "name": name}
    omen = kind == "tarot" and run.perk("omen") and dealer.roll(100) < 20
    return dealer.thing("spectral" if omen else kind, True)


def open_pack(run: "Run", name: str) -> None:
    """The board deals the hand that tarots and spectrals work on, so the deck can stay on the table."""
    rule = tables.rule(name)
    run.pack, run.picks = name, 2 if name.startswith("Mega") else 1
    announce(run, "open")
    dealer = Dealer(run, "pack")
    for _ in range(rule["size"]):
        run.choices.append(_choice(dealer, rule["of"]))
    if rule["of"] in ("tarot", "spectral"):
        owned = [card for card, value in enumerate(run.ledger) if value != GONE]
        run.holding = min(len(owned), dealer.engine.hand_size())
        run.held = pack(sorted([run.pick("deal", owned) for _ in range(run.holding)]))


def cash_tags(run: "Run") -> None:
    while source := deeds.spend_tag(run, "money"):
        amount = {
            "plays": sum(run.plays.values()),
            "unused": run.unused,
            "skips": 5 * run.skips,
            "match": max(0, min(40, run.money)),
        }[str(source)]
        run.money += amount
        run.tell("The tag", "pays " + dollars(amount))
    while deeds.spend_tag(run, "make"):
        deeds.make(run, "common", 2)
    hand = -1
    while levels := deeds.spend_tag(run, "level"):
        hand = run.pick("tag", run.known_hands()) if hand < 0 else hand
        run.level_up(hand, int(levels))
        run.tell("The tag", f"takes {HANDS[hand][0]} to level {run.level(hand)}")
    while deeds.spend_tag(run, "recast") is not None:
        Dealer(run, "boss").boss()
        run.tell(run.boss, "is the new boss")
    if name := deeds.spend_tag(run, "pack"):
        open_pack(run, str(name))
