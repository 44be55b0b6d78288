"""Real data: importing a table, and the built-in data sets."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, Json

from boundary_lab.api.context import Context
from boundary_lab.data.datasets import DATASETS, load_dataset
from boundary_lab.data.tables import ImportedTable, Options, Source, TableLimits, import_table
from boundary_lab.data.tables.encodings import ENCODINGS


class ImportOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    label: str | None = Field(None, description="The column with the classes; by default a guess.")
    feature: list[str] | None = Field(None, description="A column to use. Repeat it for each.")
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
        None, description="Whether labels that differ only in case or spacing are one class."
    )
    omit: list[str] = Field([], max_length=100, description="A class to leave out; repeatable.")
    like: Json[Source] | None = Field(None, description="A first file's `source`, to follow.")
    alias: list[str] = Field([], description="With `like`: another name for each feature.")
    optional: list[int] = Field(
        [], description="With `like`: the index of a feature whose gaps skip no row; repeatable."
    )
    by_position: bool = Field(
        False, description="With `like`: true accepts a header that has none of its names."
    )
    echo: bool = Field(False, description="True also gives every row's cells.")
    draft: bool = Field(False, description="True gives `layout`, and any refusal as `problem`.")


def import_file(content: bytes, options: ImportOptions, context: Context) -> ImportedTable:
    """Read CSV, TSV, space-aligned text, a workbook, JSON, ARFF or Orange's .tab."""
    limits = context.limits
    table_limits = TableLimits(
        rows=limits.max_points if options.labelled else limits.max_queries,
        features=limits.max_features,
        classes=limits.max_classes,
        name_length=limits.max_name_length,
        value=limits.max_value,
        unpacked_bytes=limits.max_unpacked_bytes,
    )
    chosen = dict(options)
    lists = {"features": chosen.pop("feature"), "aliases": chosen.pop("alias")}
    return import_table(content, table_limits, Options(**chosen, **lists), context.workbook_reader)


def dataset(name: str) -> dict[str, object]:
    """Give `iris`, `wine` or `penguins`, with `title`, `description`, `credit` and `licence`."""
    return vars(load_dataset(name)) | vars(DATASETS[name])
