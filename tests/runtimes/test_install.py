"""Installed in a new environment, from a wheel or a git URL, the command needs no checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from picopoker_host import paths, uf2
from picopoker_host.emulator import filesystem
from tests.support import ROOT, made_up_firmware
from tests.support.board import fetch, free_port
from tests.support.pretend_board import PretendBoard

pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder / "bin"


@pytest.fixture(scope="module", params=["wheel", "git"])
def picopoker(request, environment, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in ("device", "host_tools", "templates_packed"):
        shutil.copytree(ROOT / name, source / name)
    for name in (".gitignore", "LICENSE", "pyproject.toml"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "--python", environment / "python"]
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", source, source)
        (package,) = source.glob("*.whl")
    else:
        for step in (["init"], ["add", "."], ["commit", "--message", "All"]):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", *step, cwd=source)
        package = f"git+{source.as_uri()}"
    run(*pip, "uninstall", "--yes", "picopoker")
    run(*pip, "install", "--no-compile", package)
    shutil.rmtree(source)
    return environment / "picopoker"


def test_read(picopoker, tmp_path):
    shutil.copy(paths.SAMPLES / "two-pair.jpg", tmp_path)
    answer = json.loads(run(picopoker, "read", "two-pair.jpg", "--json", cwd=tmp_path))
    assert answer["cards"] == ["KH", "QD", "5S", "5C", "QH"]


def test_sim(picopoker, tmp_path):
    port = free_port()
    command = [picopoker, "sim", "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as sim:
        try:
            assert any("/sim" in line for line in sim.stdout)
            assert json.load(fetch(f"http://127.0.0.1:{port}/hand", b"KHQD5S5CQH"))["total"] == 108
            assert b"<iframe" in fetch(f"http://127.0.0.1:{port}/sim").read()
            assert b"captureStream" in fetch(f"http://127.0.0.1:{port}/sim/film.js").read()
            assert fetch(f"http://127.0.0.1:{port}/sim/film/0/2000").read().startswith(b"\xff\xd8")
        finally:
            sim.kill()


def test_image_and_mat(picopoker, tmp_path):
    (tmp_path / "firmware.uf2").write_bytes(made_up_firmware.PICO_W)
    run(picopoker, "image", "--uf2", "firmware.uf2", "--out", "picopoker.uf2", cwd=tmp_path)
    run(picopoker, "mat", "--out", "mat.pdf", cwd=tmp_path)
    image = uf2.read(tmp_path / "picopoker.uf2")
    files = filesystem.unpack(image.image[image.model.filesystem.start :])
    assert files["/default.pack"] == paths.PACK.read_bytes()
    assert {path.name for path in tmp_path.glob("*.pdf")} == {"picopoker-card.pdf", "mat.pdf"}


def test_flash(picopoker, micropython, tmp_path):
    board = PretendBoard(micropython, tmp_path / "flash", {})
    try:
        run(picopoker, "flash", "--port", board.port, cwd=tmp_path)
    finally:
        board.power_off()
    files = board.files()
    assert files["/main.py"] == paths.MAIN.read_bytes()
    assert files["/default.pack"] == paths.PACK.read_bytes()
    assert {"/picopoker/code.bin", "/page.html.gz"} <= files.keys()
