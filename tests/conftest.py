"""Fixtures for the runtimes. One that is absent skips its tests by name, or fails them under --no-skips."""

import functools
import os
import shutil
from pathlib import Path

import hypothesis
import pytest

from picopoker_host import download, libraries
from picopoker_host import uf2 as uf2_files
from picopoker_host.models import MODELS, PICO_W
from tests.support import ROOT
from tests.support.runtimes import UnixPort, WebAssemblyPort

NEEDS_SHARED = "needs the reference photos and cases in ../shared"
STEPS, ROUTINE_STEPS = 500, 40

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")
libraries.add_to_path()


def pytest_addoption(parser):
    parser.addoption("--uf2", action="append", default=[], type=Path, help="firmware; may be repeated")
    parser.addoption("--all", action="store_true", help="the slow tests too")
    parser.addoption("--soak", type=int, default=120, help="photos in the Unix port's heap soak")
    parser.addoption("--steps", type=int, help="random steps of the worst evening, on firmware")
    parser.addoption("--allocations", type=int, default=1000, help="how many to fail, on firmware")
    parser.addoption("--no-skips", action="store_true", help="fail what lacks a runtime, firmware aside")


def pytest_configure(config):
    if config.option.steps is None:
        config.option.steps = STEPS if config.option.uf2 else ROUTINE_STEPS


@functools.cache
def _kept_firmware():
    """One for each board, so that the time stays the same however many the user has downloaded."""
    latest = [download.latest_kept(model) for model in MODELS]
    return [Path(firmware.name) for firmware in latest if firmware]


def pytest_generate_tests(metafunc):
    if "uf2" not in metafunc.fixturenames:
        return
    files, reason = metafunc.config.getoption("uf2"), "needs firmware: make test UF2=FILE"
    if not files and metafunc.config.getoption("all") and metafunc.definition.get_closest_marker("routine"):
        files, reason = _kept_firmware(), f"{reason}, or one that `picopoker image` has downloaded"
    given = [pytest.param(path.expanduser().resolve(), id=path.stem) for path in files]
    absent = pytest.param(None, id="no-uf2", marks=pytest.mark.skip(reason))
    metafunc.parametrize("uf2", given or [absent], scope="session")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "uf2" in item.fixturenames:
            item.add_marker("firmware")
    slow = [] if config.getoption("all") else [item for item in items if item.get_closest_marker("slow")]
    config.hook.pytest_deselected(items=slow)
    items[:] = [item for item in items if item not in slow]


def _fail_if_skipped(report, config):
    forbidden = report.skipped and config.getoption("no_skips") and not hasattr(report, "wasxfail")
    if forbidden and NEEDS_SHARED not in report.longrepr[2]:
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    return report if item.get_closest_marker("firmware") else _fail_if_skipped(report, item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


@pytest.fixture(autouse=True)
def _own_scenes(monkeypatch):
    """A test that runs out of memory must not unload modules that later tests hold and patch."""
    monkeypatch.setattr("picopoker.runtime.scenes.loaded", [])


def _program(title, variable, *names):
    for name in [os.environ[variable]] if variable in os.environ else names:
        if found := shutil.which(name):
            return found
    return pytest.skip(f"needs {title}: put it on PATH or set {variable}")


@pytest.fixture(scope="session")
def micropython():
    """The Unix port: viper, sockets and a heap that can be capped, but no ulab."""
    installed_by_ci = ROOT / ".cache/micropython/bin/micropython"
    return UnixPort(_program("MicroPython's Unix port", "MICROPYTHON", installed_by_ci, "micropython"))


@pytest.fixture(scope="session")
def node():
    return _program("Node.js", "NODE", "node")


@pytest.fixture(scope="session")
def webassembly(node):
    """The WebAssembly port: real ulab, but no viper."""
    if not (ROOT / "node_modules/@micropython").is_dir():
        pytest.skip("needs MicroPython's WebAssembly port: npm ci")
    return WebAssemblyPort(node)


@pytest.fixture(scope="session")
def chromium():
    """The browser's executable."""
    return _program("Chromium", "CHROMIUM", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def firmware(uf2):
    return uf2_files.read(uf2)


@pytest.fixture(scope="session")
def pico_w(firmware):
    """For tests of its heap, and for those over USB or of the LEDs, which only its emulator can run."""
    if firmware.model != PICO_W:
        pytest.skip("needs the Pico W")
    return firmware


@pytest.fixture(scope="session")
def shared():
    """The folder of reference material, which is not the project's to distribute."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip(NEEDS_SHARED)
    return folder


@pytest.fixture(scope="session")
def shared_photos(shared):
    return shared / "photos"
