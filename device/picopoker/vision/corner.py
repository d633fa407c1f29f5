"""What is known of one corner of a card: where its index lies, and what it reads as.

Vision keeps to integers, so that every runtime gives the same answer. Lengths are eighths of a photo pixel.
Beliefs are log-odds in sixteenths.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

LARGEST = const(24000)  # keeps every product of two lengths a small integer


@micropython.viper
def length(x: int, y: int) -> int:
    """A vector's length to within 4%."""
    if x < 0:
        x = 0 - x
    if y < 0:
        y = 0 - y
    if x > y:
        return (123 * x + 51 * y) >> 7
    return (123 * y + 51 * x) >> 7


class Corner:
    """`down` spans the index's rank and suit, and `across` is as long on the card, to their right."""

    scores: "Sequence[int]" = ()  # of each letter and then each suit: log-odds in 512ths
    looks = 0
    presence = legible = 0  # that an index was in the last patch, and that it was framed well enough to read
    exposure = 0  # how the last patch looked: see `pixels.even_out`

    def __init__(self, x: int, y: int, down_x: int, down_y: int, heat: int) -> None:
        self.x, self.y, self.heat = x, y, heat
        self.axes = down_y, -down_x, down_x, down_y  # across, then down
        self.size = length(down_x, down_y)
        self.centre = x, y  # of its card
        self.right_hand = 0  # that the card lies to its left

    def moved(self, across: int, down: int) -> tuple[int, int]:
        """The place that far away, in 64ths of this corner's axes."""
        across_x, across_y, down_x, down_y = self.axes
        return self.x + (across * across_x + down * down_x >> 6), self.y + (
            across * across_y + down * down_y >> 6
        )

    def offset(self, x: int, y: int) -> tuple[int, int]:
        """A step in the photo, in 64ths of this corner's axes."""
        across_x, across_y, down_x, down_y = self.axes
        area = (across_x * down_y - across_y * down_x) >> 6 or 1
        return (x * down_y - y * down_x) // area, (y * across_x - x * across_y) // area

    def patch(self) -> list[int]:
        """32 by 48 pixels with the index, 32 tall, in the middle."""
        x, y = self.moved(-32, -48)
        return list((32 * x, 32 * y) + self.axes + (32, 48))

    def is_among(self, others: "Sequence[Corner]") -> bool:
        """Whether it is where one of the others is, to within a quarter of its size."""
        x, y, reach = self.x, self.y, self.size >> 2
        for other in others:  # noqa: SIM110  (a generator costs more than the whole loop)
            if length(x - other.x, y - other.y) < reach:
                return True
        return False

    def cosine(self, other: "Corner") -> int:
        """Of the angle between two corners' downs, in sixteenths."""
        one, two = self.axes, other.axes
        return (one[2] * two[2] + one[3] * two[3]) // ((self.size * other.size >> 4) + 1)
