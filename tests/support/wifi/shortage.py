"""Requests during which one chosen allocation fails, wherever it is: in the game, the server or asyncio."""

import collections
import contextlib
import json

from picopoker import ARENA_BYTES
from picopoker_host.bench.phone import Refused
from tests.support.wifi.board import WirelessBoard
from tests.support.wifi.phone import Dropped

_HARMLESS = "picopoker: the show stopped: MemoryError"


def _unpacked(value):
    """A save's keys come in no fixed order, even in the JSON that it holds as text."""
    if isinstance(value, dict):
        return {key: _unpacked(part) for key, part in value.items() if key != "check"}
    if isinstance(value, list):
        return [_unpacked(part) for part in value]
    return (
        _unpacked(json.loads(value))
        if isinstance(value, str | bytes) and value[:2] in ('{"', b'{"')
        else value
    )


class _Side:
    def __init__(self, board):
        board.command("findAllocator", ARENA_BYTES)
        board.wait_until_ready()
        self.board, self.phone = board, board.new_phone()
        self._first_revision = self.phone.state()["revision"]

    def standing(self):
        """All that a phone sees, and all that is stored."""
        state = self.phone.state()
        seen = {key: state[key] for key in ("game", "view", "pace", "taught", "warnings")}
        files = self.board.files()
        stored = {name: _unpacked(files[name]) for name in files if not name.endswith(".old")}
        return seen | stored | {"moves": state["revision"] - self._first_revision}

    def attempt(self, step, token, failing=0):
        """The outcome, the step's result, and how many allocations it made."""
        self.board.command("failAllocation", failing)
        self.phone.repeats = False  # so that what a dropped request has done can be seen
        try:
            outcome, result = "made", step(self.phone, token)
        except Dropped:
            outcome, result = "dropped", None
        except Refused as refusal:
            if refusal.code != "out_of_memory":
                raise
            outcome, result = "refused", None
        self.phone.repeats = True  # the board may have closed the connection just after its answer
        return outcome, result, self.board.command("failAllocation", 0)


class Shortage:
    """Two boards take the same steps, and only one runs short.

    A step is a function of the phone and a token for `once`, and gives what must be the same on both.
    """

    def __init__(self, short, twin):
        self._short, self._twin = _Side(short), _Side(twin)
        self.board, self.phone = short, self._short.phone
        self.outcomes, self._before = collections.Counter(), self._twin.standing()

    def take(self, step, choose=lambda allocations: 0):
        """`choose` is given the number of the step's allocations, and says which is to fail."""
        token, before = self.outcomes.total(), self._before
        _, expected, allocations = self._twin.attempt(step, token)
        after = self._before = self._twin.standing()
        failing = choose(allocations)
        print(f"allocation {failing} of {allocations} fails")
        outcome, result, _ = self._short.attempt(step, token, failing)
        self.outcomes[outcome] += 1
        if outcome != "made":
            standing = self._short.standing()
            if not (outcome == "dropped" and standing == after):  # that is, only the answer is lost
                _assert_same(standing, before)
            result = step(self.phone, token) if standing == before else expected
        assert result == expected
        if isinstance(step, Act):  # the page sends a move again if it has lost the answer
            step(self.phone, token)
        _assert_same(self._short.standing(), after)
        lines = self.board.printed.splitlines()[1:]
        assert all(line.startswith(_HARMLESS) for line in lines), lines


def _differences(one, other, path=""):
    if isinstance(one, dict) and isinstance(other, dict):
        return [
            line
            for key in one | other
            for line in _differences(one.get(key), other.get(key), f"{path} {key}")
        ]
    return [] if one == other else [f"{path}: {one!r:.300} is not {other!r:.300}"]


def _assert_same(one, other):
    assert one == other, _differences(one, other)


@contextlib.contextmanager
def short_of_memory(firmware):
    with WirelessBoard(firmware) as short, WirelessBoard(firmware) as twin:
        yield Shortage(short, twin)


def post(path, **fields):
    def step(phone, _):
        phone.post(path, **fields)

    return step


class Act:
    def __init__(self, action, **arguments):
        self._fields = {"action": action, **arguments}

    def __call__(self, phone, token):
        phone.post("/act", once=token, **self._fields)
