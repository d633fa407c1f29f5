"""What a shop offers. A sold offer keeps its slot and its kind, and loses its name."""

from hashlib import sha256

from micropython import const

from picopoker.games.balatro.between.dealer import Dealer, new_card, new_joker
from picopoker.games.balatro.between.deeds import spend_tag
from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.ledger import MARKS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.run import Run, Thing

_KINDS = ("joker", "tarot", "planet", "spectral", "card")
_HEAVIEST_PACK = const(400)


def short_draw(pool: list[str], count: int, label: str) -> list[str]:
    """The short game's chance, which goes by labels instead of streams."""
    digest = sha256(label.encode()).digest()
    return [pool.pop((digest[2 * draw] << 8 | digest[2 * draw + 1]) % len(pool)) for draw in range(count)]


def _short_offers(run: "Run") -> "list[Thing]":
    """Two jokers that the player lacks, then two planets."""
    label, owned = f"{run.seed} {run.blind - 1} {run.reroll_price}", [joker["name"] for joker in run.jokers]
    jokers = [name for name in catalogue.names(tables.JOKERS)[: catalogue.SHORT_JOKERS] if name not in owned]
    planets = catalogue.names(tables.ITEMS, "planet")
    planets = short_draw([planets[hand] for hand in run.known_hands()], 2, label + " planets")
    offers = [new_joker(name) for name in short_draw(jokers, 2, label + " jokers")]
    return offers + [{"kind": "planet", "name": name} for name in planets]


def add_card(dealer: Dealer) -> None:
    """One more offer of those that a reroll replaces."""
    run, perk = dealer.run, dealer.run.perk
    weights = 200, 40 + perk("tarot"), 40 + perk("planet"), perk("spectral"), run.spare() and perk("card")
    rarity = spend_tag(run, "rarity")
    kind = str(rarity or _KINDS[dealer.weighted(weights)])
    if kind == "card":
        card = dealer.roll(52)
        if perk("illusion") and dealer.roll(100) < 40:
            card |= dealer.enhancement()
        if perk("illusion") and dealer.roll(100) < 20:
            card |= MARKS[dealer.edition()]
        offer = new_card(card)
    else:
        offer = dealer.thing(kind, True)
    edition = offer["kind"] == "joker" and "edition" not in offer and spend_tag(run, "edition")
    if edition:
        offer["edition"] = edition
    if edition or rarity:
        offer["free"] = True
    run.offers.append(offer)


def restock(run: "Run") -> None:
    if not run.deck:
        run.offers = _short_offers(run)
        return
    dealer = Dealer(run, "shop")
    lasting, run.offers = [offer for offer in run.offers if offer["kind"] not in _KINDS], []
    for _ in range(2 + run.perk("stock")):
        add_card(dealer)
    run.offers += lasting


def _pack(dealer: Dealer) -> str:
    packs = catalogue.names(tables.ITEMS, "pack")
    while True:
        name = packs[dealer.roll(len(packs))]
        rule = tables.rule(name)
        if dealer.roll(_HEAVIEST_PACK) < rule["weight"] and (rule["of"] != "card" or dealer.run.spare()):
            return name


def open_shop(run: "Run") -> None:
    run.phase, run.offers, run.rerolls = "shop", [], 0
    run.reroll_price = 5 + run.perk("reroll") if spend_tag(run, "reroll") is None else 0
    restock(run)
    if not run.deck:
        return
    dealer = Dealer(run, "pack")
    for name in ("Buffoon Pack" if run.rounds == 1 else _pack(dealer), _pack(dealer)):
        run.offers.append({"kind": "pack", "name": name})
    if spend_tag(run, "free") is not None:
        for offer in run.offers:
            offer["free"] = True
    if run.voucher:
        run.offers.append({"kind": "voucher", "name": run.voucher})
    while spend_tag(run, "voucher") is not None:
        if name := Dealer(run, "voucher").item("voucher"):
            run.offers.append({"kind": "voucher", "name": name})
