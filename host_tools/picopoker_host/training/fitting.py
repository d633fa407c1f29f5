"""The loop that fits a network to its lessons. It saves its place now and then, and goes on from there."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from picopoker_host.training.network import Batch, Network

STEPS_BETWEEN_SAVES = 2000
_WARM_UP_STEPS = 40
_FILTER_RATE, _OTHER_RATE = 0.006, 0.003


@dataclass(frozen=True)
class Course:
    """`thrift` is the price of a dense network. `boldness` scales every step: less for a trained one."""

    steps: int
    batch: int
    thrift: float
    boldness: float = 1


def _orthogonal(gradient: Tensor) -> Tensor:
    """The gradient with its singular values pushed towards one, as the Muon optimiser takes it."""
    matrix = gradient.reshape(len(gradient), -1)
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix.reshape(gradient.shape)


def _batch(lessons: Sequence[NDArray[Any]], size: int, device: torch.device) -> Batch:
    rows = torch.randint(len(lessons[0]), (size,)).numpy()
    return tuple(torch.from_numpy(np.asarray(part[rows])).to(device) for part in lessons)


def fit(
    model: nn.Module,
    loss: Callable[[Any, Batch], Tensor],
    lessons: Sequence[NDArray[Any]],
    course: Course,
    checkpoint: Path,
    bar: "tqdm[Any]",
) -> None:
    """Train a model that has a `network`, on a GPU if there is one. It is left on the processor."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network: Network = model.to(device).network
    filters = [layer.convolution.weight for layer in [*network.layers[:-1], *network.context]]
    others = [part for part in model.parameters() if all(part is not weight for weight in filters)]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.005, fused=True)
    momenta, first = [torch.zeros_like(weight) for weight in filters], 0
    if checkpoint.exists():
        first, weights, adam_state, momenta = torch.load(checkpoint, device)
        model.load_state_dict(weights)
        adam.load_state_dict(adam_state)
    bar.update(first)
    model.train()
    for step in range(first, course.steps):
        torch.manual_seed(step)  # so that a run which was interrupted ends as one that was not
        pace = course.boldness * min((step + 1) / _WARM_UP_STEPS, 1, 1.1 * (1 - step / course.steps) + 0.003)
        adam.param_groups[0]["lr"] = _OTHER_RATE * pace
        model.zero_grad()
        wrongness = loss(model, _batch(lessons, course.batch, device))
        torch.autograd.backward(wrongness + course.thrift * network.load_on_board())
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(filters, momenta, strict=True):
                momentum.lerp_(weight.grad, 0.1)
                weight -= _FILTER_RATE * pace * _orthogonal(weight.grad.lerp(momentum, 0.9))
                weight *= math.sqrt(len(weight)) / weight.norm()  # batch norm undoes any scale
        bar.update()
        if (step + 1) % STEPS_BETWEEN_SAVES == 0 or step + 1 == course.steps:
            torch.save(
                (step + 1, model.state_dict(), adam.state_dict(), momenta), checkpoint.with_suffix(".new")
            )
            checkpoint.with_suffix(".new").replace(checkpoint)
    model.cpu().eval()
