"""What a shop offers. A sold offer keeps its slot and its kind, and loses its name."""

from micropython import const

from picopoker.games.balatro.rules import catalogue, chance, presets, tables
from picopoker.games.balatro.rules.ledger import MARKS
from picopoker.games.balatro.rules.vocabulary import items, kinds, perks, tags
from picopoker.games.balatro.shop.owning import spend_tag
from picopoker.games.balatro.shop.pools import Pools, new_card
from picopoker.games.balatro.state import IN_SHOP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run

_REROLLED = (kinds.JOKER, kinds.TAROT, kinds.PLANET, kinds.SPECTRAL, kinds.PLAYING_CARD)
_SHOP_SLOTS = const(2)
_FIRST_REROLL_PRICE = const(5)
_JOKER_WEIGHT = const(200)
_CONSUMABLE_WEIGHT = const(40)  # of tarots, and of planets
_HEAVIEST_PACK = const(400)
_ILLUSION_ENHANCED_PERCENT = const(40)
_ILLUSION_EDITION_PERCENT = const(20)


def _playing_card(pools: Pools) -> int:
    card = pools.card()
    if pools.run.perk(perks.ILLUSION):
        if pools.happens(_ILLUSION_ENHANCED_PERCENT):
            card |= pools.enhancement()
        if pools.happens(_ILLUSION_EDITION_PERCENT):
            card |= MARKS[pools.edition()]
    return card


def add_offer(pools: Pools) -> None:
    """One more of those that a reroll replaces."""
    run, perk = pools.run, pools.run.perk
    weights = (
        _JOKER_WEIGHT,
        _CONSUMABLE_WEIGHT + perk(perks.TAROT_RATE),
        _CONSUMABLE_WEIGHT + perk(perks.PLANET_RATE),
        perk(perks.SPECTRAL_RATE),
        perk(perks.CARD_RATE) if run.cards_set_aside() else 0,
    )
    rarity = spend_tag(run, tags.RARITY)
    kind = rarity or _REROLLED[pools.weighted(weights)]
    offer = new_card(_playing_card(pools)) if kind == kinds.PLAYING_CARD else pools.thing(kind, True)
    if rarity:
        offer["free"] = True
    if offer["kind"] == kinds.JOKER and "edition" not in offer and (edition := spend_tag(run, tags.EDITION)):
        offer["edition"], offer["free"] = edition, True
    run.offers.append(offer)


def restock(run: "Run") -> None:
    if presets.of(run).has_fixed_deals:
        run.offers = presets.fixed_offers(run)
        return
    pools = Pools(run, chance.SHOPS)
    lasting, run.offers = [offer for offer in run.offers if offer["kind"] not in _REROLLED], []
    for _ in range(_SHOP_SLOTS + run.perk(perks.SHOP_SLOTS)):
        add_offer(pools)
    run.offers += lasting


def _pack(pools: Pools) -> str:
    """Drawing one and keeping it by its weight reads fewer rows than adding up all the weights would."""
    packs = catalogue.rows(tables.ITEMS, kinds.PACK)
    while True:
        name = catalogue.name_at(tables.ITEMS, packs[pools.roll(len(packs))])
        row = tables.item(name)
        is_usable = row.argument(items.CONTENTS) != kinds.PLAYING_CARD or pools.run.cards_set_aside()
        if pools.roll(_HEAVIEST_PACK) < row.amount(items.WEIGHT) and is_usable:
            return name


def open_shop(run: "Run") -> None:
    run.phase, run.offers, run.free_rerolls = IN_SHOP, [], 0
    has_d6 = spend_tag(run, tags.D6) is not None
    run.reroll_price = 0 if has_d6 else _FIRST_REROLL_PRICE + run.perk(perks.REROLL_PRICE)
    restock(run)
    if presets.of(run).has_fixed_deals:
        return
    pools = Pools(run, chance.PACKS)
    for name in ("Buffoon Pack" if run.rounds_won == 1 else _pack(pools), _pack(pools)):
        run.offers.append({"kind": kinds.PACK, "name": name})
    if spend_tag(run, tags.COUPON) is not None:
        for offer in run.offers:
            offer["free"] = True
    if run.ante_voucher:
        run.offers.append({"kind": kinds.VOUCHER, "name": run.ante_voucher})
    while spend_tag(run, tags.VOUCHER) is not None:
        if name := Pools(run, chance.VOUCHERS).item(kinds.VOUCHER):
            run.offers.append({"kind": kinds.VOUCHER, "name": name})
