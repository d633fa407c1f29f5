"""The start of a round, and its end with the cash-out."""

from micropython import const

from picopoker.games.balatro.rules import blinds, levels, things
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import BLUE_SEAL, DEBUFFED, ENHANCEMENT, GOLD_CARD, RED_SEAL, SEAL
from picopoker.games.balatro.rules.packing import pack, unpack
from picopoker.games.balatro.rules.vocabulary import bosses, events, kinds, perks, tags
from picopoker.games.balatro.shop import antes, boss_rules, owning
from picopoker.games.balatro.shop.effects import trigger
from picopoker.games.balatro.state import BOSS_BLIND, IN_ROUND, IN_SHOP, LAST_ANTE, LOST, WON
from picopoker.games.balatro.tally.numbers import dollars
from picopoker.hands import HAND_NAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run

_RENT = const(3)
_GOLD_CARD_DOLLARS = const(3)
_DOLLARS_FOR_INTEREST = const(5)  # each so many earn $1
_MOST_INTEREST = const(5)
_RESCUE_SHARE = const(4)  # one part in so many of the target


def start(run: "Run") -> None:
    run.phase, run.payout, run.offers = IN_ROUND, [], []
    run.score = run.in_hand = run.discards_used = run.discards_since = 0
    run.target = blinds.target_of(run, run.stage())
    run.hands, run.discards = Engine(run).hands_and_discards()
    while more := owning.spend_tag(run, tags.JUGGLE):
        run.juggled += int(more)
    if run.stage() == BOSS_BLIND:
        boss_rules.switch_on(run)
    trigger(run, events.BLIND_CHOSEN)
    if run.boss_rule == bosses.HEART:
        boss_rules.debuff_another_joker(run)
    owned = len(run.ledger) - run.cards_set_aside()
    run.in_hand = min(owned, Engine(run).hand_size())
    run.in_pile = owned - run.in_hand
    trigger(run, events.HAND_DEALT)
    if not run.in_hand:
        run.phase = LOST


def _is_rescued(run: "Run") -> bool:
    engine = Engine(run)
    for slot, source, clause in engine.clauses.get(events.DEFEAT, ()):
        if _RESCUE_SHARE * run.score >= run.target and engine.weigh(source, clause):
            owning.lose_joker(run, run.jokers[slot], "saves the run, and is gone")
            return True
    return False


def _age_stickers(run: "Run") -> None:
    for joker in run.jokers:
        if joker.get("rental"):
            run.money -= _RENT
            run.tell(joker["name"], f"costs ${_RENT} in rent")
        if joker.get("perishable"):
            joker["perishable"] -= 1
            if not joker["perishable"]:
                run.tell(joker["name"], "has perished")


def _reward_held(run: "Run") -> None:
    """Gold cards pay, and blue seals give the planet of the last hand."""
    engine, gold = Engine(run), 0
    retriggers = [
        clause.amount for _, _, clause in engine.clauses.get(events.HELD_AGAIN, ()) if not clause.measures
    ]
    for card in engine.look_up(unpack(run.held)):
        for _ in range(0 if card & DEBUFFED else 1 + sum(retriggers) + (card & SEAL == RED_SEAL)):
            if card & ENHANCEMENT == GOLD_CARD:
                gold += _GOLD_CARD_DOLLARS
            if card & SEAL == BLUE_SEAL and run.round_hands and things.has_room(run, kinds.PLANET):
                planet = levels.planet_of(HAND_NAMES.index(run.round_hands[-1]))
                run.consumables.append({"kind": kinds.PLANET, "name": planet})
                run.tell(planet, "is yours")
    if gold:
        run.money += gold
        run.tell("Held gold", "pays " + dollars(gold))


def _cash_out(run: "Run") -> None:
    engine, is_green = Engine(run), run.perk(perks.GREEN_DECK)
    earning = min(max(run.money, 0) // _DOLLARS_FOR_INTEREST, _MOST_INTEREST + run.perk(perks.INTEREST_CAP))
    payout = [
        ("Blind", blinds.reward_of(run, run.stage()) if run.score >= run.target else 0),
        ("Hands left", run.hands * (1 + is_green)),
        ("Discards", run.discards * is_green),
    ]
    engine.fire(events.CASH_OUT)
    payout += [(run.jokers[slot]["name"], amount) for slot, _, _, amount in engine.pending]
    while run.stage() == BOSS_BLIND and (investment := owning.spend_tag(run, tags.INVESTMENT)):
        payout.append(("Investment", int(investment)))
    payout.append(("Interest", 0 if is_green else earning * (1 + engine.perk(perks.EXTRA_INTEREST))))
    run.payout = [(label, amount) for label, amount in payout if amount]
    run.money += sum([amount for _, amount in payout])


def finish(run: "Run") -> None:
    """Settle a round that is over. If the shop opens, it has still to be stocked."""
    if run.score < run.target and not _is_rescued(run):
        run.phase = LOST
        return
    trigger(run, events.ROUND_ENDS)
    _age_stickers(run)
    _reward_held(run)
    boss_rules.restore_jokers(run)
    _cash_out(run)
    was_boss, was_last_ante = run.stage() == BOSS_BLIND, run.ante() == LAST_ANTE
    run.beaten = blinds.name_of(run, run.stage())
    run.ante_played = pack(sorted(set(unpack(run.ante_played + run.played))))
    run.cleared = [run.held, run.played, run.discarded]
    run.played = run.discarded = run.held = run.forced = run.boss_rule = run.debuff = ""
    run.round_hands = []
    run.discards_saved += run.discards
    run.juggled = run.in_hand = run.discards_since = 0
    run.rounds_won += 1
    run.blind += 1
    if was_boss and run.perk(perks.ANAGLYPH_DECK):
        owning.gain_tag(run, owning.DOUBLE_TAG)
    run.phase = WON if was_boss and was_last_ante and not run.endless else IN_SHOP
    if was_boss and run.phase == IN_SHOP:
        antes.begin(run)
