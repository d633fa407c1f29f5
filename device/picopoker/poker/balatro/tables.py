"""Jokers and bosses, as data. The page and the displays describe them from these rows.

Saved runs hold row numbers: add new rows at the end.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Joker = tuple[str, int, str, str, int, int, int]
    Boss = tuple[str, int, str, str, int, str]


class Table:
    """Lines of text, split into fields when asked for. As tuples they would take three times the heap."""

    def __init__(self, numeric: tuple[int, ...], text: bytes) -> None:
        self._numeric = numeric
        self._text = text
        self._lengths = bytes(len(line) + 1 for line in text.split(b"\n"))

    def __len__(self) -> int:
        return len(self._lengths) - 1

    def __getitem__(self, row: int) -> "Any":
        start = sum(self._lengths[: row + 1])
        fields: list[Any] = self._text[start : start + self._lengths[row + 1] - 1].decode().split("|")
        for column in self._numeric:
            fields[column] = int(fields[column])
        return tuple(fields)


# Name | price | when it acts | on which hand, or which ranks and suits | +chips | +mult | factor on mult
# (for a retrigger: how many more times).
JOKERS = Table(
    (1, 4, 5, 6),
    b"""
Joker|2|always||0|4|1
Jolly Joker|3|if hand has|pair|0|8|1
Zany Joker|4|if hand has|three of a kind|0|12|1
Mad Joker|4|if hand has|two pair|0|10|1
Crazy Joker|4|if hand has|straight|0|12|1
Droll Joker|4|if hand has|flush|0|10|1
Sly Joker|3|if hand has|pair|50|0|1
Wily Joker|4|if hand has|three of a kind|100|0|1
Clever Joker|4|if hand has|two pair|80|0|1
Devious Joker|4|if hand has|straight|100|0|1
Crafty Joker|4|if hand has|flush|80|0|1
The Duo|8|if hand has|pair|0|0|2
The Trio|8|if hand has|three of a kind|0|0|3
The Family|8|if hand has|four of a kind|0|0|4
The Order|8|if hand has|straight|0|0|3
The Tribe|8|if hand has|flush|0|0|2
Half Joker|5|if 1-3 cards||0|20|1
Banner|5|per discard||30|0|1
Mystic Summit|5|if no discards||0|15|1
Abstract Joker|4|per joker||0|3|1
Bull|6|per dollar||2|0|1
Splash|3|all cards score||0|0|1
Greedy Joker|5|each card|D|0|3|1
Lusty Joker|5|each card|H|0|3|1
Wrathful Joker|5|each card|S|0|3|1
Gluttonous Joker|5|each card|C|0|3|1
Fibonacci|8|each card|A2358|0|8|1
Even Steven|4|each card|2468T|0|4|1
Odd Todd|4|each card|A3579|31|0|1
Scholar|4|each card|A|20|4|1
Walkie Talkie|4|each card|T4|10|4|1
Scary Face|4|each card|JQK|30|0|1
Smiley Face|4|each card|JQK|0|5|1
Photograph|5|first face||0|0|2
Hanging Chad|4|retrigger first||0|0|2
Hack|6|retrigger|2345|0|0|1
Sock and Buskin|6|retrigger|JQK|0|0|1""",
)

# Name | earliest ante | the rule that the board enforces | on which ranks and suits | factor on the ante's
# base | what the player reads: two display lines.
BOSSES = Table(
    (1, 4),
    b"""
The Club|1|debuff|C|2|Clubs score/nothing
The Goad|1|debuff|S|2|Spades score/nothing
The Head|1|debuff|H|2|Hearts score/nothing
The Window|1|debuff|D|2|Diamonds score/nothing
The Plant|4|debuff|JQK|2|J, Q and K score/nothing
The Pillar|1|debuff played||2|Cards used this/ante score 0
The Psychic|1|five cards||2|Only five-card/hands count
The Eye|3|no repeats||2|Each hand type/counts once
The Mouth|2|one type||2|Only your first/hand type counts
The Flint|2|halve||2|Hands start at/half strength
The Arm|2|level down||2|A played hand/loses a level
The Needle|2|one hand||1|You get/one hand
The Water|2|no discards||2|You get/no discards
The Wall|2|||4|Twice a boss's/usual target
The Tooth|3|pay per card||2|Playing a card/costs $1
The Ox|6|lose money||2|Your usual hand/takes your money
The Hook|1|||2|After each hand/drop 2 at random
The Manacle|1|||2|Hold 7 cards,/not 8
The Serpent|5|||2|Draw exactly 3/every time
Violet Vessel|8|||6|Triple a boss's/usual target""",
)

# In the order of hands.HANDS.
PLANETS = "Pluto|Mercury|Uranus|Venus|Saturn|Jupiter|Earth|Mars|Neptune|Planet X|Ceres|Eris"
