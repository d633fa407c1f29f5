"""The words of jokers.txt and items.txt.

Each word is defined once, as a constant in this package or as a function under `Words.define`. Its docstring
is its entry in docs/balatro-words.md, and a placeholder in capitals there, such as SIGNS, is its argument.
`picopoker_host.balatro_words` writes that page, and checks both tables against the words.

An event offers some of the bits below, and a measure or an effect needs some. A word is legal in a clause if
the clause's event offers all that the word needs.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Annotated, Any, TypeVar

    Function = TypeVar("Function", bound=Callable[..., Any])

# What there is to look at.
JOKER = const(1 << 0)  # the joker itself, which is owned
SO_FAR = const(1 << 1)  # something that other clauses may just have changed
CHANCE = const(1 << 2)  # a roll of the dice
CARD = const(1 << 3)  # one card
SCORING_CARD = const(1 << 4)  # where that card lies among those that score
HELD_CARD = const(1 << 5)  # where it lies among those that are held
CARDS = const(1 << 6)  # the cards that score, or that are discarded
HOW_MANY = const(1 << 7)  # how many were laid down
HAND = const(1 << 8)  # the kind of hand
HELD_CARDS = const(1 << 9)
# What may be done.
PAYMENT = const(1 << 10)
CHANGE = const(1 << 11)  # to the joker, or to what the player owns
TALLY = const(1 << 12)  # a change to chips or mult
OPENING = const(1 << 13)  # a change to a hand that has yet to score
CLOSING = const(1 << 14)  # a change to one that has scored
RETRIGGERING = const(1 << 15)
DISCARDING = const(1 << 16)
STARTING = const(1 << 17)  # a change to a round that is about to start
SELLING = const(1 << 18)
RESCUING = const(1 << 19)
LASTING = const(1 << 20)
OFFERING = const(1 << 21)

# What most events offer, and what all those of a played hand do.
USUAL = const(JOKER | SO_FAR | CHANCE | PAYMENT | CHANGE)
PLAYED = const(JOKER | SO_FAR | CHANCE | CARDS | HOW_MANY | HAND | HELD_CARDS)

# Effects that the rules ask about at the right moment, and that so need no function.
RETRIGGER: "Annotated[str, RETRIGGERING]" = const("retrigger")
"""The card acts again, so many times."""
RESCUE: "Annotated[str, RESCUING]" = const("rescue")
"""The run goes on if the score reached a quarter of the target, and the joker is destroyed."""
WITHHOLD: "Annotated[str, OFFERING]" = const("withhold")
"""The joker is not offered or created. This must be its first clause."""
ACTS_AS: "Annotated[str, LASTING]" = const("acts_as")
"""It has the clauses of the joker at POSITION. This must be its only clause."""

# What a hand or a discard leaves pending when no joker is the cause. Only the first is a word of the tables.
CREATE = const("create")
ADD_COPY = const("add_copy")  # its amount is the card
NEXT_HEART = const("next_heart")  # Crimson Heart debuffs another joker


class Words:
    """Words of one kind, each with the function that carries it out and the bits that it needs."""

    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., Any]] = {}
        self.needs: dict[str, int] = {}

    def define(self, word: str, needs: int = 0) -> "Callable[[Function], Function]":
        def register(function: "Function") -> "Function":
            self.functions[word] = function
            if needs:
                self.needs[word] = needs
            return function

        return register
