"""What the page is told. It has the tables' names and descriptions itself, and its view.js has these keys."""

from micropython import const

from picopoker.games.balatro.rules import blinds, levels, presets, tables, things
from picopoker.games.balatro.rules.best_runs import best_runs
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import (
    BLUE_SEAL,
    DEBUFFED,
    ENHANCEMENT,
    GOLD_CARD,
    RANK_AND_SUIT,
    SEAL,
    STEEL_CARD,
    in_the_deck,
)
from picopoker.games.balatro.rules.packing import pack, unpack_names
from picopoker.games.balatro.rules.vocabulary import bosses, flags, items, kinds, perks
from picopoker.games.balatro.state import BLINDS_AN_ANTE, IN_ROUND, WON
from picopoker.games.balatro.views.wording import boss_detail, standing
from picopoker.hands import HAND_NAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Json
    from picopoker.games.balatro.state import Run, Session, State, Thing

_CHOOSE_FROM_THE_HAND = ("all_held", "random")  # a consumable's words


def _shown(thing: "Thing", price_key: str, price: int) -> "Json":
    shown: dict[str, object] = dict(thing)
    shown[price_key] = price
    if thing["kind"] == kinds.JOKER:
        if now := standing(thing):
            shown["now"] = now
        if not things.is_working(thing):
            shown["debuffed"] = True
    elif thing["kind"] in (kinds.TAROT, kinds.SPECTRAL):
        row = tables.item(thing["name"])
        if most := row.amount(items.CHOOSE) or row.amount(items.EXACTLY):
            shown["least"], shown["most"] = row.amount(items.EXACTLY, 1), most
        elif row.words[0][0] in _CHOOSE_FROM_THE_HAND:
            shown["needs_held"] = True
    return shown


def _owned(run: "Run", owned: "list[Thing]") -> "list[Json]":
    return [_shown(thing, "sell", things.sell_value(run, thing)) for thing in owned]


def _blind(run: "Run", stage: int) -> "Json":
    return {
        "name": blinds.name_of(run, stage),
        "target": blinds.target_of(run, stage),
        "reward": blinds.reward_of(run, stage),
        "tag": run.skip_tags[stage] if stage < len(run.skip_tags) else "",
    }


def _level(run: "Run", hand: int) -> "Json":
    name, level = HAND_NAMES[hand], levels.level_of(run, hand)
    chips, mult = levels.chips_and_mult(hand, level)
    return {"hand": name, "level": level, "plays": run.plays.get(name, 0), "chips": chips, "mult": mult}


def _needs_held(engine: Engine) -> bool:
    """Whether the page should ask for the held cards with each play."""
    run = engine.run
    if engine.has_flag(flags.NEEDS_HELD) or run.boss_rule == bosses.BELL:
        return True
    if run.boss_rule == bosses.HOOK and presets.of(run).board_plays_the_hook:
        return True
    marked = [card for card in run.ledger if card > RANK_AND_SUIT]
    return any([card & ENHANCEMENT in (STEEL_CARD, GOLD_CARD) or card & SEAL == BLUE_SEAL for card in marked])


def _debuffed(engine: Engine) -> str:
    deck = (
        in_the_deck(engine.run) if engine.run.boss_rule in (bosses.DEBUFF, bosses.PILLAR, bosses.LEAF) else []
    )
    return pack([physical for physical, card in zip(deck, engine.look_up(deck)) if card & DEBUFFED])


def view(state: "State", session: "Session") -> "Json":
    run = state.run
    in_use = run.jokers + run.consumables + run.offers + run.choices
    tables.keep_only([thing["name"] for thing in in_use] + [run.boss])
    engine, (boss_hands, boss_cards) = Engine(run), boss_detail(run)
    hides_jokers = run.phase == IN_ROUND and run.boss_rule == bosses.ACORN
    return {
        "action": session.action,
        "phase": run.shown_phase(),
        "seed": run.seed,
        "deck": run.deck,
        "stake": run.stake,
        "news": run.news,
        # The ante.
        "ante": run.ante() - (run.phase == WON),
        "blind": run.blind,
        "stage": run.stage(),
        "blinds": [_blind(run, stage) for stage in range(BLINDS_AN_ANTE)],
        "rule": run.boss_rule,
        "needs_whole_hand": run.boss_rule == bosses.BELL,
        "boss_hands": boss_hands,
        "boss_cards": boss_cards,
        "can_reroll_boss": blinds.may_reroll_boss(run),
        # The round.
        "score": run.score,
        "target": run.target,
        "hands": run.hands,
        "discards": run.discards,
        "held": run.held,
        "played": run.played,
        "thrown": run.discarded,
        "forced": run.forced,
        "debuffed": _debuffed(engine),
        "holding": run.in_hand,
        "left": run.in_pile,
        "hand_size": engine.hand_size(),
        "needs_held": _needs_held(engine),
        "last": state.last_hand,
        "steps": state.steps,
        "undoable": bool(state.journal) and state.journal[0]["action"] == "play",
        "undo": state.journal[state.undone_next()]["action"] if state.journal else "",
        "discards_since": run.discards_since,
        "helps": state.helps,
        "preview": session.preview,
        "hint": session.hint,
        "advice": session.advice,
        # What the player owns.
        "money": run.money,
        "credit": engine.perk(perks.CREDIT),
        "ledger": run.ledger,
        "jokers": [{"kind": kinds.JOKER, "name": "?"}] * len(run.jokers)
        if hides_jokers
        else _owned(run, run.jokers),
        "joker_slots": things.joker_slots(run),
        "consumables": _owned(run, run.consumables),
        "consumable_slots": things.consumable_slots(run) if presets.of(run).keeps_consumables else 0,
        "recall": run.last_used,
        "vouchers": unpack_names(run.vouchers),
        "tags": run.tags,
        "levels": [_level(run, hand) for hand in levels.known_hands(run)],
        # The shop.
        "beaten": run.beaten,
        "payout": run.payout,
        "offers": [
            _shown(offer, "price", engine.cost(offer)) if offer["name"] else None for offer in run.offers
        ],
        "reroll_price": engine.reroll_cost(),
        "pack": run.pack,
        "picks": run.picks,
        "choices": [_shown(choice, "price", 0) if choice["name"] else None for choice in run.choices],
        # Records.
        "best": best_runs(state),
        "best_hand": run.best_hand,
        "record_hand": max(state.record_hand, run.best_hand),
    }
