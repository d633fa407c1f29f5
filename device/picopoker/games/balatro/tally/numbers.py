"""Numbers as Balatro's players know them."""

from micropython import const

_PLAIN_BELOW = const(1_000_000_000)  # a small integer on the board, so quick to compare with
_POWERS_FROM = const(100_000_000_000)
_DECIMALS_BELOW = const(10_000)


def figure(number: int, scale: int = 1) -> str:
    """`number / scale`, to two decimals at most. From 100 billion on it reads like 1.234e11."""
    if scale == 1 and number < _PLAIN_BELOW:
        return str(number)
    whole, hundredths = divmod(number * 100 // scale, 100)
    digits = str(whole)
    if whole >= _POWERS_FROM:
        return f"{digits[0]}.{digits[1:4]}e{len(digits) - 1}"
    return f"{digits}.{hundredths:02}".rstrip("0") if hundredths and whole < _DECIMALS_BELOW else digits


def dollars(number: int) -> str:
    return f"-${-number}" if number < 0 else f"${number}"
