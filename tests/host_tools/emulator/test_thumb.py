import json
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def result(node):
    if not (ROOT / "node_modules/rp2040js").is_dir():
        pytest.skip("needs rp2040js: npm ci")
    command = [node, Path(__file__).with_name("thumb.mjs")]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, timeout=600, check=True).stdout)


def test_the_quick_core_agrees_with_rp2040js_on_results_and_cycles(result):
    assert result["compared"] > 80_000
    # No compiler writes "bx pc" or "blx pc", and in "blx lr" rp2040js overwrites lr before it reads it.
    assert set(result["differing"]) <= {"4778", "47f8", "47f0"}


def test_the_flash_cache_has_two_ways_and_drops_the_line_that_was_used_longest_ago(result):
    hit, miss = 64, 64 + 16 * 56
    assert result["fetches"] == [miss, hit, miss, hit, miss, hit, miss]
