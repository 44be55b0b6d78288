"""Real data: importing a table, and the built-in data sets."""

from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, Json, ValidationError

from boundary_lab.api.context import Context
from boundary_lab.api.opening import opening_options
from boundary_lab.api.refusals import Invalid
from boundary_lab.data.datasets import DATASETS, load_dataset
from boundary_lab.data.tables import ImportedTable, Options, Source, TableLimits, import_table
from boundary_lab.data.tables.encodings import ENCODINGS

_PLURALS = {
    "feature": "features",
    "number": "numbers",
    "category": "categories",
    "alias": "aliases",
}


class ImportOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    label: str | None = Field(None, description="The column with the classes; by default a guess.")
    group: str | None = Field(
        None,
        description="The column that says whose each row is, such as an id; by default a guess.",
    )
    feature: list[str] | None = Field(None, description="A column to use. Repeat it for each.")
    number: list[str] = Field([], description="A column to use, as numbers; repeatable.")
    category: list[str] = Field([], description="A column to use, as categories; repeatable.")
    drop: list[str] = Field([], description="A column to leave out; repeatable.")
    nines: list[str] = Field([], description="A column whose 999 or −99 is no gap; repeatable.")
    labelled: bool = Field(True, description="False reads rows that have no class yet.")
    decimal: Literal["point", "comma"] | None = Field(
        None, description="Needed only where a number such as 1,234 could be read either way."
    )
    header: int | None = Field(None, ge=0, le=2**31, description="The header's line; 0 for none.")
    sheet: str | None = Field(None, max_length=300, description="A workbook's sheet, by name.")
    encoding: Literal[*ENCODINGS] | None = Field(  # type: ignore[valid-type]
        None, description="That of a text file; by default a guess."
    )
    transpose: bool = Field(False, description="True if each row is a feature.")
    hidden: bool = Field(False, description="True also reads a workbook's hidden rows.")
    merge: bool | None = Field(
        None, description="Whether names that differ only in case or spacing are one."
    )
    omit: list[str] = Field([], max_length=100, description="A class to leave out; repeatable.")
    sample: int | None = Field(
        None, ge=1, le=2**31, description="The most rows to give; of more, a stratified sample."
    )
    seed: int = Field(0, ge=0, lt=2**32, description="That of the sample.")
    like: Json[Source] | None = Field(None, description="A first file's `source`, to follow.")
    alias: list[str] = Field([], description="With `like`: another name for each feature.")
    optional: list[int] = Field(
        [], description="With `like`: the index of a feature that the file may lack; repeatable."
    )
    by_position: bool = Field(
        False, description="With `like`: true accepts a header that has none of its names."
    )
    echo: bool = Field(False, description="True also gives every row's cells.")
    draft: bool = Field(False, description="True gives `layout`, and any refusal as `problem`.")
    preamble: int = Field(
        0, ge=0, le=2**20, description="So many bytes before the file are options, as JSON."
    )


def import_file(content: bytes, options: ImportOptions, context: Context) -> ImportedTable:
    """Read CSV, TSV, space-aligned text, a workbook, JSON, ARFF or Orange's .tab."""
    if size := options.preamble:
        options, content = _with_preamble(options, content[:size]), content[size:]
    limits = context.limits
    table_limits = TableLimits(
        rows=limits.max_points if options.labelled else limits.max_queries,
        features=limits.max_features,
        classes=limits.max_classes,
        name_length=limits.max_name_length,
        value=limits.max_value,
        unpacked_bytes=limits.max_unpacked_bytes,
        cells=limits.max_cells,
        body_bytes=limits.max_body_bytes,
    )
    chosen = {_PLURALS.get(name, name): value for name, value in options if name != "preamble"}
    table = import_table(content, table_limits, Options(**chosen), context.workbook_reader)
    # A second file meets a scene that has its settings already.
    is_new = table.labels and not (table.problem or options.like)
    return _with_opening(table, context) if is_new else table


def _with_opening(table: ImportedTable, context: Context) -> ImportedTable:
    """Held-out rows play no part in the choice."""
    points, labels = np.asarray(table.points), table.labels
    if table.held and any(table.held):
        points, labels = points[np.logical_not(table.held)], np.delete(labels, table.held).tolist()
    is_number = [one.categories is None for one in table.source.features] if table.source else []
    table.opening = opening_options(context.specs.values(), points, labels, is_number)
    return table


def _with_preamble(options: ImportOptions, preamble: bytes) -> ImportOptions:
    """The options for a wide table are too long for an address."""
    try:
        more = ImportOptions.model_validate_json(preamble)
    except ValidationError as error:
        raise Invalid(error, "preamble") from None
    return more.model_copy(update={one: getattr(options, one) for one in options.model_fields_set})


def dataset(name: str, context: Context) -> dict[str, object]:
    """Give `iris`, `wine`, `penguins` or `digits`, with its title, credit and licence."""
    return vars(_with_opening(load_dataset(name), context)) | vars(DATASETS[name])
