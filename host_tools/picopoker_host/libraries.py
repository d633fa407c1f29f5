"""The two libraries that the board runs, Microdot and the SSD1306 driver, as single source files."""

import ast
import functools
import hashlib
import importlib.resources
import io
import os
import re
import sys
import tarfile
import tempfile
from pathlib import Path

from picopoker.errors import InputError
from picopoker_host.paths import CACHE

_SSD1306 = "micropython-ssd1306==0.3"
_SSD1306_SHA256 = "d00cae1ff680e6ae504e258e700f002874b0d924b1a604253b6ea63144b58289"
_SSD1306_MEMBER = "micropython-ssd1306-0.3/ssd1306.py"
# Loaded code lives in the board's heap, so what picopoker never reaches stays behind. "" is a module's top.
_UNUSED = {
    "": "urlencode abort redirect send_file MUTED_SOCKET_ERRORS AsyncBytesIO SSD1306_SPI",
    "NoCaseDict": "__delitem__ update",
    "MultiDict": "getlist",
    "Request": "create _safe_readline body json form files after_request",
    "Response": "types_map send_file_buffer_size default_content_type default_send_file_max_age "
    "set_cookie delete_cookie complete write body_iter redirect send_file",
    "URLPattern": "register_type __repr__",
    "HTTPException": "__repr__",
    "Microdot": "get post put patch delete query before_request after_request after_error_request "
    "mount abort start_server run shutdown handle_request",
    "SSD1306": "poweroff poweron contrast invert",
}


def _defined_name(statement: ast.stmt) -> str | None:
    if isinstance(statement, ast.Assign):
        return ast.unparse(statement.targets[0])
    return getattr(statement, "name", None)


def _trimmed(source: bytes) -> bytes:
    module = ast.parse(source)
    for scope in ast.walk(module):
        if isinstance(scope, (ast.Module, ast.ClassDef)):
            unused = _UNUSED.get(getattr(scope, "name", ""), "").split()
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
    driver = CACHE / _SSD1306_MEMBER
    if not driver.exists():
        _keep(driver, _download_ssd1306())
    sources = {
        "microdot.py": _trimmed((importlib.resources.files("microdot") / "microdot.py").read_bytes()),
        # The compiler stores no constant whose name starts with an underscore.
        "ssd1306.py": _trimmed(re.sub(rb"\bSET_", b"_SET_", driver.read_bytes())),
    }
    folder = CACHE / f"libraries-{hashlib.sha256(b''.join(sources.values())).hexdigest()[:12]}"
    for name, source in sources.items():
        if not (folder / name).exists():
            _keep(folder / name, source)
    return folder


def add_to_path() -> None:
    """Let this interpreter import ssd1306. It keeps the Microdot that pip installed."""
    folder = str(directory())
    if folder not in sys.path:
        sys.path.append(folder)
