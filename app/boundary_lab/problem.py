"""A classification problem: labelled points, priors, losses and, if known, the true densities."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.features.table import Column, Table, number_columns
from boundary_lab.models.decision import zero_one_loss
from boundary_lab.models.densities import Densities, Mixture
from boundary_lab.models.signs import obvious_positive
from boundary_lab.names import name_order
from boundary_lab.numerics.covariance import SMALLEST_VARIANCE
from boundary_lab.numerics.repeats import row_order
from boundary_lab.numerics.rounding import merge_rounded_values
from boundary_lab.refusal import Refusal


def class_codes(labels: Iterable[str], classes: Sequence[str], field: str) -> Ints:
    """Each label's position in `classes`."""
    code = {name: position for position, name in enumerate(classes)}
    try:
        return np.fromiter(map(code.__getitem__, labels), np.intp)
    except KeyError as error:
        known = ", ".join(f"“{name}”" for name in classes)
        raise Refusal(field, f"“{error.args[0]}” is not one of the classes ({known})") from None


@dataclass(frozen=True)
class Truth:
    """The distributions that the points really come from."""

    priors: Floats  # (classes,)
    densities: Densities

    def by_class(self) -> dict[int, tuple[float, Mixture]]:
        """As `BayesClassifier` takes them."""
        stack = self.densities
        return {
            code: (prior, Mixture(stack.weights[own], stack.means[own], stack.covariances[own]))
            for code, prior in enumerate(self.priors.tolist())
            for own in [stack.component_class == code]
        }


@dataclass(frozen=True)
class Problem:
    """The rows are sorted, so not even a rounding error depends on the order they came in."""

    classes: tuple[str, ...]
    columns: Sequence[Column]
    points: Floats  # (n, features) as the values of a `Table`
    y: Ints  # (n,) each point's class, as a position in `classes`
    rows: Ints  # (n,) each point's position in the user's own order
    counts: Ints  # (classes,)
    priors: Floats | None  # (classes,) only if the user gave them
    loss: Floats  # (classes, classes) loss[i, j] is that of deciding j when the truth is i
    truth: Truth | None
    reject: float | None = None  # the loss of not deciding
    positive: int | None = None  # which class, if there are two or only two have points
    groups: Ints | None = None  # (n,) numbered from 0; no fold parts the points of one

    @property
    def decisions(self) -> tuple[str | None, ...]:
        """The name for each of a `Decision`'s labels. The last is for a rejection."""
        return (*self.classes, None)

    @property
    def features(self) -> int:
        return int(self.points.shape[1])

    @property
    def table(self) -> Table:
        return Table(self.points, self.columns)

    @property
    def inputs(self) -> int:
        """About how many a model gets, with one for each category."""
        return sum(one.inputs(len(self.points)) for one in self.columns)

    @property
    def unit(self) -> str:
        """What is dealt into folds."""
        return "point" if self.groups is None else "group"

    @property
    def groups_per_class(self) -> Ints:
        """How many have a point of each class. Without groups, each point is its own."""
        if self.groups is None:
            return self.counts
        classes = len(self.classes)
        return np.bincount(np.unique(self.groups * classes + self.y) % classes, minlength=classes)

    def is_wrong(self, labels: Ints) -> Bools:
        """For a label at each point. A rejection is not wrong."""
        return np.asarray((labels != self.y) & (labels < len(self.classes)))


def make_problem(
    points: Floats,
    labels: Sequence[str],
    priors: Mapping[str, float] | None = None,
    loss: Mapping[str, Mapping[str, float]] | None = None,
    truth: Mapping[str, tuple[float, Mixture]] | None = None,
    reject: float | None = None,
    positive: str | None = None,
    columns: Sequence[Column] | None = None,
) -> Problem:
    """Turn class names into positions, and check that the parts fit together."""
    seen = set(labels)
    classes = name_order(truth or seen)
    if missing := seen - set(classes):
        raise Refusal("truth", f"it must cover every label, and lacks “{min(missing)}”")
    if len(points):
        points = merge_rounded_values(points)
        spreads = np.fmax.reduce(points) - np.fmin.reduce(points)
        if np.any((spreads > 0) & (spreads < 1e10 * SMALLEST_VARIANCE**0.5)):
            raise Refusal("points", "a feature varies by less than 1e-90; use a smaller unit")

    y = class_codes(labels, classes, "labels")
    rows = row_order(points, y)
    return Problem(
        classes,
        columns or number_columns(points.shape[1]),
        points[rows],
        y[rows],
        rows,
        np.bincount(y, minlength=len(classes)),
        None if priors is None else _priors(priors, classes),
        _loss_matrix(loss or {}, classes),
        _truth(truth, classes) if truth else None,
        reject,
        _positive(positive, classes, seen),
    )


def with_groups(problem: Problem, names: Sequence[Hashable]) -> Problem:
    """`names` are in the user's order. None is a group of its own. There are no groups if all
    the points share one, or if no two do."""
    keys = [(row,) if names[row] is None else names[row] for row in problem.rows.tolist()]
    code = {key: position for position, key in enumerate(dict.fromkeys(keys))}
    groups = np.fromiter(map(code.__getitem__, keys), np.intp)
    return replace(problem, groups=groups) if 1 < len(code) < len(keys) else problem


def _positive(chosen: str | None, classes: tuple[str, ...], seen: set[str]) -> int | None:
    if chosen is not None:
        class_codes([chosen], classes, "positive")
    pair = classes if len(classes) == 2 else tuple(name for name in classes if name in seen)
    if len(pair) != 2:
        return None
    return classes.index(chosen if chosen in pair else pair[obvious_positive(pair)])


def _shares(weights: Floats, field: str) -> Floats:
    if not weights.any():
        raise Refusal(field, "at least one class needs a prior above 0")
    return weights / float(weights.sum())


def _priors(priors: Mapping[str, float], classes: tuple[str, ...]) -> Floats:
    class_codes(priors, classes, "priors")
    for name in classes:
        if name not in priors:
            raise Refusal("priors", f"they must name every class, and lack “{name}”")
    return _shares(np.array([priors[name] for name in classes], dtype=float), "priors")


def _loss_matrix(loss: Mapping[str, Mapping[str, float]], classes: tuple[str, ...]) -> Floats:
    matrix = zero_one_loss(len(classes))
    for true, row in zip(class_codes(loss, classes, "loss"), loss.values(), strict=True):
        matrix[true, class_codes(row, classes, "loss")] = list(row.values())
    return matrix


def _truth(truth: Mapping[str, tuple[float, Mixture]], classes: tuple[str, ...]) -> Truth:
    priors, mixtures = zip(*(truth[name] for name in classes), strict=True)
    return Truth(_shares(np.array(priors, dtype=float), "truth"), Densities.of(mixtures))
