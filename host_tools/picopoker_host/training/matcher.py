"""Teaches the network that projects a corner patch, and the templates that the projection is matched with.

`vision/match.py` reads its output.
"""

import math

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from picopoker.vision import pack
from picopoker_host.camera import Pixels
from picopoker_host.training import corpus
from picopoker_host.training.glyphs import JOKER, LETTERS, STRANGE_LETTERS, STRANGE_SUIT
from picopoker_host.training.network import Batch, Layers, Network, relight
from picopoker_host.training.scenes import Points

# After the features, steps of an output byte for each unit of: is there an index, is it in a right-hand
# corner, its centre (2), across (2), down (2), how far its card's centre lies inwards and down, is it framed
# well enough to be read, is it mirrored, does a card lie on its own with an index close by, the way to that
# index (2), and is its letter unknown.
UNITS = (5, 5, 64, 64, 32, 32, 32, 32, 16, 16, 5, 5, 5, 32, 32, 5)
_PRESENT, _RIGHT_HAND, LEGIBLE, _MIRRORED, _FOLLOWED, _STRANGE = 0, 1, 10, 11, 12, 15
_LOG_ODDS = [_PRESENT, _RIGHT_HAND, LEGIBLE, _MIRRORED, _FOLLOWED, _STRANGE]
_POSE, _NEXT_INDEX = slice(2, 10), slice(13, 15)
LAYERS = (  # as the locator's
    (6, 16, 2, 2, 1, 2), (16, 32, 3, 3, 2, 1), (32, 32, 3, 3, 1, 1),
    (32, 64, 3, 3, 2, 1), (64, 112, 4, 2, 1, 1), (112, 96, 1, 1, 1, 1), (96, 64, 1, 1, 1, 2),
)  # fmt: skip
# In index heights, across and down: a patch shows the edge of a card whose index is this close.
_CLOSE_BY, _NOT_CLOSE_BY = (0.85, 1.4), (1.2, 1.8)
_SYMMETRIC = [LETTERS.index(letter) for letter in "8AVHU"]
_SUIT_ROWS = len(pack.CLASSES) - len(LETTERS)
WIDTH, HEIGHT, INDEX_HEIGHT = 32, 48, 32
BATCH, THRIFT = 128, 0.25
_MOST_LOOKS, _PATCHES = 4, 28  # at one index, and at all of a scene's
_LARGEST_FEATURE = 9
_FARTHEST_LOG_ODDS = 11
# Left, top, right and bottom, as shares of a card.
_DECOY_ZONES = np.array(
    [
        (0.1, 0.14, 0.1, 0.14),
        (0.9, 0.14, 0.9, 0.14),
        (0.25, 0.15, 0.75, 0.5),
        (0, 0, 1, 0.5),
        (-1.5, -1.5, 2.5, 0.5),
    ]
)


class Model(nn.Module):
    def __init__(self, layers: Layers = LAYERS) -> None:
        super().__init__()
        self.network = Network(layers, (), [32] * 4 + [64] * 2, [32] * 4 + [16] * 2)
        self.ranks = nn.Parameter(torch.randn(len(LETTERS), pack.RANK_FEATURES))
        self.strange_ranks = nn.Parameter(torch.randn(len(STRANGE_LETTERS), pack.RANK_FEATURES))
        self.suits = nn.Parameter(torch.randn(_SUIT_ROWS, pack.FEATURES - pack.RANK_FEATURES))

    def templates(self) -> Tensor:
        """All of one length, so that a taught glyph's features can stand beside them as another template."""
        return torch.block_diag(functional.normalize(self.ranks), functional.normalize(self.suits))


def even_out(cells: Pixels) -> Pixels:
    """`vision.pixels.even_out` for a whole batch of patches at once."""
    middle = cells[:, 4:20, 4:12].reshape(len(cells), -1, 6).astype(np.int32)
    paper, ink = middle[..., 0].max(1, keepdims=True), middle[..., 0].min(1, keepdims=True)
    blank = (middle[..., 0] >= paper - ((paper - ink) >> 2))[..., None]
    tint = (middle[..., 4:] * blank).sum(1) // blank.sum(1)
    gain = (24576 // (paper - ink + 12))[:, None]
    levels = np.arange(256, dtype=np.int32)[:, None]
    shade = (paper[:, None] - levels) * gain >> 8
    colour = 64 + ((levels - tint[:, None].astype(np.int32)) * gain >> 8)
    tables = np.clip(np.concatenate((*[shade] * 4, colour), -1), 0, 127).astype(np.uint8)
    return np.array([cv2.LUT(patch, table[None]) for patch, table in zip(cells, tables, strict=True)])


def _turns(angles: Points) -> Points:
    cos, sin = np.cos(angles), np.sin(angles)
    return np.stack((cos, -sin, sin, cos), 1).reshape(-1, 2, 2)


def _square_to(down: Points) -> Points:
    return np.stack((down[:, 1], -down[:, 0]), 1)


def _jitter(rng: np.random.Generator, centre: Points, across: Points, down: Points) -> tuple[Points, Points]:
    """Poses as the locator, or an earlier look, might have guessed them."""
    count = len(centre)
    amount = rng.choice((0.3, 0.3, 0.5, 0.5, 0.7, 0.7, 1, 1, 1.5, 2.2), (count, 1))
    angles = np.where(
        rng.random(count) < 0.05, rng.uniform(0, math.tau, count), rng.normal(0, 0.15 * amount[:, 0])
    )
    perspective_known = np.clip(rng.uniform(-1, 2, (count, 1)) - 1.2 * (amount > 0.5), 0, 1)
    across = _square_to(down) + (across - _square_to(down)) * perspective_known
    stretch = np.exp(rng.normal(0, 0.12 * amount) + rng.normal(0, (0.07, 0), (count, 2)))
    axes = _turns(angles) @ np.stack((across, down), 2) * stretch[:, None]
    return centre + (axes @ rng.normal(0, amount * (0.07, 0.08))[..., None])[..., 0], axes


def _decoys(rng: np.random.Generator, example: corpus.Example, count: int) -> tuple[Points, Points, Points]:
    """Places that might be taken for an index: blank corners, pips, cards' backs, the table."""
    corners = np.roll(rng.choice(example.cards["corners"], count), rng.choice((0, 2)), 1)
    right, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
    zones = rng.choice(_DECOY_ZONES, count)
    place = rng.uniform(zones[:, :2], zones[:, 2:])
    angles = np.where(
        rng.random(count) < 0.2,
        rng.uniform(0, math.tau, count),
        rng.choice((0, 0, 0, -1, 1), count) * math.pi / 2,
    )
    way = (_turns(angles) @ down[..., None])[..., 0] * rng.uniform(0.14, 0.34, (count, 1))
    return corners[:, 0] + place[:, :1] * right + place[:, 1:] * down, _square_to(way), way


def _upside_down(
    rng: np.random.Generator, indices: NDArray[np.void], count: int
) -> tuple[Points, Points, Points]:
    """A rank with whatever lies above it, turned over: in a cascade, a 6 and the last suit pass for a 9."""
    chosen = rng.choice(indices, count) if len(indices) else indices
    return chosen["centre"] - 0.6 * chosen["down"], -chosen["across"], -chosen["down"]


def _busy_places(
    rng: np.random.Generator, example: corpus.Example, half: Pixels, count: int
) -> tuple[Points, Points, Points]:
    """Places with much detail, at any angle and size: artwork and clutter are what fool the locator."""
    detail = (
        np.abs(
            cv2.Laplacian(cv2.resize(half[..., 1], (80, 60), interpolation=cv2.INTER_AREA), cv2.CV_32F)
        ).ravel()
        + 1e-3
    )
    rows, columns = np.divmod(np.searchsorted(detail.cumsum(), rng.random(count) * detail.sum()), 80)
    card_height = np.linalg.norm(example.cards["corners"][0, 3] - example.cards["corners"][0, 0])
    way = _turns(rng.uniform(0, math.tau, count))[:, 0] * np.maximum(
        card_height * np.exp(rng.normal(-1.9, 0.5, (count, 1))), 12
    )
    return np.stack((columns, rows), 1) * 8.0 + 4, _square_to(way), way


def _next_indices(indices: NDArray[np.void]) -> Points:
    """For each index: whether another lies close by on a card above, whether that is clear-cut, and where."""
    axes = np.stack((indices["across"], indices["down"]), 2)
    steps = (indices["centre"] - indices["centre"][:, None]) @ np.linalg.inv(axes).transpose(0, 2, 1)
    ways = indices["down"] / np.hypot(*indices["down"].T)[:, None]
    follows = (
        (indices["card"] > indices["card"][:, None])
        & (indices["right_corner"] == indices["right_corner"][:, None])
        & (ways @ ways.T > 0.7)
        & (indices["visible"] > 0.3)
    )
    nearest = np.where(follows, np.abs(steps / _CLOSE_BY).max(-1), np.inf).argmin(1)
    step, is_there = steps[range(len(steps)), nearest], follows.any(1)
    close = is_there & (np.abs(step) < _CLOSE_BY).all(1)
    return np.column_stack((close, close | ~(is_there & (np.abs(step) < _NOT_CLOSE_BY).all(1)), step))


def _truth(indices: NDArray[np.void], centres: Points, axes: Points) -> Points:
    """Letter, suit, how much they count, whether presence and the next index are clear-cut; the outputs."""
    truth = np.zeros((len(centres), 5 + len(UNITS)))
    truth[:, 3] = 1
    if not len(indices):
        return truth
    to_patch = np.linalg.inv(axes).transpose(0, 2, 1)
    offsets = (indices["centre"] - centres[:, None]) @ to_patch
    distances = np.hypot(offsets[..., 0], offsets[..., 1] * 0.8)
    index, distance = indices[distances.argmin(1)], distances.min(1)
    following = _next_indices(indices)[distances.argmin(1)]
    visible = index["visible"] * ~index["dazzled"]
    offset, across, down = (
        np.stack((index["centre"] - centres, index["across"], index["down"]), 1) @ to_patch
    ).swapaxes(0, 1)
    mirrored = np.linalg.det(axes) < 0
    across = np.where(mirrored[:, None], -across, across)
    zoom = np.abs(np.log(np.hypot(*down.T)))
    present = (distance < 0.45) & (zoom < 0.62) & (visible > 0.45)
    framed = (
        np.where((distance < 0.3) & (zoom < 0.42) & (np.abs(np.arctan2(*down.T)) < 0.6), 1, 0.15)
        * present
        * np.where(visible > 0.55, 1, 0.3)
    )
    clear = present | (distance > 0.55) | (zoom > 0.75) | (index["visible"] < 0.15)
    to_card = np.linalg.solve(
        np.stack((index["across"], index["down"]), 2), (index["card_centre"] - index["centre"])[..., None]
    )
    pose = (offset, across - (1, 0), down - (0, 1), np.abs(to_card[..., 0]))
    askew = np.maximum.reduce((distance / 0.3, zoom / 0.38, np.abs(np.arctan2(*down.T)) / 0.5))
    legible = np.clip(3.5 - 3 * askew, 0, 1) * np.clip((visible - 0.4) * 3, 0, 1)
    return np.column_stack(
        (
            index["letter"],
            index["suit"],
            framed,
            clear,
            following[:, 1],
            present,
            index["right_corner"] != mirrored,
            *pose,
            legible,
            mirrored,
            following[:, 0],
            following[:, 2:] * np.where(mirrored[:, None], (-1, 1), 1),
            index["letter"] >= len(LETTERS),
        )
    )


def lessons(seed: int, example: corpus.Example) -> tuple[Pixels, NDArray[np.float16]]:
    """Patches from a scene, as evened-out cells, and what the network should say of each."""
    rng, full, half = np.random.default_rng(seed), example.full, example.half
    indices = example.indices[example.indices["visible"] > 0.2]
    real = np.repeat(indices[np.hypot(*indices["down"].T) > 8], _MOST_LOOKS)
    real = rng.permutation(real)[:_PATCHES]
    poses = zip(
        (real["centre"], real["across"], real["down"]),
        _decoys(rng, example, 2 + len(real) // 6),
        _upside_down(rng, real, 1),
        _busy_places(rng, example, half, 3 + len(real) // 4),
        strict=True,
    )
    centres, axes = _jitter(rng, *(np.vstack(kinds) for kinds in poses))
    axes[rng.random(len(axes)) < 0.07, :, 0] *= -1  # mirrored
    origins = centres - axes @ (WIDTH / 2 / INDEX_HEIGHT, HEIGHT / 2 / INDEX_HEIGHT)
    shrinks = 1 + (np.hypot(*axes[:, :, 1].T) > rng.choice((52, 52, 52, 30), len(axes)))
    patches = [
        corpus.cut(
            half if shrink == 2 else full, origin / shrink, steps / (INDEX_HEIGHT * shrink), (WIDTH, HEIGHT)
        )
        for origin, steps, shrink in zip(origins, axes, shrinks, strict=True)
    ]
    cells = corpus.to_cells(np.array(patches), example.negative)
    return even_out(cells), _truth(indices, centres, axes).astype(np.float16)


def _vary(cells: Tensor) -> tuple[Tensor, Tensor]:
    """The patches with stronger or weaker print and colour, and which of them now have no colour at all."""
    grey = torch.rand(len(cells), device=cells.device) < 0.2
    gain = (
        torch.randn(len(cells), 2, device=cells.device) * grey.new_tensor([0.06, 0.22], dtype=torch.float)
    ).exp()
    gain[grey, 1] = 0
    gain = gain[:, [0, 0, 0, 0, 1, 1]]
    return relight(cells, gain, (1 - gain) * gain.new_tensor([0, 0, 0, 0, 64, 64])).clamp_(0, 127), grey


def loss(model: Model, batch: Batch) -> Tensor:
    (cells, grey), truth = _vary(batch[0]), batch[1].float()
    features, facts = model.network(cells)[:, 0, 0].split(pack.FEATURES, 1)
    letter, suit = truth[:, 0].long(), truth[:, 1].long()
    (framed, clear, next_is_clear), wanted = truth[:, 2:5].T, truth[:, 5:]
    present = wanted[:, _PRESENT]
    letters, suits, shapes = (features @ model.templates().T).split((len(LETTERS), 5, 4), 1)
    strange = features[:, : pack.RANK_FEATURES] @ functional.normalize(model.strange_ranks).T
    letters, shapes = torch.cat((letters, strange), 1), torch.cat((shapes, suits[:, STRANGE_SUIT:]), 1)
    backwards = wanted[:, _MIRRORED] * ~torch.isin(letter, letter.new_tensor(_SYMMETRIC))
    suited = framed * (letter != LETTERS.index(JOKER))
    # These two keep the outputs within a byte.
    total = 1e-3 * features.square().mean(1) + 0.01 * (features.abs() - _LARGEST_FEATURE).relu().sum(1)
    total = total + 0.01 * (facts[:, _LOG_ODDS].abs() - _FARTHEST_LOG_ODDS).relu().sum(1)
    for scores, right, weight, unknown in (
        (letters, letter, framed * (1 - backwards), clear - present + backwards * present),
        (suits, suit, suited * torch.where(grey, 0.15, 1), clear - present),
        (shapes, suit, suited * torch.where(grey, 1, 0.05), (clear - present) * grey),
    ):
        wrongness = functional.cross_entropy(scores, right, reduction="none", label_smoothing=0.001)
        total = total + wrongness * weight - 0.05 * scores.log_softmax(1).mean(1) * unknown  # hold no opinion
    guesses = functional.binary_cross_entropy_with_logits(
        facts[:, _LOG_ODDS], wanted[:, _LOG_ODDS].clamp(0.0005, 0.9995), reduction="none"
    )
    weights = (
        clear,
        0.3 * present,
        2 - present,
        0.7 * framed,
        0.4 * framed * next_is_clear,
        0.7 * framed * (1 - backwards),
    )
    errors = functional.smooth_l1_loss(facts, wanted, reduction="none", beta=0.05)
    total = (
        total
        + (guesses * torch.stack(weights, 1)).sum(1)
        + present * (errors[:, _POSE] @ facts.new_tensor([2, 2, 0.6, 0.6, 1, 1, 0.25, 0.25]))
        + framed * wanted[:, _FOLLOWED] * errors[:, _NEXT_INDEX].sum(1)
    )
    mean: Tensor = total.mean()
    return mean
