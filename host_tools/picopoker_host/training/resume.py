"""Turns a pack's integers back into networks, so that training can go on from it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from picopoker import ARENA_BYTES
from picopoker.vision import pack
from picopoker.vision.locate import LAYERS_BEFORE_CONTEXT
from picopoker_host.training import locator, matcher
from picopoker_host.training.network import Layer, Layers, Network, enlarged
from picopoker_host.training.quantise import SCORE_UNIT

_STEPS = 12  # of a byte to the unit, which leaves hidden values about as large as a new network's


def _layer(stored: bytes, layer: Sequence[int]) -> tuple[Tensor, Tensor]:
    inputs, outputs, rows, columns, _, width, gain, start, _ = layer
    groups, count = outputs // 16, inputs * rows * columns
    data = np.frombuffer(stored, np.uint8, groups * (32 + 16 * width * count), start).reshape(groups, -1)
    wide = data[:, : 32 + 32 * count * (width - 1)].copy().view("<i2").reshape(groups, -1, 16).astype(int)
    wide[..., 1::2] += wide[..., ::2] < 0
    if width == 1:
        narrow = data[:, 32:].reshape(groups, -1, 4)[..., [0, 2, 1, 3]].reshape(groups, -1, 16)
        wide = np.concatenate((wide, (narrow.astype(int) - 128) * gain), 1)
    table = torch.tensor(wide.transpose(0, 2, 1).reshape(outputs, -1), dtype=torch.float32) / 256
    return table[:, 1:].view(outputs, rows, columns, inputs).permute(0, 3, 1, 2), table[:, 0] - 0.5


def _restore_layer(layer: Layer, weights: Tensor, bias: Tensor, signal: Tensor) -> Tensor:
    """Its batch norm takes the mean and the spread that each channel has on the sample."""
    convolution = layer.convolution
    sums = functional.conv2d(signal, weights, bias, convolution.stride, convolution.padding) / _STEPS
    convolution.weight.copy_(functional.normalize(weights.flatten(1)).view(weights.shape))
    assert layer.norm
    layer.norm.weight.copy_(sums.std((0, 2, 3)))
    layer.norm.bias.copy_(sums.mean((0, 2, 3)))
    return sums.relu() * _STEPS


def _restore(
    network: Network, stored: bytes, layers: Layers, context: Layers, sample: Tensor, units: Sequence[float]
) -> None:
    """`signal` is in the board's steps."""
    signal = network.centred(sample)
    for done, (layer, shape) in enumerate(zip(network.layers[:-1], layers, strict=False), 1):
        weights, bias = _layer(stored, shape)
        if done == 1:
            bias = bias + weights.sum((2, 3)) @ network.middle.float()
            weights = weights * network.spread[:, None, None]
        signal = _restore_layer(layer, weights, bias, signal)
        if done == LAYERS_BEFORE_CONTEXT and context:
            coarse = signal
            for branch, branch_shape in zip(network.context, context, strict=True):
                coarse = _restore_layer(branch, *_layer(stored, branch_shape), coarse)
            signal = signal + enlarged(coarse, signal)
    last, (weights, bias) = network.layers[-1].convolution, _layer(stored, layers[-1])
    last.weight.copy_(weights * _STEPS / torch.tensor(units)[:, None, None, None])
    last.bias.copy_((bias - 64) / torch.tensor(units))


@torch.no_grad()
def model_from(path: Path, name: str, sample: Tensor) -> locator.Model | matcher.Model:
    """The pack's locator or matcher, in its own shape. Classes that it lacks get random templates."""
    stored, loaded = path.read_bytes(), pack.load(str(path), memoryview(bytearray(ARENA_BYTES)))
    if name == "locator":
        finder = locator.Model(loaded["locator"], loaded["context"])
        _restore(finder.network, stored, loaded["locator"], loaded["context"], sample, locator.UNITS)
        return finder
    model = matcher.Model(loaded["matcher"])
    rows = b"".join(
        stored[start : start + size] if start else bytes(size) for start, size in loaded["templates"]
    )
    templates = torch.tensor(np.frombuffer(rows, "<i2").reshape(-1, pack.FEATURES)).float()
    unit = SCORE_UNIT / float(templates[0].norm())
    _restore(model.network, stored, loaded["matcher"], (), sample, (unit,) * pack.FEATURES + matcher.UNITS)
    ranks, suits = templates.split(len(model.ranks))
    for target, rows in (
        (model.ranks, ranks[:, : pack.RANK_FEATURES]),
        (model.suits, suits[:, pack.RANK_FEATURES :]),
    ):
        known = rows.any(1)
        target[known] = functional.normalize(rows[known]) * rows.shape[1] ** 0.5
    return model
