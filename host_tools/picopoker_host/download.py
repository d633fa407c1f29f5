"""Downloads MicroPython with ulab."""

import argparse
import http.client
import ssl
import urllib.request
from pathlib import Path

import truststore
from tqdm import tqdm

from picopoker.errors import InputError
from picopoker_host import paths, uf2
from picopoker_host.models import Model

RELEASE = "https://github.com/v923z/micropython-builder/releases/download/latest"
_CHUNK_BYTES = 1 << 16


def add_firmware_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--uf2", type=Path, metavar="FILE", help="use this firmware and download nothing")
    source.add_argument(
        "--url", default=RELEASE, help="the web folder to download from (default: %(default)s)"
    )


def kept() -> list[Path]:
    """The firmware files that earlier downloads left in the user's cache."""
    return sorted((paths.CACHE / "firmware").glob("*.uf2"))


def firmware(folder_url: str, model: Model) -> uf2.Firmware:
    url, file = f"{folder_url.rstrip('/')}/{model.uf2_name}", b""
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
        raise InputError(f"cannot download {url} ({error}): fetch it yourself and pass --uf2 FILE") from None
    return uf2.parse(url, file)
