"""All that a picture shows, worked out once for both Plotly and Matplotlib."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.foreign.outputs import MOST_CLASSES
from boundary_lab.library.colours import mixed
from boundary_lab.library.figures import styles
from boundary_lab.library.figures.annotations import Arrow, feature_arrows, name_place
from boundary_lab.library.figures.captions import describe_faithfulness, describe_plane, percent
from boundary_lab.library.figures.confidence import (
    Level,
    doubt,
    is_graded,
    read_levels,
    trace_levels,
)
from boundary_lab.library.figures.layout import Axis, Layout, lay_out, recoded
from boundary_lab.library.figures.overlaps import in_rounds
from boundary_lab.library.figures.panels import Subject
from boundary_lab.library.figures.styles import Marker, Stroke, Style, Theme
from boundary_lab.library.figures.text import with_formulas
from boundary_lab.library.inputs.labels import MISSING, Classes
from boundary_lab.library.inputs.predictor import REJECTED
from boundary_lab.wording import listed

_FEW_CLASSES = 8  # that colours alone tell apart
_TEST, _ERRORS = "Test", "Misclassified"


@dataclass(frozen=True)
class Options:
    """As `plot` has them."""

    class_names: Any
    colors: Any
    fill: bool
    points: bool
    confidence: bool
    levels: Any
    errors: bool
    legend: bool
    caption: bool | str

    def wants(self, name: str) -> bool:
        return getattr(self, name) is not None and getattr(self, name) is not False


@dataclass(frozen=True)
class Labels:
    """Of the rows of X, and then of the test rows."""

    given: list[Any]
    training: int  # how many are X's
    order: list[Any]  # if they are ordered categories


@dataclass(frozen=True)
class Region:
    name: str
    rings: list[Floats]  # those of holes run clockwise
    colour: str


@dataclass(frozen=True)
class Lines:
    role: str  # "boundary", "level" or "halo"
    name: str
    paths: list[Floats]
    stroke: Stroke


@dataclass(frozen=True)
class Points:
    role: str  # "points", "test", "errors" or "unfaithful"
    name: str
    places: Floats  # (points, 2)
    marker: Marker
    rows: Ints  # each one's position in its X
    values: Floats | None  # their true places, if any were moved along numbers


@dataclass(frozen=True)
class Entry:
    """Of the legend."""

    name: str
    marker: Marker | None = None
    fill: str | None = None
    stroke: Stroke | None = None


@dataclass(frozen=True)
class Panel:
    title: str
    x: Axis
    y: Axis
    is_crowd: bool
    regions: list[Region] = field(default_factory=list)
    doubt: Floats | None = None
    layers: list[Lines | Points] = field(default_factory=list)  # from the bottom up
    arrows: list[Arrow] = field(default_factory=list)
    names: list[tuple[str, Floats]] = field(default_factory=list)  # of regions, and their places
    note: list[str] = field(default_factory=list)  # lines under the title


@dataclass(frozen=True)
class Picture:
    panels: list[Panel]
    legend: list[Entry]
    caption: list[str]  # phrases, each of which is best kept on one line
    theme: Theme

    @property
    def has_same_axes(self) -> bool:
        axes = {(one.x.title, one.y.title, *one.x.range, *one.y.range) for one in self.panels}
        return len(axes) == 1


def make_picture(
    subjects: Sequence[tuple[str, Subject | None]], labels: Labels, options: Options, theme: Theme
) -> Picture:
    """Each has its title. None is for the points alone, as they lie for the first model."""
    classes = Classes()
    codes = classes.encode(labels.given)
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"y has over {MOST_CLASSES} different labels; pass classes, not measurements"
        )
    # In a grid, a model that gives only labels is drawn without them.
    if not any(one and is_graded(one.predictor) for _, one in subjects):
        for argument in ("confidence", "levels"):
            if options.wants(argument):
                raise ValueError(
                    f"{argument} needs a model with `predict_proba`, or a `decision_function` with"
                    " a score for each class; leave it out for this one"
                )
    judged_from = 0 if options.errors else labels.training
    layouts = [lay_out(one, codes, judged_from) if one else None for _, one in subjects]
    drawn = [one for one in layouts if one]
    painter = _Painter(classes, codes, labels, drawn, options, theme, len(subjects) > 1)
    panels = [
        painter.panel(title, layout) if layout else painter.points_alone(title, drawn[0])
        for (title, _), layout in zip(subjects, layouts, strict=True)
    ]
    # In a grid, the arrows would say the same in each.
    panels[1:] = [replace(panel, arrows=[]) for panel in panels[1:]]
    legend = painter.legend(panels) if options.legend else []
    if isinstance(options.caption, str):
        caption = [with_formulas(options.caption)] if options.caption else []
    else:
        caption = painter.caption(panels) if options.caption else []
    return Picture(panels, legend, caption, theme)


class _Painter:
    """Gives each class one code, name and style in all the panels."""

    def __init__(
        self,
        given: Classes,
        codes: Ints,
        labels: Labels,
        layouts: list[Layout],
        options: Options,
        theme: Theme,
        is_grid: bool,
    ) -> None:
        self.layouts, self.options, self.theme, self.is_grid = layouts, options, theme, is_grid
        # A model's whole list counts, so that a class keeps its colour in every view and subset.
        own = [label for one in layouts for label in (*one.subject.predictor.labels, *one.labels)]
        self.classes = classes = Classes([*given.labels, *own]).in_order(labels.order)
        self.codes = np.append(classes.encode(given.labels), MISSING)[codes]
        self.training = labels.training

        renamed = {} if options.class_names is None else self._each("class_names")
        names = [
            with_formulas(renamed[code]) if code in renamed else name
            for code, name in enumerate(classes.names)
        ]
        colors = options.colors
        if not isinstance(colors, str):
            colors = {} if colors is None else self._each("colors")
        self.palette = styles.make_palette(names, colors, theme)
        self.names = dict(enumerate(names)) | {MISSING: "No label", REJECTED: "Rejected"}
        self.opacity = styles.SURE if options.confidence else styles.PALE

    def _each(self, argument: str) -> dict[int, Any]:
        """By code, from a dict by label or a list in the order of the classes."""
        given, count = getattr(self.options, argument), len(self.classes)
        advice = f"the classes are {listed(self.classes.labels)}"
        if isinstance(given, Mapping):
            codes = Classes(self.classes.labels).encode(list(given)).tolist()
            each = dict(zip(codes, given.values(), strict=True))
            # It may name further classes, which this subset lacks.
            if given and not each.keys() & range(count):
                raise ValueError(f"{argument} has none of the classes as a key; {advice}")
            return {code: each[code] for code in range(count) if code in each}
        values = list(given) if np.iterable(given) and not isinstance(given, str) else []
        if len(values) < count or (len(values) > count and argument != "colors"):
            raise ValueError(f"{argument} must be a dict, or a list of {count}; {advice}")
        return dict(enumerate(values[:count]))

    def _style(self, code: int) -> Style:
        return self.palette.neutral if code in (MISSING, REJECTED) else self.palette.styles[code]

    def _code(self, label: Any) -> int:
        return int(self.classes.encode([label])[0])

    def _shared(self, layout: Layout, own: Ints) -> Ints:
        """From a layout's codes."""
        return recoded(own, layout.labels, self.classes)

    def points_alone(self, title: str, layout: Layout) -> Panel:
        places, count = self._places(layout), int(layout.is_drawn.sum())
        panel = Panel(title, layout.x, layout.y, self.options.points and count > styles.CROWD)
        arrows = feature_arrows(layout.subject.window, places, self.theme.letter)
        return replace(panel, layers=list(self._points(layout)), arrows=arrows)

    def panel(self, title: str, layout: Layout) -> Panel:
        panel, options, subject = self.points_alone(title, layout), self.options, layout.subject
        codes = self._shared(layout, np.array(list(layout.rings))).tolist()
        regions = [
            Region(self.names[code], rings, self._style(code).fill(self.opacity))
            for code, rings in sorted(zip(codes, layout.rings.values(), strict=True))
        ]
        boundary = Stroke(self.palette.ink, 1.6 if panel.is_crowd or not options.fill else 1.3)
        lines = [*self._levels(layout), Lines("boundary", "", layout.borders, boundary)]
        marks = [*self._boxes(layout), *panel.layers, *self._errors(layout)]
        layers: list[Lines | Points] = [*lines, *marks]
        if panel.is_crowd:
            halo = Stroke(styles.faded(self.theme.paper, 0.85), 2.4 * boundary.width)
            layers = [*marks, Lines("halo", "", layout.borders, halo), *lines]
        is_shaded = options.confidence and is_graded(subject.predictor)
        return replace(
            panel,
            regions=regions if options.fill else [],
            doubt=doubt(subject.predictor, layout.window) if is_shaded else None,
            layers=layers,
            names=list(self._region_names(layout)),
            note=self._note(layout) if options.caption and self.is_grid else [],
        )

    def _places(self, layout: Layout) -> Floats:
        if layout.window.dimensions == 2:
            return layout.places
        # Each class has a row of its own, with the first at the top, and its test points below.
        present, row = np.unique(self.codes, return_inverse=True)
        depths = row + 1 + 0.25 * (np.arange(len(row)) >= self.training)
        return np.column_stack([layout.places, 1 - depths / (len(present) + 1)])

    def _size(self, layout: Layout) -> float:
        return styles.point_size(int(layout.is_drawn.sum()))

    def _marks(self, role: str, name: str, layout: Layout, rows: Ints, marker: Marker) -> Points:
        values = None if layout.values is None else layout.values[rows]
        own = rows - self.training * (role == "test")
        return Points(role, name, self._places(layout)[rows], marker, own, values)

    def _points(self, layout: Layout) -> Iterator[Points]:
        rows, size = np.flatnonzero(layout.is_drawn), self._size(layout)
        training, test = np.split(rows, [rows.searchsorted(self.training)])
        for code, own in in_rounds(training, self.codes) if self.options.points else []:
            marker = self._style(code).point(size, len(rows) > styles.CROWD)
            yield self._marks("points", self.names[code], layout, own, marker)
        # A few test points stand out among many others.
        size = size if len(test) > _FEW_CLASSES else styles.POINT_SIZE
        for code, own in in_rounds(test, self.codes):
            marker = self._style(code).test_point(size, self.theme.paper)
            yield self._marks("test", self.names[code], layout, own, marker)

    def _is_shown(self, layout: Layout, rows: Ints) -> Any:
        return layout.is_drawn[rows] & (self.options.points | (rows >= self.training))

    def _boxes(self, layout: Layout) -> Iterator[Points]:
        """Round the points that lie on another colour than the model's own label for them."""
        if verdict := layout.subject.verdict:
            is_boxed = self._is_shown(layout, verdict.rows) & (verdict.labels != verdict.colours)
            rows, codes = verdict.rows[is_boxed], self._shared(layout, verdict.labels[is_boxed])
            for code in np.unique(codes).tolist():
                marker = self._style(code).box(self._size(layout))
                yield self._marks(
                    "unfaithful", self.names[code], layout, rows[codes == code], marker
                )

    def _errors(self, layout: Layout) -> Iterator[Points]:
        rows, decided = layout.judged, self._shared(layout, layout.decided)
        is_wrong = (decided != self.codes[rows]) & (decided != REJECTED)
        if self.options.errors and len(rows := rows[is_wrong & self._is_shown(layout, rows)]):
            marker = self.palette.error(self._size(layout))
            yield self._marks("errors", _ERRORS, layout, rows, marker)

    def _levels(self, layout: Layout) -> Iterator[Lines]:
        given, predictor = self.options.levels, layout.subject.predictor
        is_wanted = self.options.wants("levels") and is_graded(predictor)
        if not (levels := read_levels(given, predictor) if is_wanted else []):
            return
        for level, paths in zip(
            levels, trace_levels(predictor, layout.window, levels), strict=True
        ):
            if paths:
                yield Lines("level", self._level_name(level), paths, self._level_stroke(level))

    def _level_name(self, level: Level) -> str:
        value = f"{level.value:g}".replace("-", "−")
        if level.of is None:
            return f"Highest {'score' if level.is_score else 'P'} = {value}"
        name = self.names[self._code(level.of)]
        return f"Score = {value}" if level.is_score else f"P({name}) = {value}"

    def _level_stroke(self, level: Level) -> Stroke:
        """In the colour of the class that it favours. With one colour, only its dashes tell."""
        ink, dashes, rank = self.palette.ink, list(styles.DASHES), level.rank
        if level.of is not None and level.side is None:
            return Stroke(ink, 0.7)
        if level.side is not None and self.palette.is_one_colour:
            rank = 2 * rank + (level.side != level.of)
        elif level.side is not None:
            ink = mixed(self._style(self._code(level.side)).line, ink, 0.3)
        return Stroke(ink, 1.15 + 0.6 * (rank // len(dashes)), dashes[rank % len(dashes)])

    def _region_names(self, layout: Layout) -> Iterator[tuple[str, Floats]]:
        verdict = layout.subject.verdict
        if verdict and len(self.classes) > _FEW_CLASSES and layout.window.dimensions == 2:
            under = self._shared(layout, verdict.colours)
            for code in np.unique(under).tolist():
                places = layout.places[verdict.rows[under == code]]
                if (place := name_place(layout.subject.window, places)) is not None:
                    yield self.names[code], place

    def _note(self, layout: Layout) -> list[str]:
        verdict = layout.subject.verdict
        return [
            *([f"{percent(verdict.faithful)} faithful"] if verdict else []),
            *self._score(layout),
        ]

    def _score(self, layout: Layout) -> Iterator[str]:
        is_test = layout.judged >= self.training
        if count := int(is_test.sum()):
            decided = self._shared(layout, layout.decided[is_test])
            share = float((decided == self.codes[layout.judged[is_test]]).mean())
            is_whole = count == (self.codes[self.training :] != MISSING).sum()
            yield f"Test accuracy {percent(share)}{'' if is_whole else f' on {count:,} rows'}"

    def legend(self, panels: list[Panel]) -> list[Entry]:
        layers = [layer for panel in panels for layer in panel.layers]
        roles = {(layer.role, layer.name) for layer in layers}
        filled = {region.name for panel in panels for region in panel.regions}
        entries, size = [], styles.POINT_SIZE
        for code, name in self.names.items():
            style, marker = self._style(code), None
            if ("points", name) in roles:
                marker = style.point(size)
            elif ("test", name) in roles and code != MISSING:
                marker = style.test_point(size, self.theme.paper)
            elif ("unfaithful", name) in roles and name not in filled:
                marker = style.box(size / 2)
            # A shade does not show by itself which points it goes with.
            has_fill = name in filled and (self.palette.is_one_colour or not marker)
            if marker or has_fill:
                entries.append(Entry(name, marker, style.fill(self.opacity) if has_fill else None))
        if any(role == "test" for role, _ in roles):
            entries.append(Entry(_TEST, self.palette.neutral.test_point(size, self.theme.paper)))
        if ("errors", _ERRORS) in roles:
            entries.append(Entry(_ERRORS, self.palette.error(0.7 * size)))
        levels = {one.name: one.stroke for one in layers if isinstance(one, Lines) and one.name}
        return entries + [Entry(name, stroke=stroke) for name, stroke in levels.items()]

    def caption(self, panels: list[Panel]) -> list[str]:
        first = self.layouts[0]
        table, window = first.subject.predictor.table, first.window
        layers = [layer for panel in panels for layer in panel.layers if isinstance(layer, Points)]
        boxed = sum(len(layer.rows) for layer in layers if layer.role == "unfaithful")
        phrases = self._of_each(
            panels, lambda one: describe_plane(one.predictor.table, one.window.plane)
        )
        has_more = len(table.columns) > window.dimensions
        if has_more and not (self.is_grid and all(one.subject.verdict for one in self.layouts)):
            verdict = None if self.is_grid else first.subject.verdict
            phrases += describe_faithfulness(verdict, len(table), boxed)
        elif boxed:
            phrases.append("Where it is not faithful, a box has the colour of the model's label.")
        phrases += [] if self.is_grid else [f"{score}." for score in self._score(first)]
        if self.options.confidence:
            phrases.append("Fainter where the model is less sure.")
        phrases += self._of_each(panels, lambda one: [*filter(None, [one.predictor.adapter.note])])
        remarks = [remark for layout in self.layouts for remark in layout.remarks if layers]
        return phrases + list(dict.fromkeys(remarks))

    def _of_each(self, panels: list[Panel], say: Callable[[Subject], list[str]]) -> list[str]:
        """Once if it is the same for every model, and else after the title of each."""
        each = [say(layout.subject) for layout in self.layouts]
        if all(phrases == each[0] for phrases in each):
            return each[0]
        titles = [one.title for one in panels if any(isinstance(own, Lines) for own in one.layers)]
        pairs = zip(titles, each, strict=True)
        return [phrase for title, own in pairs if own for phrase in (f"{title}:", *own)]
