"""Reads rows of jokers.txt and items.txt from flash. A thing's name is its identifier, in saves too."""

from micropython import const

from picopoker.runtime import data

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # Its word and argument; then one of the SIGNS and a number, or "" and 0 to take it as it is.
    Measure = tuple[str, str, str, int]

JOKERS = data.table("games/balatro/jokers.txt")
ITEMS = data.table("games/balatro/items.txt")
SIGNS = const("<=>/")
FACTOR = const("x")  # before a first value that is in hundredths

# A parsed row takes much heap, so only those of a run's own things are worth keeping.
_MOST_JOKERS = const(14)
_MOST_ITEMS = const(10)


def _measure(text: str) -> "Measure":
    sign = number = ""
    for one in SIGNS:
        if one in text:
            text, sign, number = text.partition(one)
    word, _, argument = text.partition(":")
    return word, argument, sign, int(number or 0)


class Clause:
    """One thing that a joker does, from text such as "card mult 3 is:D"."""

    def __init__(self, text: str) -> None:
        self.event, effect, amount, *measures = text.split()
        self.effect, _, self.argument = effect.partition(":")
        self.amount = int(amount)
        self.measures = tuple(map(_measure, measures))


class JokerRow:
    def __init__(self, fields: list[str]) -> None:
        self.rarity, price, self.flags, self.first_value, clauses, _ = fields
        self.price = int(price)
        self.clauses: list[Clause] = []
        for text in clauses.split(";"):  # a comprehension would take more of the small C stack
            self.clauses.append(Clause(text))

    def has_factor(self) -> bool:
        """Whether its value is a factor in hundredths, as with the first value "x100"."""
        return self.first_value.startswith(FACTOR)


class ItemRow:
    """`number` is a price, or the earliest ante. `words` are in order, each with its argument or ""."""

    def __init__(self, fields: list[str]) -> None:
        self.kind, number, rule, _ = fields
        self.number = int(number)
        self.words = [(word, rest) for word, _, rest in [one.partition(":") for one in rule.split(",")]]

    def argument(self, wanted: str) -> str:
        for word, argument in self.words:
            if word == wanted:
                return argument
        return ""

    def amount(self, wanted: str, default: int = 0) -> int:
        return int(self.argument(wanted) or default)


_jokers: dict[str, JokerRow] = {}
_items: dict[str, ItemRow] = {}
_newest_joker = ""


def _fields(table: list[bytearray], name: str) -> list[str]:
    """Those after the name."""
    wanted = b"\n" + name.encode() + b"|"
    for part in table:
        if (at := part.find(wanted)) >= 0:
            at += len(wanted)
            return part[at : part.find(b"\n", at)].decode().split("|")
    raise KeyError(name)


def joker(name: str) -> JokerRow:
    global _newest_joker
    row = _jokers.get(name)
    if not row:
        row = JokerRow(_fields(JOKERS, name))
        if len(_jokers) >= _MOST_JOKERS:  # the older rows are the owned jokers', which are read most
            del _jokers[_newest_joker]
        _jokers[name], _newest_joker = row, name
    return row


def item(name: str) -> ItemRow:
    row = _items.get(name)
    if not row:
        if len(_items) >= _MOST_ITEMS:
            _items.clear()
        row = _items[name] = ItemRow(_fields(ITEMS, name))
    return row


def description(table: list[bytearray], name: str) -> str:
    return data.description(_fields(table, name)[-1])


def keep_only(names: list[str]) -> None:
    """Forget all other parsed rows."""
    for rows in (_jokers, _items):
        for name in [name for name in rows if name not in names]:
            del rows[name]
