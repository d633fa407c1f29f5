"""The one file that `picopoker image` writes boots, and plays."""

import json

import pytest

from picopoker_host import paths
from picopoker_host import uf2 as uf2_files
from picopoker_host.cli import main
from picopoker_host.emulator.app import EmulatedApp

pytestmark = pytest.mark.slow


def test_it_boots_on_its_own_network_and_scores_a_photo(uf2, tmp_path, capsys):
    assert main(["image", "--uf2", str(uf2), "--out", str(tmp_path / "board.uf2")]) == 0
    printed = capsys.readouterr().out
    with EmulatedApp(uf2_files.read(tmp_path / "board.uf2"), {}) as pico:
        _, ssid, password = json.loads(pico.files()["/identity.json"]).values()
        assert f"ready on {ssid} " in pico.printed
        photo = str(paths.SAMPLES / "two-pair.jpg")
        assert main(["send", photo, "--to", f"127.0.0.1:{pico.web_port}", "--json"]) == 0
    state = json.loads(capsys.readouterr().out)["state"]
    assert (state["view"]["last"]["total"], state["warnings"]) == (108, [])
    assert f"Wi-Fi network  {ssid}\n  Password       {password}\n" in printed
