"""Gets the firmware for a board: from a file, from the web, or from what an earlier download left."""

import argparse
import contextlib
import http.client
import shlex
import ssl
import subprocess
import sys
import urllib.request
from pathlib import Path

import truststore
from tqdm import tqdm

from picopoker.errors import InputError
from picopoker_host import files, paths, uf2
from picopoker_host.models import Model, dotted

RELEASE = "https://github.com/v923z/micropython-builder/releases/download/latest"
OFFICIAL_BUILDS = "https://micropython.org/resources/firmware"
_CHUNK_BYTES = 1 << 16
_NOT_REPEATED = ("run", "uf2", "url")  # of a command's arguments: its function, and the firmware's source


def add_firmware_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--uf2", type=Path, metavar="FILE", help="use this firmware and download nothing")
    source.add_argument(
        "--url", default=RELEASE, help="the UF2 file to download, or its web folder (default: %(default)s)"
    )


def _cache() -> Path:
    return paths.CACHE / "firmware"


def kept() -> list[Path]:
    """The firmware files that earlier downloads left in the user's cache."""
    return sorted(_cache().glob("*.uf2"))


def _keep(firmware: uf2.Firmware) -> None:
    board, ulab = Path(firmware.model.uf2_name).stem, "ulab" if firmware.has_ulab else "plain"
    try:
        _cache().mkdir(parents=True, exist_ok=True)
        files.write_together({_cache() / f"{board}-{dotted(firmware.version)}-{ulab}.uf2": firmware.file})
    except (OSError, InputError) as error:
        print(f"The download was not kept for next time: {error}")


def latest_kept(model: Model) -> uf2.Firmware | None:
    for path in sorted(kept(), key=lambda path: path.stat().st_mtime_ns, reverse=True):
        with contextlib.suppress(InputError):
            firmware = uf2.read(path)
            uf2.check_installable(firmware)
            if firmware.model == model:
                return firmware
    return None


def _fetch(url: str) -> bytes:
    file = b""
    print(f"Downloading {url}", flush=True)
    # The system's own trust: python.org's Python for macOS has no root certificates.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(url, timeout=30, context=context) as response:
            size = int(response.headers.get("Content-Length", 0))
            with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
                while len(file) <= uf2.LARGEST_FILE and (chunk := response.read(_CHUNK_BYTES)):
                    file += chunk
                    bar.update(len(chunk))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise InputError(f"cannot download {url} ({error})") from None
    return file


def _download(url: str, model: Model) -> uf2.Firmware:
    """An address that names a file decides the board itself, as --uf2 does."""
    names_a_file = url.partition("?")[0].lower().endswith(".uf2")
    if not names_a_file:
        url = f"{url.rstrip('/')}/{model.uf2_name}"
    firmware = uf2.parse(url, _fetch(url))
    uf2.check_installable(firmware)
    if firmware.model != model and not names_a_file:
        raise InputError(f"{url} is for the {firmware.model.name}, not the {model.name}")
    return firmware


def _remedy(command: str, args: argparse.Namespace, model: Model) -> str:
    """It ends with the user's own command, changed to use micropython.org's build."""
    official = f"{OFFICIAL_BUILDS}/{model.official_uf2_name}"
    if args.url == official:
        return "Fetch it with a browser, and pass --uf2 FILE"
    words = ["picopoker", command]
    for option, value in vars(args).items():
        if value is not None and option not in _NOT_REPEATED:
            words += [f"--{option}", str(value)]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"Pass --uf2 FILE, or use micropython.org's tested build: {join([*words, '--url', official])}"


def firmware(command: str, args: argparse.Namespace, model: Model) -> uf2.Firmware:
    """What the command's arguments ask for, once it is known to be fit for a board."""
    if args.uf2:
        given = uf2.read(args.uf2)
        try:
            uf2.check_installable(given)
        except InputError as error:
            raise InputError(f"{error}. Leave out --uf2 to download a build that works") from None
        return given
    try:
        downloaded = _download(args.url, model)
    except InputError as error:
        if not (earlier := latest_kept(model)):
            raise InputError(f"{error}. {_remedy(command, args, model)}") from None
        print(f"{error}\nUsing {earlier} instead, which an earlier download left in {earlier.name}")
        return earlier
    _keep(downloaded)
    return downloaded
