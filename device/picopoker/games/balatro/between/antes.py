"""An ante's targets, boss, voucher and tags, and the perks of decks, stakes and vouchers."""

from micropython import const

from picopoker.games.balatro.between.dealer import Dealer
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.run import LAST_ANTE, listed

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.run import Run

# In hundreds: up to Red Stake, from Green, and from Purple.
_BASES = (
    (3, 8, 20, 50, 110, 200, 350, 500),
    (3, 9, 26, 80, 200, 360, 600, 1000),
    (3, 10, 32, 90, 250, 600, 1100, 2000),
)
_PLACES = const(9)


def _fifth_root(number: int) -> int:
    root = 10 ** (len(str(number)) // 5 + 1)
    while (lower := (4 * root + number // root**4) // 5) < root:
        root = lower
    return int(root)


def base(ante: int, steep: int) -> int:
    """Past ante 8 it is the last base times (1.6 + (0.75c) ** (1 + 0.2c)) ** c, cut to two digits."""
    if ante <= LAST_ANTE:
        return 100 * _BASES[steep][ante - 1] if ante > 0 else 100
    past, unit = ante - LAST_ANTE, 10**_PLACES
    growth = 16 * unit // 10 + _fifth_root((3 * past) ** (5 + past) * unit**5 // 4 ** (5 + past))
    digits = str(100 * _BASES[steep][-1] * growth**past // unit**past)
    return int(int(digits[:2]) * 10 ** (len(digits) - 2))


def set_base(run: "Run") -> None:
    run.base = base(run.blind // 3 + 1, run.perk("steep")) * (1 + run.perk("plasma"))


def begin(run: "Run") -> None:
    set_base(run)
    run.used, run.recasts = "", 0
    if not run.deck:
        run.boss = listed(run.bosses)[run.blind // 3]
        return
    Dealer(run, "boss").boss()
    run.voucher = Dealer(run, "voucher").item("voucher")
    dealer = Dealer(run, "tag")
    run.skip_tags = [dealer.item("tag"), dealer.item("tag")]


def grant(run: "Run", name: str) -> None:
    """Give the run a deck's, a stake's or a voucher's effects, or a consumable."""
    kind, _, rule = tables.item(name)
    if kind in ("tarot", "spectral"):
        run.consumables.append({"kind": kind, "name": name})
        return
    if kind == "voucher":
        run.vouchers += name + ","
    for word, argument in rule:
        if word == "gift":
            grant(run, argument)
        elif word == "money":
            run.money += argument
        elif word == "ante":
            run.blind += 3 * argument
            set_base(run)
        elif word not in ("after", "spare", "ledger"):
            run.perks[word] = run.perk(word) + argument
