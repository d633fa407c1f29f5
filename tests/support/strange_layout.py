"""Source for MicroPython that makes its memory look, to the loader, as another firmware's would."""

# What the loader reads, in order, and the words of each that it relies on. None stands for all of them.
PROBED = {
    "tuple": (0, 1, 2, 3),
    "function": (0, 1, 2, 4),
    "function without children": (2, 3),
    "children": (0,),
    "raw code": (0, 1, 2),
    "context": (1, 2, 3),
    "constants": (None,),
    "names": (0,),
}
_NOWHERE = 0x30000000  # nothing is mapped there

_ALTERED_READS = """\
import sys, uctypes
from array import array

class Altered:
    bytes_at, reads = uctypes.bytes_at, 0

def bytes_at(address, size):
    content = Altered.bytes_at(address, size)
    Altered.reads += 1
    if {condition}:
        words = list(array("L", content))
        content = bytes(array("L", {words}))
    return content

others = dict(addressof=uctypes.addressof, bytearray_at=uctypes.bytearray_at)
sys.modules["uctypes"] = type("uctypes", (), dict(others, bytes_at=bytes_at))
"""


def _altered(struct, words):
    return _ALTERED_READS.format(condition=f"Altered.reads == {list(PROBED).index(struct) + 1}", words=words)


def with_wrong_word(struct, word):
    return _altered(struct, f"[{_NOWHERE} if {word} in (at, None) else one for at, one in enumerate(words)]")


def with_settrace():
    """A further pointer comes before a function's default arguments."""
    return _altered("function", "words[:4] + words[2:3]")


def with_files_elsewhere():
    return _ALTERED_READS.format(condition="address >> 28 == 1", words="[0] * len(words)")
