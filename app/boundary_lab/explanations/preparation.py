"""What the preparation did, in the words of the user's own columns."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.features.encoding import Input
from boundary_lab.features.preparation import Preparation
from boundary_lab.wording import counted


class Filled(TypedDict):
    """A `feature` with so many `gaps`, and the `median` that stands in for them."""

    feature: int
    gaps: int
    median: float


class Components(TypedDict):
    of: Sequence[Input]  #: The inputs that they are made of
    standardized: bool  #: Whether those were, first
    variances: Floats  #: Along each component
    shares: Floats  #: Of all the variance
    directions: Floats  #: A row for each component


class Prepared(TypedDict):
    inputs: Sequence[Input]  #: What the model gets. A classifier's own fields count these.
    filled: list[Filled]  #: In the query, or for `model` in the points
    unknown: list[int]  #: The features whose category in the query sets no input
    left_out: list[int]  #: The features that are names or ids
    separations: list[float | None] | None  #: With `reduce` = `best`: each feature's
    components: Components | None  #: With `reduce` = `pca`


def prepared(preparation: Preparation, rows: Floats) -> Prepared | None:
    """For the training points, or for one query. None if there was nothing to do."""
    encoding, pca, left_out = preparation.encoding, preparation.components, preparation.identifiers
    gaps = np.isnan(rows).sum(axis=0)
    if preparation.is_plain and not gaps.any() and preparation.separations is None:
        return None
    numbers = np.flatnonzero(encoding.is_number & (not encoding.keeps_gaps))
    separations = preparation.separations
    return Prepared(
        inputs=preparation.inputs,
        filled=[
            Filled(feature=feature, gaps=gaps[feature], median=median)
            for feature, median in zip(
                encoding.features[numbers], encoding.medians[numbers], strict=True
            )
            if gaps[feature]
        ],
        unknown=_unknown(preparation, rows[0]) if len(rows) == 1 else [],
        left_out=left_out,
        separations=None
        if separations is None
        else [None if at in left_out else one for at, one in enumerate(separations.tolist())],
        components=None
        if pca is None
        else Components(
            of=encoding.inputs,
            standardized=preparation.standardized,
            variances=pca.variances,
            shares=pca.shares,
            directions=pca.directions,
        ),
    )


def notes_on(preparation: Preparation) -> list[str]:
    notes = [
        f"“{preparation.columns[feature].name}” is no feature: it has too many different values."
        for feature in preparation.identifiers
    ]
    notes += [
        f"“{preparation.columns[feature].name}” is no feature: it has nothing but gaps."
        for feature in preparation.empty
    ]
    recipe, most = preparation.recipe, preparation.most_dimensions
    if recipe.reduce and recipe.dimensions > most:
        things = "feature" if recipe.reduce == "best" else "principal component"
        notes.append(f"The points have only {counted(most, things)}.")
    return notes


def _unknown(preparation: Preparation, row: Floats) -> list[int]:
    encoding = preparation.encoding
    is_set = np.bincount(encoding.features, encoding(row[None])[0] == 1) > 0
    categorical = np.unique(encoding.features[~encoding.is_number])
    return [feature for feature in categorical.tolist() if not is_set[feature]]
