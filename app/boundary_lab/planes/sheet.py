"""A curved sheet, for classes that no flat plane can part.

From a row to its place: each of many classes has a centre, and a row lies between the centres by
how like each class it looks. Of two classes, it lies along the direction that parts them best.

From a place to its row: the sheet is pinned to a row at each of some anchors, and between them it
blends those rows. An anchor's row is the mean of the rows near it that have the commonest label.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.models import LogisticRegression
from boundary_lab.models.decision import softmax
from boundary_lab.planes.directions import fisher, leading, main_of_the_rest
from boundary_lab.planes.space import Space
from boundary_lab.planes.tilted import Tilted

# Two centres are about 1 apart. These are a class's spread about its own, and the most.
_SPREAD, REACH = 0.13, 0.4
_SHARPNESS = 3  # of the likeness
_BLEND = 0.25  # the least softness, so that one class turns into the next gradually
MOST_ANCHORS, _MOST_ANCHOR_CELLS = 240, 100_000
_PENALTY = 1
_WIDER, _ROWS_AROUND = 4, 10
_MEAN_OVER, _FAVOUR = 1.5, 4
_DECIMALS = 4  # a sheet travels with its scene, so it keeps few


@dataclass(frozen=True)
class Sheet(Tilted):
    # weights z + biases is the place or, with `centres`, each class's score and then its offsets.
    weights: Floats  # (2 or 3 × classes, inputs)
    biases: Floats
    centres: Floats | None  # (classes, 2)
    anchors: Floats  # (anchors, 2)
    pinned: Floats  # (anchors, inputs) the z of each
    softness: float  # within about this distance of an anchor, the sheet rounds off

    def places_of(self, Z: Floats) -> Floats:
        sums = Z @ self.weights.T + self.biases
        if self.centres is None:
            return np.asarray(sums)
        classes = len(self.centres)
        likeness, offsets = softmax(sums[:, :classes]), sums[:, classes:].reshape(-1, classes, 2)
        offsets /= np.maximum(np.linalg.norm(offsets, axis=2, keepdims=True) / REACH, 1)
        return np.asarray(np.sum(likeness[:, :, None] * (self.centres + offsets), axis=1))

    def z_at(self, places: Floats) -> Floats:
        """An anchor counts as 1 / d⁸, so a walk from one to the next blends the two evenly."""
        squares = _squared_distances(self.anchors, places) + self.softness**2
        shares = np.square(np.square(squares.min(axis=0) / squares))
        return np.asarray((self.pinned.T @ shares / shares.sum(axis=0)).T)


def curved_sheet(space: Space, Z: Floats, y: Ints, labels_of: Callable[[Floats], Ints]) -> Sheet:
    """`y` holds the model's own labels, from 0 up, and `labels_of` gives those of other rows."""
    weights, biases, centres = _of_two_classes(Z, y) if y.max() == 1 else _of_many_classes(Z, y)
    titles = ["Along the sheet", "Across the sheet"]
    sheet = Sheet("sheet", titles, space, _short(weights), _short(biases), centres, Z[:0], Z[:0], 0)
    places = sheet.places_of(Z)
    anchors, spacing = _anchors(places, min(MOST_ANCHORS, _MOST_ANCHOR_CELLS // Z.shape[1]))

    exponents = -_squared_distances(anchors, places) / (2 * spacing**2)
    is_class = y[:, None] == np.arange(y.max() + 1)
    votes = is_class / is_class.mean(axis=0) / is_class.shape[1]  # every label has as many in all
    # The wider surroundings count as a few rows, so that one or two make no island.
    around = softmax(exponents / _WIDER**2) @ votes
    commonest = (
        np.exp(exponents) @ votes + _ROWS_AROUND * around / around.sum(axis=1)[:, None]
    ).argmax(axis=1)
    nearness = softmax(exponents / _MEAN_OVER**2) + 1e-300
    nearness *= commonest[:, None] == y
    pinned = nearness @ Z / nearness.sum(axis=1, keepdims=True)
    _favour_usual_categories(pinned, commonest, space, Z, is_class)
    # A mean of rows can get another label than any of them. Then the nearest one stands in.
    strays = labels_of(space.rows(pinned)) != commonest
    pinned[strays] = Z[nearness[strays].argmax(axis=1)]
    softness = max(0.3 * spacing, 0 if centres is None else _BLEND)
    return replace(sheet, anchors=anchors, pinned=_short(pinned), softness=softness)


def _favour_usual_categories(
    pinned: Floats, labels: Ints, space: Space, Z: Floats, is_class: Bools
) -> None:
    """A mean has the commonest categories of all, which make a row of the commonest label, so a
    rare label's region would break into slivers. Each category's share is weighted by a power of
    P(category | label) / P(category)."""
    own = ~space.encoding.is_number
    mean, features = space.mean[own], space.encoding.features[own]
    counts = is_class.T @ (Z[:, own] + mean) + 1e-6
    ratios = counts / counts.sum(axis=0) / is_class.mean(axis=0)[:, None]
    shares = (pinned[:, own] + mean).clip(min=1e-9) * ratios[labels] ** _FAVOUR
    pinned[:, own] = shares / (shares @ (features[:, None] == features)) - mean


def _of_two_classes(Z: Floats, y: Ints) -> tuple[Floats, Floats, None]:
    """Logistic regression on the model's labels follows its boundary more closely than Fisher."""
    copy = LogisticRegression(penalty=_PENALTY).fit(Z, y)
    at_zero, *along_each = copy.decision_function(np.eye(Z.shape[1] + 1, Z.shape[1], k=-1))
    first = np.subtract(along_each, at_zero)
    first /= (Z @ first).std() or 1
    # Finer along the first axis, which is the one that decides.
    return np.array([4 * first, main_of_the_rest(Z, first)]), np.zeros(2), None


def _of_many_classes(Z: Floats, y: Ints) -> tuple[Floats, Floats, Floats]:
    """A class's score is −½ d² to its mean in Fisher's space, less what all classes share. Its
    offsets are along its own two principal components."""
    found = fisher(Z, y)
    means = found.means @ found.directions.T
    weights, biases = (
        [_SHARPNESS * means @ found.directions],
        [-_SHARPNESS / 2 * np.sum(means**2, axis=1)],
    )
    for label, mean in enumerate(found.means):
        variances, vectors = leading(Z[y == label], 2)
        weights.append(
            _SPREAD * vectors[:2] / np.sqrt(variances[:2, None].clip(min=1e-6 * Z.var()))
        )
        biases.append(-weights[-1] @ mean)
    return np.concatenate(weights), np.concatenate(biases), _short(_pushed_apart(means))


def _pushed_apart(means: Floats) -> Floats:
    """From where Fisher's plane has them, until each has room. A slight pull holds them in."""
    count = len(means)
    centres = means[:, :2] - means[:, :2].mean(axis=0)
    centres *= 0.3 * np.sqrt(count) / (np.sqrt(np.mean(centres**2) * 2) or 1)
    turns = 2.4 * np.arange(count)  # so that no two start at one place, or all on a line
    centres += 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    for _ in range(100):
        apart = centres[:, None] - centres
        distances = np.linalg.norm(apart, axis=2, keepdims=True) + np.eye(count)[:, :, None]
        centres = 0.99 * centres + 0.3 * np.sum(
            apart * (1 - distances).clip(min=0) / distances, axis=1
        )
    return np.asarray(centres)


def _anchors(places: Floats, most: int) -> tuple[Floats, float]:
    """The middles of the cells that hold a point, in the finest grid that has few enough."""
    spacing = float(places.std(axis=0).max() / 8) or 1.0
    while len(cells := np.unique(np.floor(places / spacing) @ [1, 1j])) > min(
        most, len(places) / 3 + 4
    ):
        spacing *= 1.15
    return _short((np.column_stack([cells.real, cells.imag]) + 0.5) * spacing), spacing


def _squared_distances(A: Floats, B: Floats) -> Floats:
    return np.asarray((A[:, :1] - B[:, 0]) ** 2 + (A[:, 1:] - B[:, 1]) ** 2)


def _short(values: Floats) -> Floats:
    size = float(np.abs(values).max(initial=0)) or 1
    return np.asarray(values.round(_DECIMALS - int(np.floor(np.log10(size)))) + 0.0)
