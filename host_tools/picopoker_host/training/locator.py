"""Teaches the network that finds indices, cards' centres and card face in a view.

`vision/locate.py` reads its output.
"""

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
from picopoker_host.training.network import Batch, Layers, Network, relight
from picopoker_host.training.scenes import Points

# Steps of an output byte for each unit of:
UNITS = (
    6, 32, 32, 32, 48, 48, 16, 16,  # an index: heat, offset (2), log size, direction (2), way to card (2)
    6, 32, 32, 32, 48, 48,  # a card's centre: heat, offset (2), log size, and its angle doubled (2)
    6, 6,  # whether card face shows there, and whether another face lies on that card
)  # fmt: skip
_INDEX_HEAT, _INDEX_SIZE, _CARD_HEAT, _CARD_SIZE, _FACE, _OVERLAID = 0, 3, 8, 11, 14, 15
_LOG_ODDS = [_INDEX_HEAT, _CARD_HEAT, _FACE, _OVERLAID]
_WIDE = (32, 32, 3, 3, 1, 1)
LAYERS = ((6, 16, 3, 3, 2, 2), (16, 32, 3, 3, 2, 1), _WIDE, _WIDE, _WIDE, (32, 16, 1, 1, 1, 2))
CONTEXT = ((32, 32, 3, 3, 2, 1), _WIDE, _WIDE)
_USUAL_INDEX, _USUAL_CARD = 12, 56
BATCH, THRIFT = 12, 0.9
_GRID, _VIEWS = 20, 3
_SIDE = 8 * _GRID + 6
_PLACES = np.stack(np.meshgrid(np.arange(_GRID), np.arange(_GRID)), -1).astype(np.float32) * 8 + 7
# A lesson has a byte for each output, and then one for how much each of the four log-odds counts.
_TARGET_STEPS = 30
_FARTHEST_LOG_ODDS = 9

Values = NDArray[np.float32]


class Model(nn.Module):
    def __init__(self, layers: Layers = LAYERS, context: Layers = CONTEXT) -> None:
        super().__init__()
        self.network = Network(layers, range(2, len(layers)), [128] * 6, [64] * 4 + [32] * 2, context)


def _nearest(
    centres: Points, facts: Points, spreads: Points, wanted: NDArray[np.bool_]
) -> tuple[Values, Values]:
    """For each grid place: the nearest thing's heat, offset and facts; and whether that heat counts."""
    targets, counts = (
        np.zeros((_GRID, _GRID, 3 + facts.shape[1]), np.float32),
        np.ones((_GRID, _GRID), np.float32),
    )
    if len(centres):
        offsets = (centres - _PLACES[:, :, None]) / 8
        distances = (np.square(offsets[..., 0]) + np.square(offsets[..., 1])) / np.square(spreads)
        nearest = (distances + ~wanted).argmin(-1)
        heat = np.minimum(1.5 * np.exp(-np.take_along_axis(distances, nearest[..., None], -1)[..., 0] / 2), 1)
        targets[..., 0], counts[:] = heat * wanted[nearest], wanted[nearest] | (heat < 0.05)
        targets[..., 1:3], targets[..., 3:] = (centres[nearest] - _PLACES) / 8, facts[nearest]
    return targets, counts


def _indices(example: corpus.Example, origin: Points, to_view: Points) -> tuple[Values, Values]:
    """One that is lost in glare is wanted, so that the shape of a card's corner is evidence too."""
    indices = example.indices[example.indices["visible"] > 0.25]
    down = indices["down"] @ to_view
    size = np.linalg.norm(down, axis=1, keepdims=True)
    to_card = (indices["card_centre"] - indices["centre"]) @ to_view / size
    facts = np.hstack((np.log2(size / _USUAL_INDEX), down / size, to_card))
    wanted = (indices["visible"] > 0.5) & (size[:, 0] > 4) & (size[:, 0] < 44)
    return _nearest((indices["centre"] - origin) @ to_view, facts, np.maximum(size[:, 0] / 32, 0.5), wanted)


def _faces(example: corpus.Example, origin: Points, axes: Points, sizes: Points) -> Values:
    """For each grid place: the share of it that is face, the share that is overlaid, and that card's size."""
    fine = 4 * _GRID
    owners = corpus.cut_owners(example.owners, origin + 3 * axes.sum(1), 2 * axes, (fine, fine))
    face_up = example.cards["face_up"]
    of_card = np.column_stack((face_up, face_up & example.cards["overlaid"], face_up * sizes))
    pixels = np.vstack(([0, 0, 0], of_card)).astype(np.float32)[owners]
    shares = np.asarray(cv2.resize(pixels, (_GRID, _GRID), interpolation=cv2.INTER_AREA), np.float32)
    shares[..., 2] /= shares[..., 0] + 1e-6
    return shares


def _targets(example: corpus.Example, origin: Points, axes: Points) -> NDArray[np.int8]:
    cards, to_view = example.cards, np.asarray(np.linalg.inv(axes).T, np.float64)
    down = (cards["corners"][:, 2:] - cards["corners"][:, :2]).mean(1) @ to_view
    size, turn = np.linalg.norm(down, axis=1), 2 * np.arctan2(down[:, 1], down[:, 0])
    facts, up = np.stack((np.log2(size / _USUAL_CARD), np.cos(turn), np.sin(turn)), 1), cards["face_up"]
    of_indices, index_counts = _indices(example, origin, to_view)
    of_cards, card_counts = _nearest(
        (cards["centre"][up] - origin) @ to_view,
        facts[up],
        np.clip(size[up] / 75, 0.55, 1.6),
        cards["visible"][up],
    )
    face, overlaid, face_size = np.moveaxis(_faces(example, origin, axes, facts[:, 0]), -1, 0)
    of_cards[..., 3] = np.where(face > 0.3, face_size, of_cards[..., 3])
    # A black card is told from a back only by its whole face.
    face_counts = (face == 0) | (not example.looks_black)
    outputs = np.dstack(
        (of_indices, of_cards, face, overlaid, index_counts, card_counts, face_counts, face_counts)
    )
    return np.asarray(np.clip(np.round(outputs * _TARGET_STEPS), -127, 127), np.int8)


def _view(rng: Random, example: corpus.Example) -> tuple[Pixels, NDArray[np.int8]]:
    cards, pixels = example.cards, example.half
    tall = float(np.linalg.norm(cards["corners"][:, 3] - cards["corners"][:, 0], axis=1).mean())
    step = min(max(tall / max(rng.lognormvariate(math.log(52), 0.55), 12), 0.7), 6)
    if example.in_room and rng.random() < 0.6:  # as the first view of a whole photo is
        step = rng.uniform(2.6, 4.2)
    shrink = 2 if step > 1.6 else 1
    if step > 3.2:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), step * 0.17), np.uint8)
    angle = rng.choice((rng.uniform(0, math.tau), rng.randrange(4) * math.pi / 2))
    axes = step * np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    if rng.random() < 0.08:  # mirrored
        axes = axes[:, ::-1]
    middle = rng.choice(cards["centre"]) + np.array([rng.gauss(0, 32), rng.gauss(0, 32)]) * step
    inset = np.minimum(step * _SIDE * 0.4, (320, 240))
    origin = np.clip(middle, inset, (640, 480) - inset) - axes.sum(1) * _SIDE / 2
    picture = corpus.cut(
        pixels if shrink == 2 else example.full, origin / shrink, axes / shrink, (_SIDE, _SIDE)
    )
    return picture, _targets(example, origin, axes)


def lessons(seed: int, example: corpus.Example) -> tuple[Pixels, NDArray[np.int8]]:
    """A few views of a scene, as cells, and what the network should say of each."""
    rng = Random(seed)
    pictures, targets = zip(*(_view(rng, example) for _ in range(_VIEWS + example.in_room)), strict=True)
    return corpus.to_cells(np.array(pictures), example.negative), np.array(targets)


def _vary(cells: Tensor) -> Tensor:
    """The pictures in another light, and some of them grey."""
    chance = torch.randn(len(cells), 5, device=cells.device)
    gain = (chance[:, [0, 0, 0, 0, 1, 1]] * 0.15).exp()
    shift = chance[:, [2, 2, 2, 2, 3, 4]] * 4
    gain[:2, 4:] = shift[:2, 4:] = 0
    return relight(cells, gain, shift + (1 - gain) * gain.new_tensor([0, 0, 0, 0, 128, 128])).clamp_(0, 255)


def loss(model: Model, batch: Batch) -> Tensor:
    outputs = model.network(_vary(batch[0])).flatten(0, 2).T.contiguous()
    wanted, counts = (batch[1].flatten(0, 2).T.contiguous() / _TARGET_STEPS).split(len(UNITS))
    logits, heat = outputs[_LOG_ODDS], wanted[_LOG_ODDS]
    missed = functional.binary_cross_entropy_with_logits(logits, heat.clamp(0.0003, 0.997), reduction="none")
    # Indices and centres are so few that what is plainly neither must count for less.
    focus = (logits.detach().sigmoid() - heat).abs() + outputs.new_tensor([[0.1], [0.1], [1], [1]])
    missed = missed * focus * counts
    missed = missed + 0.01 * (logits.abs() - _FARTHEST_LOG_ODDS).relu()  # keeps them within a byte
    errors = functional.smooth_l1_loss(outputs, wanted, reduction="none", beta=0.1)
    index, card, face, _ = heat * (heat > 0.3)
    index = index * (wanted[_INDEX_SIZE] + 1.7).clamp(0.2, 1)  # the pose of a tiny one can only be guessed
    total: Tensor = (
        (outputs.new_tensor([5, 0.8, 0.22, 0.1]) @ missed).sum()
        + outputs.new_tensor([0.9, 0.9, 0.8, 0.9, 0.9, 0.15, 0.15]) @ errors[1:_CARD_HEAT] @ index
        + 0.12 * errors[_CARD_HEAT + 1 : _FACE].sum(0) @ card
        + 0.03 * errors[_CARD_SIZE] @ (face * counts[2])
    )
    return total / (18 * len(batch[0]))
