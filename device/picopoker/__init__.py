"""picopoker: what runs on the board. docs/development.md has the map."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ARENA_BYTES = 41_472  # the one large buffer, in which photos are read

_last_file = None


def open_file(path: str, mode: str = "rb") -> "Any":
    """A file takes a block of 1.1 KB, which a heap in pieces may lack. So each keeps its own for the next."""
    global _last_file
    _last_file = None
    _last_file = open(path, mode)  # noqa: SIM115 - the caller closes it
    return _last_file


_home = __file__[: __file__.rindex("__init__") - 1]
IS_FLASHED = __file__.endswith(".mpy")

if IS_FLASHED:  # every other module is in the linked file
    from picopoker.loader import mount

    __path__ = _home = mount(_home)  # type: ignore[assignment]
    from picopoker.loader import names

    names.start(names)
    del names  # `scenes` is about to free it


def resource(name: str) -> str:
    """The path of a table or a folder of this package, such as "games/balatro/jokers.txt"."""
    return _home + "/" + name
