"""Decides which column is the label and which are features: as asked, as in a first file, or
else by a guess."""

from collections.abc import Collection

from boundary_lab.budget import checkpoint
from boundary_lab.data.tables.cells import fold
from boundary_lab.data.tables.columns import Column
from boundary_lab.data.tables.feature_guess import guess_features
from boundary_lab.data.tables.groups import guess_group_column
from boundary_lab.data.tables.label_guess import (
    check_orientation,
    choose_from,
    guess_label,
    holds_classes,
)
from boundary_lab.data.tables.records import (
    MAX_COLUMNS,
    ColumnSummary,
    ImportedTable,
    Layout,
    Options,
    Source,
    SourceColumn,
    TableLimits,
)
from boundary_lab.refusal import Refusal
from boundary_lab.wording import quote, quote_all

# The columns that the page's CSV export may add after `class`.
HELD_OUT = "held out"
CLASS_ORDER = "class order"
ORDER_OF = "order of "
GROUP_BY = "group by "


def is_extra(name: str) -> bool:
    return name in (HELD_OUT, CLASS_ORDER) or name.startswith((ORDER_OF, GROUP_BY))


def chosen_types(columns: list[Column], options: Options) -> dict[Column, bool]:
    """For each column whose type the caller chose, whether it is categories."""
    numbers = [_find(name, columns, "number") for name in options.numbers]
    categories = [_find(name, columns, "category") for name in options.categories]
    if both := next((column for column in numbers if column in categories), None):
        raise Refusal("category", f"{quote(both.name)} cannot be both numbers and categories")
    return dict.fromkeys(numbers, False) | dict.fromkeys(categories, True)


def with_true_nines(columns: list[Column], options: Options) -> list[Column]:
    return [_find(name, columns, "nines") for name in options.nines]


def choose(
    summaries: dict[Column, ColumnSummary],
    wanted: Collection[Column],
    width: int,
    options: Options,
    limits: TableLimits,
    table: ImportedTable,
    layout: Layout,
) -> tuple[list[Column | None], Column | None]:
    """The features and the label. Their names go into `table`, with that of any groups' column.
    An optional feature may be None."""
    columns = list(summaries)
    group = _find(options.group, columns, "group") if options.group else None
    dropped = {group, *(_find(name, columns, "drop") for name in options.drop)}
    like, notes = options.like, table.notes
    features: list[Column | None] = []
    label = None
    if like:
        features, label = _match_names(like, columns, options)
    are_named = any(features) or bool(options.features)
    if like and not any(features):
        features, placed_label = _match_order(like, columns, width, options, notes)
        label = label or placed_label
    if options.features:
        features = [
            None if like and not name else _find(name, columns, "feature")
            for name in options.features
        ]
    if options.label is not None:
        label = _find(options.label, columns, "label")
    if not (any(features) or wanted or any(map(_has_values, columns))):
        raise Refusal("file", "it has no rows with numbers, nor categories that occur twice")
    table.features = [column.name if column else "" for column in features]

    if not options.labelled:
        label = None if label in features else label
    elif not label:
        if like and like.label:
            raise choose_from("label", f"no column matches {quote(like.label.name)}", columns)
        if not (features or options.transpose or columns[-1].heading.role):
            check_orientation(columns)
        free = [one for one in columns if not (one in features or one in wanted or one in dropped)]
        label = guess_label(columns, free, limits.classes, table)
    table.label = label.name if label and options.labelled else None
    if label and options.labelled and not like:
        group = _group(group, columns, {*features, *wanted, *dropped}, label)
        table.group = group.name if group else None

    # Points that came from no file have no positions to follow, only a number of features.
    if not any(features) and not (like and (like.width or options.features)):
        taken = {label, group, *dropped}
        others = {one: summaries[one] for one in columns if one not in taken}
        guessed = guess_features(others, wanted, label, limits.name_length, notes)
        if like and not any(one.categories for one in like.features):
            guessed = [column for column in guessed if column.is_numeric]
        if not like or len(guessed) == len(like.features):
            features, table.features = [*guessed], [column.name for column in guessed]
    if len(features) > limits.features:
        cause = f"{len(features):,} features are too many; choose at most {limits.features}"
        raise Refusal("feature", f"{cause} of {quote_all(table.features, 5)}")
    _check_choice(features, label, columns, options)
    if like and not are_named and any(column and column.heading.name for column in features):
        layout.other_names = True
        if not options.by_position:
            names = quote_all([one.name for one in like.features], 3)
            advice = "if it has the same features under other names, match them by position"
            raise Refusal("by_position", f"its header has none of the names {names}; {advice}")
    limits.check_names(table.features, "feature")
    limits.check_names([table.label or ""], "label")
    return features, label if options.labelled else None


def _group(
    chosen: Column | None, columns: list[Column], taken: set[Column | None], label: Column
) -> Column | None:
    if chosen is label:
        raise Refusal("group", f"{quote(label.name)} cannot be both the label and the groups")
    free = [one for one in columns if one is not label and one not in taken]
    # Beside the label, a lone column is the feature.
    return chosen or (guess_group_column(free, label) if len(columns) > 2 else None)


def _has_values(column: Column) -> bool:
    return len(column.numbers) > 0 or column.class_count < column.label_count


def _check_choice(
    features: list[Column | None], label: Column | None, columns: list[Column], options: Options
) -> None:
    like = options.like
    if like and len(features) != len(like.features):
        raise Refusal("feature", f"name one for each of the first file's {len(like.features)}")
    for at, column in enumerate(features):
        if like and not column and (at not in options.optional or not any(features)):
            cause = f"no column matches {quote(like.features[at].name)}"
            raise choose_from("feature", cause, columns)
        if column and column is label:
            raise Refusal("feature", f"{quote(column.name)} cannot be both label and feature")
        if column and features.count(column) > 1:
            raise Refusal("feature", f"{quote(column.name)} is chosen twice")


def _named(name: str, columns: list[Column]) -> Column | None:
    checkpoint()
    matches, folded = [column for column in columns if column.name == name], fold(name)
    matches = matches or [column for column in columns if fold(column.name) == folded]
    return matches[0] if len(matches) == 1 else None


def _find(name: str, columns: list[Column], field: str) -> Column:
    if column := _named(name, columns):
        return column
    raise choose_from(field, f"there is no column {quote(name)}", columns)


def _match_names(
    first: Source, columns: list[Column], options: Options
) -> tuple[list[Column | None], Column | None]:
    """The columns that stand for a first file's features and label; None where that is unclear."""
    # A name such as "column 2" was made up here, and says nothing of what the column holds.
    headed = [column for column in columns if column.heading.name]
    by_name = [_named(one.name, headed) for one in first.features]
    by_alias = [_named(alias, headed) for alias in options.aliases]
    features = max(by_name, by_alias, key=lambda found: sum(map(bool, found)))
    named_label = _named(first.label.name, headed) if first.label else None
    # The page's export declares its label, whatever the first file called it.
    declared = (column for column in headed if column.heading.role == "label" and any(features))
    return features, named_label or next(declared, None)


def _match_order(
    first: Source, columns: list[Column], width: int, options: Options, notes: list[str]
) -> tuple[list[Column | None], Column | None]:
    """The same, where no feature is found by its name."""
    features, label = _match_positions(first, columns, list(range(width)), options.labelled)
    chosen = _named(options.label, columns) if options.label else None
    if chosen and chosen is not label and (chosen in features or not any(features)):
        # The label has moved, and the other columns keep their order.
        others = [at for at in range(width) if at != chosen.position]
        features, label = _match_positions(first, columns, others, labelled=False)
    if any(features) and not options.features:
        notes.append("The columns were matched by their positions in the first file.")
    return features, label


def _match_positions(
    first: Source, columns: list[Column], positions: list[int], labelled: bool
) -> tuple[list[Column | None], Column | None]:
    """The columns may be all the first file's or those it used, and may lack the label."""
    own = [first.label] if first.label else []
    used = sorted({one.position for one in first.features + own})
    layouts = [list(range(first.width)), used] if 0 < first.width <= MAX_COLUMNS else []
    if own and not labelled:
        layouts += [[at for at in layout if at != own[0].position] for layout in layouts]
    fits = [dict(zip(one, positions, strict=True)) for one in layouts if len(one) == len(positions)]
    by_position = {column.position: column for column in columns}

    def placed(one: SourceColumn) -> Column | None:
        places = {fit[one.position] for fit in fits if one.position in fit}
        return by_position.get(places.pop()) if len(places) == 1 else None

    label = placed(own[0]) if own else None
    # Measurements where the classes should be show that the columns are in another order.
    if label and label.is_numeric and not holds_classes(label):
        return [None] * len(first.features), None
    return list(map(placed, first.features)), label
