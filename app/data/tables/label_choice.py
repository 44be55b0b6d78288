"""Guesses which column is the label."""

from app.data.tables.columns import Column
from app.data.tables.feature_choice import is_identifier
from app.data.tables.names import may_mean_label, means_label
from app.data.tables.wording import quote, quote_all
from app.refusal import Refusal


def guess_label(
    columns: list[Column], features: list[Column], most_classes: int, notes: list[str]
) -> Column:
    free = [column for column in columns if column not in features]
    numeric = [column for column in columns if column.is_numeric]
    # The only column of numbers is needed as a feature.
    candidates = [column for column in free if _holds_classes(column) and numeric != [column]]
    too_varied = [
        f"{quote(column.name)} has {column.class_count:,} different values, "
        f"and the limit is {most_classes} classes"
        for column in free
        if _is_called_label(column) or (column in candidates and _is_text(column))
        if column.class_count > most_classes
    ]
    candidates = [column for column in candidates if column.class_count <= most_classes]
    if not candidates:
        why = too_varied[-1] if too_varied else "no column looks like a class label"
        names = quote_all([column.name for column in columns])
        raise Refusal("label", f"{why}; choose the label from {names}")

    label = max(candidates, key=lambda column: _merit(column, columns))
    if not _is_called_label(label):
        notes.append(f"{quote(label.name)} was taken as the label.")
        notes.extend(f"{reason}." for reason in too_varied[:3])
    return label


def _is_called_label(column: Column) -> bool:
    return column.heading.role == "label" or means_label(column.name)


def _is_text(column: Column) -> bool:
    return column.heading.categorical or 2 * len(column.numbers) < column.label_count


def _repeats(column: Column) -> bool:
    return 2 * column.class_count <= column.label_count


def _holds_classes(column: Column) -> bool:
    if column.heading.role is not None:
        return column.heading.role == "label"
    is_measurement = column.is_numeric and not column.is_whole and not means_label(column.name)
    if is_measurement or not column.label_count:
        return False
    if means_label(column.name):
        return True
    if 2 * column.label_count < len(column.cells) or is_identifier(column):
        return False
    # A handful of rows need not repeat any class.
    if _is_text(column):
        return _repeats(column) or len(column.cells) < 10
    return column.is_whole and (_repeats(column) or column.class_count <= 3)


def _merit(column: Column, columns: list[Column]) -> tuple[int, ...]:
    """The signs of a label, strongest first."""
    is_last = column is columns[-1]
    classes = column.class_count
    return (
        column.heading.role == "label",
        means_label(column.name),
        classes > 1 and (_is_text(column) or _repeats(column)),
        may_mean_label(column.name),
        classes < column.label_count,
        _is_text(column) or (is_last and set(column.numbers) in ({0, 1}, {-1, 1})),
        is_last or column is columns[0],
        classes <= 10,
        column.position,
    )
