"""How large a table may be."""

from dataclasses import dataclass

from app.refusal import Refusal

# These bound the memory of reading, which comes before any column is chosen.
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000
MAX_ROW_CHARACTERS = 100_000

SMALLER_FILE = "use a file with fewer rows or columns"


@dataclass(frozen=True)
class TableLimits:
    rows: int
    features: int
    classes: int
    name_length: int
    value: float
    unpacked_bytes: int


def past_limit(subject: str, limit: int, things: str, field: str = "file") -> Refusal:
    return Refusal(field, f"{subject} has more than {limit:,} {things}, which is the limit")
