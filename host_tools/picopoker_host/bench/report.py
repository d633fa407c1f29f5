"""A benchmark's results as text."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from picopoker_host.bench.measure import STAGES
from picopoker_host.bench.rig import Rig

Result = dict[str, Any]

PLAIN_LOOP_CYCLES = 12  # one multiply-add a byte, in Thumb assembly that is not unrolled
_COLUMNS = (*STAGES, "total", "ms", "sent", "heap", "block")


@dataclass(frozen=True)
class Setting:
    title: str
    flash_used: int
    flash_free: int
    ready_ms: int
    megahertz: int
    stand_in_heap: int

    @classmethod
    def of(cls, rig: Rig, title: str, flash: int, free: int) -> Self:
        return cls(
            title, flash - free, free, rig.facts["ready_ms"], rig.megahertz, rig.facts["stand_in_heap"]
        )

    def summary(self) -> Result:
        return {key: value for key, value in vars(self).items() if key != "title"}

    def __str__(self) -> str:
        return (
            f"{self.title}, {self.megahertz} MHz\n"
            f"Ready in {self.ready_ms / 1000:.2f} s. Flash: {self.flash_used // 1024} KiB used, "
            f"{self.flash_free // 1024} KiB free. Stand-ins hold {self.stand_in_heap / 1000:.1f} KB of heap."
        )


def _line(name: str, cells: Sequence[object], tail: str = "") -> str:
    return f"{name[-20:]:20}{''.join(f'{cell:>8}' for cell in cells)}  {tail}".rstrip()


def heading(game: str) -> str:
    units = "stages in millions of cycles; bytes sent, least free heap and its largest block in KB"
    return f"\nWith {game} loaded ({units})\n{_line('photo', _COLUMNS, 'cards')}"


def _figures(result: Result) -> list[float]:
    cycles = [*result["stages"].values(), result["cycles"]]
    sizes = [result[key] / 1000 for key in ("bytes", "free_heap", "largest_block")]
    return [*(count / 1e6 for count in cycles), result["cycles"] / result["megahertz"] / 1000, *sizes]


def _cells(figures: Sequence[float]) -> list[str]:
    return [
        f"{figure:.0f}" if name == "ms" else f"{figure:.1f}"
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
        f"{result['baseline_cycles'] / 1e6:,.0f} M as bytecode with np.dot "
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
