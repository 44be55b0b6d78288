"""Polynomial features, which let a linear classifier bend.

A score that is linear in x₁, x₂, x₁², x₁x₂ and x₂² is a quadratic in x₁ and x₂, so its boundary
can be an ellipse or a hyperbola. Training does not change at all: it only sees longer rows.
"""

from collections.abc import Sequence
from math import comb
from typing import Annotated

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats
from boundary_lab.features.encoding import Input
from boundary_lab.numerics.powers import without_overflow
from boundary_lab.numerics.weights import Weights, average, variance
from boundary_lab.refusal import OptionError

Degree = Annotated[int, Field(ge=1, le=10)]
MOST_MONOMIALS = 500


def count_monomials(features: int, degree: int) -> int:
    """Of numbers, and without the constant."""
    return comb(features + degree, degree) - 1


class Monomials:
    """From (x₁, x₂) to (x₁, x₂, x₁², x₁x₂, x₂², …, 1). The weight of the last is the bias."""

    def __init__(self, inputs: Sequence[Input], degree: int) -> None:
        self.degree, self.inputs = degree, len(inputs)
        # The inputs that each multiplies: (0, 0, 1) stands for x₁²x₂.
        self.factors: list[tuple[int, ...]] = [(at,) for at in range(len(inputs))]
        for factors in self.factors:  # which grows as it is read
            if len(factors) == degree:
                break
            last = inputs[factors[-1]]
            self.factors += [
                (*factors, at)
                for at in range(factors[-1], len(inputs))
                # A product of one column's categories is 0, or only repeats one of them.
                if not last.is_category or inputs[at].feature != last.feature
            ]
            if len(self.factors) > MOST_MONOMIALS:
                raise OptionError("degree", _too_many(inputs, degree))
        # The others are products of categories alone, which are 1 or 0.
        numbers = {at for at, one in enumerate(inputs) if not one.is_category}
        self.is_number = np.array([not numbers.isdisjoint(own) for own in self.factors])
        self.width = len(self.factors) + 1
        self.centres, self.spreads = np.zeros(self.width), np.ones(self.width)

    def level(self, X: Floats, weights: Weights = None) -> None:
        """High powers of standardised features are large, so these are centred and scaled down."""
        higher, ends = self.plain(X)[:, self.inputs : -1], (self.inputs, 1)
        self.centres = np.pad(average(higher, weights), ends)
        self.spreads = np.pad(np.sqrt(variance(higher, weights)), ends).clip(min=1)

    def __call__(self, X: Floats) -> Floats:
        rows = self.plain(X)
        if self.degree > 1:
            rows -= self.centres
            rows /= self.spreads
        return rows

    def plain(self, X: Floats) -> Floats:
        """Without any levelling."""
        X = without_overflow(X, self.degree)
        rows = np.empty((len(X), self.width), order="F")
        rows[:, : self.inputs], rows[:, -1] = X, 1
        if self.degree == 1:
            return rows
        column = dict(zip(self.factors, rows.T, strict=False))
        for factors in self.factors[self.inputs :]:
            np.multiply(column[factors[:-1]], X[:, factors[-1]], out=column[factors])
        return rows


def _too_many(inputs: Sequence[Input], degree: int) -> str:
    if any(one.is_category for one in inputs):
        found = f"with their categories, the features have over {MOST_MONOMIALS}"
    else:
        found = f"{len(inputs)} features have {count_monomials(len(inputs), degree):,}"
    return (
        f"{found} monomials up to degree {degree}, and the most is {MOST_MONOMIALS}; use a lower"
        " degree or fewer features"
    )
