"""Rounds a layer's weights so that its sums, on what the board really gives it, stay as they were trained."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_PICTURES_AT_ONCE = 50
_DAMPING = 1e-4  # of an input's mean variance. It keeps the weights of a rare input near to their own


def _moments(convolution: nn.Conv2d, inputs: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """The covariance of a window's inputs with each other, and with the wanted sums."""
    size = convolution.weight[0].numel()
    products, means, count = torch.tensor(0.0).double(), torch.tensor(0.0).double(), 0
    for pictures, sums in zip(inputs.split(_PICTURES_AT_ONCE), wanted.split(_PICTURES_AT_ONCE), strict=True):
        windows = functional.unfold(
            pictures, convolution.kernel_size, 1, convolution.padding, convolution.stride
        )
        rows = torch.cat((windows, sums.flatten(2)), 1).transpose(0, 1).flatten(1).double()
        products, means, count = products + rows[:size] @ rows.T, means + rows.sum(1), count + rows.shape[1]
    covariance = products / count - torch.outer(means[:size], means) / count**2
    return covariance[:, :size], covariance[:, size:]


def fitted(convolution: nn.Conv2d, weights: Tensor, inputs: Tensor, wanted: Tensor, largest: int) -> Tensor:
    """Whole numbers near to `weights`, at most `largest`, that turn `inputs` into `wanted` but for a bias.

    Least squares first makes up for the rounding of earlier layers. Then the inputs' weights are rounded
    in turn, and those still to come take up each one's error, as in the method called GPTQ.
    """
    among, with_sums = _moments(convolution, inputs, wanted)
    damping = _DAMPING * float(among.diagonal().mean()) + 1e-6
    inverse = torch.linalg.inv(among + damping * torch.eye(len(among)))
    rows = inverse @ (with_sums + damping * weights.flatten(1).T)
    spread = torch.linalg.cholesky(inverse, upper=True)
    for done in range(len(rows)):
        whole = rows[done].round().clamp(-largest, largest)
        error = (rows[done] - whole) / spread[done, done]
        rows[done + 1 :] -= torch.outer(spread[done, done + 1 :], error)
        rows[done] = whole
    result: Tensor = rows.T.float().reshape(weights.shape)
    return result
