import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from picopoker import ARENA_BYTES
from picopoker.sight import Sight
from picopoker.vision import pixels
from picopoker_host import camera, paths, photos
from picopoker_host.cli import main
from tests.support import pictures

for library in ("cv2", "resvg_py", "torch"):
    pytest.importorskip(library, reason="needs the pack extra: pip install -e '.[pack]'")
if not shutil.which("npm"):
    pytest.skip("needs npm, for the fonts", allow_module_level=True)

import torch  # noqa: E402

from picopoker_host.training import (  # noqa: E402
    build,
    corpus,
    fitting,
    glyphs,
    locator,
    matcher,
    quantise,
    resume,
    scenes,
    trial,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def materials():
    shapes = glyphs.load(paths.CACHE / "pack/sources")
    return shapes, scenes.make_tables(shapes, 20, 2_000_000)


@pytest.fixture(scope="module")
def example(materials):
    return corpus.example(scenes.random_scene(3, *materials))


def test_a_seed_gives_one_scene(materials):
    first, again, other = (scenes.random_scene(seed, *materials).photo for seed in (5, 5, 6))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_shipped_pack_reads_scenes_that_it_never_saw(materials):
    reader, tallies = photos.open_reader(), []
    for seed in range(2_000_000, 2_000_040):
        scene = scenes.random_scene(seed, *materials)
        if names := trial.truth(scene):
            tallies.append(trial.tally(names, pictures.read(reader, Image.fromarray(scene.photo))))
    assert len(tallies) > 12
    assert sum(tally["cards"] for tally in tallies) >= 0.8 * sum(tally["true"] for tally in tallies)
    assert sum(tally["silent"] for tally in tallies) <= 2  # docs/accuracy.md has the rate


def test_training_sees_the_bytes_that_the_board_does(example):
    rgb = example.full[None, 216:264, 304:336].copy()
    cells = camera.to_cells(rgb.astype(float))
    assert np.abs(corpus.to_cells(rgb).astype(int) - cells).max() <= 1
    arena = bytearray(cells.tobytes())
    pixels.even_out(arena, 0)
    assert arena == matcher.even_out(cells).tobytes()


def test_the_board_computes_what_the_trained_network_does(example, tmp_path):
    torch.manual_seed(0)
    finder, model = locator.Model().eval(), matcher.Model().eval()
    views, patches = (torch.tensor(student.lessons(0, example)[0]) for student in (locator, matcher))
    (tmp_path / "new.pack").write_bytes(quantise.to_pack(finder, views, model, patches))
    board = (
        Sight(bytearray(ARENA_BYTES), str(tmp_path / "new.pack"), str(tmp_path / "none"))._reader().matcher
    )
    cells = camera.to_cells(example.full[None, 216:264, 304:336].astype(float))
    for buffer in board.project(1):
        buffer[:] = cells.tobytes()
    exact = model.network(torch.tensor(matcher.even_out(cells))).detach().numpy().ravel()[:48]
    assert np.corrcoef(exact, list(board.network.memory[:48]))[0, 1] > 0.99


def test_training_resumes_from_the_weights_in_a_pack(example):
    board = photos.open_reader()._reader().matcher
    patches = torch.tensor(matcher.lessons(0, example)[0])
    model = resume.model_from(paths.PACK, "matcher", patches)
    with torch.no_grad():
        features = model.network(patches)[:, 0, 0, :48].numpy()
    with mock.patch("picopoker.vision.match.even_out"):  # the lessons are evened out already
        for buffer in board.project(1):
            buffer[:] = patches[0].numpy().tobytes()
    assert np.corrcoef(features[0], list(board.network.memory[:48]))[0, 1] > 0.97


def test_a_pack_is_built_the_same_twice(tmp_path):
    for folder in ("first", "second"):
        assert main(["pack", "--out", str(tmp_path / folder), "--scenes", "20", "--steps", "4"]) == 0
    built = (tmp_path / "first/default.pack").read_bytes()
    assert built == (tmp_path / "second/default.pack").read_bytes()
    assert abs(len(built) - paths.PACK.stat().st_size) < 32  # its description's digits may differ
    assert Image.open(tmp_path / "first/contact-sheet.jpg").height > 1000


def test_a_build_that_was_stopped_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    sources, whole, stopped = paths.CACHE / "pack/sources", tmp_path / "whole", tmp_path / "stopped"
    monkeypatch.setattr(build, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))
    monkeypatch.setattr(build, "_CHUNK", 8)
    monkeypatch.setattr(fitting, "STEPS_BETWEEN_SAVES", 2)
    expected = build.train(sources, whole, 20, 5)
    for module, name, calls in ((build, "_render", 2), (locator, "loss", 3)):
        effects = chain([mock.DEFAULT] * calls, repeat(InterruptedError))
        failing = mock.patch.object(module, name, wraps=getattr(module, name), side_effect=effects)
        with failing, pytest.raises(InterruptedError):
            build.train(sources, stopped, 20, 5)
    with mock.patch.object(locator, "loss", wraps=locator.loss) as loss:
        resumed = build.train(sources, stopped, 20, 5)
    assert loss.call_count == 3
    for model, twin in zip(expected[::2], resumed[::2], strict=True):
        assert all(map(torch.equal, model.state_dict().values(), twin.state_dict().values()))
