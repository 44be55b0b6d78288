"""The built-in data sets. `builtin/CREDITS.md` gives their sources in full."""

from dataclasses import dataclass
from importlib.resources import files

from boundary_lab.data.tables import ImportedTable, Options, TableLimits, import_table
from boundary_lab.refusal import NotFound


@dataclass(frozen=True)
class Dataset:
    title: str  #: Its name
    description: str  #: What it holds
    credit: str  #: Its source
    licence: str  #: Its terms of use
    axes: tuple[int, int]  #: A pair of features that shows the classes well


DATASETS = {
    "iris": Dataset(
        title="Iris",
        description="Sepal and petal sizes of 150 flowers from three species of iris.",
        credit="R. A. Fisher (1936); UCI Machine Learning Repository, doi:10.24432/C56C76",
        licence="CC BY 4.0",
        axes=(2, 3),
    ),
    "wine": Dataset(
        title="Wine",
        description="Thirteen chemical measurements of 178 Italian wines in three classes.",
        credit="S. Aeberhard and M. Forina; UCI Machine Learning Repository, doi:10.24432/C5PC7J",
        licence="CC BY 4.0",
        axes=(0, 6),
    ),
    "penguins": Dataset(
        title="Palmer penguins",
        description="Bill, flipper and body sizes of 342 Antarctic penguins from three species.",
        credit="Kristen Gorman and Palmer Station LTER; Allison Horst and Alison Hill",
        licence="CC0",
        axes=(0, 2),
    ),
    "digits": Dataset(
        title="Digits",
        description="Images of 1,797 handwritten digits, each of 8 by 8 pixels.",
        credit="E. Alpaydin and C. Kaynak; UCI Machine Learning Repository, doi:10.24432/C50P49",
        licence="CC BY 4.0",
        axes=(26, 36),
    ),
}

_LIMITS = TableLimits(
    rows=2_000,
    features=64,
    classes=10,
    name_length=50,
    value=1e6,
    unpacked_bytes=0,
    cells=200_000,
    body_bytes=10**6,
)


def load_dataset(name: str) -> ImportedTable:
    if name not in DATASETS:
        raise NotFound("name", f"there is no such data set; choose from {', '.join(DATASETS)}")
    content = (files("boundary_lab.data.builtin") / f"{name}.csv").read_bytes()
    return import_table(content, _LIMITS, Options())
