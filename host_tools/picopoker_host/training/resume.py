"""Turns a pack's integers back into networks, so that training can go on from it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from picopoker.vision import ARENA_BYTES, pack
from picopoker_host.training import locator, matcher
from picopoker_host.training.network import Network
from picopoker_host.training.quantise import SCORE_UNIT


def _layer(stored: bytes, layer: Sequence[int]) -> tuple[Tensor, Tensor]:
    inputs, outputs, rows, columns, _, width, start = layer
    groups, count = outputs // 16, inputs * rows * columns
    data = np.frombuffer(stored, np.uint8, groups * (32 + 16 * width * count), start).reshape(groups, -1)
    wide = data[:, : 32 + 32 * count * (width - 1)].copy().view("<i2").reshape(groups, -1, 16).astype(int)
    wide[..., 1::2] += wide[..., ::2] < 0
    if width == 1:
        narrow = data[:, 32:].reshape(groups, -1, 4)[..., [0, 2, 1, 3]].reshape(groups, -1, 16)
        wide = np.concatenate((wide, narrow.astype(int) - 128), 1)
    table = torch.tensor(wide.transpose(0, 2, 1).reshape(outputs, -1), dtype=torch.float32) / 256
    return table[:, 1:].view(outputs, rows, columns, inputs).permute(0, 3, 1, 2), table[:, 0] - 0.5


def _restore(
    network: Network, stored: bytes, layers: Sequence[Sequence[int]], sample: Tensor, units: Sequence[float]
) -> None:
    """Each batch norm takes the mean and spread that its channel has on the sample."""
    signal = ((sample.float() - network.middle) / network.spread).permute(0, 3, 1, 2)
    steps = network.spread
    for number, (convolution, layer) in enumerate(zip(network.convolutions, layers, strict=True)):
        weights, bias = _layer(stored, layer)
        if number == 0:
            bias = bias + weights.sum((2, 3)) @ network.middle.float()
        weights = weights * steps[:, None, None]
        if number == len(network.norms):
            assert convolution.bias is not None
            convolution.weight.copy_(weights / torch.tensor(units)[:, None, None, None])
            convolution.bias.copy_((bias - 64) / torch.tensor(units))
            return
        sums = functional.conv2d(signal, weights, bias, convolution.stride, convolution.padding)
        steps, mean = sums.std((0, 2, 3)) + 1e-3, sums.mean((0, 2, 3))
        convolution.weight.copy_(functional.normalize(weights.flatten(1)).view(weights.shape))
        network.norms[number].bias.copy_(mean / steps)
        signal = sums.relu() / steps[:, None, None]


@torch.no_grad()
def restore(model: locator.Model | matcher.Model, path: Path, sample: Tensor) -> None:
    """Give a new model the weights in a pack. Classes that the pack lacks keep their random templates."""
    stored, loaded = path.read_bytes(), pack.load(str(path), memoryview(bytearray(ARENA_BYTES)))
    if isinstance(model, locator.Model):
        _restore(model.network, stored, loaded["locator"], sample, locator.UNITS)
        return
    rows = b"".join(
        stored[start : start + size] if start else bytes(size) for start, size in loaded["templates"]
    )
    templates = torch.tensor(np.frombuffer(rows, "<i2").reshape(-1, pack.FEATURES)).float()
    unit = SCORE_UNIT / float(templates[0].norm())
    _restore(model.network, stored, loaded["matcher"], sample, (unit,) * pack.FEATURES + matcher.UNITS)
    ranks, suits = templates.split(len(model.ranks))
    for target, rows in (
        (model.ranks, ranks[:, : pack.RANK_FEATURES]),
        (model.suits, suits[:, pack.RANK_FEATURES :]),
    ):
        known = rows.any(1)
        target[known] = functional.normalize(rows[known]) * rows.shape[1] ** 0.5
