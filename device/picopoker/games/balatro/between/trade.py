"""Buying, taking, selling, reordering, rerolling and skipping."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.between import antes, consumables, deeds, packs, stock
from picopoker.games.balatro.between.dealer import Dealer
from picopoker.games.balatro.between.deeds import announce
from picopoker.games.balatro.count.figures import dollars
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.run import MOST_JOKERS, checked

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields
    from picopoker.games.balatro.rules.run import Run, Thing

_RECAST_PRICE = const(10)


def make(run: "Run", action: str, slot: object, arguments: "Fields") -> None:
    if action == "buy":
        _buy(run, slot, arguments)
    elif action == "take":
        _take(run, slot, arguments)
    elif action == "sell":
        _sell(run, slot, arguments.get("kind", "joker"))
    elif action == "move":
        run.require("play", "shop", "blind", "pack")
        to = checked(arguments.get("to"), run.jokers, "joker")
        run.jokers.insert(to, run.jokers.pop(checked(slot, run.jokers, "joker")))
    elif action == "reroll":
        _reroll(run)
    elif action == "next_blind":
        run.require("shop")
        announce(run, "leave")
        run.phase, run.offers, run.payout = "blind", [], []
    elif action == "skip":
        _skip(run)
    elif action == "reroll_boss":
        run.require("blind")
        if run.recasts >= run.perk("recast"):
            raise InputError("That takes Director's Cut, once an ante, or Retcon", "no_voucher")
        _pay(run, _RECAST_PRICE)
        run.recasts += 1
        Dealer(run, "boss").boss()
        run.tell(run.boss, "is the new boss")
    elif action == "endless":
        run.require("won")
        run.endless = 1
        antes.begin(run)
        stock.open_shop(run)
    else:
        raise InputError(f'Balatro has no action "{action[:20]}"', "no_such_action")


def _move_on(run: "Run") -> None:
    """Close any pack, and let the tags that are due act."""
    run.pack, run.held, run.choices = "", "", []
    run.picks = run.holding = 0
    if run.tags:
        packs.cash_tags(run)


def _pay(run: "Run", price: int) -> None:
    if price > max(run.money + Engine(run).perk("credit"), 0):
        raise InputError(f"That costs ${price} and you have {dollars(run.money)}", "no_money", price=price)
    run.money -= price


def _claim(things: "list[Thing]", slot: object, kind: str) -> "Thing":
    slot = checked(slot, things, kind)
    thing = things[slot]
    if not thing["name"]:
        raise InputError("That is sold out", "sold_out")
    things[slot] = {"kind": thing["kind"], "name": ""}
    return thing


def _receive(run: "Run", thing: "Thing", at_once: bool, arguments: "Fields") -> None:
    kind, name = thing["kind"], thing["name"]
    thing.pop("free", None)
    if kind == "card":
        if not run.spare():
            raise InputError("No card is set aside to stand for it", "no_spare")
        deeds.add_card(run, thing["face"], False)
        announce(run, "added")
    elif kind == "pack":
        packs.open_pack(run, name)
    elif kind == "voucher":
        rule = tables.rule(name)
        antes.grant(run, name)
        run.voucher = "" if name == run.voucher else run.voucher
        run.reroll_price = max(0, run.reroll_price + rule.get("reroll", 0))
        if "stock" in rule:
            stock.add_card(Dealer(run, "shop"))
    elif at_once and kind != "joker":
        consumables.use(run, thing, arguments)
    elif run.has_room(kind == "joker") or (
        thing.get("edition") == "negative" and len(run.jokers) < MOST_JOKERS
    ):
        deeds.acquire(run, thing)
    else:
        raise InputError(f"No room: sell a {'joker' if kind == 'joker' else 'consumable'} first", "no_room")


def _buy(run: "Run", slot: object, arguments: "Fields") -> None:
    run.require("shop")
    offer = _claim(run.offers, slot, "offer")
    price = Engine(run).cost(offer)
    _pay(run, price)
    run.tell(offer["name"] + " card" * (offer["kind"] == "card"), f"bought for ${price}")
    _receive(run, offer, not run.deck or arguments.get("use") is True, arguments)


def _take(run: "Run", slot: object, arguments: "Fields") -> None:
    run.require("pack")
    choice = _claim(run.choices, slot, "choice")
    if choice["kind"] == "joker":
        run.tell(choice["name"], "is yours")
    _receive(run, choice, True, arguments)
    run.picks -= 1
    if not run.picks or (choice["kind"] == "card" and not run.spare()):
        _move_on(run)


def _sell(run: "Run", slot: object, kind: object) -> None:
    run.require("play", "shop", "blind", "pack")
    if kind not in ("joker", "consumable"):
        raise InputError('"kind" is joker or consumable', "bad_slot")
    things = run.jokers if kind == "joker" else run.consumables
    slot = checked(slot, things, str(kind))
    thing = things[slot]
    if thing.get("eternal"):
        raise InputError(f"{thing['name']} is eternal, and cannot be sold", "eternal")
    price = run.resale(thing)
    run.money += price
    run.tell(thing["name"], f"sold for ${price}")
    if kind == "joker":
        announce(run, "sold", slot)
        if run.debuff == "all":
            deeds.calm(run)
    things.pop(slot)
    announce(run, "sale")


def _reroll(run: "Run") -> None:
    run.require("shop")
    engine = Engine(run)
    price = engine.reroll_cost()
    _pay(run, price)
    if run.rerolls < engine.perk("chaos"):
        run.rerolls += 1
    else:
        run.reroll_price += 1
    run.tell("Shop", f"rerolled for ${price}")
    stock.restock(run)
    announce(run, "reroll")


def _skip(run: "Run") -> None:
    """An open pack, or else the coming blind."""
    run.require("pack", "blind")
    if run.pack:
        run.tell(run.pack, "skipped")
        announce(run, "pass")
        _move_on(run)
        return
    stage = run.blind % 3
    if stage == 2:
        raise InputError("A boss cannot be skipped", "boss_blind")
    run.blind += 1
    run.skips += 1
    deeds.gain_tag(run, run.skip_tags[stage])
    announce(run, "skip")
    _move_on(run)
