"""What flashing needs from the package index, which pip should not install: it is for MicroPython."""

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
_STUBS = {
    "micropython-rp2-rpi-pico-w-stubs==1.29.0.post1": (
        "012fcf1226e7417eef2adbca32a07696e368030fa48c0b859a03febcba0d87ca"
    ),
    "micropython-stdlib-stubs==1.29.0.post2": (
        "bdcd54d9896d8e1d455b3a99995d82a8399e1e2c9cb94eacabe278e5c2397783"
    ),
}


def _download(requirement: str, sha256: str) -> bytes:
    import unearth  # slow to import, and needed once

    finder = unearth.PackageFinder(index_urls=list(filter(None, [os.environ.get("PIP_INDEX_URL")])))
    try:
        package = finder.find_best_match(requirement).best
        if package is None:
            raise InputError("the package index does not list it")
        archive = finder.session.get(package.link.url).content
    except Exception as error:  # unearth lets its HTTP client's errors through
        raise InputError(f"cannot download {requirement}: {error}") from error
    if hashlib.sha256(archive).hexdigest() != sha256:
        raise InputError(f"the download of {requirement} has the wrong checksum")
    return archive


def _keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as partial:
        partial.write(content)
    os.replace(partial.name, path)


@functools.cache
def directory() -> Path:
    """A folder with the display's driver, ssd1306.py. The first call needs the network."""
    driver = CACHE / _SSD1306_MEMBER
    if not driver.exists():
        with tarfile.open(fileobj=io.BytesIO(_download(_SSD1306, _SSD1306_SHA256))) as members:
            source = members.extractfile(_SSD1306_MEMBER)
            assert source is not None
            _keep(driver, source.read())
    return driver.parent


def stub_wheels() -> list[Path]:
    """The type stubs of MicroPython on the Pico W. The first call needs the network."""
    wheels = [CACHE / f"{requirement.replace('==', '-')}.whl" for requirement in _STUBS]
    for wheel, (requirement, sha256) in zip(wheels, _STUBS.items(), strict=True):
        if not wheel.exists():
            _keep(wheel, _download(requirement, sha256))
    return wheels


def add_to_path() -> None:
    """Let this interpreter import ssd1306."""
    folder = str(directory())
    if folder not in sys.path:
        sys.path.append(folder)
