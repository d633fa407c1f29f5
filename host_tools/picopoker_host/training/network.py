"""A stack of convolutions in PyTorch, shaped as the board runs them."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from picopoker.vision.locate import LAYERS_BEFORE_CONTEXT

Batch = tuple[Tensor, ...]
# Input channels, output channels, window rows and columns, stride, and bytes a stored weight.
Layers = Sequence[Sequence[int]]


def relight(cells: Tensor, gain: Tensor, shift: Tensor) -> Tensor:
    """Each picture has six gains and shifts, one for each byte of a cell. Whole rows multiply much faster."""
    gain, shift = (part.repeat(1, cells.shape[2])[:, None] for part in (gain, shift))
    return (cells.flatten(2).float() * gain).add_(shift).view(cells.shape)


def enlarged(coarse: Tensor, like: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(coarse, scale_factor=2.0)
    return doubled[..., : like.shape[2], : like.shape[3]]


class Layer(nn.Module):
    """A convolution, and the batch norm that the pack folds into it. The last layer has none."""

    def __init__(self, shape: Sequence[int], padded: bool, is_last: bool = False) -> None:
        super().__init__()
        inputs, outputs, rows, columns, stride = shape[:5]
        self.shape = list(shape[:6])
        self.convolution = nn.Conv2d(
            inputs, outputs, (rows, columns), stride, rows // 2 * padded, bias=is_last
        )
        self.norm = None if is_last else nn.BatchNorm2d(outputs, momentum=0.01)
        self.products = 0  # in the last picture

    def forward(self, signal: Tensor) -> Tensor:
        """Before it is rectified."""
        sums: Tensor = self.convolution(signal)
        self.products = sums.shape[2] * sums.shape[3] * self.convolution.weight.numel()
        return self.norm(sums) if self.norm else sums

    def density(self) -> Tensor:
        """About what share of its outputs is above zero."""
        assert self.norm
        return torch.sigmoid(1.7 * self.norm.bias / (self.norm.weight.abs() + 1e-3)).mean()


class Network(nn.Module):
    """Takes cells of six bytes, which it centres on `middle`. Every layer but the last is rectified.

    The `context` layers branch off, work at half the scale, and are added back in.
    """

    def __init__(
        self,
        layers: Layers,
        padded: Sequence[int],
        middle: Sequence[float],
        spread: Sequence[float],
        context: Layers = (),
    ) -> None:
        super().__init__()
        self.middle, self.spread = nn.Buffer(torch.tensor(middle)), nn.Buffer(torch.tensor(spread))
        self.layers = nn.ModuleList(
            Layer(shape, number in padded, number == len(layers) - 1) for number, shape in enumerate(layers)
        )
        self.context = nn.ModuleList(Layer(shape, True) for shape in context)
        self.to(memory_format=torch.channels_last)

    def centred(self, cells: Tensor) -> Tensor:
        return relight(cells, 1 / self.spread[None], -(self.middle / self.spread)[None]).permute(0, 3, 1, 2)

    def forward(self, cells: Tensor) -> Tensor:
        signal = self.centred(cells)
        has_bfloat = cells.is_cuda or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        with torch.autocast(cells.device.type, torch.bfloat16, self.training and has_bfloat):
            for done, layer in enumerate(self.layers[:-1], 1):
                signal = layer(signal).relu_()
                if done == LAYERS_BEFORE_CONTEXT and self.context:
                    coarse = signal
                    for branch in self.context:
                        coarse = branch(coarse).relu_()
                    signal = signal + enlarged(coarse, signal)
        output: Tensor = self.layers[-1](signal.float())
        return output.permute(0, 2, 3, 1)

    def load_on_board(self) -> Tensor:
        """The share of the products after the first layer that the board must work out, as it skips zeros."""
        feeds = list(pairwise(self.layers))
        if self.context:
            branch = [
                self.layers[LAYERS_BEFORE_CONTEXT - 1],
                *self.context,
                self.layers[LAYERS_BEFORE_CONTEXT],
            ]
            feeds += pairwise(branch)
        worked = torch.stack([source.density() * target.products for source, target in feeds]).sum()
        return worked / sum(layer.products for layer in [*self.layers[1:], *self.context])
