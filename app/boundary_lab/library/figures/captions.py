"""What a caption says of a picture's plane, and of how faithful that is."""

from boundary_lab.features.table import Column
from boundary_lab.library.faithfulness import Verdict
from boundary_lab.library.inputs.table import UserTable
from boundary_lab.library.windows import medians_of
from boundary_lab.planes.choosing import Plane
from boundary_lab.planes.slice import Slice
from boundary_lab.wording import counted

_MOST_IN_CAPTION, _MOST_MEDIANS_IN_CAPTION = 12, 6


def describe_plane(table: UserTable, plane: Plane) -> list[str]:
    """Phrases that say what became of the features off the axes, to be joined by spaces."""
    if not isinstance(plane, Slice):
        shape = "curved sheet" if plane.kind == "sheet" else "flat plane"
        count, every = len(plane.space.encoding.firsts), len(table.columns)
        return [f"A {shape} through {count:,}{f' of {every:,}' * (count < every)} features."]
    row, medians = plane.at, medians_of(table)
    held = [at for at in range(len(row)) if at not in plane.axes]
    if not held:
        return []
    phrases = [_phrase(table.columns[at], row[at]) for at in held]
    if len(held) > _MOST_MEDIANS_IN_CAPTION:
        phrases = [
            phrase for phrase, at in zip(phrases, held, strict=True) if row[at] != medians[at]
        ]
        if len(phrases) < len(held):
            has_text = any(table.columns[at].categories for at in held)
            phrases.append(f"the other features' medians{' or commonest values' * has_text}")
        if len(phrases) > _MOST_IN_CAPTION:
            phrases[_MOST_IN_CAPTION:] = ["so on"]
    if len(phrases) > 1:
        phrases = [*(f"{phrase}," for phrase in phrases[:-2]), phrases[-2], f"and {phrases[-1]}"]
    return ["Slice at", *phrases[:-1], f"{phrases[-1]}."]


def _phrase(column: Column, value: float) -> str:
    if (cell := column.cell(value)) is None:
        return f"{column.name} missing"
    if isinstance(cell, str):
        return f"{column.name} = {cell}"
    return f"{column.name} = {value:{'.0f' if 1e4 <= abs(value) < 1e9 else '.4g'}}"


def percent(share: float) -> str:
    """Never 100% if it is not."""
    return f"{min(round(100 * share), 99 if share < 1 else 100)}%"


def describe_faithfulness(verdict: Verdict | None, rows: int, boxed: int) -> list[str]:
    """Phrases, to be joined by spaces."""
    if not verdict:
        return ["It may not be faithful:", "the model fails on some rows."]
    some = f" on {len(verdict.rows):,} of {rows:,} rows" if len(verdict.rows) < rows else ""
    figure = f"It is {percent(verdict.faithful)} faithful to the model{some}"
    if not boxed:
        return [f"{figure}."]
    points = counted(boxed, "boxed point")
    return [f"{figure},", f"but not at {points}.", "A box has the colour of the model's label."]
