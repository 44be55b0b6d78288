"""Polynomial features, which let a linear classifier bend.

A score that is linear in x₁, x₂, x₁², x₁x₂ and x₂² is a quadratic in x₁ and x₂, so its boundary
can be an ellipse or a hyperbola. Training does not change at all: it only sees longer rows.
"""

from itertools import combinations_with_replacement
from math import comb
from typing import Annotated

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats
from boundary_lab.models.base import OptionError
from boundary_lab.numerics.powers import without_overflow

Degree = Annotated[int, Field(ge=1, le=10)]
MOST_MONOMIALS = 500


def count_monomials(features: int, degree: int) -> int:
    """Without the constant."""
    return comb(features + degree, degree) - 1


class Monomials:
    """From (x₁, x₂) to (x₁, x₂, x₁², x₁x₂, x₂², …, 1). The weight of the last is the bias."""

    def __init__(self, features: int, degree: int) -> None:
        if degree > 1 and (count := count_monomials(features, degree)) > MOST_MONOMIALS:
            raise OptionError(
                "degree",
                f"{features} features have {count:,} monomials up to degree {degree}, and the most"
                f" is {MOST_MONOMIALS}; use a lower degree or fewer features",
            )
        self.degree = degree
        # The features that each multiplies: (0, 0, 1) stands for x₁²x₂.
        self.factors = [
            factors
            for length in range(1, degree + 1)
            for factors in combinations_with_replacement(range(features), length)
        ]
        self.width = len(self.factors) + 1

    def __call__(self, X: Floats) -> Floats:
        X = without_overflow(X, self.degree)
        rows = np.ones((len(X), self.width), order="F")
        column = dict(zip([*self.factors, ()], rows.T, strict=True))
        for factors in self.factors:
            np.multiply(column[factors[:-1]], X[:, factors[-1]], out=column[factors])
        return rows
