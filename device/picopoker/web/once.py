"""When a connection drops, the client cannot know whether its request was carried out, and repeats it."""

from micropython import const

from picopoker.errors import InputError

_REMEMBERED = const(8)
_MAX_TOKEN = const(40)


class Once:
    """The tokens of the last requests that were carried out. A request need not have one."""

    def __init__(self) -> None:
        self._tokens: list[object] = []

    def is_repeat(self, token: object) -> bool:
        if token is not None and not (type(token) in (str, int) and len(str(token)) <= _MAX_TOKEN):
            raise InputError(f'"once" is text or a whole number, of up to {_MAX_TOKEN} characters')
        return token in self._tokens

    def record(self, token: object) -> None:
        if token is not None:
            self._tokens = self._tokens[1 - _REMEMBERED :] + [token]
