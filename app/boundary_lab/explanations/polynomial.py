"""A discriminant function written out as a polynomial, and the terms that its weights multiply."""

from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.features.preparation import Preparation
from boundary_lab.numerics.rounding import zero_if_cancelled


@dataclass(frozen=True)
class Quadratic:
    """g(x) = uᵀ square u + linear · u + constant, where u = x − origin."""

    origin: Floats  # (features,)
    square: Floats | None  # (features, features), symmetric; None for a linear function
    linear: Floats  # (features,)
    constant: float
    # About one standard deviation of each feature. A density's `square` tells that by itself.
    unit: Floats | None = None

    def about(self, origin: Floats) -> "Quadratic":
        """The same function, expanded about another origin."""
        step = origin - self.origin
        bend = bend_size = np.zeros_like(step)
        if self.square is not None:
            bend, bend_size = self.square @ step, np.abs(self.square) @ np.abs(step)
        constant = self.constant + (self.linear + bend) @ step
        constant_size = abs(self.constant) + (np.abs(self.linear) + bend_size) @ np.abs(step)
        return replace(
            self,
            origin=origin,
            linear=zero_if_cancelled(self.linear + 2 * bend, bend_size),
            constant=float(zero_if_cancelled(constant, constant_size)),
        )


class Scaling(TypedDict):
    """The inputs are standardised first: z = (x − `mean`) / `scale`"""

    mean: Floats
    scale: Floats


class Terms(TypedDict):
    #: For each weight, the inputs that it multiplies: [0, 0, 1] is x₁²x₂
    monomials: list[tuple[int, ...]]
    scaling: Scaling | None  #: Null if the weights are in the inputs' own units


def scaling(preparation: Preparation) -> Scaling | None:
    """Categories alone have none."""
    own, has_numbers = preparation.scaling, preparation.encoding.is_number.any()
    return Scaling(mean=own.mean, scale=own.scale) if own and has_numbers else None


def terms(preparation: Preparation) -> Terms:
    assert preparation.monomials
    return Terms(monomials=preparation.monomials.factors, scaling=scaling(preparation))


def as_quadratic(weights: Floats, terms: Terms, unit: Floats | None) -> Quadratic:
    """`weights` are those of monomials up to degree 2, and then the bias."""
    features = sum(len(factors) == 1 for factors in terms["monomials"])
    own = terms["scaling"] or Scaling(mean=np.zeros(features), scale=np.ones(features))
    linear = weights[:features] / own["scale"]
    if len(terms["monomials"]) == features:
        return Quadratic(own["mean"], None, linear, weights[-1], unit)
    upper = np.zeros((features, features))
    for factors, weight in zip(terms["monomials"][features:], weights[features:-1], strict=True):
        upper[factors] = weight
    square = (upper + upper.T) / 2 / np.outer(own["scale"], own["scale"])
    return Quadratic(own["mean"], square, linear, weights[-1], unit)
