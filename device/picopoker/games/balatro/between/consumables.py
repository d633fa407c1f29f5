"""Tarots, planets and spectrals. The words of an item's rule are carried out in order."""

from micropython import const

from picopoker.cards import RANKS, SUITS, name, parse
from picopoker.errors import InputError
from picopoker.games.balatro.between import deeds
from picopoker.games.balatro.between.dealer import Dealer
from picopoker.games.balatro.between.deeds import announce
from picopoker.games.balatro.count.figures import dollars
from picopoker.games.balatro.rules import catalogue, hand, tables
from picopoker.games.balatro.rules.ledger import EDITION, FACE, marked, pack, unpack
from picopoker.games.balatro.rules.run import checked
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games.balatro.game import Fields
    from picopoker.games.balatro.rules.run import Run, Thing

_BROODS = {1: 2, 3: 3, 9: 4}  # how many cards are bred, by how many ranks they may have


def use_owned(run: "Run", slot: object, arguments: "Fields") -> None:
    run.require("play", "shop", "blind", "pack")
    use(run, run.consumables.pop(checked(slot, run.consumables, "consumable")), arguments)


def use(run: "Run", thing: "Thing", arguments: "Fields") -> None:
    kind, title = thing["kind"], thing["name"]
    dealer, cards = Dealer(run, "use"), None
    for word, argument in tables.item(title)[2]:
        if word == "pick" or word == "random":
            cards = _choose(run, title, word == "pick", argument, arguments)
        elif word == "spare":
            pass  # it keeps the item off the shelves; once owned, it adds as many cards as it can
        elif cards is None or not _change_cards(dealer, cards, word, argument):
            _change_run(dealer, title, word, argument)
    if kind != "spectral":
        if title != "The Fool":
            run.recall = title
        if kind == "tarot":
            run.tarots += 1
        elif (level := tables.rule(title)["level"]) not in run.planets:
            run.planets.append(level)
        announce(run, kind)
    if run.phase == "play" and not run.holding:
        run.holding = min(run.left, dealer.engine.hand_size())
        run.left -= run.holding
        run.phase = "play" if run.holding else "over"


def _choose(run: "Run", title: str, by_player: bool, most: int, arguments: "Fields") -> list[int]:
    if not run.holding:
        raise InputError(f"{title} needs a hand: use it in a round or an Arcana or Spectral Pack", "no_hand")
    if run.pack:
        cards = parse(arguments.get("cards", ""))
        if strangers := [name(card) for card in hand.without(cards, unpack(run.held))]:
            raise InputError(f"{' '.join(strangers)}: not in the pack's hand", "not_held", cards=strangers)
    else:
        cards = hand.lay_out(run, arguments)
    if not by_player:
        hand.require_known(run)
        held = sorted(set(unpack(run.held)))
        return held if most > len(held) else [run.pick("use", held) for _ in range(most)]
    least = most if title == "Death" else 1
    if not least <= len(set(cards)) == len(cards) <= most:
        wanted = f"{least} to {most} cards" if least < most else f"{most} card" + "s" * (most > 1)
        code = "card_count" if cards else "need_cards"
        raise InputError(f"{title} takes {wanted}: choose on the phone", code, least=least, most=most)
    return cards


def _change_cards(dealer: Dealer, cards: list[int], word: str, argument: "Any") -> bool:
    """Says whether the word is one of those that work on cards."""
    run, ledger = dealer.run, dealer.run.ledger
    if word == "destroy":
        for card in cards:
            lost = ledger[card]
            hand.set_aside(run, card)
            run.held = pack([other for other in unpack(run.held) if other != card])
            run.holding -= 1
            run.forced = run.forced.replace(name(card), "")
            announce(run, "lost", card=lost)
    elif word == "breed" or word == "twin":
        if not run.spare():
            raise InputError("No card is set aside to stand for a copy", "no_spare")
        for _ in range(min(run.spare(), argument if word == "twin" else _BROODS[len(argument)])):
            card = ledger[cards[0]]
            if word == "breed":
                rank = RANKS.index(argument[dealer.roll(len(argument))])
                card = 4 * rank + dealer.roll(4) | dealer.enhancement(False)
            deeds.add_card(run, card, True)
            announce(run, "added")
    elif word in ("mark", "glow", "suit", "rank", "raise", "copy"):
        drawn = SUITS.index(argument) if word == "suit" and argument else dealer.roll(52)
        for card in cards[:1] if word == "copy" else cards:
            value = ledger[card]
            if word == "glow" and value & EDITION:
                raise InputError(f"{name(card)} has an edition already", "no_target")
            if word == "mark" or word == "glow":
                value = marked(value, argument or dealer.edition())
            elif word == "suit":
                value = value & ~3 | drawn & 3
            elif word == "copy":
                value = ledger[cards[1]]
            else:
                rank = drawn >> 2 if word == "rank" else (((value & FACE) >> 2) + 1) % len(RANKS)
                value = value & ~FACE | rank << 2 | value & 3
            ledger[card] = value
            run.tell(name(card), "is now " + catalogue.written(value))
    else:
        return False
    return True


def _change_run(dealer: Dealer, title: str, word: str, argument: "Any") -> None:
    run = dealer.run
    if word == "level":
        for row in [argument] if argument >= 0 else range(len(HANDS)):
            run.level_up(row)
        level = f"{HANDS[argument][0]} to level {run.level(argument)}" if argument >= 0 else "all up a level"
        run.tell(title, "takes " + level)
    elif word == "make" or word == "more":
        if not deeds.make(run, argument) and word == "make":
            raise InputError(f"No room for what {title} gives", "no_room")
    elif word == "recall":
        if not run.recall:
            raise InputError("No tarot or planet has been used yet", "no_target")
        if not run.has_room(False):
            raise InputError(f"No room for what {title} gives", "no_room")
        run.consumables.append({"kind": tables.item(run.recall)[0], "name": run.recall})
        run.tell(run.recall, "is yours")
    elif word in ("money", "match", "resale"):
        worth = run.money if word == "match" else sum([run.resale(joker) for joker in run.jokers])
        amount = argument if word == "money" else max(0, min(argument, worth))
        run.money += amount
        run.tell(title, "pays " + dollars(amount))
    elif word == "broke":
        run.money = 0
    elif word == "size":
        run.perks[word] = run.perk(word) - argument
    else:
        _change_joker(dealer, title, word, argument)


def _change_joker(dealer: Dealer, title: str, word: str, argument: "Any") -> None:
    run = dealer.run
    eligible = [joker for joker in run.jokers if word == "clone" or "edition" not in joker]
    if not eligible:
        raise InputError(f"{title} needs a joker" + " with no edition" * (word != "clone"), "no_target")
    if word == "shine" and not dealer.engine.odds("use", argument):
        run.tell(title, "does nothing this time")
        return
    chosen = run.pick("use", eligible)
    if word == "clone" or word == "hex":
        for joker in run.jokers[:]:
            if joker is not chosen and not joker.get("eternal"):
                deeds.lose(run, joker, "is destroyed")
    if word == "clone":
        if not run.has_room(True):
            raise InputError(f"No room for what {title} gives", "no_room")
        deeds.clone(run, chosen)
        return
    if word == "fade":
        run.perks[word] = run.perk(word) + 1
        run.perks["size"] = run.perk("size") - run.perk(word)
    chosen["edition"] = {"fade": "negative", "hex": "polychrome"}.get(word) or dealer.edition()
    run.tell(chosen["name"], "is now " + chosen["edition"])
