"""Every refusal names the field and the cause."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from pydantic import BaseModel, ValidationError

from boundary_lab.api.encoding import Json, as_json
from boundary_lab.refusal import Refusal, cause_of

_MOST_REPORTED = 3
# pydantic names each type that a value may have as one more step of its path.
_ALTERNATIVES = ("constrained-", "literal[", "form[")


class Refused(TypedDict):
    detail: str  #: The field and the cause, for up to three faults
    field: str  #: Where the first fault is, such as `points[0][1]`
    cause: str  #: What is wrong there
    missing: NotRequired[list[str]]  #: With 409: the lists to send again
    hashes: NotRequired[dict[str, str]]  #: As in an answer


class Invalid(Refusal):
    """A request that does not fit its schema, from pydantic's error about the part of it that
    lies `within` some field."""

    def __init__(self, invalid: ValidationError, *within: str) -> None:
        causes: dict[str, str] = {}
        for error in invalid.errors():
            causes.setdefault(_field((*within, *error["loc"])), cause_of(error))
        faults = list(causes.items())[:_MOST_REPORTED]
        super().__init__(*faults[0])
        self.args = ("; ".join(f"{field}: {cause}" for field, cause in faults),)


def checked(given: Mapping[str, Any], schema: type[BaseModel], argument: str) -> Json:
    """For an argument in Python that has the shape of a field. Raises `ValueError`."""
    plain = as_json(dict(given))
    try:
        schema.model_validate(plain)
    except ValidationError as error:
        raise ValueError(str(Invalid(error, argument))) from None
    return plain


def too_large(limit: int) -> Refusal:
    return Refusal("body", f"it is larger than the limit of {limit / 1e6:g} MB")


def refused(refusal: Refusal) -> dict[str, object]:
    return {"detail": str(refusal), "field": refusal.field, "cause": refusal.cause, **refusal.more}


def _field(location: Sequence[int | str]) -> str:
    # A fault in a key belongs to the object that has it.
    location = location[:-2] if location and location[-1] == "[key]" else location
    parts = [part for part in location if not str(part).startswith(_ALTERNATIVES)]
    steps = (f"[{part}]" if isinstance(part, int) else f".{part[:100]}" for part in parts)
    return "".join(steps).removeprefix(".") or "body"
