"""A long list that a request names by its hash, with the edits since, and does not send again."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import BaseModel, Field, GetCoreSchemaHandler, GetPydanticSchema, model_validator
from pydantic_core import CoreSchema, core_schema

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.schemas.fields import Strict
from boundary_lab.arrays import Bools, Ints
from boundary_lab.refusal import NotKept, Refusal

_HASH_BYTES = 16

Positions = Annotated[list[Annotated[int, Field(ge=0)]], Field(fail_fast=True)]


class Kept(Strict):
    """Each kind of list gives `keep` and `insert` their type."""

    kind: ClassVar[str]

    keep: Any = None
    insert: Any = None
    hash: str | None = Field(None, max_length=100, description="From an answer's `hashes`.")
    remove: Positions = Field([], description="Positions in the kept list, in rising order.")
    at: Positions | None = Field(
        None, description="Where `insert` is in the result, in rising order. By default at its end."
    )

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.keep is None) == (self.hash is None):
            raise ValueError("it must be an array, or an object with either `keep` or `hash`")
        return self

    @property
    def has_edits(self) -> bool:
        return bool(self.remove or self.insert or self.at)

    def digest(self) -> bytes:
        """Of `keep`."""
        return sha256(encode(self.keep)).digest()

    def edited(self, entries: Any, _: Limits, /) -> Any:  # noqa: ANN401
        """Raises `ValueError` if the edits do not fit them, or the result is past a limit."""
        if not self.has_edits:
            return entries
        joined = np.fromiter([*entries, *(self.insert or ())], object)
        return joined[self.positions(len(entries))].tolist()

    def positions(self, count: int) -> Ints:
        """Of the result's entries, among the `count` kept ones and then those of `insert`."""
        stays = np.flatnonzero(~_marked(self.remove, count, "remove"))
        more = len(self.insert or ())
        total = len(stays) + more
        at = list(range(len(stays), total)) if self.at is None else self.at
        if len(at) != more:
            raise ValueError(f"`at` has {len(at):,} positions, but `insert` {more:,} entries")
        is_new, positions = _marked(at, total, "at"), np.empty(total, np.intp)
        positions[~is_new], positions[is_new] = stays, np.arange(count, count + more)
        return positions


def _marked(positions: list[int], count: int, name: str) -> Bools:
    if positions != sorted(set(positions)) or max(positions, default=-1) >= count:
        raise ValueError(f"the positions in `{name}` must rise, and be below {count:,}")
    marks = np.zeros(count, bool)
    marks[positions] = True
    return marks


def or_kept(kept: type[Kept]) -> GetPydanticSchema:
    """An object may stand for the list, until `fetch_kept` puts the list in its place."""

    def form_of(given: object) -> str:
        return "form[kept]" if isinstance(given, dict) else "form[whole]"

    def schema(source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        forms = {"form[whole]": handler(source), "form[kept]": handler.generate_schema(kept)}
        return core_schema.tagged_union_schema(forms, form_of)

    return GetPydanticSchema(schema)


def fetch_kept(request: BaseModel, context: Context, hashes: dict[str, str]) -> None:
    """Puts the lists that it names in their places, and those to keep in the cache and `hashes`."""
    named, found = list(_named(request)), {}
    for path, _, one in named:
        if one.hash is None:
            hashes[path] = one.digest()[:_HASH_BYTES].hex()
            found[path] = context.kept_lists.keep((one.kind, hashes[path]), one.keep)
        else:
            found[path] = context.kept_lists.find((one.kind, one.hash))
    if missing := [path for path, entries in found.items() if entries is None]:
        raise NotKept(missing)
    for path, holder, one in named:
        try:
            setattr(holder, path.rpartition(".")[2], one.edited(found[path], context.limits))
        except ValueError as error:
            raise Refusal(path, str(error)) from None


def _named(model: BaseModel, start: str = "") -> Iterator[tuple[str, BaseModel, Kept]]:
    for name, value in vars(model).items():
        if isinstance(value, Kept):
            yield start + name, model, value
        elif isinstance(value, BaseModel):
            yield from _named(value, f"{start}{name}.")
        elif isinstance(value, list) and value and isinstance(value[0], BaseModel):
            for at, one in enumerate(value):
                yield from _named(one, f"{start}{name}[{at}].") if one else ()
