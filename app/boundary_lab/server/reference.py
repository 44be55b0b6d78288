"""Describes the API's answers in /openapi.json, and so in /redoc and /docs.

An answer's type is the TypedDict or dataclass that the code fills in, and a field's description is
its `#:` comment. So the engine, which has no comments, pays nothing for them.
"""

import inspect
import re
import sys
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
from fastapi import FastAPI
from numpy.typing import NDArray
from pydantic import BaseModel

from boundary_lab.api.encoding import Json
from boundary_lab.api.refusals import Refused
from boundary_lab.api.registry import SPECS
from boundary_lab.api.routes import ROUTES
from boundary_lab.server.routes import PREFIX

DESCRIPTION = """
[Read what each field means](redoc), or [try a request](docs).

Indices of points and features count from 0, in the order that you sent them. Per-class lists follow
`classes`. A number that is not finite comes as null. In the source, docs/api.md has the other
conventions, and docs/fields.md says what an input is, and how many are "many".
"""
_PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
# The method of `Explanation` by which each classifier adds its own fields to an answer.
_OWN_FIELDS = {"explain": "working", "model": "parameters"}
_FIELD = re.compile(r"((?:    #: .*\n)*)    (\w+): .*?(?:  #: (.*))?\n")
_REFUSAL = "A refusal: 422 for a fault of the request, 409 for an unknown hash, 503 while busy"


def describe_answers(app: FastAPI) -> None:
    """FastAPI describes only the requests. This is added when it is first asked for."""
    of_requests = app.openapi

    def openapi() -> Json:
        if not app.openapi_schema:
            _add_answers(of_requests())
        return of_requests()

    app.openapi = openapi  # type: ignore[method-assign]


def _add_answers(description: Json) -> None:
    schemas = _Schemas(description["components"]["schemas"])
    for path, route in ROUTES.items():
        if isinstance(route.gives, tuple):
            answer = {"allOf": list(map(schemas.of, route.gives))}
        else:
            answer = schemas.of(route.gives)
        if method := _OWN_FIELDS.get(path):
            answer = {"allOf": [answer, {"anyOf": list(_own_fields(method, schemas))}]}
        (operation,) = description["paths"][f"{PREFIX}/{path}"].values()
        operation["responses"] = {
            status: {"description": words, "content": {"application/json": {"schema": schema}}}
            for status, words, schema in [
                ("200", "The answer", answer),
                ("default", _REFUSAL, schemas.of(Refused)),
            ]
        }
    for unused in ("HTTPValidationError", "ValidationError", "Options"):
        schemas.named.pop(unused, None)
    # pydantic gives each field its own name as a title, which ReDoc would repeat.
    for schema in schemas.named.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)


def _own_fields(method: str, schemas: "_Schemas") -> Iterator[Json]:
    for spec in SPECS:
        kind = get_type_hints(getattr(spec.explanation, method))["return"]
        fields = schemas.record(kind) if is_typeddict(kind) else {"type": "object"}
        yield fields | {"title": spec.type}


class _Schemas:
    def __init__(self, named: dict[str, Json]) -> None:
        self.named = named

    def of(self, kind: Any) -> Json:  # noqa: ANN401
        origin, parts = get_origin(kind), get_args(kind)
        if kind is object:
            return {}
        if kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if origin is Literal:
            return {"type": "string", "enum": list(parts)}
        if origin in (Union, UnionType):
            return {"anyOf": list(map(self.of, parts))}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(parts[1])}
        if origin in (np.ndarray, NDArray):  # by numpy's version
            return {"type": "array", "items": {}}
        if origin:
            sizes = {"minItems": len(parts), "maxItems": len(parts)}
            items = self.of(Union[*(one for one in parts if one is not ...)])
            is_fixed = origin is tuple and ... not in parts
            return {"type": "array", "items": items} | (sizes if is_fixed else {})
        if issubclass(kind, BaseModel):  # an answer gives what a request can send back
            return {"$ref": f"#/components/schemas/{kind.__name__}"}
        name = f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
        if name not in self.named:
            self.named[name] = {}  # it may hold itself
            self.named[name] = self.record(kind)
        return {"$ref": f"#/components/schemas/{name}"}

    def record(self, kind: type) -> Json:
        fields, comments = get_type_hints(kind), _comments(kind)
        optional = getattr(kind, "__optional_keys__", ())
        schema: Json = {
            "title": kind.__name__,
            "type": "object",
            "properties": {name: self.of(fields[name]) | comments[name] for name in fields},
            "required": [name for name in fields if name not in optional],
        }
        # A dataclass with no docstring is given its signature as one.
        if kind.__doc__ and not kind.__doc__.startswith(f"{kind.__name__}("):
            schema["description"] = inspect.cleandoc(kind.__doc__)
        return schema


def _comments(kind: type) -> dict[str, Json]:
    """Each field's, from above or beside it."""
    module = sys.modules[kind.__module__]
    pattern = rf"\nclass {kind.__name__}\b(.*):\n((?:(?: .*)?\n)*)"
    ((bases, body),) = re.findall(pattern, inspect.getsource(module))
    found: dict[str, Json] = {}
    # Before Python 3.12, only the source knows a TypedDict's bases.
    for base in re.findall(r"\w+", bases):
        if is_typeddict(vars(module).get(base)):
            found |= _comments(vars(module)[base])
    for above, name, beside in _FIELD.findall(body):
        words = " ".join(f"{above.replace('#:', '')} {beside}".split())
        found[name] = {"description": words} if words else {}
    return found
