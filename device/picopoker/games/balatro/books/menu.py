"""Balatro with the board's two buttons.

In a round, right leafs through what you own, and left discards, or uses the consumable that is shown.
Elsewhere left leafs and right takes. A first press buys nothing: it may have been meant to skip a show.
"""

from micropython import const

from picopoker.games.balatro.books import displays
from picopoker.games.balatro.count.figures import dollars
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.engine import Engine, is_working
from picopoker.games.balatro.rules.run import Run
from picopoker.screens import ROWS, Screens, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields, Game
    from picopoker.games.balatro.rules.run import Thing

    # An action and its arguments, what it is about, and its button's label.
    Leaf = tuple[str, Fields, Thing, str]

_LEFT = const(0)


def _note(title: str, text: str = "") -> "Thing":
    return {"kind": "note", "name": title, "text": text}


def _owned(run: Run) -> "list[Leaf]":
    leaves: list[Leaf] = [
        ("use", {"slot": slot}, thing, "use it") for slot, thing in enumerate(run.consumables)
    ]
    for kind, things in (("joker", run.jokers), ("consumable", run.consumables)):
        for slot, thing in enumerate(things):
            leaves.append(("sell", {"slot": slot, "kind": kind}, thing, f"sell for ${run.resale(thing)}"))
    return leaves


def _leaves(run: Run) -> "list[Leaf]":
    leaves: list[Leaf] = []
    blind = {"kind": "blind", "name": run.title(run.blind % 3)}
    if run.pack:
        leaves = [("take", {"slot": slot}, thing, "take it") for slot, thing in enumerate(run.choices)]
        leaves.append(("skip", {}, _note("Skip", "Leave the rest of the pack"), "skip"))
    elif run.phase == "play":
        hidden = _note("A joker", "It is face down")
        leaves = [("", {}, blind, "")] if run.news else []
        leaves += [("", {}, hidden if run.rule == "hide" else joker, "") for joker in run.jokers]
        return leaves + _owned(run)[: len(run.consumables)]
    elif run.phase == "shop":
        engine = Engine(run)
        for slot, offer in enumerate(run.offers):
            if offer["name"]:
                full = offer["kind"] in ("tarot", "planet", "spectral") and not run.has_room(False)
                label = f"{'use' if full else 'buy'} for ${engine.cost(offer)}"
                leaves.append(("buy", {"slot": slot, "use": full}, offer, label))
        leaves.append(("reroll", {}, _note("Reroll", "New cards on offer"), f"pay ${engine.reroll_cost()}"))
        leaves.append(("next_blind", {}, blind, "go on" if run.deck else "play it"))
    elif run.phase == "blind":
        leaves = [("next_blind", {}, blind, "play it")]
        if run.blind % 3 < 2:
            leaves.append(("skip", {}, {"kind": "tag", "name": run.skip_tags[run.blind % 3]}, "skip for it"))
        if run.recasts < run.perk("recast"):
            leaves.append(("reroll_boss", {}, {"kind": "boss", "name": run.boss}, "change: $10"))
    else:
        if run.phase == "won" and run.deck:
            leaves = [("endless", {}, _note("Endless", "Go on, with targets that soar"), "go on")]
        again = {"deck": run.deck, "stake": run.stake} if run.deck else {}
        return leaves + [("new", again, _note("New run", f"{run.deck} {run.stake}"), "start")]
    return [leaf for leaf in leaves if leaf[2]["name"]] + _owned(run)


def _describe(run: Run, thing: "Thing") -> tuple[list[str], list[str]]:
    """Its name with its marks, and what it does."""
    kind, title = thing["kind"], thing["name"]
    if kind == "blind":
        return [title], [line.lstrip("#") for line in displays.blind_screen(run)[-5:]]
    if kind == "card":
        return wrap(title.replace("+", " ")), wrap("A card for your deck")
    if kind == "note":
        return [title], wrap(thing["text"])
    marks = [thing.get("edition", "")] + [word for word in ("eternal", "rental") if word in thing]
    if "perishable" in thing:
        marks.append(f"lasts {thing['perishable']}")
    if kind == "joker":
        marks.insert(0, displays.standing(thing) if is_working(thing) else "OFF")
    text = tables.text(tables.JOKERS if kind == "joker" else tables.ITEMS, title)
    return wrap(title) + wrap(", ".join([mark for mark in marks if mark])), wrap(text)


def press(game: "Game", button: int) -> "tuple[str, Fields]":
    """The action to take, or "" once the displays have turned to the next leaf."""
    run = Run(game.run, False)
    leaves, cursor, in_round = _leaves(run), game.cursor, run.phase == "play"
    action, arguments = leaves[cursor - 1][:2] if cursor else ("", {})
    if in_round and button == _LEFT:
        return action or "discard", arguments
    if not in_round and button != _LEFT and cursor:
        return action, arguments
    is_over = run.phase in ("won", "lost")
    if (in_round or is_over) and cursor == len(leaves):
        game.cursor, game.resting = 0, None
        return "", {}
    cursor %= len(leaves)
    _, _, thing, label = leaves[cursor]
    name, text = _describe(run, thing)
    heading = displays.pair(f"{cursor + 1} of {len(leaves)}", dollars(run.money))
    left = [heading] + displays.fitted(name, ROWS - 2) + ["R: next" if in_round else "L: next"]
    label = f"L: {label or 'discard'}" if in_round else "R: " + label
    game.cursor, game.resting = cursor + 1, Screens(left, displays.fitted(text, ROWS - 1) + [label])
    return "", {}
