"""What is known of one corner of a card: where its index lies, and what it reads as.

Vision keeps to integers, so that every runtime gives the same answer. Lengths are eighths of a photo pixel.
Scores and other beliefs are log-odds in sixteenths.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

LARGEST = const(24000)  # keeps every product of two lengths a small integer


def length(x: int, y: int) -> int:
    """A vector's length to within 4%."""
    x, y = abs(x), abs(y)
    return (123 * x + 51 * y if x > y else 123 * y + 51 * x) >> 7


def square_root(value: int) -> int:
    root = min(value, 4096)
    while root * root > value:
        root = (root + value // root) // 2
    return root


class Corner:
    """`down` spans the index's rank and suit, and `across` is as long on the card, to their right."""

    scores: "Sequence[int]" = ()  # of each rank, of a letter that is no rank, and of each suit
    looks = 0
    presence = legible = 0  # that an index was in the last patch, and that it was framed well enough to read
    right_hand = 0  # that the card lies to the index's left
    inwards, lower = 20, 27  # the way to the card's centre, in sixteenths of `across` and `down`
    exposure = 0  # how the last patch looked: see `pixels.even_out`
    mirrored = False  # whether the opposite corner has been asked for

    def __init__(self, x: int, y: int, down_x: int, down_y: int, heat: int) -> None:
        self.x, self.y, self.heat = x, y, heat
        self.across, self.down = (down_y, -down_x), (down_x, down_y)
        self.size = length(down_x, down_y)

    def offset(self, across: int, down: int) -> tuple[int, int]:
        """A step given in 64ths of this corner's axes."""
        (across_x, across_y), (down_x, down_y) = self.across, self.down
        return (across * across_x + down * down_x) >> 6, (across * across_y + down * down_y) >> 6

    def card_centre(self) -> tuple[int, int]:
        x, y = self.offset(-4 * self.inwards if self.right_hand > 0 else 4 * self.inwards, 4 * self.lower)
        return self.x + x, self.y + y

    def patch(self) -> list[int]:
        """32 by 48 pixels with the index, 32 tall, in the middle."""
        x, y = self.offset(-1024, -1536)
        return [32 * self.x + x, 32 * self.y + y] + list(self.across + self.down) + [32, 48]

    def is_among(self, others: "Sequence[Corner]", sixteenths: int) -> bool:
        """Whether it lies within that share of another's size of that other."""
        x, y = self.x, self.y
        for other in others:
            reach = sixteenths * other.size >> 4
            if -reach < x - other.x < reach and length(x - other.x, y - other.y) < reach:
                return True
        return False

    def cosine(self, other: "Corner") -> int:
        """Of the angle between two corners' downs, in sixteenths."""
        return (self.down[0] * other.down[0] + self.down[1] * other.down[1]) // (
            self.size * other.size // 16 + 1
        )
