"""Balatro with the board's two buttons.

In a round, right leafs through what you own, and left discards, or uses the consumable that is shown.
Elsewhere left leafs and right takes. A first press buys nothing: it may have been meant to skip a show.
"""

from micropython import const

from picopoker.games.balatro.rules import blinds, presets, tables, things
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.vocabulary import bosses, kinds
from picopoker.games.balatro.state import BOSS_BLIND, CHOOSING_BLIND, IN_ROUND, IN_SHOP, LOST, WON
from picopoker.games.balatro.tally.numbers import dollars
from picopoker.games.balatro.views import displays
from picopoker.games.balatro.views.wording import standing
from picopoker.screens import LEFT, ROWS, Screens, plain, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.errors import InputError
    from picopoker.games import Arguments
    from picopoker.games.balatro.state import Run, Session, Thing

    # What it shows: a thing, or a title and a sentence. Then its button's label, action and arguments.
    Item = tuple[Thing | tuple[str, str], str, str, Arguments]

_BLIND = const("blind")  # as the kind of a thing
_ALWAYS_ALLOWED = ("next_blind", "endless", "new")


def _uses(run: "Run") -> "list[Item]":
    return [(thing, "use it", "use", {"slot": slot}) for slot, thing in enumerate(run.consumables)]


def _sales(run: "Run") -> "list[Item]":
    return [
        (thing, f"sell for ${things.sell_value(run, thing)}", "sell", {"slot": slot, "kind": kind})
        for kind, owned in ((kinds.JOKER, run.jokers), ("consumable", run.consumables))
        for slot, thing in enumerate(owned)
    ]


def _in_shop(run: "Run", blind: "Thing") -> "list[Item]":
    menu: list[Item] = []
    engine = Engine(run)
    for slot, offer in enumerate(run.offers):
        if offer["name"]:
            must_use = offer["kind"] in kinds.CONSUMABLES and not things.has_room(run, offer["kind"])
            label = f"{'use' if must_use else 'buy'} for ${engine.cost(offer)}"
            menu.append((offer, label, "buy", {"slot": slot, "use": must_use}))
    menu.append((("Reroll", "New cards on offer"), f"pay ${engine.reroll_cost()}", "reroll", {}))
    menu.append((blind, "go on" if presets.of(run).chooses_blinds else "play it", "next_blind", {}))
    return menu


def _items(run: "Run") -> "list[Item]":
    menu: list[Item] = []
    blind: Thing = {"kind": _BLIND, "name": blinds.name_of(run, run.stage())}
    if run.pack:
        menu = [
            (one, "take it", "take", {"slot": slot}) for slot, one in enumerate(run.choices) if one["name"]
        ]
        menu.append((("Skip", "Leave the rest of the pack"), "skip", "skip", {}))
    elif run.phase == IN_ROUND:
        if run.news:  # which has taken the blind's place on the display
            menu.append((blind, "discard", "discard", {}))
        for joker in run.jokers:
            is_hidden = run.boss_rule == bosses.ACORN
            menu.append((("A joker", "It is face down") if is_hidden else joker, "discard", "discard", {}))
        return menu + _uses(run)
    elif run.phase == IN_SHOP:
        menu = _in_shop(run, blind)
    elif run.phase == CHOOSING_BLIND:
        menu.append((blind, "play it", "next_blind", {}))
        if run.stage() != BOSS_BLIND and (tag := run.skip_tags[run.stage()]):
            menu.append(({"kind": kinds.TAG, "name": tag}, "skip for it", "skip", {}))
        if blinds.may_reroll_boss(run):
            label = f"change: ${blinds.BOSS_REROLL_PRICE}"
            menu.append(({"kind": kinds.BOSS, "name": run.boss}, label, "reroll_boss", {}))
    else:
        if run.phase == WON and "endless" not in presets.of(run).refused_actions:
            menu.append((("Endless", "Go on, with targets that soar"), "go on", "endless", {}))
        again = {"deck": run.deck or None, "stake": run.stake or None}
        menu.append((("New run", f"{run.deck} {run.stake}"), "start", "new", again))
        return menu
    return menu + _uses(run) + _sales(run)


def _describe(run: "Run", thing: "Thing | tuple[str, str]") -> tuple[list[str], list[str]]:
    """Its name with its edition and stickers, and what it does."""
    if isinstance(thing, tuple):
        title, sentence = thing
        return [title], wrap(sentence)
    kind, title = thing["kind"], thing["name"]
    if kind == _BLIND:
        return [title], [plain(line) for line in displays.blind_screen(run)[1 - ROWS :]]
    if kind == kinds.PLAYING_CARD:
        return wrap(title.replace("+", " ")), wrap("A card for your deck")
    notes = [thing.get("edition", "")] + [sticker for sticker in ("eternal", "rental") if sticker in thing]
    if "perishable" in thing:
        notes.append(f"lasts {thing['perishable']}")
    if kind == kinds.JOKER:
        notes.insert(0, standing(thing) if things.is_working(thing) else "OFF")
    text = tables.description(tables.JOKERS if kind == kinds.JOKER else tables.ITEMS, title)
    return wrap(title) + wrap(", ".join([note for note in notes if note])), wrap(text)


def press(run: "Run", session: "Session", button: int) -> "tuple[str, Arguments] | None":
    """The action to take and its arguments, or None once the displays have turned to the next item."""
    menu, shown, in_round = _items(run), session.menu_item, run.phase == IN_ROUND
    session.offered = None
    if (button == LEFT) == in_round and (shown or in_round):
        _, _, action, arguments = menu[shown - 1] if shown else (None, "", "discard", {})
        return action, arguments
    if shown == len(menu) and run.phase in (IN_ROUND, WON, LOST):
        # Past the last item, back to the resting displays.
        session.menu_item, session.screens = 0, None
        return None
    session.menu_item = shown % len(menu) + 1
    thing, label, action, arguments = menu[session.menu_item - 1]
    if action not in _ALWAYS_ALLOWED:
        session.offered = action, arguments
    name, text = _describe(run, thing)
    heading = displays.labelled(f"{session.menu_item} of {len(menu)}", dollars(run.money))
    left = [heading] + displays.fitted(name, ROWS - 2) + ["R: next" if in_round else "L: next"]
    right = displays.fitted(text, ROWS - 1) + [("L: " if in_round else "R: ") + label]
    session.screens = Screens(left, right)
    return None


def withdraw(session: "Session", refusal: "InputError") -> None:
    """In place of the button's label, say why the move that is shown would be refused."""
    if refusal.code == "no_money":
        reason = f"Needs ${refusal.details['price']}"
    elif refusal.code in ("need_cards", "need_held"):
        reason = "Needs the phone"
    else:
        reason = {"no_room": "No room", "no_discards": "", "eternal": "Cannot be sold"}.get(
            refusal.code, "Not now"
        )
    assert session.screens
    session.screens.right[-1] = reason
