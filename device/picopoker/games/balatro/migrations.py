"""Brings an old save up to date, one version at a time.

To change what a field means, or its name: raise `state.VERSION`, add a function here, and keep a save of the
old version in tests/fixtures/released. A new field with a default needs none of that.
"""

from micropython import const

from picopoker.cards import DECK_SIZE, parse
from picopoker.games.balatro import ROUND, SHOP
from picopoker.games.balatro.rules import blinds, catalogue
from picopoker.games.balatro.rules.move import Move
from picopoker.games.balatro.rules.packing import LETTERS_A_CARD, pack, pack_names
from picopoker.games.balatro.rules.vocabulary import bosses, kinds
from picopoker.games.balatro.state import BOSS_BLIND, IN_ROUND, IN_SHOP, LAST_ANTE, LOST, VERSION, WON, Run
from picopoker.hands import HAND_NAMES
from picopoker.storage.records import migrated

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.storage.records import Saved

# Version 1 held a short game as a list, with jokers, bosses and planets as numbers of rows.
# The list starts with the items that Undo restored.
_UNDONE_TYPES = (str, int, list, list, list, int, int, int, int, int, str, list)
_LATER_TYPES = (str, list, int, str, list, int, list, str, list, bool)
_SOLD = const(-1)
_JOKER_OFFERS = const(2)
_HAND_SIZE = const(8)

# Version 3 renamed these. They are text, as MicroPython would keep a dictionary's strings for good.
_RUN_FIELDS = const(
    "base:ante_base voucher:ante_voucher recall:last_used planets:planets_used full_deck:starting_cards "
    "tarots:tarots_used skips:blinds_skipped throws:cards_discarded unused:discards_saved rounds:rounds_won "
    "recasts:boss_rerolls extinct:michel_extinct rule:boss_rule thrown:discarded used:ante_played "
    "holding:in_hand left:in_pile spent:discards_used since:discards_since rerolls:free_rerolls deeds:pending"
)
_THING_KEYS = const("face:card target:aim since:gained_at extra:sell_bonus")
_PERKS = const(
    "size:hand_size pockets:item_slots stock:shop_slots shine:editions recast:boss_rolls thrift:green "
    "double:anaglyph steep:scaling stingy:no_reward fade:ectoplasm"
)
_STATE_FIELDS = const("last:last_hand best:best_runs")


def _things_from_1(kind: str, names: list[str], rows: list[int]) -> "list[Saved]":
    return [{"kind": kind, "name": "" if row == _SOLD else names[row]} for row in rows]


def _run_from_1(old: "list[Any]") -> "Saved":
    """Version 2's fields. Those that version 1 worked out when it needed them are worked out here."""
    if tuple([type(value) for value in old]) != _UNDONE_TYPES + _LATER_TYPES:
        raise ValueError
    phase, money, jokers, levels, plays, best_hand, score, hands, discards, since, played, *later = old
    round_hands, seed, boss_rows, blind, used, offers, reroll_price, payout, _, _, _ = later
    if phase not in (IN_ROUND, LOST, IN_SHOP, WON):
        raise ValueError
    joker_names, boss_names = catalogue.jokers(), catalogue.items(kinds.BOSS)
    run_bosses = [boss_names[boss_rows[ante]] for ante in range(LAST_ANTE)]
    fields = {
        "phase": phase, "money": money, "best_hand": best_hand, "score": score, "hands": hands, "seed": seed,
        "discards": discards, "since": since, "played": played, "used": used, "reroll_price": reroll_price,
        "jokers": _things_from_1(kinds.JOKER, joker_names, jokers), "bosses": pack_names(run_bosses),
        "levels": {name: levels[hand] for hand, name in enumerate(HAND_NAMES)},
        "plays": {name: plays[hand] for hand, name in enumerate(HAND_NAMES) if plays[hand]},
    }  # fmt: skip
    with SHOP:
        from picopoker.games.balatro.shop import antes

        last = Run()  # at the blind that was last played
        last.blind = blind
        last.boss = run_bosses[last.ante() - 1]
        antes.set_base(last)
        fields.update(
            blind=blind, boss=last.boss, base=last.ante_base, target=blinds.target_of(last, last.stage())
        )
        if phase in (IN_ROUND, LOST):
            rule, _ = blinds.rule_of(last.boss) if last.stage() == BOSS_BLIND else ("", "")
            holding = _HAND_SIZE - (rule == bosses.MANACLE)
            fields.update(rule=rule, round_hands=[HAND_NAMES[hand] for hand in round_hands], holding=holding)
            fields["left"] = max(0, DECK_SIZE - holding - len(played) // LETTERS_A_CARD)
            return fields
        fields.update(
            blind=blind + 1, beaten=blinds.name_of(last, last.stage()), used=used + played, played=""
        )
        fields["payout"] = [row for row in zip(("Blind", "Hands left", "Interest"), payout) if row[1]]
        if phase == IN_SHOP:
            planets = _things_from_1(kinds.PLANET, catalogue.items(kinds.PLANET), offers[_JOKER_OFFERS:])
            fields["offers"] = _things_from_1(kinds.JOKER, joker_names, offers[:_JOKER_OFFERS]) + planets
            if last.stage() == BOSS_BLIND:
                fields.update(boss=run_bosses[last.ante()], base=antes.base(last.ante() + 1, 0), used="")
    return fields


def _from_1(saved: "Saved") -> "Saved":
    """Version 1 kept the last hand as its cards alone, so that is scored again."""
    old = saved["run"]
    last_cards, undone, is_undoable = old[-3:]
    run, new = _run_from_1(old), _saved_2({})
    new.update(run=run, record_hand=saved["hand"])
    for beaten, hand, seed in saved["best"]:
        new["best"].append({"beaten": beaten, "hand": hand, "seed": seed, "deck": "", "stake": ""})
    if last_cards:
        before, move = _run_from_1(undone + old[len(_UNDONE_TYPES) :]), Move("play", parse(last_cards))
        move.duplicates = True
        with ROUND:
            from picopoker.games.balatro.round import playing

            new["last"], new["steps"] = playing.play(
                Run().load(to_latest(_saved_2(before))["run"]).copy(), move
            )
        if is_undoable:
            new["before"] = dict({"offers": [], "payout": [], "beaten": ""}, **before)
            new["before"]["jokers"] = run["jokers"]
            entry = {"action": "play", "cards": pack(move.cards), "held": None}
            new["journal"] = [entry] + [{"action": "discard", "cards": "", "held": None}] * run["since"]
    return new


def _saved_2(run: "Saved") -> "Saved":
    return {"version": 2, "run": run, "before": {}, "journal": [], "last": None, "steps": [], "best": []}


def _renamed(fields: "Saved", pairs: str) -> "Saved":
    new_names = dict([pair.split(":") for pair in pairs.split()])
    return {new_names.get(name, name): value for name, value in fields.items()}


def _run_from_2(old: "Saved", boss: str) -> "Saved":
    """It may have only some of the fields, as `before` does."""
    run = _renamed(old, _RUN_FIELDS)
    for name in run:
        if name in ("jokers", "consumables", "offers", "choices"):
            run[name] = [_renamed(thing, _THING_KEYS) for thing in run[name]]
        elif name in ("endless", "michel_extinct"):
            run[name] = bool(run[name])
    if "perks" in run:
        run["perks"] = _renamed(run["perks"], _PERKS)
    if "boss_rule" in run:
        run["boss_rule"], run["debuff"] = blinds.rule_of(boss) if run["boss_rule"] else ("", "")
    return run


def _journal_from_2(new: "Saved") -> None:
    """An entry had only the rest of a whole hand, and a discard after a sale in the short game had none."""
    run, old = new["run"], new["journal"]
    if not old and (count := run.get("discards_since")):
        new["before"] = {"discards": run["discards"] + count, "discards_since": 0, "discarded": ""}
        old = [{"action": "discard", "cards": "", "held": None}] * count
    known, new["journal"] = dict(run, **new["before"]).get("held", ""), []
    for entry in old:
        cards, rest = entry["cards"], entry["held"]
        noted = {"known": known, "held": cards + (rest or ""), "whole": rest is not None, "miscount": 0}
        if run["phase"] != IN_ROUND and entry["action"] == "discard":
            noted["waits"] = True
        elif run["phase"] != IN_ROUND:
            before = dict(run, **new["before"])
            run["cleared"] = [rest or "", before["played"] + cards, before.get("discarded", "")]
        new["journal"].append(dict(entry, **noted))
        known = rest if rest and cards else ""


def _from_2(saved: "Saved") -> "Saved":
    """Version 3 has plainer names and a fuller journal. The Plasma Deck's step says what the tally became."""
    new, boss = _renamed(saved, _STATE_FIELDS), saved["run"]["boss"]
    new["run"] = _run_from_2(saved["run"], boss)
    new["before"] = _run_from_2(saved["before"], saved["before"].get("boss", boss))
    if not new["run"].get("deck"):  # version 1 did not count them
        for run in (new["run"], new["before"]):
            if "blind" in run:
                run["rounds_won"] = run["blind"]
    _journal_from_2(new)
    if hand := saved["last"]:
        became = f"|balanced|{hand['chips']},{hand['chips']},1;"
        new["steps"] = [[line.replace("|balanced|0;", became)] for (line,) in saved["steps"]]
    return new


def to_latest(saved: "Saved") -> "Saved":
    return migrated(saved, VERSION, {1: _from_1, 2: _from_2})
