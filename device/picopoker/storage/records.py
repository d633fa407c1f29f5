"""How a game declares its state, and how a save of an older version is brought up to date."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, Self

    # JSON as it was read from a file, before `Record.load` has checked it.
    Saved = dict[str, Any]

_CONTAINERS = (list, dict)


def _copied(value: "Any") -> "Any":
    """Down to the last list or dictionary. A list of numbers or texts is told by its first item."""
    if isinstance(value, list):
        if not value or isinstance(value[0], (int, str)):
            return value[:]
        return [_copied(item) if isinstance(item, _CONTAINERS) else item for item in value]
    twin = dict(value)
    for key in value:
        if isinstance(value[key], _CONTAINERS):
            twin[key] = _copied(value[key])
    return twin


def _shared(own: "Any", other: "Any") -> "Any":
    """Equal to `own`. Where one row of a list differs, such as a joker, the others are still shared."""
    if own == other:
        return other
    if isinstance(own, list) and own and isinstance(own[0], dict):
        return [other[at] if at < len(other) and row == other[at] else row for at, row in enumerate(own)]
    return own


class Record:
    """Saved state. A subclass sets each field once in `__init__`: that is its name, type and default.

    A move changes a `copy`, in any way that it likes, and the game takes the copy if the move succeeds. The
    record that it replaces is never changed, so a refusal has no effect, and Undo can rely on it.
    """

    def fields(self) -> "Mapping[str, object]":
        return self.__dict__

    def load(self, saved: "Saved") -> "Self":
        """Fill a new record. A field that is not saved keeps its default, so a new one needs no migration."""
        for name, default in self.__dict__.items():
            value = saved.get(name)
            if value is not None:
                if not (default is None or isinstance(value, type(default))):
                    raise TypeError(name)
                setattr(self, name, value)
        return self

    def copy(self) -> "Self":
        twin = object.__new__(type(self))
        for name, value in self.__dict__.items():
            setattr(twin, name, _copied(value) if isinstance(value, _CONTAINERS) else value)
        return twin

    def shallow_copy(self) -> "Self":
        """Quicker, for work that only replaces whole fields. The lists and dictionaries are shared."""
        twin = object.__new__(type(self))
        for name, value in self.__dict__.items():
            setattr(twin, name, value)
        return twin

    def share_with(self, other: "Self") -> None:
        """Use the other's lists and dictionaries where they are equal, so that the heap holds them once."""
        for name, value in other.fields().items():
            if isinstance(value, _CONTAINERS):
                setattr(self, name, _shared(getattr(self, name), value))

    def differences(self, other: "Record") -> "dict[str, object]":
        """The fields in which this record differs from the other, with this one's values."""
        theirs = other.fields()
        return {name: value for name, value in self.__dict__.items() if value != theirs.get(name)}


def migrated(saved: "Saved", version: int, migrations: "Mapping[int, Callable[[Saved], Saved]]") -> "Saved":
    """The save as that version would have written it. `migrations[1]` makes version 2 from 1, and so on."""
    if saved["version"] < 1:
        raise ValueError
    for old in range(saved["version"], version):
        if old not in migrations:  # the fault is ours, so the save must not be taken for a damaged one
            raise NotImplementedError(f"there is no migration from version {old}")
        saved = dict(migrations[old](saved), version=old + 1)
    return saved
