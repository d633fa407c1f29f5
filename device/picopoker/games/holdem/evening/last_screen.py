"""What the page, the displays and programs see once the evening has ended."""

from micropython import const

from picopoker.games.holdem.evening.counting import may_spread
from picopoker.games.holdem.evening.settlement import Settlement, transfers
from picopoker.games.holdem.rules.money import money_units
from picopoker.games.holdem.table import view
from picopoker.games.holdem.table.wording import beside_name, figure, gain, name_of
from picopoker.screens import COLUMNS, ROWS, Screens, large, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Presentation, Table


def _screens(table: "Table", settled: Settlement) -> Screens:
    if settled.miscount:
        return Screens(["#Count", "the chips"], wrap("Enter each count on the phone"))
    if not table.entry:
        return Screens(["#Good", "#night"], wrap("The phone shows who pays whom"))
    units, places = money_units(table), settled.places
    title = [large(name_of(table, places.index(1))), "wins"] if places.count(1) == 1 else ["#SHARED", ""]
    paid = sorted([(places[player], player) for player, prize in enumerate(settled.prizes) if prize])
    return Screens(
        title + ["", "Pool " + figure(sum(table.paid), units, COLUMNS - len("Pool "))],
        [beside_name(table, player, gain(settled.prizes[player], units)) for _, player in paid[:ROWS]],
    )


def present(table: "Table") -> "Presentation":
    shown, settled = view.present(table), Settlement(table)
    assert shown.view
    shown.view["nets"], shown.view["places"], shown.view["prizes"] = (
        settled.nets,
        settled.places,
        settled.prizes,
    )
    shown.view["miscount"], shown.view["may_spread"] = settled.miscount, may_spread(table, settled.miscount)
    shown.view["transfers"] = [] if settled.miscount else transfers(settled.nets)
    public = shown.public["table"]
    assert isinstance(public, dict)
    public["results"], shown.screens = settled.results, _screens(table, settled)
    return shown
