"""Reads Weka's ARFF."""

import re
from collections.abc import Iterator
from itertools import takewhile

from boundary_lab.data.tables.records import (
    MAX_COLUMNS,
    Heading,
    Row,
    Sheet,
    past_limit,
)
from boundary_lab.data.tables.rows import bounded
from boundary_lab.refusal import Refusal

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|\{|[^,\s{]+""")


def read_arff(lines: Iterator[str]) -> Sheet:
    rows = bounded(Row(number, _tokens(line)) for number, line in enumerate(lines, start=1))
    headings = []
    for line, tokens, *_ in takewhile(lambda row: row.cells[0].lower() != "@data", rows):
        if tokens[0].lower() == "@attribute":
            if len(tokens) < 3:
                raise Refusal("file", f"the @attribute on line {line} needs a name and a type")
            is_numeric = tokens[2].lower() in {"numeric", "real", "integer"}
            headings.append(Heading(_unquoted(tokens[1]), categorical=not is_numeric))
        if len(headings) > MAX_COLUMNS:
            raise past_limit("the file", MAX_COLUMNS, "columns")
    if not headings:
        raise Refusal("file", "an ARFF file needs @attribute lines, then @data and rows")
    return Sheet(map(_data_row, rows), headings, shows_gaps=False)


def _tokens(line: str) -> list[str]:
    tokens = list(takewhile(lambda token: token[0] != "%", _TOKEN.findall(line)))
    # The rest of a declaration lists an attribute's values, which may be many.
    return tokens[:3] if tokens and tokens[0].lower() == "@attribute" else tokens


def _data_row(row: Row) -> Row:
    if "{" in row.cells:
        raise Refusal("file", f"line {row.line} is sparse or weighted ARFF; save it as CSV instead")
    # ARFF has one mark for a missing value, so NA is a name like any other.
    cells = ["" if token == "?" else _unquoted(token) for token in row.cells]
    return Row(row.line, cells, [True] * len(cells))


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(\W)", r"\1", token[1:-1]).strip()
    return token
