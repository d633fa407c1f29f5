"""Renders lessons, trains both networks on them, and saves the pack.

Every step is seeded. Lessons and checkpoints wait in a workshop folder, so a build that stops can go on.
"""

import functools
import json
import multiprocessing
import os
from concurrent.futures import Executor, ProcessPoolExecutor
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
    fitting,
    glyphs,
    locator,
    matcher,
    quantise,
    resume,
    scenes,
)

_STUDENTS = {"locator": locator, "matcher": matcher}
_CHUNK = 100  # scenes
_MOST_TABLES = 1200
_RESUMED_BOLDNESS = 0.4
# Otherwise glibc gives each step's tensors back to the system, and a third of the time goes on page faults.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(1 << 30), "MALLOC_MMAP_THRESHOLD_": str(1 << 30)}
_SAMPLE_SIZES = {"locator": 800, "matcher": 12_000}

Lessons = dict[str, NDArray[Any]]  # each student's pictures and answers, by the name of their file


def _use_one_thread() -> None:
    """Sums taken by several threads come out in no fixed order, and the pack would differ from run to run."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


@functools.cache
def _materials(sources: Path, count: int) -> tuple[glyphs.Glyphs, list[Pixels]]:
    shapes = glyphs.load(sources)
    return shapes, scenes.make_tables(shapes, min(count // 4 + 1, _MOST_TABLES))


def _with_rooms(count: int) -> int:
    """After the scenes that teach both networks come a third as many wider shots, for the locator alone."""
    return count + count // 3


def _render(sources: Path, count: int, first: int) -> Lessons:
    made: dict[str, list[NDArray[Any]]] = {}
    for seed in range(first, min(first + _CHUNK, _with_rooms(count))):
        in_room = seed >= count
        scene = scenes.random_scene(seed, *_materials(sources, count), in_room=in_room)
        example = corpus.example(scene, seed % 3 > 0 if scene.dark else seed % 50 == 0, in_room)
        for name in ["locator"] if in_room else _STUDENTS:
            lessons = _STUDENTS[name].lessons(seed, example)
            for kind, part in zip(("pictures", "answers"), lessons, strict=True):
                made.setdefault(f"{name}.{kind}", []).append(part)
    return {file: np.concatenate(parts) for file, parts in made.items()}


def _stock(workers: Executor, sources: Path, count: int, workshop: Path) -> None:
    """Lessons outgrow memory, so they go to files. The ledger has how much of each is whole."""
    path = workshop / "ledger.json"
    ledger: Any = json.loads(path.read_text("utf-8")) if path.exists() else {"scenes": 0, "files": {}}
    total = _with_rooms(count)
    firsts = range(ledger["scenes"], total, _CHUNK)
    chunks = workers.map(functools.partial(_render, sources, count), firsts)
    with tqdm(desc="rendering scenes", total=total, initial=ledger["scenes"], mininterval=2) as bar:
        for first, chunk in zip(firsts, chunks, strict=True):
            for name, part in chunk.items():
                rows = ledger["files"].get(name, {"shape": [0]})["shape"][0]
                with (workshop / name).open("ab") as file:
                    file.truncate(rows * part[0].nbytes)
                    file.write(part.tobytes())
                ledger["files"][name] = {
                    "dtype": part.dtype.str,
                    "shape": [rows + len(part), *part.shape[1:]],
                }
            ledger["scenes"] = min(first + _CHUNK, total)
            path.with_suffix(".new").write_text(json.dumps(ledger), "utf-8")
            path.with_suffix(".new").replace(path)
            bar.update(ledger["scenes"] - first)


def _lessons(name: str, workshop: Path) -> list[NDArray[Any]]:
    files = json.loads((workshop / "ledger.json").read_text("utf-8"))["files"]
    return [
        np.memmap(workshop / file, files[file]["dtype"], "r", shape=tuple(files[file]["shape"]))
        for file in (f"{name}.pictures", f"{name}.answers")
    ]


def _train(name: str, workshop: Path, steps: int, start: Path | None) -> tuple[Any, torch.Tensor]:
    student, lessons = _STUDENTS[name], _lessons(name, workshop)
    sample = torch.tensor(np.array(lessons[0][:: 1 + len(lessons[0]) // _SAMPLE_SIZES[name]]))
    torch.manual_seed(0)
    model = resume.model_from(start, name, sample[::4]) if start else student.Model()
    course = fitting.Course(steps, student.BATCH, student.THRIFT, _RESUMED_BOLDNESS if start else 1)
    position = list(_STUDENTS).index(name)
    with tqdm(desc=f"training the {name}", total=steps, position=position, mininterval=2) as bar:
        fitting.fit(model, student.loss, lessons, course, workshop / f"{name}.checkpoint", bar)
    return model, sample


def train(
    sources: Path, workshop: Path, scene_count: int, steps: int, start: Path | None = None
) -> tuple[Any, ...]:
    """The trained locator, a sample of its input, and the same for the matcher."""
    glyphs.load(sources)  # fetch once, before the workers want it
    workshop.mkdir(parents=True, exist_ok=True)
    os.environ.update(_KEEP_MEMORY)
    workers = ProcessPoolExecutor(os.cpu_count(), multiprocessing.get_context("spawn"), _use_one_thread)
    try:
        _stock(workers, sources, scene_count, workshop)
        runs = [workers.submit(_train, name, workshop, steps, start) for name in _STUDENTS]
        return (*runs[0].result(), *runs[1].result())
    finally:
        workers.shutdown(cancel_futures=True)


def save(trained: tuple[Any, ...], folder: Path) -> None:
    _use_one_thread()
    (folder / "default.pack").write_bytes(quantise.to_pack(*trained))
    contact_sheet.draw(*trained[2:]).save(folder / "contact-sheet.jpg", quality=85)
