"""A classifier as the textbook gives it, with the ways to read it and the ways to get it wrong.

A *version* is a set of departures from the plain formulas, each with a short name. Those of a
*reading* are conventions on which books differ. Any other is a mistake.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, ClassVar

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint

Version = frozenset[str]
# For each query a label, and whether the textbook settles it.
Decide = Callable[[Floats], tuple[Ints, Bools]]
# Where a fit and its decisions note what they work out, by name.
Working = dict[str, Floats]
# Numbers that differ by less than this share may be swapped by rounding, even in 32 bits.
CLOSE = 1e-4

_ANY_CLASSIFIER = {
    "position": "It returns a class's position among the labels. It should return the label.",
    "two features": "Only the first two features count. All of them should.",
    "no last feature": "The last feature is left out. All of them should count.",
    "no last point": "The last training point is left out.",
    "no first point": "The first training point is left out.",
    "standardised": "The features are standardised. They should be used as they are.",
    "unstandardised": "The features are used as they are. They should be standardised first.",
    "own scale": "The queries are standardised by their own mean and deviation. They should be"
    " standardised by those of the training points.",
    "unscaled queries": "The training points are standardised, and the queries are not.",
}


class Unsettled(Exception):
    """The textbook settles nothing in this scene, as when a covariance is singular."""


@dataclass
class Textbook(ABC):
    model: Any  # the project's own, unfitted, with the options of `like`
    stated: dict[str, Any]  # `like` itself. What it leaves out may be read in several ways.
    classifier: dict[str, Any]  # the part of it that the API takes

    own_mistakes: ClassVar[dict[str, str]]
    # Those that are so common that they are also tried together with each of the others.
    common: ClassVar[tuple[str, ...]] = ()
    # The words for each departure that a reading can have.
    conventions: ClassVar[dict[str, str]] = {}
    is_for_two_classes: ClassVar[bool] = False  # more are an extension that code may lack

    @abstractmethod
    def _fit(self, X: Floats, y: Ints, version: Version, working: Working) -> Decide:
        """`y` and the labels decided are positions among the classes."""

    def fit(self, X: Floats, y: Ints, version: Version, working: Working | None = None) -> Decide:
        checkpoint()
        rows = slice("no first point" in version, -1 if "no last point" in version else None)
        last = -1 if "no last feature" in version else 2 if "two features" in version else None
        X, (classes, codes) = X[rows, :last], np.unique(y[rows], return_inverse=True)
        scale = _scaling(X, version) if self.standardizes(version) else np.asarray
        try:
            with np.errstate(all="ignore"):
                decide = self._fit(scale(X), codes, version, {} if working is None else working)
        except Unsettled:
            return lambda queries: (np.full(len(queries), y[0]), np.zeros(len(queries), bool))

        def decide_labels(queries: Floats) -> tuple[Ints, Bools]:
            queries = queries[:, :last]
            if "own scale" in version:
                queries = _scaling(queries, version)(queries)
            elif "unscaled queries" not in version:
                queries = scale(queries)
            with np.errstate(all="ignore"):
                found, is_settled = decide(queries)
            return found if "position" in version else classes[found], is_settled

        return decide_labels

    def standardizes(self, version: Version) -> bool:
        if self.model.standardize:
            return "unstandardised" not in version
        return "standardised" in version

    def open_choices(self) -> list[list[str]]:
        """For each convention that `like` leaves open, the departures that are just as right."""
        return [["sample deviation"]] if self.model.standardize else []

    def readings(self) -> list[Version]:
        choices = product(*(["", *others] for others in self.open_choices()))
        return sorted((frozenset(chosen) - {""} for chosen in choices), key=len)

    def mistakes(self) -> dict[str, str]:
        return self.own_mistakes | _ANY_CLASSIFIER

    def options(self, reading: Version, classes: int) -> dict[str, Any]:
        """Those with which the project's own model comes nearest to this reading."""
        return {}

    def fewest_points(self) -> int:
        return 2

    def unit(self) -> float:
        """The length that scenes are drawn in."""
        return 1

    def priors(self, y: Ints) -> Floats:
        counts = np.bincount(y)
        return np.full(len(counts), 1 / len(counts)) if "priors" in self.stated else counts / len(y)


def highest(scores: Floats, margin: Floats | float) -> tuple[Ints, Bools]:
    """The class with the highest score, and whether it leads by more than the margin."""
    if scores.shape[1] < 2:
        return np.zeros(len(scores), np.intp), np.zeros(len(scores), bool)
    ranked = np.sort(scores, axis=1)
    return scores.argmax(axis=1), ranked[:, -1] - ranked[:, -2] > margin


def with_ones(X: Floats) -> Floats:
    """The bias is then the last of the weights."""
    return np.column_stack([X, np.ones(len(X))])


def _scaling(X: Floats, version: Version) -> Callable[[Floats], Floats]:
    """A constant feature becomes NaN, with which nothing is settled."""
    deviation = X.std(axis=0, ddof=int("sample deviation" in version and len(X) > 1))
    mean, deviation = X.mean(axis=0), np.where(deviation > 0, deviation, np.nan)
    return lambda rows: (rows - mean) / deviation
