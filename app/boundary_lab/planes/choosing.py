"""How faithful a plane is to a model, and which plane is the most faithful."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil, comb

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches, checkpoint
from boundary_lab.features.reducing import best_first, separations
from boundary_lab.features.table import Table
from boundary_lab.planes.flat import Flat, fisher_plane, pca_plane, plane_through
from boundary_lab.planes.sheet import Sheet, curved_sheet
from boundary_lab.planes.slice import Slice
from boundary_lab.planes.space import Space

Plane = Slice | Flat | Sheet
Classify = Callable[[Floats], Ints]

# A simpler plane wins unless another is so much more faithful.
_ABOUT_AS_GOOD, _SHEET_MUST_GAIN = 0.01, 0.02
_GOOD_ENOUGH_FLAT = 0.94
_FOLDS, _ENOUGH_JUDGED = 3, 250
_MOST_TRIED, _MOST_FOR_A_SHEET, _MOST_JUDGED = 1800, 3000, 3000


def colours_under(plane: Plane, rows: Floats, classify: Classify) -> Ints:
    """The label that the picture has where each row is drawn."""
    return np.concatenate([classify(plane.rows(plane.places(some))) for some in _in_batches(rows)])


def _in_batches(rows: Floats) -> Iterator[Floats]:
    """Large ones, since someone else's model may be slow to start."""
    return (rows[some] for some in batches(len(rows), rows.shape[1] // 3 + 16))


def faithfulness(colours: Ints, labels: Ints) -> float:
    """The share of the rows whose colour is the model's own label for them. It is averaged over
    those labels, so one colour everywhere scores only 1 over their number."""
    counts = np.bincount(labels)
    return float(np.mean(np.bincount(labels, colours == labels)[counts > 0] / counts[counts > 0]))


@dataclass(frozen=True)
class Planes:
    """Makes the planes of one model on one table."""

    table: Table
    labels: Ints  # the model's own
    classify: Classify
    space: Space
    Z: Floats
    names: Sequence[str | None] = ()  # of the labels, for the working

    @classmethod
    def of(
        cls, table: Table, labels: Ints, classify: Classify, standardize: bool | None = None
    ) -> "Planes":
        space = Space.of(table, standardize)
        return cls(table, labels, classify, space, space(table.values))

    def make(
        self,
        kind: str,
        shrinkage: float | None = None,
        through: Ints | Sequence[int] | None = None,
        numbers: Sequence[int] | None = None,
    ) -> Plane:
        """`through` are three of the table's rows, which the user may know by other `numbers`."""
        if kind != "best" and self.Z.shape[1] < 2:
            raise ValueError("it needs at least two features")
        plane: Plane
        if kind == "through":
            if through is None:
                raise ValueError("give a kind, or three rows for it to go `through`")
            plane = plane_through(self.space, self.Z[list(through)], numbers or list(through))
        elif kind == "fisher":
            plane = self.fisher(shrinkage)
        else:
            plane = self.best() if kind == "best" else self.pca() if kind == "pca" else self.sheet()
        return plane if isinstance(plane, Slice) else plane.with_arrows(self.Z)

    def faithfulness(self, plane: Plane) -> float:
        """On the table's rows, or on a sample of very many."""
        rows = _shuffled(len(self.Z))[:_MOST_JUDGED]
        colours = colours_under(plane, self.table.values[rows], self.classify)
        return faithfulness(colours, self.labels[rows])

    def pairs(self, count: int) -> list[Slice]:
        """At least so many, if there are: those among the features that part the labels best."""
        features = next(some for some in range(count + 2) if comb(some, 2) >= count)
        encoding, y = self.space.encoding, self._y()
        shares = separations(encoding(self.table.values), y, encoding, len(self.table.columns))
        best = best_first(shares, y, encoding)[:features]
        return [Slice.through(self.space.rest, pair, self.table) for pair in combinations(best, 2)]

    def pca(self) -> Flat:
        return pca_plane(self.space, self.Z)

    def fisher(self, shrinkage: float | None = None) -> Flat:
        """With only one label there is nothing to part, and it is the principal components."""
        y = self._y()
        if not y.max():
            return self.pca()
        classes = [self.names[label] for label in np.unique(self.labels)] if self.names else []
        return fisher_plane(self.space, self.Z, y, shrinkage, classes)

    def sheet(self) -> Flat | Sheet:
        some = self._among(_shuffled(len(self.Z))[:_MOST_FOR_A_SHEET])
        known, y = np.unique(some.labels, return_inverse=True)
        if len(known) == 1:
            return self.pca()

        def labels_of(rows: Floats) -> Ints:
            labels = self.classify(rows)
            return np.where(np.isin(labels, known), known.searchsorted(labels), -1)

        return curved_sheet(self.space, some.Z, y, labels_of)

    def best(self) -> Plane:
        """The most faithful on rows that it was not fitted to, unless a simpler one is about as
        good. Two columns are the simplest, and a sheet is tried only if no flat plane will do."""
        if len(self.table.columns) <= 2 or self.Z.shape[1] < 2 or len(self.Z) < 2 * _FOLDS:
            axes = range(min(len(self.table.columns), 2))
            return Slice.through(self.space.rest, list(axes), self.table)
        pairs = self.pairs(3)
        makers: list[Callable[[Planes], Plane]] = [
            *(lambda _, pair=pair: pair for pair in pairs),
            # On few rows these two often tie, and Fisher's then does better on new ones.
            Planes.fisher,
            Planes.pca,
        ]
        shares = self._validated(makers)
        if shares.max() < _GOOD_ENOUGH_FLAT:
            (of_sheet,) = self._validated([Planes.sheet])
            if of_sheet > shares.max() + _SHEET_MUST_GAIN:
                return self.sheet()
        best_pair = int(shares[: len(pairs)].argmax()) if pairs else len(pairs)
        order = [best_pair, *range(len(pairs), len(makers))]
        return next(makers[at](self) for at in order if shares[at] >= shares.max() - _ABOUT_AS_GOOD)

    def _validated(self, makers: Sequence[Callable[["Planes"], Plane]]) -> Floats:
        """The faithfulness of each, on a third of the rows, or on more thirds in turn if few."""
        tried = _shuffled(len(self.Z))[:_MOST_TRIED]
        tried = tried[self.labels[tried].argsort(kind="stable")]
        fold = np.arange(len(tried)) % _FOLDS
        folds = min(ceil(_FOLDS * _ENOUGH_JUDGED / len(tried)), _FOLDS)
        judged, held_in = tried[fold < folds], fold[fold < folds]
        # For each maker, the row that stands at each judged row's place.
        backs = np.empty((len(makers), len(judged), len(self.table.columns)))
        for held in range(folds):
            checkpoint()
            others, rows = self._among(tried[fold != held]), self.table.values[tried[fold == held]]
            for make, back in zip(makers, backs, strict=True):
                plane = make(others)
                back[held_in == held] = plane.rows(plane.places(rows))
        del others
        colours = np.concatenate(
            [*map(self.classify, _in_batches(backs.reshape(-1, rows.shape[1])))]
        )
        labels = self.labels[judged]
        return np.array([faithfulness(own, labels) for own in colours.reshape(len(makers), -1)])

    def _among(self, rows: Ints) -> "Planes":
        table = replace(self.table, values=self.table.values[rows])
        return replace(self, table=table, labels=self.labels[rows], Z=self.Z[rows])

    def _y(self) -> Ints:
        return np.unique(self.labels, return_inverse=True)[1]


def _shuffled(count: int) -> Ints:
    return np.random.default_rng(0).random(count).argsort()
