"""A stack of convolutions in PyTorch, and the loop that fits one."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Batch = tuple[Tensor, ...]


class Network(nn.Module):
    """Takes cells of six bytes, which it centres on `middle`. Every layer but the last is rectified."""

    def __init__(
        self,
        layers: Sequence[Sequence[int]],
        padded: Sequence[int],
        middle: Sequence[float],
        spread: Sequence[float],
    ) -> None:
        super().__init__()
        self.middle, self.spread = torch.tensor(middle), torch.tensor(spread)
        self.convolutions = [
            nn.Conv2d(
                inputs,
                outputs,
                (rows, columns),
                stride,
                int(number in padded),
                bias=number == len(layers) - 1,
            )
            for number, (inputs, outputs, rows, columns, stride, _) in enumerate(layers)
        ]
        self.norms = [nn.BatchNorm2d(layer[1], momentum=0.01) for layer in layers[:-1]]
        self.parts = nn.ModuleList([*self.convolutions, *self.norms]).to(memory_format=torch.channels_last)

    def forward(self, cells: Tensor) -> Tensor:
        signal = cells.float().sub(self.middle).div_(self.spread).permute(0, 3, 1, 2)
        with torch.autocast(
            "cpu", enabled=self.training and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        ):
            for convolution, norm in zip(self.convolutions, self.norms, strict=False):
                signal = torch.relu_(norm(convolution(signal)))
        output: Tensor = self.convolutions[-1](signal.float())
        return output.permute(0, 2, 3, 1)

    def density(self) -> Tensor:
        """About what share of the hidden values is above zero. The board skips zeros, so fewer is faster."""
        return torch.stack(
            [torch.sigmoid(1.7 * norm.bias / (norm.weight.abs() + 1e-3)).mean() for norm in self.norms]
        ).mean()


def shuffled(arrays: Sequence[NDArray[Any]], size: int) -> Iterator[Batch]:
    """Endless batches of matching rows."""
    while True:
        for rows in torch.randperm(len(arrays[0])).split(size)[:-1]:
            yield tuple(torch.from_numpy(array[rows.numpy()]) for array in arrays)


def _orthogonal(gradient: Tensor) -> Tensor:
    """The gradient with its singular values pushed towards one, as the Muon optimiser takes it."""
    matrix = gradient.reshape(len(gradient), -1)
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix.reshape(gradient.shape)


def fit(
    model: nn.Module,
    network: Network,
    loss: Callable[[Batch], Tensor],
    batches: Iterator[Batch],
    steps: int,
    thrift: float,
    after_step: Callable[[], object],
    boldness: float = 1,
) -> None:
    """Train `model`, which is or holds `network`. `thrift` is the price of a dense network.

    `boldness` scales every step, and is lower for a model that has been trained before.
    """
    filters = [convolution.weight for convolution in network.convolutions[:-1]]
    momenta = [torch.zeros_like(weight) for weight in filters]
    others = [
        parameter for parameter in model.parameters() if all(parameter is not weight for weight in filters)
    ]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.005)
    model.train()
    for step in range(steps):
        pace = boldness * min((step + 1) / 40, 1, 1.1 * (1 - step / steps) + 0.003)
        adam.param_groups[0]["lr"] = 0.006 * pace
        model.zero_grad()
        torch.autograd.backward(loss(next(batches)) + thrift * network.density())
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(filters, momenta, strict=True):
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 0.1)
                weight -= 0.02 * pace * _orthogonal(weight.grad.lerp(momentum, 0.9))
                weight *= (
                    math.sqrt(len(weight)) / weight.norm()
                )  # batch norm undoes any scale, so hold it still
        after_step()
    model.eval()
