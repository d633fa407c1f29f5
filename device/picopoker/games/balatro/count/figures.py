"""Numbers as Balatro's players know them. No float is used, so every runtime writes the same."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_FIRST_POWER = const(100_000_000_000)


def figure(number: int, scale: int = 1) -> str:
    """`number / scale`, to two places at most. From 100 billion on it reads like 1.234e11."""
    if scale == 1 and number < 1_000_000_000:
        return str(number)
    whole, hundredths = divmod(number * 100 // scale, 100)
    digits = str(whole)
    if whole >= _FIRST_POWER:
        return f"{digits[0]}.{digits[1:4]}e{len(digits) - 1}"
    return f"{digits}.{hundredths:02}".rstrip("0") if hundredths and whole < 10_000 else digits


def dollars(number: int) -> str:
    return f"-${-number}" if number < 0 else f"${number}"


def run_up(base: list[int], lines: list[list[str]]) -> "Iterator[tuple[int, int, str, str, int, str]]":
    """The steps of a count, from lines of "place|slot|mark|effect|amount;".

    Each is a card's place (held ones count from 5) and a joker's slot, or -1; the mark that acts, if any;
    what it does; then the chips and the mult so far.
    """
    (chips, mult), scale = base, 1
    for (line,) in lines:
        for step in line.split(";")[:-1]:
            place, slot, mark, effect, digits = step.split("|")
            amount = int(digits)
            gain = f"+{amount} {effect}" if amount else effect
            if effect == "chips":
                chips += amount
            elif effect == "mult":
                mult += amount * scale
            elif effect == "times":
                unit = 1 if amount % 50 else 50  # keeps the fraction small
                mult, scale = mult * (amount // unit), scale * (100 // unit)
                gain = f"x{figure(amount, 100)} mult"
            elif effect == "balanced":
                chips = mult = (chips * scale + mult) // (2 * scale)
                scale = 1
            elif effect == "money":
                gain = dollars(amount)
            yield int(place), int(slot), mark, gain, chips, figure(mult, scale)
