"""Turns trained networks into the board's integers, and writes the pack."""

import struct
import zlib
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from picopoker.vision import pack
from picopoker_host.training import locator, matcher
from picopoker_host.training.network import Network

# A channel's largest sum in the sample, in steps of its output byte. Past 128 it would wrap.
_LARGEST_STEPS = 100
_LARGEST_FEATURE = 56
_SCORE_UNIT = 512


def _round_keeping_sum(weights: Tensor) -> Tensor:
    """Round along the last axis with the error carried on, so that a flat grey input still cancels."""
    totals = weights.cumsum(-1).round()
    return torch.diff(totals, prepend=torch.zeros_like(totals[..., :1]))


def _pack_layer(weights: Tensor, bias: Tensor) -> bytes:
    rows = torch.cat((bias[:, None], weights.permute(0, 2, 3, 1).flatten(1)), 1).long().numpy()
    groups = rows.reshape(-1, 16, rows.shape[1]).transpose(0, 2, 1)
    return bytes(((groups[..., ::2] + (groups[..., 1::2] << 16)) & 0xFFFFFFFF).astype("<u4").tobytes())


@torch.no_grad()
def _pack_network(network: Network, sample: Tensor, units: Sequence[float]) -> bytes:
    """Each channel gets its own scale, and a bias that makes up for the rounding before it on the sample."""
    exact = ((sample.float() - network.middle) / network.spread).permute(0, 3, 1, 2)
    rounded, steps, packed = sample.float().permute(0, 3, 1, 2), network.spread, b""
    for number, convolution in enumerate(network.convolutions):
        weights, exact = convolution.weight, convolution(exact)
        if number < len(network.norms):
            norm = network.norms[number]
            assert norm.running_var is not None
            weights, exact = (
                weights * (norm.weight / (norm.running_var + norm.eps).sqrt())[:, None, None, None],
                norm(exact),
            )
            new_steps, zero = _LARGEST_STEPS / exact.abs().amax((0, 2, 3)), 0
        else:
            new_steps, zero = torch.tensor(units), 64
        weights = weights * 256 * new_steps[:, None, None, None] / steps[:, None, None]
        weights = (
            _round_keeping_sum(weights.flatten(1)).view(weights.shape) if number == 0 else weights.round()
        )
        sums = functional.conv2d(rounded, weights, None, convolution.stride, convolution.padding)
        bias = ((exact * new_steps[:, None, None] + zero + 0.5) * 256 - sums).mean((0, 2, 3)).round()
        packed += _pack_layer(weights, bias)
        exact, rounded, steps = (
            exact.relu(),
            ((sums + bias[:, None, None]) / 256).floor().clamp(0, 127),
            new_steps,
        )
    return packed


@torch.no_grad()
def to_pack(finder: locator.Model, views: Tensor, model: matcher.Model, patches: Tensor) -> bytes:
    """The pack's bytes. `views` and `patches` are samples of what each network is given."""
    feature_unit = _LARGEST_FEATURE / float(model.network(patches)[..., : pack.FEATURES].abs().max())
    templates = (model.templates() * _SCORE_UNIT / feature_unit).round().numpy().astype(np.dtype("<i2"))
    body = templates.tobytes() + _pack_network(finder.network, views, locator.UNITS)
    body += _pack_network(model.network, patches, (feature_unit,) * pack.FEATURES + matcher.UNITS)
    return struct.pack(pack.HEADER, pack.MAGIC, pack.VERSION, zlib.crc32(body)) + bytes(body)
