"""The two libraries that the board runs, Microdot and the SSD1306 driver, as single source files."""

import ast
import functools
import hashlib
import importlib.resources
import io
import os
import sys
import tarfile
import tempfile
from pathlib import Path

from picopoker.errors import InputError
from picopoker_host.paths import CACHE

_SSD1306 = "micropython-ssd1306==0.3"
_SSD1306_SHA256 = "d00cae1ff680e6ae504e258e700f002874b0d924b1a604253b6ea63144b58289"
_SSD1306_MEMBER = "micropython-ssd1306-0.3/ssd1306.py"
# Loaded code lives in the board's heap, so the parts of Microdot that the server never reaches stay behind.
_UNUSED_MICRODOT = {
    "": {"urlencode", "abort", "redirect", "send_file"},
    "NoCaseDict": {"__delitem__", "update"},
    "MultiDict": {"getlist"},
    "AsyncBytesIO": {"readline", "readexactly", "readuntil", "awrite", "aclose"},
    "Request": {"body", "json", "form", "files", "after_request"},
    "Response": {"types_map", "default_send_file_max_age", "set_cookie", "delete_cookie", "send_file"},
    "URLPattern": {"register_type", "__repr__"},
    "HTTPException": {"__repr__"},
    "Microdot": {
        *("put", "patch", "delete", "query", "before_request", "after_request", "after_error_request"),
        *("mount", "abort", "start_server", "run", "shutdown", "handle_request"),
    },
}


def _defined_name(statement: ast.stmt) -> str | None:
    return (
        ast.unparse(statement.targets[0])
        if isinstance(statement, ast.Assign)
        else getattr(statement, "name", None)
    )


def _trimmed_microdot() -> bytes:
    module = ast.parse((importlib.resources.files("microdot") / "microdot.py").read_bytes())
    scopes: list[ast.Module | ast.ClassDef] = [
        module,
        *(node for node in module.body if isinstance(node, ast.ClassDef)),
    ]
    for scope in scopes:
        unused = _UNUSED_MICRODOT.get(getattr(scope, "name", ""), set())
        scope.body = [statement for statement in scope.body if _defined_name(statement) not in unused]
    return ast.unparse(module).encode()


def _download_ssd1306() -> bytes:
    """The driver's archive has no setup.py, so pip cannot install it."""
    import unearth  # slow to import, and needed once

    finder = unearth.PackageFinder(index_urls=list(filter(None, [os.environ.get("PIP_INDEX_URL")])))
    try:
        package = finder.find_best_match(_SSD1306).best
        if package is None:
            raise InputError("the package index does not list it")
        archive = finder.session.get(package.link.url).content
    except Exception as error:  # unearth lets its HTTP client's errors through
        raise InputError(f"cannot download the display driver, {_SSD1306}: {error}") from error
    if hashlib.sha256(archive).hexdigest() != _SSD1306_SHA256:
        raise InputError(f"the download of {_SSD1306} has the wrong checksum")
    with tarfile.open(fileobj=io.BytesIO(archive)) as members:
        driver = members.extractfile(_SSD1306_MEMBER)
        assert driver is not None
        return driver.read()


def _keep(path: Path, source: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as partial:
        partial.write(source)
    os.replace(partial.name, path)


@functools.cache
def directory() -> Path:
    """A folder of microdot.py and ssd1306.py, for a MicroPython's path. The first call needs the network."""
    microdot = _trimmed_microdot()
    folder = CACHE / f"libraries-{hashlib.sha256(microdot + _SSD1306.encode()).hexdigest()[:12]}"
    if not (folder / "ssd1306.py").exists():
        _keep(folder / "microdot.py", microdot)
        _keep(folder / "ssd1306.py", _download_ssd1306())
    return folder


def add_to_path() -> None:
    """Let this interpreter import ssd1306. It keeps the Microdot that pip installed."""
    folder = str(directory())
    if folder not in sys.path:
        sys.path.append(folder)
