"""Reads Weka's ARFF."""

import re
from collections.abc import Iterator
from itertools import takewhile

from app.data.tables.cells import Verbatim
from app.data.tables.limits import MAX_COLUMNS, TableLimits, past_limit
from app.data.tables.lines import numbered_lines
from app.data.tables.sheet import Heading, Row, Sheet, collect
from app.refusal import Refusal

_START = re.compile(r"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|\{|[^,\s{]+""")
_NUMERIC_TYPES = {"numeric", "real", "integer"}


def is_arff(text: str) -> bool:
    return _START.match(text) is not None


def read_arff(text: str, limits: TableLimits) -> Sheet:
    lines = (Row(number, _tokens(line)) for number, line in numbered_lines(text))
    declarations = collect(
        (Row(line, tokens[:3]) for line, tokens in takewhile(_precedes_data, lines)),
        MAX_COLUMNS + limits.rows,
    )
    headings = [_heading(row) for row in declarations if row.cells[0].lower() == "@attribute"]
    if len(headings) > MAX_COLUMNS:
        raise past_limit("the file", MAX_COLUMNS, "columns")
    rows = collect(_data_rows(lines), limits.rows)
    if not headings or not rows:
        raise Refusal("file", "an ARFF file needs @attribute lines, then @data and rows")
    return Sheet(rows, headings, shows_gaps=False)


def _tokens(line: str) -> list[str]:
    return list(takewhile(lambda token: not token.startswith("%"), _TOKEN.findall(line)))


def _precedes_data(row: Row) -> bool:
    return not row.cells or row.cells[0].lower() != "@data"


def _heading(row: Row) -> Heading:
    if len(row.cells) < 3:
        raise Refusal("file", f"the @attribute on line {row.line} needs a name and a type")
    _, name, kind = row.cells
    return Heading(_unquote(name), categorical=kind.lower() not in _NUMERIC_TYPES)


def _data_rows(lines: Iterator[Row]) -> Iterator[Row]:
    for line, tokens in lines:
        if "{" in tokens:
            raise Refusal(
                "file", f"line {line} is sparse or weighted ARFF; save the data as CSV instead"
            )
        # ARFF has one mark for a missing value, so NA is a name like any other.
        yield Row(line, ["" if token == "?" else Verbatim(_unquote(token)) for token in tokens])


def _unquote(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(\W)", r"\1", token[1:-1]).strip()
    return token
