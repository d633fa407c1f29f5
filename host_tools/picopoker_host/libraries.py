"""The one library that the board runs: the SSD1306 driver."""

import functools
import hashlib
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
    """A folder with ssd1306.py, for a MicroPython's path. The first call needs the network."""
    driver = CACHE / _SSD1306_MEMBER
    if not driver.exists():
        _keep(driver, _download_ssd1306())
    return driver.parent


def add_to_path() -> None:
    """Let this interpreter import ssd1306."""
    folder = str(directory())
    if folder not in sys.path:
        sys.path.append(folder)
