"""Gains and losses of jokers, consumables, tags and cards, and the jokers' effects that cause them."""

from micropython import const

from picopoker.cards import RANKS, SUITS, name
from picopoker.games.balatro.between.dealer import Dealer
from picopoker.games.balatro.count.figures import dollars
from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import FACE, GONE, MARKS, enhancement
from picopoker.games.balatro.rules.run import MOST_CONSUMABLES, MOST_HELD
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.engine import Deed
    from picopoker.games.balatro.rules.run import Run, Thing

_MOST_TAGS = const(8)


def slot_of(run: "Run", joker: "Thing") -> int:
    """-1 if it has gone. Two jokers may be equal, so this goes by identity."""
    for slot, other in enumerate(run.jokers):
        if other is joker:
            return slot
    return -1


def lose(run: "Run", joker: "Thing", how: str) -> None:
    run.jokers.pop(slot_of(run, joker))
    run.tell(joker["name"], how)


def acquire(run: "Run", thing: "Thing") -> None:
    if thing["kind"] == "joker":
        run.jokers.append(thing)
        announce(run, "new", len(run.jokers) - 1)
    else:
        run.consumables.append(thing)


def make(run: "Run", kind: str, count: int = 1) -> bool:
    """Create as many as fit, and say whether any did."""
    for made in range(count):
        if not run.has_room(kind not in ("tarot", "planet", "spectral")):
            return made > 0
        thing = Dealer(run, "gift").thing(kind)
        acquire(run, thing)
        run.tell(thing["name"], "is yours")
    return True


def clone(run: "Run", joker: "Thing") -> None:
    twin = dict(joker)
    if twin.get("edition") == "negative":
        del twin["edition"]
    if twin["name"] == "Invisible Joker":
        twin["value"] = 0
    run.jokers.append(twin)
    run.tell(twin["name"], "is copied")


def gain_tag(run: "Run", tag: str) -> None:
    """Each Double Tag becomes a copy of it."""
    run.tags = [tag if other == "Double Tag" else other for other in run.tags]
    if len(run.tags) < _MOST_TAGS:
        run.tags.append(tag)
        run.tell(tag, "is yours")
    else:
        run.tell(tag, f"is lost: the limit is {_MOST_TAGS} tags")


def spend_tag(run: "Run", word: str) -> "int | str | None":
    """Use up the first tag with this word in its rule, and return its argument. None if there is none."""
    for tag in run.tags:
        first, argument = tables.item(tag)[2][0]
        if first == word:
            run.tags.remove(tag)
            return argument  # type: ignore[no-any-return]
    return None


def add_card(run: "Run", card: int, to_hand: bool) -> None:
    """It takes the place of one that was set aside: its own twin, if that is one."""
    physical = card & FACE if run.ledger[card & FACE] == GONE else run.ledger.index(GONE)
    run.ledger[physical], label = card, name(physical)
    run.played, run.thrown, run.used = [
        text.replace(label, "") for text in (run.played, run.thrown, run.used)
    ]
    if to_hand and run.holding < MOST_HELD:
        run.held += label
        run.holding += 1
    else:
        to_hand = False
        run.left += 1
    place = "hand" if to_hand and run.phase == "play" else "deck"
    run.tell(label, f"joins your {place} as {catalogue.written(card)}")


def numb(run: "Run") -> None:
    """Crimson Heart switches off another joker."""
    others = [joker for joker in run.jokers if not joker.pop("debuffed", False)] or run.jokers[:]
    if others:
        joker = run.pick("hand", others)
        joker["debuffed"] = True
        run.tell(joker["name"], "is off for this hand")


def calm(run: "Run") -> None:
    """Switch the boss's rule off."""
    hands, discards = Engine(run).each_round()
    if run.rule == "needle":
        run.hands += hands - 1
    elif run.rule == "dry":
        run.discards += discards
    elif run.rule == "wall":
        run.target = 2 * run.base
    elif run.rule == "cramp" and run.holding and run.left:
        run.holding, run.left = run.holding + 1, run.left - 1
    if run.rule:
        run.tell(run.boss, "has lost its rule")
    run.rule = run.debuff = run.forced = ""
    for joker in run.jokers:
        joker.pop("debuffed", None)


def _aim(run: "Run", joker: "Thing", kind: str) -> None:
    if kind == "since":
        joker[kind] = run.throws
        return
    if kind == "hand" or kind == "other":
        pool = [HANDS[hand][0] for hand in run.known_hands()] if kind == "hand" else list(SUITS)
        joker["target"] = run.pick("aim", [target for target in pool if target != joker.get("target")])
        return
    owned = [card for card in run.ledger if card != GONE and enhancement(card) != "stone"] or [48]
    card = run.pick("aim", owned) & FACE
    joker["target"] = {"rank": RANKS[card >> 2], "suit": SUITS[card & 3], "card": name(card)}[kind]


def _do(run: "Run", joker: "Thing", effect: str, argument: str, amount: int) -> None:
    slot = slot_of(run, joker)
    others = run.jokers[:slot] + run.jokers[slot + 1 :]
    if effect == "money":
        run.tell(joker["name"], "pays " + dollars(amount))
    elif effect == "aim":
        _aim(run, joker, argument)
    elif effect == "vanish":
        run.extinct |= argument == "extinct"
        lose(run, joker, "is gone")
    elif effect == "eat":
        if slot < len(others) and not others[slot].get("eternal"):
            joker["value"] += amount * run.resale(others[slot])
            lose(run, others[slot], "is eaten")
    elif effect == "kill":
        if mortal := [other for other in others if not other.get("eternal")]:
            lose(run, run.pick("joker", mortal), "is destroyed")
    elif effect == "clone":
        if others and len(others) < run.slots(True) - (joker.get("edition") == "negative"):
            clone(run, run.pick("joker", others))
    elif effect == "rob":
        run.hands, run.discards = run.hands + amount, 0
    elif effect == "add" and run.spare():
        dealer = Dealer(run, "gift")
        mark = dealer.seal() if argument == "seal" else MARKS[argument]
        add_card(run, dealer.roll(52) | mark, argument == "seal")
        announce(run, "added")
    elif effect == "gift":
        for thing in run.jokers + run.consumables:
            thing["extra"] = thing.get("extra", 0) + amount
    elif effect == "twin" and 0 < len(run.consumables) < MOST_CONSUMABLES:
        twin = dict(run.pick("joker", run.consumables[:]))
        twin["edition"] = "negative"
        run.consumables.append(twin)
        run.tell(twin["name"], "is copied")
    elif effect == "double":
        gain_tag(run, "Double Tag")
    elif effect == "calm" and run.phase == "play":
        calm(run)


def carry_out(run: "Run", deeds: "list[Deed]") -> None:
    """A joker that an earlier deed has removed does nothing."""
    jokers = run.jokers[:]
    for slot, effect, argument, amount in deeds:
        if slot >= 0 and slot_of(run, jokers[slot]) < 0:
            continue
        if effect == "make":
            make(run, argument, amount)
        elif effect == "copy":
            add_card(run, amount, True)
        elif effect == "numb":
            numb(run)
        else:
            _do(run, jokers[slot], effect, argument, amount)


def announce(run: "Run", event: str, only: int = -1, card: int = 0) -> None:
    """Let the jokers answer something that has happened."""
    engine = Engine(run)
    engine.card = card
    engine.fire(event, only)
    engine.commit()
    carry_out(run, engine.deeds)
