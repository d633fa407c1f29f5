"""The one arithmetic of Balatro, for the scorer, the show and the hint. It uses no float."""

from micropython import const

# The three things that a card or a joker can do to a tally.
CHIPS = const("chips")
MULT = const("mult")
TIMES = const("times")

TIMES_ONE = const(100)  # factors are in hundredths, so x1.5 is 150
_A_HALF = const(50)


class Tally:
    """The mult is the fraction `mult / scale`, which is exact however large it grows."""

    def __init__(self, chips: int, mult: int) -> None:
        self.chips, self.mult, self.scale = chips, mult, 1

    def apply(self, operation: str, amount: int) -> None:
        """Any other word, such as "money", leaves the tally as it is."""
        if operation == CHIPS:
            self.chips += amount
        elif operation == MULT:
            self.mult += amount * self.scale
        elif operation == TIMES:
            # Cancelling what it can keeps the fraction small.
            unit = 1 if amount % _A_HALF else _A_HALF if amount % TIMES_ONE else TIMES_ONE
            self.mult *= amount // unit
            self.scale *= TIMES_ONE // unit

    def become(self, chips: int, mult: int, scale: int) -> None:
        """For a change that the three operations cannot express."""
        self.chips, self.mult, self.scale = chips, mult, scale

    def total(self) -> int:
        return self.chips * self.mult // self.scale


def balanced(chips: int, mult: int, scale: int) -> int:
    """The average that the Plasma Deck makes of chips and mult."""
    return (chips * scale + mult) // (2 * scale)
