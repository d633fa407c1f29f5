"""Makes a game's state refuse every change, so that a move which forgets to copy it fails."""

import weakref

from picopoker.storage.records import Record

_frozen = weakref.WeakSet()


class FrozenError(AssertionError):
    pass


def _refuse(self, *_, **__):
    raise FrozenError(f"the state was changed in place: {self!r}")


class _List(list):
    append = extend = insert = pop = remove = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse


class _Dict(dict):
    pop = popitem = clear = update = setdefault = __setitem__ = __delitem__ = __ior__ = _refuse


def _set(record, name, value):
    if record in _frozen:
        _refuse(record)
    object.__setattr__(record, name, value)


def freeze(value):
    """A record is frozen where it is. For a list or a dictionary, a frozen one is returned."""
    if isinstance(value, Record):
        Record.__setattr__ = _set
        vars(value).update({name: freeze(field) for name, field in vars(value).items()})
        _frozen.add(value)
    elif type(value) is list:
        return _List(map(freeze, value))
    elif type(value) is dict:
        return _Dict({key: freeze(item) for key, item in value.items()})
    return value
