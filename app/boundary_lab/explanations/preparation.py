"""What the preparation did, in the words of the user's own columns."""

from dataclasses import asdict
from typing import Any, TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.features.preparation import Preparation
from boundary_lab.wording import counted


class Filled(TypedDict):
    feature: int
    gaps: int
    median: float


class Components(TypedDict):
    of: list[dict[str, Any]]  # the inputs that they are made of
    standardized: bool  # whether those were, first
    variances: Floats
    shares: Floats  # of all the variance
    directions: Floats  # a row for each component


class Prepared(TypedDict):
    inputs: list[dict[str, Any]]
    filled: list[Filled]
    unknown: list[int]  # the features whose category sets no input
    left_out: list[int]  # the features that are names or ids
    separations: list[float | None] | None  # of each feature, if the best were kept
    components: Components | None


def prepared(preparation: Preparation, rows: Floats) -> Prepared | None:
    """For the training points, or for one query. None if there was nothing to do."""
    encoding, pca, left_out = preparation.encoding, preparation.components, preparation.identifiers
    gaps = np.isnan(rows).sum(axis=0)
    if preparation.is_plain and not gaps.any() and preparation.separations is None:
        return None
    numbers = np.flatnonzero(encoding.is_number & (not encoding.keeps_gaps))
    separations = preparation.separations
    return Prepared(
        inputs=list(map(asdict, preparation.inputs)),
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
            of=list(map(asdict, encoding.inputs)),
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
