"""Every address of the API. The server and the engine both answer from this one table."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ValidationError

from boundary_lab.api.calls import ENDPOINTS, Endpoint, answer
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import decode
from boundary_lab.api.endpoints import presets, tables
from boundary_lab.api.refusals import Invalid, too_large
from boundary_lab.data.datasets import DATASETS, Dataset
from boundary_lab.data.presets import PRESETS
from boundary_lab.data.tables import ImportedTable
from boundary_lab.refusal import NotFound

Parameters = Sequence[Sequence[str]]  # a name and a value each, as in a query string


@dataclass(frozen=True)
class Call:
    name: str  # the path's last part, if it ends in {name}
    options: Any
    body: bytes
    context: Context


@dataclass(frozen=True)
class Route:
    name: str
    run: Callable[[Call], object]
    description: str | None
    gives: Any  # the type of its answer, or a tuple of types whose fields it has
    topic: str = "Data"
    body: type[BaseModel] | Literal["file"] | None = None
    options: type[BaseModel] | None = None
    names: Collection[str] = ()


def _taking_json(name: str, endpoint: Endpoint) -> Route:
    def run(call: Call) -> object:
        return answer(name, decode(call.body, call.context.limits), call.context)

    description = endpoint.function.__doc__
    return Route(name, run, description, endpoint.gives, endpoint.topic, body=endpoint.takes)


ROUTES = {name: _taking_json(name, endpoint) for name, endpoint in ENDPOINTS.items()} | {
    "presets": Route(
        "presets",
        lambda _: presets.presets(),
        presets.presets.__doc__,
        list[presets.PresetSummary],
    ),
    "presets/{name}": Route(
        "preset",
        lambda call: presets.preset(call.name, call.options, call.context),
        presets.preset.__doc__,
        presets.PresetAnswer,
        options=presets.PresetOptions,
        names=PRESETS,
    ),
    "import": Route(
        "import_file",
        lambda call: tables.import_file(call.body, call.options, call.context),
        tables.import_file.__doc__,
        ImportedTable,
        body="file",
        options=tables.ImportOptions,
    ),
    "datasets/{name}": Route(
        "dataset",
        lambda call: tables.dataset(call.name, call.context),
        tables.dataset.__doc__,
        (ImportedTable, Dataset),
        names=DATASETS,
    ),
}


def respond(path: str, parameters: Parameters, body: bytes, context: Context) -> object:
    """The answer at a path such as `presets/moons`. Raises `Refusal` if there is none."""
    if len(body) > (limit := context.limits.max_body_bytes):
        raise too_large(limit)
    start, slash, name = path.partition("/")
    route = ROUTES.get(f"{start}/{{name}}" if slash else start)
    if route is None:
        raise NotFound("path", "there is no such endpoint")
    options = route.options and _read_options(route.options, parameters)
    return route.run(Call(name, options, body, context))


def _read_options(schema: type[BaseModel], parameters: Parameters) -> BaseModel:
    """A list takes all the values of its name, and any other field the last."""
    given: dict[str, Any] = {}
    for name, value in parameters:
        kind = schema.model_fields[name].annotation if name in schema.model_fields else None
        if list in map(get_origin, (kind, *get_args(kind))):
            given.setdefault(name, []).append(value)
        else:
            given[name] = value
    try:
        return schema.model_validate(given)
    except ValidationError as error:
        raise Invalid(error, "query") from None
