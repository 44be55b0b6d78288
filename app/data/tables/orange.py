"""Reads the three header lines of Orange's .tab: names, types and flags."""

from dataclasses import replace
from itertools import zip_longest

from app.data.tables.sheet import Heading, Sheet

_CONTINUOUS = {"c", "continuous"}
_TYPES = _CONTINUOUS | {"d", "discrete", "s", "string", "text", "t", "time"}
_LABEL_FLAGS = {"class", "c"}
_IGNORED_FLAGS = {"meta", "m", "ignore", "i", "weight", "w"}


def with_orange_header(sheet: Sheet) -> Sheet | None:
    """`sheet` with its headings, or None if it does not begin as Orange's files do."""
    if len(sheet.rows) < 3:
        return None
    names, types, third = sheet.rows[:3]
    # The line of flags may be empty, and then is not among the rows.
    flags = third.cells if third.line == names.line + 2 else []
    if not (_are_types(types.cells) and _are_flags(flags)):
        return None
    headings = [_heading(*column) for column in zip_longest(names.cells, types.cells, flags)]
    return replace(sheet, rows=sheet.rows[3 if flags else 2 :], headings=headings)


def _are_types(cells: list[str]) -> bool:
    # A discrete column may list its values, with spaces between, in place of a type.
    others = [cell for cell in cells if cell and cell not in _TYPES]
    return bool(_CONTINUOUS & set(cells)) and all(" " in cell for cell in others)


def _are_flags(cells: list[str]) -> bool:
    known = _LABEL_FLAGS | _IGNORED_FLAGS
    return all(flag in known or "=" in flag for cell in cells for flag in cell.split())


def _heading(name: str | None, kind: str | None, flags: str | None) -> Heading:
    heading = Heading(name or "", categorical=bool(kind) and kind not in _CONTINUOUS)
    given = set((flags or "").split())
    if given & _LABEL_FLAGS:
        return replace(heading, role="label")
    return replace(heading, role="ignored") if given & _IGNORED_FLAGS else heading
