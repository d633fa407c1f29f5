"""What a play and a discard have in common."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro import SHOP
from picopoker.games.balatro.rules import held, presets
from picopoker.games.balatro.rules.packing import pack
from picopoker.games.balatro.rules.vocabulary import bosses
from picopoker.games.balatro.state import ROUND_OVER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run

_SERPENT_DRAWS = const(3)


def obey_the_bell(run: "Run", cards: list[int]) -> None:
    if run.boss_rule == bosses.BELL:
        held.require_known(run, len(cards))
        if run.forced not in pack(cards):
            raise InputError(f"The boss wants {run.forced} among them", "forced", cards=[run.forced])


def to_draw(run: "Run", hand_size: int, kept: int) -> int:
    return _SERPENT_DRAWS if run.boss_rule == bosses.SERPENT else max(0, hand_size - kept)


def draw(run: "Run", hand_size: int) -> None:
    drawn = min(run.in_pile, to_draw(run, hand_size, run.in_hand))
    run.in_hand += drawn
    run.in_pile -= drawn
    if not run.in_hand and presets.of(run).can_run_out_of_cards and not held.unseen(run):
        run.phase = ROUND_OVER


def carry_out_pending(run: "Run") -> None:
    """Most moves leave nothing pending, and so need not load the shop's code."""
    if run.pending:
        with SHOP:
            from picopoker.games.balatro.shop import effects

            effects.carry_out_pending(run)
