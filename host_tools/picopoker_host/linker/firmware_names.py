"""The attribute names that the firmware's own objects have, such as `append`, `group` and `popleft`.

The linker cannot tell which kind of object a name is used on, so it must never shorten one of these.
"""

import ast
import functools
import zipfile

import numpy

from picopoker_host import libraries
from picopoker_host.linker.modules import attributes_of

# A test holds the whole list to a running MicroPython, which has these too.
_MISSING_FROM_THE_STUBS = ("_enqueue", "awritestr", "getvalue", "pend_throw")


@functools.cache
def attributes() -> frozenset[str]:
    names = set(dir(numpy.ndarray))  # ulab has no stubs, and its arrays offer a part of what NumPy's do
    names.update(_MISSING_FROM_THE_STUBS)
    for path in libraries.stub_wheels():
        with zipfile.ZipFile(path) as wheel:
            stubs = [ast.parse(wheel.read(name)) for name in wheel.namelist() if name.endswith(".pyi")]
        classes = [node for stub in stubs for node in ast.walk(stub) if isinstance(node, ast.ClassDef)]
        names.update(name for cls in classes for name in attributes_of(cls))
    return frozenset(names)
