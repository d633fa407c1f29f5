"""Files that the user names on the command line."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from picopoker.board import settings
from picopoker.errors import InputError


def checked_settings(path: Path | None) -> dict[str, bytes]:
    """The board's settings.json, if one was named."""
    if path is None:
        return {}
    try:
        data = path.expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    settings.parse(data)
    return {"/settings.json": data}


def write_together(contents: Mapping[Path, bytes]) -> None:
    """No file changes until all of them are whole on the disk."""
    drafts = {}
    try:
        for path, content in contents.items():
            if path.is_dir():
                raise InputError(f"{path} is a folder: name a file")
            drafts[path] = path.with_name(f"{path.name}.partial")
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def output_path(word: str) -> Path:
    """For argparse. Windows' shells leave `~` as it is."""
    return Path(word).expanduser()
