"""When a connection drops, the client cannot know whether its request was carried out, and repeats it."""

from micropython import const

from picopoker.errors import InputError

_REMEMBERED = const(8)
_MAX_TOKEN = const(40)


class Once:
    """The tokens of the last requests that were carried out. A request need not have one."""

    def __init__(self) -> None:
        self._tokens: list[object] = [None] * _REMEMBERED
        self._oldest = 0

    def is_repeat(self, token: object) -> bool:
        if token is not None and not (type(token) in (str, int) and len(str(token)) <= _MAX_TOKEN):
            raise InputError(f'"once" is text or a whole number, of up to {_MAX_TOKEN} characters')
        return token is not None and token in self._tokens

    def record(self, token: object) -> None:
        """It needs no heap, so it cannot fail once the request has been carried out."""
        if token is not None:
            self._tokens[self._oldest] = token
            self._oldest = (self._oldest + 1) % _REMEMBERED
