"""The exceptions for input that cannot be answered."""

from collections.abc import Mapping
from typing import Any

# For the types of pydantic's errors, with the fields of their context.
_CAUSES = {
    kind: cause
    for kinds, cause in {
        "value_error": "{error}",
        "missing": "it is missing",
        "extra_forbidden unexpected_keyword_argument": "there is no such field; check its spelling",
        "json_invalid": "it is not valid JSON: {error}",
        "bool_type bool_parsing": "it must be true or false",
        "int_type int_parsing int_from_float": "it must be a whole number",
        "int_parsing_size": "it has too many digits",
        "float_type float_parsing": "it must be a number",
        "finite_number": "it must be a finite number, not NaN or infinite",
        "string_type string_unicode": "it must be text",
        "list_type tuple_type": "it must be an array",
        "dict_type model_type dataclass_type": "it must be an object",
        "literal_error": "it must be {expected}",
        "greater_than": "it must be above {gt:.15g}",
        "greater_than_equal": "it must be at least {ge:.15g}",
        "less_than": "it must be below {lt:.15g}",
        "less_than_equal": "it must be at most {le:.15g}",
        "too_short string_too_short": "its length must be at least {min_length:,}",
        "too_long string_too_long": "its length must be at most {max_length:,}",
    }.items()
    for kind in kinds.split()
}


class Refusal(Exception):
    """Names the field at fault and the cause, in words meant for the user."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field, self.cause = field, cause
        self.more: dict[str, object] = {}  # further fields of the answer


class NotKept(Refusal):
    """The request names lists by hashes that this server does not have."""

    def __init__(self, missing: list[str]) -> None:
        super().__init__(missing[0], "no list with this hash is kept here; send it again in `keep`")
        self.more["missing"] = missing


class NotFound(Refusal):
    """There is no example or data set of that name."""


class OptionError(ValueError):
    """A model cannot be fitted with this value of one of its options."""

    def __init__(self, option: str, cause: str) -> None:
        super().__init__(option, cause)
        self.option, self.cause = option, cause

    def __str__(self) -> str:
        return f"{self.option}: {self.cause}"


def cause_of(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors, in the words of a refusal."""
    cause = _CAUSES.get(error["type"])
    return cause.format(**error.get("ctx", {})) if cause else str(error["msg"])
