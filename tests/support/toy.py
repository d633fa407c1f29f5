"""A board with one more game than the product has."""

import contextlib
import shutil
import tempfile
from pathlib import Path

from picopoker_host import paths
from tests.support import ROOT
from tests.support.board import running_board

TOY = ROOT / "tests/fixtures/toy"


@contextlib.contextmanager
def running_toy(micropython, files=None, **options):
    """Its folder is all that is added. It is in play, and its shows take no time."""
    choices = {"choices.json": b'{"version": 1, "game": "toy", "pace": 0}'}
    with tempfile.TemporaryDirectory() as folder:
        device = shutil.copytree(paths.DEVICE, Path(folder, "picopoker"))
        shutil.copytree(TOY, device / "games/toy")
        with running_board(micropython, choices | (files or {}), path=[folder], **options) as board:
            yield board
