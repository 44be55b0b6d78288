"""Numbers and names, checked against the limits that come as the validation context."""

from collections.abc import Sized
from types import NoneType
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    JsonValue,
    ValidationInfo,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from boundary_lab.api.context import Context
from boundary_lab.api.limits import Limits
from boundary_lab.arrays import Floats
from boundary_lab.refusal import Refusal

_MOST_FIELDS = 50
_LONGEST_FIELD = 1000
_NAME_TYPES: list[JsonValue] = [{"type": "string"}, {"type": "integer"}]


class Strict(BaseModel):
    """A typo in a field's name is refused, and so is text in place of a number."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _few_fields(cls, given: object) -> object:
        return few_fields(given)


def few_fields(given: object) -> object:
    """pydantic makes an error for every stray field, and each takes far more memory than it."""
    if isinstance(given, dict):
        at_most(len(given), _MOST_FIELDS, "fields")
        at_most(_longest_key(given), _LONGEST_FIELD, "characters in a field's name")
    return given


def _longest_key(given: dict[object, object]) -> int:
    """Every error under a key gets a copy of it, so keys are measured before their values."""
    return max((len(str(key)) for key in given), default=0)


def context_of(info: ValidationInfo) -> Context:
    assert isinstance(info.context, Context)
    return info.context


def limits(info: ValidationInfo) -> Limits:
    return context_of(info).limits


def at_most(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise ValueError(f"{count:,} {things} are more than the limit of {limit:,}")


def no_more_than(limit: str, things: str) -> BeforeValidator:
    """Counts entries before any is looked at, against the setting named by `limit`."""

    def check(entries: object, info: ValidationInfo) -> object:
        if isinstance(entries, dict | list):
            at_most(len(entries), getattr(limits(info), limit), things)
        if isinstance(entries, dict):
            at_most(_longest_key(entries), limits(info).max_name_length, "characters in a name")
        return entries

    return BeforeValidator(check)


def _bounded(value: float, info: ValidationInfo, power: int = 1) -> float:
    if abs(value) > (limit := limits(info).max_value ** power):
        raise ValueError(too_large_a_value(value, limit))
    return value


def too_large_a_value(value: float, limit: float) -> str:
    return f"{value:g} is larger in size than the limit of {limit:g}"


def _names(labels: list[Any], info: ValidationInfo) -> list[str]:
    at_most(len(labels), limits(info).max_points, "labels")
    _check_types(labels, {str, int}, "neither text nor an integer")
    names = list(map(str, labels))
    distinct = set(names)
    at_most(len(distinct), limits(info).max_classes, "classes")
    for name in distinct:
        _name(name, info)
    return names


def _group_names(groups: list[Any], info: ValidationInfo) -> list[Any]:
    at_most(len(groups), limits(info).max_points, "entries")
    _check_types(groups, {str, int, NoneType}, "not text, an integer or null")
    return groups


def _check_types(entries: list[Any], types: set[type], fault: str) -> None:
    if not set(map(type, entries)) <= types:
        position = next(at for at, entry in enumerate(entries) if type(entry) not in types)
        raise ValueError(f"entry {position} is {fault}")


def _name(name: str, info: ValidationInfo) -> str:
    if not name:
        raise ValueError("a class needs a name")
    at_most(len(name), limits(info).max_name_length, "characters in a name")
    return name


def check_shape(rows: list[list[Any]], most_rows: int, limits: Limits) -> None:
    at_most(len(rows), most_rows, "rows")
    width = len(rows[0])
    if len(set(map(len, rows))) > 1:
        odd = next(at for at, row in enumerate(rows) if len(row) != width)
        raise ValueError(f"row {odd} has {len(rows[odd])} values, but row 0 has {width}")
    at_most(width, limits.max_features, "features")


def _covariance(_: type, handler: GetCoreSchemaHandler) -> CoreSchema:
    def convert(rows: list[list[float]], info: ValidationInfo) -> Floats:
        if not rows:
            return np.empty((0, 0))
        check_shape(rows, limits(info).max_features, limits(info))
        matrix: Floats = np.array(rows) + 0.0  # −0 and 0 are one value
        _bounded(float(np.abs(matrix).max()), info, power=2)
        return matrix

    row = Annotated[list[float], Field(fail_fast=True, min_length=1)]
    rows = handler(Annotated[list[row], Field(fail_fast=True)])
    return core_schema.with_info_after_validator_function(convert, rows)


Number = Annotated[float, AfterValidator(_bounded)]
Weight = Annotated[float, Field(ge=0), AfterValidator(_bounded)]
Numbers = Annotated[list[Number], Field(fail_fast=True, min_length=1)]
Name = Annotated[str, AfterValidator(_name)]
Seed = Annotated[int, Field(ge=0, lt=2**32, description="Fixes whatever is drawn at random.")]
Labels = Annotated[
    list[Any],
    AfterValidator(_names),
    Field(json_schema_extra={"items": {"anyOf": _NAME_TYPES}}),
]
Groups = Annotated[
    list[Any],
    AfterValidator(_group_names),
    Field(json_schema_extra={"items": {"anyOf": [*_NAME_TYPES, {"type": "null"}]}}),
]
Covariance = Annotated[Floats, GetPydanticSchema(_covariance)]
Entry = TypeVar("Entry")
ByClass = Annotated[dict[Name, Entry], no_more_than("max_classes", "classes")]


def one_label_each(field: str, points: Sized, labels: Sized) -> None:
    if len(points) != len(labels):
        raise Refusal(field, f"there are {len(labels)} for {len(points)} points; give one for each")
