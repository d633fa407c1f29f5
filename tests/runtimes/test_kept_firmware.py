"""Which firmware pytest finds by itself."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.made_up_firmware import PICO_2_W, PICO_W

pytestmark = pytest.mark.slow

COLLECT = """
import pathlib, sys, pytest
from picopoker_host import libraries, paths  # the libraries stay in the real cache
paths.CACHE = pathlib.Path(sys.argv[1])
pytest.main(["--collect-only", "--verbosity=-1", "tests/firmware/wifi/test_joining.py", *sys.argv[2:]])
"""
ROUTINE, OTHER = "test_a_photo_is_scored_in_classic", "test_the_page_arrives_whole"


def firmware_by_test(cache, *options):
    command = [sys.executable, "-c", COLLECT, cache, "--all", *options]
    lines = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()
    return {
        test: [line.partition("[")[2].removesuffix("]") for line in lines if f"::{test}[" in line]
        for test in (ROUTINE, OTHER)
    }


@pytest.fixture
def cache(tmp_path):
    (folder := tmp_path / "firmware").mkdir()
    for age, (name, content) in enumerate(
        {"cut": b"UF2", "new": PICO_W, "two": PICO_2_W, "old": PICO_W}.items()
    ):
        (folder / f"{name}.uf2").write_bytes(content)
        os.utime(folder / f"{name}.uf2", (1000 - age, 1000 - age))
    return tmp_path


def test_routine_tests_take_each_board_s_latest_download(cache):
    assert firmware_by_test(cache) == {ROUTINE: ["new", "two"], OTHER: ["no-uf2"]}


def test_given_firmware_takes_their_place_in_every_test(cache):
    assert firmware_by_test(cache, "--uf2=given.uf2") == {ROUTINE: ["given"], OTHER: ["given"]}


def test_with_no_download_they_are_skipped_by_name(tmp_path):
    assert firmware_by_test(tmp_path) == {ROUTINE: ["no-uf2"], OTHER: ["no-uf2"]}
