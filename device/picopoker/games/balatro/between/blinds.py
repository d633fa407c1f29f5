"""The start of a round, and its end with the cash-out."""

from micropython import const

from picopoker.games.balatro.between import antes, deeds
from picopoker.games.balatro.between.deeds import announce
from picopoker.games.balatro.count.figures import dollars
from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import DEBUFFED, MARKS, SEAL, enhancement, pack, unpack
from picopoker.games.balatro.rules.run import LAST_ANTE
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.run import Run

_RENT = const(3)


def start(run: "Run") -> None:
    stage, engine = run.blind % 3, Engine(run)
    run.phase, run.payout, run.offers = "play", [], []
    run.score = run.holding = run.spent = run.since = 0
    run.target = run.goal(stage)
    run.hands, run.discards = engine.each_round()
    while more := deeds.spend_tag(run, "size"):
        run.juggled += int(more)
    if stage == 2:
        run.rule, run.debuff = tables.item(run.boss)[2][0]
        if run.rule == "needle":
            run.hands = 1
        elif run.rule == "dry":
            run.discards = 0
        if engine.perk("calm"):
            deeds.calm(run)
        elif run.rule == "hide":
            run.jokers = [run.pick("hand", run.jokers) for _ in range(len(run.jokers))]
    announce(run, "blind")
    if run.rule == "numb":
        deeds.numb(run)
    owned = len(run.ledger) - run.spare()
    run.holding = min(owned, Engine(run).hand_size())
    run.left = owned - run.holding
    announce(run, "deal")
    if not run.holding:
        run.phase = "lost"


def _is_saved(run: "Run") -> bool:
    """By the first Mr. Bones."""
    saviours = Engine(run).clauses.get("lose")
    if saviours and 4 * run.score >= run.target:
        deeds.lose(run, run.jokers[saviours[0][0]], "saves the run, and is gone")
        return True
    return False


def _reward_held(run: "Run") -> None:
    engine = Engine(run)
    echoes = len(engine.clauses.get("echo", ()))
    gold = 0
    for card in engine.look_up(unpack(run.held)):
        times = 0 if card & DEBUFFED else 1 + echoes + (card & SEAL == MARKS["red"])
        gold += 3 * times * (enhancement(card) == "gold")
        for _ in range(times if card & SEAL == MARKS["blue"] and run.round_hands else 0):
            if run.has_room(False):
                hand = [row[0] for row in HANDS].index(run.round_hands[-1])
                planet = catalogue.names(tables.ITEMS, "planet")[hand]
                run.consumables.append({"kind": "planet", "name": planet})
                run.tell(planet, "is yours")
    if gold:
        run.money += gold
        run.tell("Held gold", "pays " + dollars(gold))


def _cash_out(run: "Run", stage: int) -> None:
    engine, thrift = Engine(run), run.perk("thrift")
    engine.fire("cash")
    steps = 0 if thrift else min(max(run.money, 0) // 5, 5 + run.perk("interest"))
    payout = [
        ["Blind", run.reward(stage) if run.score >= run.target else 0],
        ["Hands left", run.hands * (1 + thrift)],
        ["Discards", run.discards * thrift],
    ]
    payout += [[run.jokers[slot]["name"], amount] for slot, _, _, amount in engine.deeds]
    while stage == 2 and (bounty := deeds.spend_tag(run, "bounty")):
        payout.append(["Investment", bounty])
    payout.append(["Interest", steps * (1 + engine.perk("moon"))])
    run.payout = [row for row in payout if row[1]]
    run.money += sum([row[1] for row in run.payout])


def finish(run: "Run") -> None:
    """Settle a round that is over. If the shop opens, it has still to be stocked."""
    stage = run.blind % 3
    if run.score < run.target and not _is_saved(run):
        run.phase = "lost"
        return
    announce(run, "end")
    for joker in run.jokers:
        if joker.get("rental"):
            run.money -= _RENT
            run.tell(joker["name"], f"costs ${_RENT} in rent")
        if joker.get("perishable"):
            joker["perishable"] -= 1
            if not joker["perishable"]:
                run.tell(joker["name"], "has perished")
    _reward_held(run)
    for joker in run.jokers:
        joker.pop("debuffed", None)
    _cash_out(run, stage)
    run.beaten = run.title(stage)
    run.used = pack(sorted(set(unpack(run.used + run.played))))
    run.played = run.thrown = run.held = run.forced = run.rule = run.debuff = ""
    run.round_hands = []
    run.unused += run.discards
    run.juggled = run.holding = run.since = 0
    run.rounds += 1
    run.blind += 1
    if stage == 2 and run.perk("double"):
        deeds.gain_tag(run, "Double Tag")
    if run.blind == 3 * LAST_ANTE and not run.endless:
        run.phase = "won"
        return
    if stage == 2:
        antes.begin(run)
    run.phase = "shop"
