"""A benchmark's results as text."""

import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from picopoker_host.bench.measure import STAGES
from picopoker_host.bench.scenes import Weight

Result = dict[str, Any]

_KB = 1024
PLAIN_LOOP_CYCLES = 12  # one multiply-add a byte, in Thumb assembly that is not unrolled
_STAGES = tuple(stage for stage in STAGES if stage != "display")
_COLUMNS = (*_STAGES, "total", "ms", "to show", "sent", "heap", "block")


@dataclass(frozen=True)
class Setting:
    title: str
    flash_used: int
    flash_free: int
    ready_ms: int
    megahertz: int
    stand_in_heap: int
    game_heap: int
    scenes: Sequence[Weight] = ()

    def summary(self) -> Result:
        return {key: value for key, value in asdict(self).items() if key != "title"}

    def __str__(self) -> str:
        lines = [
            f"{self.title}, {self.megahertz} MHz",
            f"Ready in {self.ready_ms / 1000:.2f} s. "
            f"Flash: {self.flash_used // 1024} KiB used, {self.flash_free // 1024} KiB free.",
            f"A game may use {self.game_heap / _KB:.1f} KB of heap, "
            f"and the bench's own code holds {self.stand_in_heap / _KB:.1f} KB more.",
        ]
        if self.scenes:
            lines.append(f"\n{'scene':32}{'code KB':>8}{'budget':>8}")
        for scene in self.scenes:
            name = scene.package.removeprefix("picopoker.")
            lines.append(f"{name:32}{scene.code / _KB:8.1f}{scene.budget_kb:8}")
        return "\n".join(lines)


def _line(name: str, cells: Sequence[object], tail: str = "") -> str:
    return f"{name[-20:]:20}{''.join(f'{cell:>8}' for cell in cells)}  {tail}".rstrip()


def heading(game: str) -> str:
    units = "millions of cycles; ms from the last byte to the show; KB sent, least free, and in one block"
    return f"\nWith {game} loaded ({units})\n{_line('photo', _COLUMNS, 'cards')}"


def _figures(result: Result) -> list[float]:
    cycles = [*(result["stages"][stage] for stage in _STAGES), result["cycles"]]
    times = [result["cycles"] / result["megahertz"] / 1000, result["show_ms"] or 0]
    sizes = [result[key] / _KB for key in ("bytes", "free_heap", "largest_block")]
    return [*(count / 1e6 for count in cycles), *times, *sizes]


def _cells(figures: Sequence[float]) -> list[str]:
    return [
        (f"{figure:.0f}" if figure else "-") if name in ("ms", "to show") else f"{figure:.1f}"
        for name, figure in zip(_COLUMNS, figures, strict=True)
    ]


def row(result: Result) -> str:
    return _line(Path(result["file"]).stem, _cells(_figures(result)), " ".join(result["cards"]))


def totals(results: Sequence[Result]) -> str:
    columns = list(zip(*map(_figures, results), strict=True))
    worst = [
        (min if name in ("heap", "block") else max)(column)
        for name, column in zip(_COLUMNS, columns, strict=True)
    ]

    def ratio(above: str, below: str) -> float:
        return float(sum(result[above] for result in results) / sum(result[below] for result in results))

    return (
        f"{_line('median', _cells([statistics.median(column) for column in columns]))}\n"
        f"{_line('worst', _cells(worst))}\n"
        f"{ratio('cycles', 'bytes'):.0f} cycles and "
        f"{ratio('multiply_adds', 'bytes'):.0f} multiply-adds a byte sent. "
        f"Kernel: {ratio('kernel_cycles', 'multiply_adds'):.2f} cycles a multiply-add; "
        f"a plain assembly loop's floor is {PLAIN_LOOP_CYCLES}."
    )


def baseline(result: Result) -> str:
    same = "the same cards" if result["baseline_cards"] == result["cards"] else "DIFFERENT cards"
    return (
        f"\n{Path(result['file']).stem}: {result['cycles'] / 1e6:,.0f} M cycles as shipped; "
        f"{result['baseline_cycles'] / 1e6:,.0f} M with the convolutions as bytecode and np.dot "
        f"({result['baseline_cycles'] / result['cycles']:.0f} times as many), for {same}."
    )


def soak(game: str, free: Sequence[int]) -> str:
    """Medians, as stale pointers on the stack keep a little garbage alive from one sample to the next."""
    quarter = max(1, len(free) // 4)
    first, last = (statistics.median_low(part) for part in (free[:quarter], free[-quarter:]))
    return (
        f"\nWith {game} loaded, free heap at rest over {len(free):,} photos: "
        f"median {first:,} bytes in the first quarter, {last:,} in the last, least {min(free):,}."
    )
