"""An ante's targets, boss, voucher and tags; and what decks, stakes and vouchers give."""

from micropython import const

from picopoker.games.balatro.rules import chance, presets, tables
from picopoker.games.balatro.rules.packing import pack_names, unpack_names
from picopoker.games.balatro.rules.vocabulary import items, kinds, perks
from picopoker.games.balatro.shop.pools import Pools
from picopoker.games.balatro.state import BLINDS_AN_ANTE, LAST_ANTE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run

# Each ante's small blind, in hundreds: up to Red Stake, from Green Stake, and from Purple Stake.
_BASES = (
    (3, 8, 20, 50, 110, 200, 350, 500),
    (3, 9, 26, 80, 200, 360, 600, 1000),
    (3, 10, 32, 90, 250, 600, 1100, 2000),
)
_DECIMALS = const(9)  # kept in the endless formula, which is worked out without floats


def _fifth_root(number: int) -> int:
    root = 10 ** (len(str(number)) // 5 + 1)
    while (lower := (4 * root + number // root**4) // 5) < root:
        root = lower
    return int(root)


def base(ante: int, scaling: int) -> int:
    """At c antes past the last, it is that one's times (1.6 + (0.75c) ** (1 + 0.2c)) ** c, to two digits."""
    if ante <= LAST_ANTE:
        return 100 * _BASES[scaling][ante - 1] if ante > 0 else 100
    past, one = ante - LAST_ANTE, 10**_DECIMALS
    growth = 16 * one // 10 + _fifth_root((3 * past) ** (5 + past) * one**5 // 4 ** (5 + past))
    digits = str(100 * _BASES[scaling][-1] * growth**past // one**past)
    return int(int(digits[:2]) * 10 ** (len(digits) - 2))


def set_base(run: "Run") -> None:
    run.ante_base = base(run.ante(), run.perk(perks.SCALING)) * (1 + run.perk(perks.PLASMA_DECK))


def begin(run: "Run") -> None:
    set_base(run)
    run.ante_played, run.boss_rerolls = "", 0
    if presets.of(run).has_fixed_deals:
        run.boss = unpack_names(run.bosses)[run.ante() - 1]
        return
    Pools(run, chance.BOSSES).change_boss()
    run.ante_voucher = Pools(run, chance.VOUCHERS).item(kinds.VOUCHER)
    pools = Pools(run, chance.TAGS)
    run.skip_tags = [pools.item(kinds.TAG), pools.item(kinds.TAG)]


def reroll_boss(run: "Run") -> None:
    Pools(run, chance.BOSSES).change_boss()
    run.tell(run.boss, "is the new boss")


def grant(run: "Run", name: str) -> None:
    """Give the run a deck's, a stake's or a voucher's effects, or a consumable."""
    row = tables.item(name)
    if row.kind in kinds.CONSUMABLES:
        run.consumables.append({"kind": row.kind, "name": name})
        return
    if row.kind == kinds.VOUCHER:
        run.vouchers += pack_names([name])
    for word, argument in row.words:
        if word == items.GIFT:
            grant(run, argument)
        elif word == items.MONEY:
            run.money += int(argument)
        elif word == items.ANTES_BACK:
            run.blind -= BLINDS_AN_ANTE * int(argument)
            set_base(run)
        elif word not in (items.AFTER, items.SET_ASIDE, items.LEDGER):
            run.perks[word] = run.perk(word) + int(argument)
