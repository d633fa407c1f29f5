"""Turns trained networks into the board's integers, and writes the pack."""

import json
import math
import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from picopoker.vision import pack
from picopoker.vision.locate import LAYERS_BEFORE_CONTEXT
from picopoker_host.training import locator, matcher, rounding
from picopoker_host.training.network import Layer, Network, enlarged

# A channel's largest sum in the sample, in steps of its output byte. Past 128 it would wrap, and real photos
# are sharper than rendered ones, so their sums reach half as far again.
_LARGEST_STEPS = 76
_LARGEST_FEATURE = 56
SCORE_UNIT = 512
# docs/pack-format.md says what each is. They are in sixteenths of log-odds.
THRESHOLDS = {"margin": 64, "legible": 12, "heat": 0, "mirrored": 16}
_LARGEST_BYTE_WEIGHT, _LARGEST_WEIGHT = 127, 32767
_SHARE_AT_FULL_SCALE = 0.6  # of a layer's channels


class _Packed(NamedTuple):
    description: list[int]
    weights: bytes


class _Signal(NamedTuple):
    """What a layer makes of the sample: as it was trained, as the board has it, and the second's scale."""

    exact: Tensor
    rounded: Tensor
    steps: Tensor


def _pack_layer(weights: Tensor, bias: Tensor, width: int) -> bytes:
    rows = torch.cat((bias[:, None], weights.permute(0, 2, 3, 1).flatten(1)), 1).long().numpy()
    groups = rows.reshape(-1, 16, rows.shape[1]).transpose(0, 2, 1)
    words = ((groups[..., ::2] + (groups[..., 1::2] << 16)) & 0xFFFFFFFF).astype("<u4")
    if width == 2:
        return bytes(words.tobytes())
    narrow = (groups[:, 1:] + 128).astype(np.uint8).reshape(len(groups), -1, 4)[..., [0, 2, 1, 3]]
    return b"".join(group[0].tobytes() + rest.tobytes() for group, rest in zip(words, narrow, strict=True))


def _scaled_weights(layer: Layer, given: _Signal) -> Tensor:
    """With its batch norm folded in, for outputs of one step to the unit."""
    weights, norm = layer.convolution.weight, layer.norm
    if norm:
        weights = weights * (norm.weight / (norm.running_var + norm.eps).sqrt())[:, None, None, None]
    is_alive = given.exact.amax((0, 2, 3)) > 0
    scaled: Tensor = weights * 256 * (is_alive / given.steps)[:, None, None]
    return scaled


def _scale(layer: Layer, given: _Signal) -> tuple[Tensor, int]:
    """For each channel, the finest steps at which nothing overflows; and the gain of the layer's weights.

    A higher gain makes every weight coarser, so the few channels that would need one get coarser steps.
    """
    steps: Tensor = _LARGEST_STEPS / layer(given.exact).abs().amax((0, 2, 3)).clamp(min=0.1)
    if layer.shape[5] == 2:
        return steps, 1
    largest = _scaled_weights(layer, given).abs().amax((1, 2, 3)) / _LARGEST_BYTE_WEIGHT
    gain = math.ceil(float((steps * largest).quantile(_SHARE_AT_FULL_SCALE)))
    return steps.minimum(gain / largest), gain


def _round_layer(layer: Layer, given: _Signal, steps: Tensor, gain: int) -> tuple[_Packed, _Signal]:
    """Its bias makes up for the rounding before it, on the sample."""
    convolution, exact, zero = layer.convolution, layer(given.exact), 0 if layer.norm else 64
    width, scale = layer.shape[5], steps[:, None, None] * 256 / gain
    weights = _scaled_weights(layer, given) * steps[:, None, None, None] / gain
    largest = _LARGEST_BYTE_WEIGHT if width == 1 else _LARGEST_WEIGHT
    stored = rounding.fitted(convolution, weights, given.rounded, exact * scale, largest)
    sums = functional.conv2d(given.rounded, stored * gain, None, convolution.stride, convolution.padding)
    bias = ((exact * steps[:, None, None] + zero + 0.5) * 256 - sums).mean((0, 2, 3)).round()
    rounded = ((sums + bias[:, None, None]) / 256).floor().clamp(0, 127)
    return _Packed([*layer.shape, gain], _pack_layer(stored, bias, width)), _Signal(
        exact.relu(), rounded, steps
    )


def _round_context(network: Network, given: _Signal) -> tuple[list[_Packed], _Signal]:
    """The layer that the context branches from, and then the context. They are added, so share a scale."""
    trunk, last = network.layers[LAYERS_BEFORE_CONTEXT - 1], network.context[-1]
    steps, gain = _scale(trunk, given)
    for _ in range(2):  # the first pass finds what scale the context's last layer allows
        part, fine = _round_layer(trunk, given, steps, gain)
        packed, coarse = [part], fine
        for layer in network.context:
            own_steps, own_gain = _scale(layer, coarse)
            if layer is last:
                is_used = layer(coarse.exact).amax((0, 2, 3)) > 0
                own_steps, steps = (
                    steps.where(is_used, own_steps),
                    steps.minimum(own_steps).where(is_used, steps),
                )
            part, coarse = _round_layer(layer, coarse, own_steps, own_gain)
            packed.append(part)
    exact, rounded = (mine + enlarged(added, mine) for mine, added in zip(fine[:2], coarse[:2], strict=True))
    return packed, _Signal(exact, rounded, steps)


def _round_network(
    network: Network, sample: Tensor, units: Sequence[float]
) -> tuple[list[_Packed], list[_Packed]]:
    """Its layers, and its context's."""
    signal = _Signal(network.centred(sample), sample.float().permute(0, 3, 1, 2), network.spread)
    layers: list[_Packed] = []
    context: list[_Packed] = []
    for done, layer in enumerate(network.layers, 1):
        if done == LAYERS_BEFORE_CONTEXT and network.context:
            (part, *context), signal = _round_context(network, signal)
        else:
            steps, gain = _scale(layer, signal) if layer.norm else (torch.tensor(units), 1)
            part, signal = _round_layer(layer, signal, steps, gain)
        layers.append(part)
    return layers, context


@torch.no_grad()
def to_pack(finder: locator.Model, views: Tensor, model: matcher.Model, patches: Tensor) -> bytes:
    """The pack's bytes. `views` and `patches` are samples of what each network is given."""
    feature_unit = _LARGEST_FEATURE / float(model.network(patches)[..., : pack.FEATURES].abs().max())
    templates = (model.templates() * SCORE_UNIT / feature_unit).round().numpy().astype(np.dtype("<i2"))
    parts = dict(
        zip(("locator", "context"), _round_network(finder.network, views, locator.UNITS), strict=True)
    )
    parts["matcher"], _ = _round_network(
        model.network, patches, (feature_unit,) * pack.FEATURES + matcher.UNITS
    )
    shapes = {name: [layer.description for layer in layers] for name, layers in parts.items()}
    description = {"classes": pack.CLASSES, **shapes, "thresholds": THRESHOLDS}
    line = json.dumps(description, ensure_ascii=False, separators=(",", ":")).encode()
    body = line + b" " * (-(len(line) + 1) % 4) + b"\n" + templates.tobytes()  # the board copies whole words
    body += b"".join(layer.weights for layers in parts.values() for layer in layers)
    return struct.pack(pack.HEADER, pack.MAGIC, pack.PACK_VERSION, zlib.crc32(body)) + bytes(body)
