"""Renders lessons, trains both networks on them, and saves the pack. Every step is seeded."""

import functools
import multiprocessing
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from picopoker_host.camera import Pixels
from picopoker_host.training import (
    contact_sheet,
    corpus,
    glyphs,
    locator,
    matcher,
    network,
    quantise,
    resume,
    scenes,
)

_STUDENTS = {"locator": locator, "matcher": matcher}
_CHUNK = 100
_RESUMED_BOLDNESS = 0.4
_SAMPLE_SIZES = {"locator": 800, "matcher": 12_000}

Lessons = tuple[NDArray[Any], ...]


def _use_one_thread() -> None:
    """Sums taken by several threads come out in no fixed order, and the pack would differ from run to run."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


@functools.cache
def _materials(sources: Path, count: int) -> tuple[glyphs.Glyphs, list[Pixels]]:
    shapes = glyphs.load(sources)
    return shapes, scenes.make_tables(shapes, min(count // 4 + 1, 900))


def _render(sources: Path, count: int, first: int) -> dict[str, Lessons]:
    made: dict[str, list[Lessons]] = {name: [] for name in _STUDENTS}
    for seed in range(first, min(first + _CHUNK, count)):
        scene = scenes.random_scene(seed, *_materials(sources, count))
        example = corpus.example(scene, negative=seed % 4 > 0 if scene.dark else seed % 50 == 0)
        for name, student in _STUDENTS.items():
            made[name].append(student.lessons(seed, example))
    return {name: tuple(np.concatenate(part) for part in zip(*made[name], strict=True)) for name in made}


def _store(chunks: Iterator[dict[str, Lessons]], folder: Path) -> dict[str, list[tuple[Path, Any]]]:
    """Lessons outgrow memory, so they go to files. Returns each file's path and the type of its rows."""
    files: dict[str, list[tuple[Path, Any]]] = {}
    for chunk in chunks:
        for name, parts in chunk.items():
            files[name] = [
                (folder / f"{name}-{number}", (part.dtype, part.shape[1:]))
                for number, part in enumerate(parts)
            ]
            for (path, _), part in zip(files[name], parts, strict=True):
                with path.open("ab") as file:
                    part.tofile(file)
    return files


def _train(
    name: str, files: list[tuple[Path, Any]], steps: int, start: Path | None
) -> tuple[Any, torch.Tensor]:
    student, lessons = _STUDENTS[name], [np.memmap(path, row, "r") for path, row in files]
    torch.manual_seed(0)
    model = student.Model()
    sample = torch.tensor(np.array(lessons[0][:: 1 + len(lessons[0]) // _SAMPLE_SIZES[name]]))
    if start:
        resume.restore(model, start, sample[::4])
    batches = network.shuffled(lessons, student.BATCH)
    with tqdm(
        desc=f"training the {name}", total=steps, position=list(_STUDENTS).index(name), mininterval=2
    ) as bar:
        network.fit(
            model,
            model.network,
            functools.partial(student.loss, model),
            batches,
            steps,
            student.THRIFT,
            bar.update,
            _RESUMED_BOLDNESS if start else 1,
        )
    return model, sample


def train(cache: Path, scene_count: int, steps: int, start: Path | None = None) -> tuple[Any, ...]:
    """The trained locator, a sample of its input, and the same for the matcher."""
    sources, firsts = cache / "sources", range(0, scene_count, _CHUNK)
    glyphs.load(sources)  # fetch once, before the workers want it
    with (
        tempfile.TemporaryDirectory(dir=cache) as folder,
        ProcessPoolExecutor(
            min(4, os.cpu_count() or 1), multiprocessing.get_context("spawn"), _use_one_thread
        ) as workers,
    ):
        chunks = workers.map(functools.partial(_render, sources, scene_count), firsts)
        files = _store(iter(tqdm(chunks, "rendering scenes", len(firsts), unit_scale=_CHUNK)), Path(folder))
        runs = [workers.submit(_train, name, files[name], steps, start) for name in _STUDENTS]
        return (*runs[0].result(), *runs[1].result())


def save(trained: tuple[Any, ...], folder: Path) -> None:
    _use_one_thread()
    (folder / "default.pack").write_bytes(quantise.to_pack(*trained))
    contact_sheet.draw(*trained[2:]).save(folder / "contact-sheet.jpg", quality=85)
