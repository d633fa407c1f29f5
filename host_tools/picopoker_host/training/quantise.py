"""Turns trained networks into the board's integers, and writes the pack."""

import json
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
SCORE_UNIT = 512
# In sixteenths of log-odds: the least lead of a sure reading over the next likeliest, and its least
# legibility; the heat of a place worth a look; and how mirrored an index must seem for that to count.
THRESHOLDS = {"margin": 72, "legible": 40, "heat": -8, "mirrored": 16}


def _round_keeping_sum(weights: Tensor) -> Tensor:
    """Round along the last axis with the error carried on, so that a flat grey input still cancels."""
    totals = weights.cumsum(-1).round()
    return torch.diff(totals, prepend=torch.zeros_like(totals[..., :1]))


def _pack_layer(weights: Tensor, bias: Tensor, width: int) -> bytes:
    rows = torch.cat((bias[:, None], weights.permute(0, 2, 3, 1).flatten(1)), 1).long().numpy()
    groups = rows.reshape(-1, 16, rows.shape[1]).transpose(0, 2, 1)
    words = ((groups[..., ::2] + (groups[..., 1::2] << 16)) & 0xFFFFFFFF).astype("<u4")
    if width == 2:
        return bytes(words.tobytes())
    narrow = (groups[:, 1:] + 128).astype(np.uint8).reshape(len(groups), -1, 4)[..., [0, 2, 1, 3]]
    return b"".join(group[0].tobytes() + rest.tobytes() for group, rest in zip(words, narrow, strict=True))


@torch.no_grad()
def _pack_network(
    network: Network, layers: Sequence[Sequence[int]], sample: Tensor, units: Sequence[float]
) -> bytes:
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
        width = layers[number][5]
        if width == 1:
            new_steps = new_steps.minimum(127 / (weights * 256 / steps[:, None, None]).abs().amax((1, 2, 3)))
        weights = weights * 256 * new_steps[:, None, None, None] / steps[:, None, None]
        weights = (
            _round_keeping_sum(weights.flatten(1)).view(weights.shape) if number == 0 else weights.round()
        )
        sums = functional.conv2d(rounded, weights, None, convolution.stride, convolution.padding)
        bias = ((exact * new_steps[:, None, None] + zero + 0.5) * 256 - sums).mean((0, 2, 3)).round()
        packed += _pack_layer(weights, bias, width)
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
    templates = (model.templates() * SCORE_UNIT / feature_unit).round().numpy().astype(np.dtype("<i2"))
    description = {
        "classes": pack.CLASSES,
        "locator": locator.LAYERS,
        "matcher": matcher.LAYERS,
        "thresholds": THRESHOLDS,
    }
    line = json.dumps(description, ensure_ascii=False, separators=(",", ":")).encode()
    body = line + b" " * (-(len(line) + 1) % 4) + b"\n" + templates.tobytes()  # the board copies whole words
    body += _pack_network(finder.network, locator.LAYERS, views, locator.UNITS)
    body += _pack_network(
        model.network, matcher.LAYERS, patches, (feature_unit,) * pack.FEATURES + matcher.UNITS
    )
    return struct.pack(pack.HEADER, pack.MAGIC, pack.PACK_VERSION, zlib.crc32(body)) + bytes(body)
