"""The emulator's package is installed on first use, and only a whole install is kept."""

import subprocess
from pathlib import Path

import pytest

from picopoker.errors import InputError
from picopoker_host import emulator

PACKAGE = "chip@1.0"


@pytest.fixture
def npm(monkeypatch, tmp_path):
    """Each install runs the next of these functions when it is half done, and exits with its result."""
    interruptions = []

    def install(command, check):
        package = Path(command[command.index("--prefix") + 1], "node_modules/chip")
        package.mkdir(parents=True, exist_ok=True)
        status = interruptions.pop(0)()
        if not status:
            (package / "index.js").touch()
        return subprocess.CompletedProcess(command, status)

    monkeypatch.setattr(emulator, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(emulator.shutil, "which", str)
    monkeypatch.setattr(emulator.subprocess, "run", install)
    return interruptions


def is_whole():
    return (emulator._node_modules(PACKAGE) / "chip/index.js").exists()


def test_an_install_that_was_cut_short_is_made_again(npm):
    npm += [lambda: 1, lambda: 0]
    with pytest.raises(InputError, match="could not install"):
        is_whole()
    assert is_whole()
    assert is_whole()  # with no third install
    assert [path.name for path in emulator.CACHE.iterdir()] == [PACKAGE]


def test_a_second_process_does_not_take_half_an_install(npm):
    npm += [lambda: 0 if is_whole() else 1, lambda: 0]
    assert is_whole()
