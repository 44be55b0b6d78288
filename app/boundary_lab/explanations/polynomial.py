"""What the classifiers with polynomial features share: their terms, and their scores in x."""

from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.quadratic import Quadratic
from boundary_lab.models.moments import Standardizer
from boundary_lab.models.polynomial import Monomials


class Scaling(TypedDict):
    """z = (x − mean) / scale"""

    mean: Floats
    scale: Floats


class Terms(TypedDict):
    """What each weight multiplies: a product of features, or with `scaling` of their z."""

    monomials: list[tuple[int, ...]]
    scaling: Scaling | None


def scaling(standardizer: Standardizer) -> Scaling:
    return Scaling(mean=standardizer.mean, scale=standardizer.scale)


def terms(monomials: Monomials, standardizer: Standardizer | None) -> Terms:
    own = scaling(standardizer) if standardizer else None
    return Terms(monomials=monomials.factors, scaling=own)


def as_quadratic(weights: Floats, terms: Terms, unit: Floats | None) -> Quadratic:
    """`weights` are those of monomials up to degree 2, and then the bias."""
    features = sum(len(factors) == 1 for factors in terms["monomials"])
    own = terms["scaling"] or Scaling(mean=np.zeros(features), scale=np.ones(features))
    upper = np.zeros((features, features))
    for factors, weight in zip(terms["monomials"][features:], weights[features:-1], strict=True):
        upper[factors] = weight
    square = (upper + upper.T) / 2 / np.outer(own["scale"], own["scale"])
    return Quadratic(own["mean"], square, weights[:features] / own["scale"], weights[-1], unit)
