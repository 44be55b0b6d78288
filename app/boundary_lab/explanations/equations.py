"""The equation gᵢ(x) − gⱼ(x) = 0 of the boundary between two classes, and the name of its shape."""

from dataclasses import replace
from itertools import combinations
from math import comb
from typing import Any, TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Explanation
from boundary_lab.explanations.polynomial import Quadratic
from boundary_lab.models.signs import SignClassifier
from boundary_lab.numerics.covariance import outer
from boundary_lab.numerics.rounding import TOLERANCE, zero_if_cancelled

_FLAT_NAMES = {1: "point", 2: "line", 3: "plane"}
# Beyond so many inputs or classes, answers leave out the tables of numbers that nobody would read.
MANY_INPUTS, _MANY_CLASSES = 64, 20
MOST_COEFFICIENTS = 12_200


class Equation(TypedDict):
    """xᵀ `square` x + `linear` · x + `constant` = 0"""

    #: The first is preferred where the left side is above 0. For the perceptron and the SVM on two
    #: classes, that side is the score itself, so the positive class comes first.
    between: tuple[str, str]
    #: `point`, `two points`, `line`, `two lines`, `parabola`, `ellipse`, `hyperbola`, `plane`,
    #: `hyperplane`, `quadric` or `none`
    shape: str
    square: Floats | None  #: A matrix. Null stands for zeros, with over 64 inputs or 20 classes.
    linear: Floats
    constant: float
    loss_term: float  #: The part of `constant` that comes from the loss matrix
    solved: Floats | None  #: With two inputs: a, b and c of x₂ = a + b x₁ + c x₁², if it can be
    roots: Floats | None  #: With one input: the places where the sign changes, in order


def boundary_equations(explanation: Explanation[Any]) -> tuple[list[Equation] | None, str | None]:
    """An equation for each pair of classes that can win, or else the reason why there is none."""
    model, discriminants = explanation.model, explanation.polynomials()
    if discriminants is None:
        return (
            None,
            "The boundaries of this classifier follow no single polynomial of degree 1 or 2.",
        )
    # Scores without posteriors have the loss in them already.
    by_scores = not hasattr(model, "predict_proba")
    error_costs = np.ones(len(model.loss_)) if by_scores else _error_costs(model.loss_)
    if error_costs is None:
        return None, (
            "Under this loss matrix the risks are sums over several classes, or one decision is"
            " never worse, so no equation gᵢ(x) = gⱼ(x) describes the boundary."
        )

    inputs = len(explanation.preparation.inputs)
    is_large = inputs > MANY_INPUTS or len(discriminants) > _MANY_CLASSES
    if is_large:
        first_square, *squares = (g.square for g in discriminants.values())
        is_flat = all(np.array_equal(one, first_square) for one in squares)  # type: ignore[arg-type]
        count = comb(len(discriminants), 2) * inputs * (1 if is_flat else inputs)
        if count > MOST_COEFFICIENTS:
            return None, f"The equations are left out, since they would have {count:,} terms."

    names = [explanation.problem.classes[code] for code in model.classes_.tolist()]
    # The cost of missing a class acts just as a larger prior would.
    log_costs = dict(zip(names, np.log(np.abs(error_costs)).tolist(), strict=True))
    weighed = {
        name: replace(g, constant=g.constant + log_costs[name])
        for code, name in zip(model.classes_.tolist(), names, strict=True)
        if (g := discriminants.get(code))
    }
    if isinstance(model, SignClassifier) and len(weighed) == 2:
        # The one score w·x + b is above 0 for the positive class, and its equation keeps that sign.
        negative, positive = list(weighed)[:: 1 if model.positive_ else -1]
        return [equation_between((positive, negative), weighed[positive], weighed[negative])], None
    # Where a wrong decision costs less than the right one, the less likely class is preferred.
    order = 1 if error_costs[0] > 0 else -1
    equations = []
    for between in combinations(weighed, 2):
        first, second = between[::order]
        loss_term = log_costs[first] - log_costs[second]
        equations.append(
            equation_between(between, weighed[first], weighed[second], loss_term, is_large)
        )
    return equations, None


def _error_costs(loss: Floats) -> Floats | None:
    """For each true class, how much more a wrong decision costs than the right one; or None if
    that depends on which wrong decision it is."""
    classes = len(loss)
    if classes == 1:
        return np.ones(1)
    extra = (loss - np.diagonal(loss)[:, None])[~np.eye(classes, dtype=bool)].reshape(classes, -1)
    error_costs: Floats = extra[:, 0]
    even = np.allclose(extra, error_costs[:, None], rtol=TOLERANCE, atol=0)
    reversed_pair = classes == 2 and (error_costs < 0).all()
    return error_costs if even and ((error_costs > 0).all() or reversed_pair) else None


def equation_between(
    between: tuple[str, str],
    g: Quadratic,
    h: Quadratic,
    loss_term: float = 0.0,
    omits_zeros: bool = False,
) -> Equation:
    middle = zero_if_cancelled(g.origin + h.origin, np.abs(g.origin)) / 2
    g, h, inputs = g.about(middle), h.about(middle), len(middle)
    g_square, h_square = (np.zeros((1, 1)) if one.square is None else one.square for one in (g, h))
    if g.unit is None:
        # One unit along each feature is about one standard deviation.
        sharpness = np.sqrt(np.abs(np.diagonal(g_square + h_square)))
        sizes = outer(sharpness), sharpness, np.ones(())
    else:
        # Scores that are no logarithms of densities can have any size.
        sharpness = 1 / g.unit
        sizes = np.abs(g_square), np.abs(g.linear), np.abs(np.array(g.constant))
    square = _without_noise(g_square - h_square, sizes[0])
    difference = Quadratic(
        middle,
        square if square.any() else None,
        _without_noise(g.linear - h.linear, sizes[1]),
        float(_without_noise(np.array(g.constant - h.constant), sizes[2])),
    )
    plain = difference.about(np.zeros(inputs))
    shape = _shape(difference, sharpness)
    zeros = None if omits_zeros or inputs > MANY_INPUTS else np.zeros((inputs, inputs))
    return {
        "between": between,
        "shape": shape,
        "square": zeros if plain.square is None else square,
        "linear": plain.linear,
        "constant": plain.constant,
        "loss_term": loss_term,
        "solved": _solved(plain, square) if inputs == 2 else None,
        "roots": _roots(difference, square[0, 0], shape) if inputs == 1 else None,
    }


def _without_noise(values: Floats, sizes: Floats) -> Floats:
    """Terms that cancel should be exactly 0."""
    return np.where(np.abs(values) > TOLERANCE * sizes, values, 0)


def _shape(equation: Quadratic, sharpness: Floats) -> str:
    features = len(equation.linear)
    # A perceptron's squares of tiny features can underflow here.
    if equation.square is None or not (square := equation.square / outer(sharpness)).any():
        return _FLAT_NAMES.get(features, "hyperplane") if equation.linear.any() else "none"

    # Along its principal axes the equation is Σ aᵢuᵢ² + Σ bᵢuᵢ + c. Complete the squares.
    a, principal = np.linalg.eigh(square)
    b = (equation.linear / sharpness) @ principal
    curved = np.abs(a) > TOLERANCE * np.abs(a).max()
    if (np.abs(b[~curved]) > TOLERANCE * max(np.abs(a).max(), np.abs(b).max())).any():
        return "parabola" if features == 2 else "quadric"
    completed = b[curved] ** 2 / (4 * a[curved])
    level = completed.sum() - equation.constant  # now Σ aᵢ(uᵢ − centreᵢ)² = level
    through_centre = abs(level) <= TOLERANCE * (np.abs(completed).sum() + abs(equation.constant))
    one_sign = a[curved].min() * a[curved].max() > 0
    if one_sign and (through_centre or level * a[curved][0] < 0):
        return "none"
    if features != 2:
        return "two points" if features == 1 else "quadric"
    if through_centre or not curved.all():
        return "two lines"
    return "ellipse" if one_sign else "hyperbola"


def _roots(equation: Quadratic, a: float, shape: str) -> Floats:
    """Where a u² + b u + c changes its sign, for one feature."""
    b, c = equation.linear[0], equation.constant
    if shape == "none":
        return np.empty(0)
    if shape == "point":
        return np.array([equation.origin[0] - c / b])
    # The school formula would subtract two nearly equal numbers where a is small.
    q = -(b + np.copysign(np.sqrt(b**2 - 4 * a * c), b)) / 2
    return np.sort(equation.origin + np.array([q / a, c / q]))


def _solved(equation: Quadratic, square: Floats) -> Floats | None:
    """a, b and c in x₂ = a + b x₁ + c x₁², if x₂ appears in no other way."""
    if square[1:].any() or not equation.linear[1]:
        return None
    terms = np.array([equation.constant, equation.linear[0], square[0, 0]])
    solved: Floats = terms / -equation.linear[1] + 0.0
    return solved
