"""All that stands between a table and a model: fill, encode, scale, reduce, monomials.

    rows  ──fill, encode, reduce──▶  inputs  ──scale, monomials──▶  X

The inputs have names, and are in their own units. Each fit has its own preparation, so nothing is
learnt from the rows that the fit is judged on.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.encoding import Encoding, Input, identifiers
from boundary_lab.features.moments import Standardizer
from boundary_lab.features.monomials import Monomials
from boundary_lab.features.reducing import PrincipalComponents, best_first, separations
from boundary_lab.features.table import Table
from boundary_lab.numerics.powers import would_overflow
from boundary_lab.numerics.weights import Weights
from boundary_lab.refusal import OptionError

MOST_INPUTS = 2048
Reduction = Literal["pca", "best"]


@dataclass(frozen=True)
class Recipe:
    """What a model asks of its preparation."""

    standardize: bool | None = None  # by default, only numbers that stand beside categories
    keeps_units: bool = False  # the model applies `scaling` in its own way, or needs none
    keeps_gaps: bool = False  # the model leaves them out, so they are not filled
    one_hot: bool = True  # if not, X has the table's own columns, as `Encoding.by_column` says
    degree: int | None = None  # of the monomials, which end in a 1 for the bias
    levels_powers: bool = False  # the monomials above degree 1 are centred and scaled down
    reduce: Reduction | None = None
    dimensions: int = 2


class Preparation:
    def __init__(self, table: Table, y: Ints, recipe: Recipe, weights: Weights = None) -> None:
        self.columns, self.recipe = table.columns, recipe
        self.identifiers = identifiers(table, weights)
        features = [at for at in range(len(table.columns)) if at not in self.identifiers]
        # A column of gaps alone has no median or scale, so a query's value would swamp the rest.
        is_empty = np.asarray(np.isnan(table.values).all(axis=0))
        self.empty = [] if is_empty[features].all() else np.flatnonzero(is_empty).tolist()
        features = [at for at in features if at not in self.empty]
        encoding = _encoding(table, features, weights, keeps_gaps=False)
        has_categories = not encoding.is_number.all()
        self.standardized = has_categories if recipe.standardize is None else recipe.standardize
        self.most_dimensions = len(features)

        self.separations: Floats | None = None
        if recipe.reduce == "best":
            self.separations = separations(
                encoding(table.values), y, encoding, len(self.columns), weights
            )
            features = sorted(
                best_first(self.separations, y, encoding, weights)[: recipe.dimensions]
            )
        keeps_gaps = recipe.keeps_gaps and recipe.reduce != "pca"
        if keeps_gaps or recipe.reduce == "best":
            encoding = _encoding(table, features, weights, keeps_gaps)
        self.encoding, self.inputs = encoding, encoding.inputs

        # A 1 or 0 has no unit, and would grow large for a rare category if it were standardised.
        self.scaling: Standardizer | None = None
        if self.standardized:
            X = encoding(table.values)
            filled = np.where(np.isnan(X), encoding.medians, X) if keeps_gaps else X
            self.scaling = Standardizer(filled, encoding.is_number, weights)

        self.components: PrincipalComponents | None = None
        if recipe.reduce == "pca":
            # They are found after scaling, and are not scaled again.
            self.scaling_before, self.scaling = self.scaling, None
            self.components = PrincipalComponents(
                self._scaled(table.values), recipe.dimensions, weights
            )
            self.most_dimensions = self.components.rank
            numbers = range(1, len(self.components.variances) + 1)
            self.inputs = [Input(f"PC{number}", "component") for number in numbers]

        self._is_by_column = not recipe.one_hot and not self.components
        # For each column of X, before any monomials: the first input that it stands for.
        self.firsts = encoding.firsts if self._is_by_column else np.arange(len(self.inputs))

        self.monomials: Monomials | None = None
        if recipe.degree is not None:
            self.monomials = Monomials(self.inputs, recipe.degree)
            if recipe.degree > 1:
                X = self.scaled(self.inputs_of(table.values))
                if would_overflow(X, recipe.degree):
                    raise OptionError(
                        "degree", "the features' powers are too large; standardise them"
                    )
                if recipe.levels_powers:
                    self.monomials.level(X, weights)

    def __call__(self, rows: Floats) -> Floats:
        """X, as the model's formulas take it."""
        if self._is_by_column:
            return self.encoding.by_column(rows)
        X = self.inputs_of(rows)
        X = X if self.recipe.keeps_units else self.scaled(X)
        return self.monomials(X) if self.monomials else X

    def inputs_of(self, rows: Floats) -> Floats:
        return self.components(self._scaled(rows)) if self.components else self.encoding(rows)

    def scaled(self, inputs: Floats) -> Floats:
        return self.scaling(inputs) if self.scaling else inputs

    @property
    def scale(self) -> Floats:
        """What each input is divided by."""
        return self.scaling.scale if self.scaling else np.ones(len(self.inputs))

    @property
    def width(self) -> int:
        """Of X."""
        return self.monomials.width if self.monomials else len(self.firsts)

    @property
    def is_plain(self) -> bool:
        """Whether the inputs are the table's own columns."""
        return self.encoding.is_plain and self.components is None

    def cuts(self, along_x: Sequence[Floats]) -> list[Floats] | None:
        """From the only values in each column of X at which a label can change, to those of each
        column of numbers. A component mixes the columns, so then there are none."""
        if self.components:
            return None
        cuts: list[Floats] = [np.empty(0) for _ in self.columns]
        for first, own in zip(self.firsts.tolist(), along_x, strict=True):
            if self.encoding.is_number[first]:
                cuts[self.encoding.features[first]] = own
        return cuts

    def every_input(self) -> list[Input]:
        """Those of the encoding, and in its place one for each column that is left out."""
        unused = set(range(len(self.columns))) - set(self.encoding.features.tolist())
        others = [Input(self.columns[at].name, "number", at) for at in unused]
        return sorted(self.encoding.inputs + others, key=lambda one: one.feature or 0)

    def weights_on_table(self, W: Floats) -> Floats:
        """From rows of weights on X, with the bias last, to the same sums of `every_input`."""
        w, b = W[:, :-1], W[:, -1]
        scaling = None if self.recipe.keeps_units else self.scaling
        if self.components:
            w, scaling = w @ self.components.directions, self.scaling_before
            b = b - w @ self.components.mean
        if scaling:
            w = w / scaling.scale
            b = b - w @ scaling.mean
        is_used = np.isin([one.feature or 0 for one in self.every_input()], self.encoding.features)
        on_table = np.zeros((len(W), len(is_used) + 1))
        on_table[:, np.flatnonzero(is_used)], on_table[:, -1] = w, b
        return on_table

    def _scaled(self, rows: Floats) -> Floats:
        X = self.encoding(rows)
        return self.scaling_before(X) if self.scaling_before else X


def _encoding(table: Table, features: list[int], weights: Weights, keeps_gaps: bool) -> Encoding:
    encoding = Encoding.fit(table, features, keeps_gaps, weights)
    if not encoding.inputs:
        cause = "no column can be a feature: text that is nearly all different is left out"
        raise OptionError("columns", f"{cause}, unless its type is declared as 'category'")
    if len(encoding.inputs) > MOST_INPUTS and not encoding.is_plain:
        counts = np.bincount(encoding.features)
        name = table.columns[int(counts.argmax())].name
        raise OptionError(
            "columns",
            f"with an input for each category there are {len(encoding.inputs):,}, and the most is"
            f" {MOST_INPUTS:,}; leave out a column such as “{name}”, which has {counts.max():,}",
        )
    return encoding
