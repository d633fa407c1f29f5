"""The files of a board whose filesystem is corrupt, kept on this computer while the board is formatted.

A rescue is a folder with the files under `files/`. Until they are back on the board it also has a manifest,
which is written last, so a rescue that has one is whole.
"""

import json
import os
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import platformdirs

from picopoker.errors import InputError

HOME = platformdirs.user_data_path("picopoker") / "rescued"
_MANIFEST = "unfinished.json"


@dataclass(frozen=True)
class Rescue:
    """`contents` go by their paths on the board, and a folder's is None."""

    folder: Path
    contents: Mapping[str, bytes | None]
    lost: Sequence[str]

    def finish(self) -> None:
        """The files stay, but are never put on the board again."""
        (self.folder / _MANIFEST).unlink()


def _write_new(path: Path, content: bytes) -> None:
    """It is on the disk when this returns, as the board's copy is about to go."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _store(folder: Path, path: str, content: bytes) -> str:
    """Returns its name here. This computer may forbid some of its characters, or ignore their case."""
    name = "files" + quote(path, safe="/ ")
    while (folder / name).exists():
        name += "~"
    _write_new(folder / name, content)
    return name


def _read(folder: Path) -> Rescue:
    manifest = json.loads((folder / _MANIFEST).read_bytes())
    names = manifest["names"]
    contents = {path: (folder / name).read_bytes() if name else None for path, name in names.items()}
    return Rescue(folder, contents, manifest["lost"])


def save(board_id: str, contents: Mapping[str, bytes | None], lost: Sequence[str]) -> Rescue:
    """Each rescue gets a new folder, which only this user can read: it holds the Wi-Fi passwords."""
    try:
        HOME.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=f"{board_id}-{time.strftime('%Y-%m-%d')}-", dir=HOME))
        names = {path: None if one is None else _store(folder, path, one) for path, one in contents.items()}
        draft = folder / f"{_MANIFEST}.partial"
        _write_new(draft, json.dumps({"names": names, "lost": lost}).encode())
        draft.replace(folder / _MANIFEST)
        return _read(folder)
    except OSError as error:
        raise InputError(f"cannot save the board's files in {HOME} ({error}); nothing was erased") from None


def unfinished(board_id: str) -> list[Rescue]:
    """This board's, the latest first."""
    manifests = sorted(HOME.glob(f"{board_id}-*/{_MANIFEST}"), key=lambda path: path.stat().st_mtime_ns)
    rescues = []
    for manifest in reversed(manifests):
        try:
            rescues.append(_read(manifest.parent))
        except (OSError, ValueError, KeyError) as error:
            raise InputError(
                f"cannot read the board's rescued files ({error}): to go on without them, remove {manifest}"
            ) from None
    return rescues
