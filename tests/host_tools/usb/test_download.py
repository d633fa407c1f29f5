import shlex
import ssl
import urllib.request

import pytest
import truststore

from picopoker_host import bundle, download, paths, uf2
from picopoker_host.cli import main
from picopoker_host.emulator import filesystem
from tests.support.made_up_firmware import BANNER, PICO_2_W, PICO_W, make_uf2

PLAIN = make_uf2(BANNER.replace("1.24", "1.27")).replace(b"ulab", b"none")


@pytest.fixture(autouse=True)
def official(monkeypatch, tmp_path, release):
    """The loopback server stands in for both sites."""
    monkeypatch.setattr(bundle, "build", lambda: {"/main.py": b"import picopoker.app"})
    monkeypatch.setattr(download, "RELEASE", release)
    monkeypatch.setattr(download, "OFFICIAL_BUILDS", release + "official")
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "official").mkdir()
    (folder / "RPI_PICO_W-20251209-v1.27.0.uf2").write_bytes(PLAIN)
    (folder / "RPI_PICO2_W-20250911-v1.26.1.uf2").write_bytes(PICO_2_W)
    return folder


def pasted(line):
    program, *words = shlex.split(line.partition("tested build: ")[2])
    assert program == "picopoker"
    return words


def image(tmp_path, *options):
    assert main(["image", "--out", "board.uf2", *options]) == 0
    return uf2.read(tmp_path / "board.uf2")


def test_downloads_trust_the_system_s_certificates_as_python_may_have_none(
    drive, restarts, release, monkeypatch
):
    contexts, urlopen = [], urllib.request.urlopen

    def watched(url, timeout, context):
        contexts.append(context)
        return urlopen(url, timeout=timeout)

    monkeypatch.setattr(urllib.request, "urlopen", watched)
    assert main(["firmware", "--drive", str(drive), "--url", release]) == 0
    assert [(type(each), each.verify_mode) for each in contexts] == [
        (truststore.SSLContext, ssl.CERT_REQUIRED)
    ]


def test_a_download_is_checked_like_any_file(drive, release, refusal, tmp_path):
    (tmp_path / "RPI_PICO_W.uf2").write_text("<html>Sign in to this network</html>")
    assert "is not a UF2 file" in refusal("firmware", "--drive", drive, "--url", release)


def test_the_command_in_image_s_refusal_works_and_keeps_the_other_options(tmp_path, refusal):
    (tmp_path / "RPI_PICO2_W.uf2").unlink()
    (tmp_path / "Jo's settings.json").write_text('{"channel": 11}')
    line = refusal(
        "image", "--out", "my board.uf2", "--board", "pico-2-w", "--settings", "Jo's settings.json"
    )
    assert "404" in line
    assert main(pasted(line)) == 0
    written = uf2.read(tmp_path / "my board.uf2")
    assert written.model.name == "Pico 2 W"
    files = filesystem.unpack(written.image[written.model.filesystem.start :])
    assert files["/settings.json"] == b'{"channel": 11}'


@pytest.mark.parametrize(
    ("served", "cause"),
    [
        (b"<html>", "not a UF2 file"),
        (PICO_2_W, "is for the Pico 2 W"),
        (make_uf2(BANNER.replace("1.24", "1.30")), "newer than 1.29"),
    ],
    ids=["no firmware", "another board's", "too new"],
)
def test_an_unusable_download_is_not_kept_and_the_command_in_firmware_s_refusal_works(
    drive, restarts, tmp_path, refusal, served, cause
):
    (tmp_path / "RPI_PICO_W.uf2").write_bytes(served)
    line = refusal("firmware", "--drive", drive)
    assert cause in line
    assert download.kept() == []
    assert main(pasted(line)) == 0
    assert uf2.read(drive / "RPI_PICO_W.uf2").version == (1, 27)


def test_a_command_that_has_just_failed_is_not_suggested(official, tmp_path, refusal):
    for file in [*official.iterdir(), tmp_path / "RPI_PICO_W.uf2"]:
        file.unlink()
    assert refusal(*pasted(refusal("image", "--out", "board.uf2"))).endswith("pass --uf2 FILE")


def test_downloads_are_kept_by_board_version_and_ulab(tmp_path, release):
    image(tmp_path)
    image(tmp_path, "--url", release + "official/RPI_PICO_W-20251209-v1.27.0.uf2")
    assert image(tmp_path, "--url", release + "RPI_PICO2_W.uf2").model.name == "Pico 2 W"
    assert {path.name: path.read_bytes() for path in download.kept()} == {
        "RPI_PICO_W-1.24-ulab.uf2": PICO_W,
        "RPI_PICO_W-1.27-plain.uf2": PLAIN,
        "RPI_PICO2_W-1.26-ulab.uf2": PICO_2_W,
    }


def test_a_failed_download_falls_back_on_a_kept_file_that_fits(tmp_path, capsys, refusal):
    image(tmp_path, "--board", "pico-2-w")
    (tmp_path / "RPI_PICO_W.uf2").unlink()
    line = refusal("image", "--out", "board.uf2")
    assert main(pasted(line)) == 0
    (download.kept()[0].parent / "cut short.uf2").write_bytes(PICO_W[:-512])
    assert image(tmp_path).version == (1, 27)
    printed = capsys.readouterr().out
    assert "404" in printed
    assert "Using MicroPython 1.27 without ulab instead, which an earlier download left in" in printed


def test_a_cache_that_cannot_be_written_does_not_stop_the_work(tmp_path, capsys):
    (paths.CACHE / "firmware").touch()
    assert image(tmp_path).version == (1, 24)
    assert "not kept" in capsys.readouterr().out
