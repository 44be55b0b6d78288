"""Generated examples. A seed fixes the draws, so size and noise can change under the same shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.data.sampling import draw, share_out
from boundary_lab.models.densities import Densities, Mixture
from boundary_lab.problem import Truth


@dataclass(frozen=True)
class Generated:
    points: Floats
    codes: Ints
    truth: dict[str, Any] | None = None  # as a scene gives it

    @property
    def labels(self) -> list[str]:
        return [ascii_uppercase[code] for code in self.codes]


# Takes the number of points, the noise (1 is the usual amount) and the seed.
Generator = Callable[[int, float, int], Generated]
# A class of a Gaussian preset: its prior, its components' means, and their covariance.
GaussianClass = tuple[float, Sequence[Sequence[float]], Sequence[Sequence[float]]]


@dataclass(frozen=True)
class Preset:
    title: str
    description: str
    size: int
    generate: Generator


def _gaussians(*classes: GaussianClass) -> Generator:
    def generate(size: int, noise: float, seed: int) -> Generated:
        priors = np.array([prior for prior, _, _ in classes])
        mixtures = [
            Mixture(
                np.full(len(means), 1 / len(means)),
                np.array(means, dtype=float),
                (noise**2 * np.array([covariance] * len(means))).round(10),
            )
            for _, means, covariance in classes
        ]
        truth = {
            name: {
                "prior": prior,
                "components": [
                    {"mean": mean.tolist(), "covariance": covariance.tolist(), "weight": 1}
                    for mean, covariance in zip(mixture.means, mixture.covariances, strict=True)
                ],
            }
            for name, prior, mixture in zip(
                ascii_uppercase, priors.tolist(), mixtures, strict=False
            )
        }
        return Generated(*draw(Truth(priors, Densities.of(mixtures)), size, seed), truth)

    return generate


def _spherical(variance: float) -> list[list[float]]:
    return [[variance, 0], [0, variance]]


def _mixture(size: int, noise: float, seed: int) -> Generated:
    """The recipe of Hastie, Tibshirani and Friedman, at one and a half times the size."""
    draws = np.random.default_rng([seed, 99]).standard_normal((2, 10, 2))
    first, second = (1.5 * (draws + np.array([[[0.5, -0.5]], [[-0.5, 0.5]]]))).round(2).tolist()
    return _gaussians((0.5, first, _spherical(0.45)), (0.5, second, _spherical(0.45)))(
        size, noise, seed
    )


# Takes a class, and for each point a position from 0 to 1 and a complex Gaussian jitter. Gives
# the points as complex numbers, x + iy, which makes turning a shape a multiplication.
Complexes = NDArray[np.complexfloating]
Curve = Callable[[int, Floats, Complexes], Complexes]


def _curves(classes: int, curve: Curve) -> Generator:
    def generate(size: int, noise: float, seed: int) -> Generated:
        counts = share_out(size, np.full(classes, 1 / classes))
        points = []
        for code, count in enumerate(counts):
            placing, jittering = np.random.default_rng([seed, code]).spawn(2)
            # Steps of the golden ratio cover a curve evenly, however few there are.
            along = (placing.random() + np.arange(count) * 0.618034) % 1
            jitter = noise * jittering.standard_normal((count, 2)) @ np.array([1, 1j])
            points.append(curve(code, along, jitter))
        joined = np.concatenate(points)
        rows = np.column_stack([joined.real, joined.imag]).round(3) + 0.0
        return Generated(rows, np.repeat(np.arange(classes), counts))

    return generate


def _turned(turns: Floats) -> Complexes:
    return np.asarray(np.exp(2j * np.pi * turns))


def _moon(code: int, along: Floats, jitter: Complexes) -> Complexes:
    arc: Complexes = (3 * _turned(along / 2) - 1.5 - 0.75j) * (1 - 2 * code)
    return arc + 0.5 * jitter


def _circle(code: int, along: Floats, jitter: Complexes) -> Complexes:
    return (3.6 - 2.1 * code) * _turned(along) + 0.45 * jitter


def _spiral(code: int, along: Floats, jitter: Complexes) -> Complexes:
    outward = np.sqrt(0.02 + 0.98 * along)
    arm: Complexes = 4.5 * outward * _turned(1.5 * outward + code / 2)
    return arm + 0.2 * jitter


def _ray(code: int, along: Floats, jitter: Complexes) -> Complexes:
    ray: Complexes = 8 * 0.03**along * _turned((15 + 20 * code + 4 * jitter.real) / 360)
    return ray


PRESETS = {
    "blobs": Preset(
        "Blobs",
        "Three round clouds that overlap a little.",
        120,
        _gaussians(
            (1 / 3, [[-2, -1]], _spherical(1.3)),
            (1 / 3, [[2, -1]], _spherical(1.3)),
            (1 / 3, [[0, 2]], _spherical(1.3)),
        ),
    ),
    "unequal": Preset(
        "Unequal",
        "Unequal covariances, which bend the best boundary.",
        160,
        _gaussians(
            (0.5, [[-1.2, 0]], [[0.8, 0.6], [0.6, 0.9]]),
            (0.5, [[1.4, 0]], [[3, -1.2], [-1.2, 2.6]]),
        ),
    ),
    "rare": Preset(
        "Rare class",
        "One point in ten is a B. Try the priors and the loss.",
        200,
        _gaussians((0.9, [[-0.8, -0.3]], _spherical(1.7)), (0.1, [[1.8, 1]], _spherical(0.8))),
    ),
    "xor": Preset(
        "XOR",
        "Opposite corners belong together, so no line will do.",
        160,
        _gaussians(
            (0.5, [[-2, -2], [2, 2]], _spherical(0.9)), (0.5, [[-2, 2], [2, -2]], _spherical(0.9))
        ),
    ),
    "moons": Preset("Moons", "Two interlocking crescents.", 160, _curves(2, _moon)),
    "circles": Preset("Circles", "One class inside the other.", 160, _curves(2, _circle)),
    "spirals": Preset("Spirals", "Two arms, where a large k fails.", 200, _curves(2, _spiral)),
    "mixture": Preset("Mixture", "Ten Gaussian components for each class.", 200, _mixture),
    "rays": Preset(
        "Rays",
        "Direction matters and length does not: cosine distance beats Euclidean.",
        60,
        _curves(4, _ray),
    ),
    "bells": Preset(
        "One feature",
        "Two bell curves on a line.",
        60,
        _gaussians((0.5, [[0]], [[0.5]]), (0.5, [[1]], [[0.5]])),
    ),
}
