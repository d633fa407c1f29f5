"""What the page is told. It has the tables' names and texts itself."""

from micropython import const

from picopoker.games.balatro.books.displays import boss_detail, standing
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.engine import Engine, is_working
from picopoker.games.balatro.rules.ledger import DEBUFFED, FACE, GONE, MARKS, SEAL, enhancement, pack
from picopoker.games.balatro.rules.run import Run, levelled, listed
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields, Game
    from picopoker.games.balatro.rules.run import Thing

_AS_THEY_ARE = const(
    "seed deck stake blind score target hands discards money held played thrown forced holding left rule "
    "tags beaten payout pack picks news best_hand recall"
)


def _shown(thing: "Thing", key: str, price: int) -> "Fields":
    shown = dict(thing)
    shown[key] = price
    if thing["kind"] == "joker":
        if now := standing(thing):
            shown["now"] = now
        if not is_working(thing):
            shown["debuffed"] = True
    elif thing["kind"] in ("tarot", "spectral") and "pick" in (rule := tables.rule(thing["name"])):
        shown["least"], shown["most"] = 2 if "copy" in rule else 1, rule["pick"]
    return shown


def _blind(run: Run, stage: int) -> "Fields":
    tag = run.skip_tags[stage] if stage < len(run.skip_tags) else ""
    return {"name": run.title(stage), "target": run.goal(stage), "reward": run.reward(stage), "tag": tag}


def _level(run: Run, hand: int) -> "Fields":
    title, level = HANDS[hand][0], run.level(hand)
    chips, mult = levelled(hand, level)
    return {"hand": title, "level": level, "plays": run.plays.get(title, 0), "chips": chips, "mult": mult}


def _needs_held(engine: Engine) -> bool:
    run = engine.run
    if engine.has_flag("h") or (run.deck and run.rule in ("hook", "force")):
        return True
    marked = [card for card in run.ledger if card > FACE]
    return any([enhancement(card) in ("steel", "gold") or card & SEAL == MARKS["blue"] for card in marked])


def view(game: "Game") -> "Fields":
    run = Run(game.run, False)
    things = run.jokers + run.consumables + run.offers + run.choices
    tables.keep_only([thing["name"] for thing in things] + [run.boss])
    engine, journal, in_round = Engine(run), game.journal, run.phase == "play"
    owned = [card for card, value in enumerate(run.ledger) if value != GONE] if run.debuff else []
    hands, cards = boss_detail(run)
    hidden = {"kind": "joker", "name": "?"}
    shown: Fields = {
        "action": game.action,
        "phase": "pack" if run.pack else run.phase,
        "ante": run.blind // 3 + (run.phase != "won"),
        "stage": run.blind % 3,
        "blinds": [_blind(run, stage) for stage in range(3)],
        "boss_hands": hands,
        "boss_cards": cards,
        "debuffed": pack([card for card, value in zip(owned, engine.look_up(owned)) if value & DEBUFFED]),
        "ledger": game.run["ledger"],
        "needs_held": _needs_held(engine),
        "vouchers": listed(run.vouchers),
        "hand_size": engine.hand_size(),
        "jokers": [
            hidden if in_round and run.rule == "hide" else _shown(joker, "sell", run.resale(joker))
            for joker in run.jokers
        ],
        "consumables": [_shown(thing, "sell", run.resale(thing)) for thing in run.consumables],
        "joker_slots": run.slots(True),
        "consumable_slots": run.slots(False) if run.deck else 0,
        "levels": [_level(run, hand) for hand in run.known_hands()],
        "offers": [
            _shown(offer, "price", engine.cost(offer)) if offer["name"] else None for offer in run.offers
        ],
        "choices": [_shown(choice, "price", 0) if choice["name"] else None for choice in run.choices],
        "reroll_price": engine.reroll_cost(),
        "credit": engine.perk("credit"),
        "can_reroll_boss": run.recasts < run.perk("recast"),
        "last": game.last,
        "steps": game.steps,
        "undoable": bool(journal) and journal[0]["action"] == "play",
        "discards_since": run.since,
        "helps": game.helps,
        "best": game.best_runs(),
        "record_hand": max(game.record_hand, run.best_hand),
    }
    for field in _AS_THEY_ARE.split():
        shown[field] = game.run[field]
    for kind in game.helps:
        shown[kind] = game.help.get(kind)
    return shown
