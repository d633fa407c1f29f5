"""Teaches the network that finds indices and card centres in a view. `vision/locate.py` reads its output."""

import math
from random import Random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from picopoker_host.camera import Pixels
from picopoker_host.training import corpus
from picopoker_host.training.network import Batch, Network
from picopoker_host.training.scenes import Points

# Steps of an output byte for each unit of: heat, offset (2), log size, direction (2), and the way to the
# card's centre (2). Eight outputs describe an index, and eight a card, whose direction is its angle doubled.
UNITS = (6, 32, 32, 32, 48, 48, 16, 16) * 2
# Input channels, output channels, window rows and columns, stride, and bytes a stored weight.
LAYERS = ((6, 16, 3, 3, 2, 2), (16, 32, 3, 3, 2, 2), *[(32, 32, 3, 3, 1, 2)] * 3, (32, 16, 1, 1, 1, 2))
_USUAL_INDEX, _USUAL_CARD = 12, 56
BATCH, THRIFT = 24, 0.6
_GRID, _VIEWS = 16, 6
_SIDE = 8 * _GRID + 6
_PLACES = np.stack(np.meshgrid(np.arange(_GRID), np.arange(_GRID)), -1).astype(np.float32) * 8 + 7
# A quarter turn takes each vector (x, y) to (y, -x), and a doubled angle to its opposite.
_TURNED_ORDER = [0, 2, 1, 3, 5, 4, 7, 6, 8, 9, 11, 10, 12, 13, 14, 15, 16, 17]
_TURNED_SIGNS = torch.tensor([[1, 1, -1, 1, 1, -1, 1, -1, 1], [1, 1, -1, 1, -1, -1, 1, 1, 1]])

Values = NDArray[np.float32]


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.network = Network(LAYERS, (2, 3, 4), [128] * 6, [64] * 4 + [32] * 2)


def _targets(centres: Points, facts: Points, spreads: Points, wanted: NDArray[np.bool_]) -> Values:
    """For each grid place, eight outputs about the nearest thing, then how much its heat counts."""
    targets = np.zeros((_GRID, _GRID, 9), np.float32)
    targets[..., 8] = 1
    if len(centres):
        offsets = (centres - _PLACES[:, :, None]) / 8
        distances = (np.square(offsets[..., 0]) + np.square(offsets[..., 1])) / np.square(spreads)
        nearest = (distances + ~wanted).argmin(-1)
        heat = np.minimum(1.5 * np.exp(-np.take_along_axis(distances, nearest[..., None], -1)[..., 0] / 2), 1)
        targets[..., 0], targets[..., 8] = heat * wanted[nearest], wanted[nearest] | (heat < 0.05)
        targets[..., 1:3], targets[..., 3:8] = (centres[nearest] - _PLACES) / 8, facts[nearest]
    return targets


def _view(rng: Random, example: corpus.Example, pixels: Pixels) -> tuple[Pixels, Values]:
    cards, indices = example.cards, example.indices[example.indices["visible"] > 0.4]
    downs = (cards["corners"][:, 2:] - cards["corners"][:, :2]).mean(1)
    card_height = math.exp(max(rng.gauss(math.log(_USUAL_CARD), 0.45), math.log(17)))
    step = max(float(np.linalg.norm(downs, axis=1).mean()) / card_height, 1.3)
    if step > 3.2:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), step * 0.17), np.uint8)
    angle = rng.choice((rng.uniform(0, math.tau), rng.randrange(4) * math.pi / 2))
    axes = step * np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    if rng.random() < 0.1:  # mirrored
        axes = axes[:, ::-1]
    middle = rng.choice(cards["centre"]) + np.array([rng.gauss(0, 32), rng.gauss(0, 32)]) * step
    origin = np.clip(middle, (120, 100), (520, 380)) - axes.sum(1) * _SIDE / 2
    to_view = np.linalg.inv(axes).T

    down = indices["down"] @ to_view
    size = np.linalg.norm(down, axis=1, keepdims=True)
    facts = np.hstack(
        (
            np.log2(size / _USUAL_INDEX),
            down / size,
            (indices["card_centre"] - indices["centre"]) @ to_view / size,
        )
    )
    wanted = (indices["visible"] > 0.62) & (size[:, 0] > 4) & (size[:, 0] < 36)
    of_indices = _targets(
        (indices["centre"] - origin) @ to_view, facts, np.maximum(size[:, 0] / 32, 0.5), wanted
    )

    faces = cards[cards["face_up"]]
    down = downs[cards["face_up"]] @ to_view
    size, turn = np.linalg.norm(down, axis=1), 2 * np.arctan2(down[:, 1], down[:, 0])
    facts = np.stack((np.log2(size / _USUAL_CARD), np.cos(turn), np.sin(turn), 0 * size, 0 * size), 1)
    of_cards = _targets(
        (faces["centre"] - origin) @ to_view,
        facts,
        np.clip(size / 75, 0.55, 1.2),
        faces["visible"] & (size < 125),
    )
    return corpus.cut(pixels, origin / 2, axes / 2, (_SIDE, _SIDE)), np.stack((of_indices, of_cards), 2)


def lessons(seed: int, example: corpus.Example) -> tuple[Pixels, NDArray[np.float16]]:
    """A few views of a scene, as cells, and what the network should say of each."""
    rng, pixels = Random(seed), example.half
    pictures, targets = zip(*(_view(rng, example, pixels) for _ in range(_VIEWS)), strict=True)
    return corpus.to_cells(np.array(pictures), example.negative), np.array(targets, np.float16)


def vary(batch: Batch) -> Batch:
    """The batch with its pictures turned by some quarter turns, and in another light."""
    cells, targets = batch[0], batch[1].float()
    for _ in range(int(torch.randint(4, ()))):
        cells = cells.rot90(1, (1, 2))[..., [1, 3, 0, 2, 4, 5]]
        targets = targets.rot90(1, (1, 2)).flatten(3)[..., _TURNED_ORDER].unflatten(3, (2, 9)) * _TURNED_SIGNS
    chance = torch.randn(len(cells), 1, 1, 5)
    gain = (chance[..., [0, 0, 0, 0, 1, 1]] * 0.12).exp()
    shift = chance[..., [2, 2, 2, 2, 3, 4]] * 4 + (1 - gain) * torch.tensor([0, 0, 0, 0, 128, 128])
    cells = torch.addcmul(shift, cells.float(), gain).clamp_(0, 255)
    cells[:1, ..., 4:] = 128  # grey photos
    return cells, targets


def loss(model: Model, batch: Batch) -> Tensor:
    cells, targets = vary(batch)
    outputs = model.network(cells).unflatten(-1, (2, 8))
    logits, heat = outputs[..., 0], targets[..., 0]
    wrongness = (logits.detach().sigmoid() - heat).abs() + 0.1
    missed = functional.binary_cross_entropy_with_logits(logits, heat.clamp(0.0003, 0.995), reduction="none")
    errors = functional.smooth_l1_loss(outputs[..., 1:], targets[..., 1:8], reduction="none", beta=0.1)
    described = errors @ torch.tensor([0.5, 0.5, 0.7, 0.9, 0.9, 0.15, 0.15]) * heat * (heat > 0.3)
    each = 3 * missed * wrongness * targets[..., 8] + described
    total: Tensor = (each @ torch.tensor([1, 0.25])).sum() / (12 * len(cells))
    return total
