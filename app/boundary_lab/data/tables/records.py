"""What the importer is asked, what it answers, what its stages pass on, and its limits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from boundary_lab.data.tables.cells import DecimalMark
from boundary_lab.refusal import Refusal
from boundary_lab.wording import quote

# These bound the memory of reading, which comes before any column is chosen.
MAX_COLUMNS = 2_000
MAX_CELLS = 8_000_000
MAX_WORKBOOK_CELLS = 2_000_000
MAX_ROWS_TO_SAMPLE = 300_000
MAX_TEXT_BYTES = 36_000_000
MAX_ROW_CHARACTERS = 100_000
# The layout of a table is judged from this many rows at its top.
SAMPLE_ROWS = 200

SMALLER_FILE = "use a file with fewer rows or columns"


def past_limit(subject: str, limit: int, things: str, field: str = "file") -> Refusal:
    return Refusal(field, f"{subject} has more than {limit:,} {things}, which is the limit")


@dataclass(frozen=True)
class TableLimits:
    rows: int
    features: int
    classes: int
    name_length: int
    value: float
    unpacked_bytes: int
    cells: int
    # The points must fit in a request of this size.
    body_bytes: int

    def check_names(self, names: Sequence[str], field: str) -> None:
        if len(name := max(names, key=len, default="")) > self.name_length:
            raise past_limit(f"the name {quote(name)}", self.name_length, "characters", field)


@dataclass(frozen=True)
class SourceColumn:
    name: str  #: As in the header
    position: int = 0  #: In the file, from 0
    unit: str = ""  #: That of its numbers
    #: A stored source may have two texts here, which are read as 0 and 1
    values: tuple[str, str] | None = None
    categories: list[str] | None = None  #: In order
    gap_code: float | None = None  #: A number such as -999 that stands for a gap


@dataclass(frozen=True)
class Source:
    """How a table was read, so that a second file can be read in the same way."""

    features: list[SourceColumn]  #: In the order of the points
    label: SourceColumn | None = None  #: The column with the classes
    width: int = 0  #: The number of columns. With 0, the positions are unknown.
    decimal: DecimalMark | None = None  #: The mark of its numbers
    omit: list[str] = field(default_factory=list)  #: The classes that were left out


@dataclass(frozen=True)
class Options:
    """The caller's choices, as docs/importing.md gives them. None leaves one to be guessed."""

    label: str | None = None
    group: str | None = None
    features: Sequence[str] | None = None
    numbers: Sequence[str] = ()
    categories: Sequence[str] = ()
    nines: Sequence[str] = ()
    drop: Sequence[str] = ()
    labelled: bool = True
    decimal: DecimalMark | None = None
    header: int | None = None
    sheet: str | None = None
    encoding: str | None = None
    transpose: bool = False
    hidden: bool = False
    merge: bool | None = None
    omit: Sequence[str] = ()
    sample: int | None = None
    seed: int = 0
    like: Source | None = None
    aliases: Sequence[str] = ()
    optional: Sequence[int] = ()
    by_position: bool = False
    echo: bool = False
    draft: bool = False


@dataclass
class ColumnSummary:
    name: str  #: As in the header
    type: Literal["number", "text"]  #: What its cells are read as
    feature: int | None = None  #: Its position in the points, if it is a feature
    categories: list[str] | None = None  #: A feature's, in order
    gaps: int = 0  #: How many it has
    gap_code: float | None = None  #: Nines that are read as gaps, unless it is named in `nines`
    fate: str = ""  #: What became of it, in words


@dataclass(frozen=True)
class RowSample:
    of: int  #: The number of rows that it was drawn from
    seed: int  #: The same one draws the same rows


@dataclass(frozen=True)
class SkippedRow:
    row: int  #: Its line in the file
    reason: str  #: Why it was left out


@dataclass(frozen=True)
class Line:
    row: int  #: Its number in the file, from 1
    cells: list[str]  #: As text


@dataclass
class Layout:
    """What was found in the file, for a preview's controls to offer."""

    sheets: list[str] = field(default_factory=list)  #: A workbook's visible ones
    sheet: str | None = None  #: The one that was read
    #: Those to choose from, with their titles, unless the file is plainly Unicode
    encodings: dict[str, str] = field(default_factory=dict)
    #: The header's line: 0 if there is none, and null if the format itself names the columns
    header: int | None = None
    top: list[Line] = field(default_factory=list)  #: The start of each of the first 30 rows
    separator: str = ""  #: Empty unless the file is delimited text
    hidden_rows: int = 0  #: How many of the table's rows are hidden
    #: Whether a number such as 1,234 could be read with either decimal mark
    ambiguous_decimal: bool = False
    #: Whether names that differ only in case or spacing were merged; null if there are none
    merged: bool | None = None
    other_names: bool = False  #: Whether a second file has other names, and so needs `by_position`
    warning: str | None = None  #: A fault of the file that may lie behind any later refusal


@dataclass
class ImportedTable:
    """The answer. Each stage fills in its part, so a draft has all that came before a problem."""

    #: They can be sent to any endpoint
    points: list[list[float | str | None]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  #: A class for each point
    classes: list[str] = field(default_factory=list)  #: In class order
    features: list[str] = field(default_factory=list)  #: The names of their columns
    label: str | None = None  #: The name of its column
    #: If the label was a toss-up: the likely columns, with the guess first
    label_choices: list[str] = field(default_factory=list)
    group: str | None = None  #: The name of the column that says whose each row is, if any does
    #: With `group`: each point's, numbered from 0, or null for a gap. Send them to `evaluate`.
    groups: list[int | None] | None = None
    #: All of the file's. They can be sent as a scene's `columns`.
    columns: list[ColumnSummary] = field(default_factory=list)
    skipped: list[SkippedRow] = field(default_factory=list)  #: The lines that were left out
    rows: list[int] = field(default_factory=list)  #: Each point's line in the file, from 1
    sample: RowSample | None = None  #: If the points are only a sample
    #: Under each classifier's type, the options that suit the table. Empty for a second file, and
    #: for rows to classify.
    opening: dict[str, dict[str, bool]] = field(default_factory=dict)
    preview: list[list[str]] = field(default_factory=list)  #: The first six rows, as text
    notes: list[str] = field(default_factory=list)  #: Sentences on what was guessed
    encoding: str | None = None  #: That of a text file; null for a workbook
    #: Whether each point is held out, if the file is the page's export and says so
    held: list[bool] | None = None
    source: Source | None = None  #: For a second file's `like`
    layout: Layout | None = None  #: With `draft`
    problem: str | None = None  #: With `draft`: the cause of a refusal
    #: With `echo`: the column names as row 0, and then every row, skipped ones included
    echo: list[Line] | None = None


class Row(NamedTuple):
    line: int
    cells: list[str]
    # Whether the file gives each cell's type: text in quotes, or a workbook's own number.
    typed: Sequence[bool] = ()
    hidden: bool = False

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Heading:
    """A column's name, empty if it has none, and whatever the file declares about it."""

    name: str = ""
    categorical: bool = False
    role: Literal["label", "feature", "identifier", "ignored"] | None = None
    # The page's export is read as it stands: only an empty cell is a gap.
    verbatim: bool = False


@dataclass(frozen=True)
class Sheet:
    """What every format is read into. The rows are a stream, since as lists they are large."""

    rows: Iterator[Row]
    # None until the header is known; from then on `rows` holds only the data.
    headings: list[Heading] | None = None
    # Empty unless the file is delimited text.
    separator: str = ""
    # Spaces cannot show an empty cell, so in a short row any cell may have slid left.
    shows_gaps: bool = True
