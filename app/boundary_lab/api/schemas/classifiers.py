"""A request's `classifier`, checked against its entry in the registry."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, ValidationInfo, create_model

from boundary_lab.api.classifier_spec import Options
from boundary_lab.api.registry import SPECS
from boundary_lab.api.registry.your_code import YOUR_CODE
from boundary_lab.api.schemas.fields import context_of, few_fields

DEFAULT = SPECS[0].type


def _options(given: object, info: ValidationInfo) -> Options:
    if not isinstance(given, dict):
        raise ValueError("it must be an object")
    specs, chosen = context_of(info).specs, {"type": DEFAULT} | given
    few_fields(chosen)
    if chosen["type"] == YOUR_CODE.type and YOUR_CODE.type not in specs:
        raise ValueError("no server runs “code”; it runs only in the page, in your own browser")
    if not isinstance(chosen["type"], str) or chosen["type"] not in specs:
        raise ValueError(f"its type must be one of {', '.join(map(repr, specs))}")
    return specs[chosen["type"]].schema.model_validate(chosen)


# For the OpenAPI description, where the default classifier needs no `type`.
_TYPE: dict[str, Any] = {"type": (Literal[DEFAULT], DEFAULT)}
_DEFAULT_SCHEMA = create_model(
    SPECS[0].schema.__name__, __base__=SPECS[0].schema, __doc__=SPECS[0].description, **_TYPE
)
_UNION = reduce(or_, [spec.schema for spec in SPECS[1:]], _DEFAULT_SCHEMA)
_ANY_SCHEMA = Annotated[_UNION, Field(discriminator="type")]  # type: ignore[valid-type]
ClassifierOptions = Annotated[Options, PlainValidator(_options, json_schema_input_type=_ANY_SCHEMA)]
