"""Buying, taking, using, selling, reordering, rerolling and skipping."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.rules import blinds, chance, held, presets, tables, things
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import NEGATIVE
from picopoker.games.balatro.rules.move import ANY_PHASE, require_phase, require_slot
from picopoker.games.balatro.rules.vocabulary import bosses, events, kinds, perks
from picopoker.games.balatro.shop import antes, boss_rules, consumables, effects, owning, packs, stock
from picopoker.games.balatro.shop.effects import trigger
from picopoker.games.balatro.shop.pools import Pools
from picopoker.games.balatro.state import (
    BOSS_BLIND,
    CHOOSING_BLIND,
    IN_PACK,
    IN_ROUND,
    IN_SHOP,
    ROUND_OVER,
    WON,
)
from picopoker.games.balatro.tally.numbers import dollars

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Run, Thing


def make(run: "Run", move: "Move") -> None:
    action = move.action
    if action == "buy":
        _buy(run, move)
    elif action == "take":
        _take(run, move)
    elif action == "reroll":
        _reroll(run)
    elif action == "skip":
        _skip(run)
    elif action == "reroll_boss":
        _reroll_boss(run)
    elif action == "next_blind":
        require_phase(run, IN_SHOP)
        trigger(run, events.SHOP_LEFT)
        run.phase, run.offers, run.payout = CHOOSING_BLIND, [], []
    elif action == "endless":
        require_phase(run, WON)
        run.endless = True
        antes.begin(run)
        stock.open_shop(run)
    else:
        require_phase(run, *ANY_PHASE)
        if action == "sell":
            _sell(run, move)
        elif action == "use":
            consumables.use(
                run, run.consumables.pop(require_slot(move.slot, run.consumables, "consumable")), move
            )
        else:
            to = require_slot(move.to, run.jokers, kinds.JOKER)
            run.jokers.insert(to, run.jokers.pop(require_slot(move.slot, run.jokers, kinds.JOKER)))


def _pay(run: "Run", price: int) -> None:
    if price > max(run.money + Engine(run).perk(perks.CREDIT), 0):
        raise InputError(f"That costs ${price} and you have {dollars(run.money)}", "no_money", price=price)
    run.money -= price


def _claim(shelf: "list[Thing]", slot: int, what: str) -> "Thing":
    thing = shelf[require_slot(slot, shelf, what)]
    if not thing["name"]:
        raise InputError("That is sold out", "sold_out")
    shelf[slot] = {"kind": thing["kind"], "name": ""}
    return thing


def _redeem(run: "Run", voucher: str) -> None:
    """Some vouchers change the shop that they are bought in."""
    row = tables.item(voucher)
    antes.grant(run, voucher)
    if voucher == run.ante_voucher:
        run.ante_voucher = ""
    run.reroll_price = max(0, run.reroll_price + row.amount(perks.REROLL_PRICE))
    for _ in range(row.amount(perks.SHOP_SLOTS)):
        stock.add_offer(Pools(run, chance.SHOPS))


def _receive(run: "Run", thing: "Thing", uses_at_once: bool, move: "Move") -> None:
    kind = thing["kind"]
    thing.pop("free", None)
    if kind == kinds.PLAYING_CARD:
        if not run.cards_set_aside():
            raise InputError("No card is set aside to stand for it", "no_spare")
        owning.add_card(run, thing["card"], False)
        trigger(run, events.CARD_ADDED)
    elif kind == kinds.PACK:
        packs.open_pack(run, thing["name"])
    elif kind == kinds.VOUCHER:
        _redeem(run, thing["name"])
    elif uses_at_once and kind != kinds.JOKER:
        consumables.use(run, thing, move)
    elif things.has_room(run, kind) or (
        thing.get("edition") == NEGATIVE and len(run.jokers) < things.MOST_JOKERS
    ):
        effects.gain(run, thing)
    else:
        raise InputError(f"No room: sell a {kind if kind == kinds.JOKER else 'consumable'} first", "no_room")


def _buy(run: "Run", move: "Move") -> None:
    require_phase(run, IN_SHOP)
    offer = _claim(run.offers, move.slot, "offer")
    price = Engine(run).cost(offer)
    _pay(run, price)
    run.tell(offer["name"] + " card" * (offer["kind"] == kinds.PLAYING_CARD), f"bought for ${price}")
    _receive(run, offer, move.uses_at_once or not presets.of(run).keeps_consumables, move)


def _take(run: "Run", move: "Move") -> None:
    require_phase(run, IN_PACK)
    choice = _claim(run.choices, move.slot, "choice")
    if choice["kind"] == kinds.JOKER:
        run.tell(choice["name"], "is yours")
    _receive(run, choice, True, move)
    run.picks -= 1
    if not run.picks or (choice["kind"] == kinds.PLAYING_CARD and not run.cards_set_aside()):
        packs.move_on(run)


def _sell(run: "Run", move: "Move") -> None:
    owned, what = (run.consumables, "consumable") if move.sells_consumable else (run.jokers, kinds.JOKER)
    thing = owned[require_slot(move.slot, owned, what)]
    if thing.get("eternal"):
        raise InputError(f"{thing['name']} is eternal, and cannot be sold", "eternal")
    price = things.sell_value(run, thing)
    run.money += price
    run.tell(thing["name"], f"sold for ${price}")
    if move.sells_consumable:
        owned.pop(move.slot)
    else:
        trigger(run, events.JOKER_SOLD, move.slot)  # which may add jokers or remove them
        if run.boss_rule == bosses.LEAF:
            boss_rules.switch_off(run)
        run.jokers = [joker for joker in run.jokers if joker is not thing]
    trigger(run, events.ANY_SALE)
    if run.phase == IN_ROUND and run.score >= run.target:  # the boss's target has fallen with its rule
        held.require_for_rewards(run)
        run.phase = ROUND_OVER


def _reroll(run: "Run") -> None:
    require_phase(run, IN_SHOP)
    engine = Engine(run)
    price = engine.reroll_cost()
    _pay(run, price)
    if engine.has_free_reroll():
        run.free_rerolls += 1
    else:
        run.reroll_price += 1
    run.tell("Shop", f"rerolled for ${price}")
    stock.restock(run)
    trigger(run, events.REROLL)


def _reroll_boss(run: "Run") -> None:
    require_phase(run, CHOOSING_BLIND)
    if not blinds.may_reroll_boss(run):
        raise InputError("That takes Director's Cut, once an ante, or Retcon", "no_voucher")
    _pay(run, blinds.BOSS_REROLL_PRICE)
    run.boss_rerolls += 1
    antes.reroll_boss(run)


def _skip(run: "Run") -> None:
    """An open pack, or else the coming blind."""
    require_phase(run, IN_PACK, CHOOSING_BLIND)
    if run.pack:
        run.tell(run.pack, "skipped")
        trigger(run, events.PACK_SKIPPED)
    elif run.stage() == BOSS_BLIND:
        raise InputError("A boss cannot be skipped", "boss_blind")
    else:
        owning.require_room_for_tag(run)
        owning.gain_tag(run, run.skip_tags[run.stage()])
        run.blind += 1
        run.blinds_skipped += 1
        trigger(run, events.BLIND_SKIPPED)
    packs.move_on(run)
