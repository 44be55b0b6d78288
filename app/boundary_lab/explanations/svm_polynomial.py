"""The f(x) of an SVM with a linear or a quadratic kernel, multiplied out."""

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.polynomial import Quadratic
from boundary_lab.models.svm import SupportVectorClassifier
from boundary_lab.numerics.svm.machine import Machine


def as_quadratic(
    model: SupportVectorClassifier, machine: Machine, unit: Floats | None = None
) -> Quadratic:
    """f in the inputs' own units."""
    scaling, features = model.preparation_.scaling, model.X_.shape[1]
    origin, scale = (scaling.mean, scaling.scale) if scaling else (np.zeros(features), 1.0)
    points, beta = model.X_[machine.support], machine.alphas * machine.signs
    if model.kernel == "linear":
        w, place, value = machine.plane or (beta @ points, 0, machine.b)
        return Quadratic(origin + place * scale, None, w / scale, value, unit)

    # The kernel is (z · z′)^degree, for z = (1, √γ x).
    root = np.sqrt(model.gamma_)
    Z, scale = np.insert(points * root, 0, 1, axis=1), scale / root
    if model.degree == 1:
        w = machine.plane[0] if machine.plane else beta @ Z
        return Quadratic(origin, None, w[1:] / scale, machine.b, unit)
    # f = zᵀ M z + b, where M = Σ αᵢ yᵢ zᵢ zᵢᵀ. Its upper half is w, but for a factor of √2.
    if machine.plane:
        M = np.zeros((features + 1,) * 2)
        M[np.triu_indices(features + 1)] = machine.plane[0]
        M = (M + M.T) / np.where(np.eye(features + 1), 2, np.sqrt(2))
    else:
        M = (Z.T * beta) @ Z
    square = M[1:, 1:] / np.outer(scale, scale)
    return Quadratic(origin, square, 2 * M[0, 1:] / scale, machine.b, unit)
