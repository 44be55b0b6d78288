"""Holds the chosen columns, their classes and their values to the limits."""

import numpy as np

from app.arrays import Floats
from app.data.tables.columns import Column
from app.data.tables.limits import TableLimits, past_limit
from app.data.tables.wording import quote, quote_all
from app.refusal import Refusal


def check_choice(features: list[Column], label: Column | None, limits: TableLimits) -> None:
    if len(features) > limits.features:
        names = quote_all([column.name for column in features])
        raise Refusal(
            "feature",
            f"{len(features):,} features are too many; choose at most {limits.features} of {names}",
        )
    for column in features:
        if column is label:
            raise Refusal("feature", f"{quote(column.name)} cannot be both label and feature")
        if features.count(column) > 1:
            raise Refusal("feature", f"{quote(column.name)} is chosen twice")
        if len(column.numbers) == 0:
            raise Refusal("feature", f"{quote(column.name)} holds no numbers")
        _check_name(column.name, "feature", limits)
    if label:
        _check_name(label.name, "label", limits)


def check_classes(classes: set[str], column: Column, limits: TableLimits) -> None:
    if len(classes) > limits.classes:
        raise past_limit(quote(column.name), limits.classes, "classes", "label")
    _check_name(max(classes, key=len), "label", limits)


def _check_name(name: str, field: str, limits: TableLimits) -> None:
    if len(name) > limits.name_length:
        raise past_limit(f"the name {quote(name)}", limits.name_length, "characters", field)


def check_values(
    points: Floats, lines: list[int], features: list[Column], limits: TableLimits
) -> None:
    too_large = np.argwhere(np.abs(points) > limits.value)
    if len(too_large):
        row, feature = too_large[0]
        raise Refusal(
            "file",
            f"{points[row, feature]:g} in {quote(features[feature].name)} on line {lines[row]} "
            f"is past the limit of {limits.value:g} in size; use larger units",
        )
