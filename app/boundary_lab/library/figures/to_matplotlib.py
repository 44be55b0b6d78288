"""Draws a picture into Matplotlib's axes. Fonts, sizes and the frame are left to `rcParams`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any
from weakref import WeakKeyDictionary

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex, to_rgba
from matplotlib.figure import Figure, FigureBase
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.image import AxesImage
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.scale import FuncTransform
from matplotlib.transforms import IdentityTransform, blended_transform_factory

from boundary_lab.library.figures import styles
from boundary_lab.library.figures.layout import Axis
from boundary_lab.library.figures.picture import Entry, Panel, Picture, Points
from boundary_lab.library.figures.styles import LETTER, Stroke, Theme
from boundary_lab.library.figures.text import letters, wrapped, written

_POINTS_PER_PIXEL = 0.75
_LEGEND_ROWS_INSIDE, _LEGEND_ROWS_BESIDE, _LETTERS_BESIDE = 6, 20, 20
_NARROW_INCHES = 5
_SAMPLE_STEP = 7
_TEX = {char: f"\\{char}" for char in "#$%&_{}"} | {"−": "$-$", "\\": r"\textbackslash{}"}
_TEX |= {"<": "$<$", ">": "$>$", "|": "$|$", "^": r"\^{}", "~": r"\~{}"}
# What each legend beside a grid says, so that the next row need not say it again.
_shown: WeakKeyDictionary[Any, tuple[list[Entry], list[str]]] = WeakKeyDictionary()


class _Limits(Artist):
    """Draws nothing, but first moves a limit that is not positive off a logarithmic axis.

    The view's margin may reach below 0, and Matplotlib keeps a limit when the scale changes.
    """

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.set_zorder(-np.inf)
        self.set_in_layout(False)
        self._least = [axis.scale.least_positive for axis in (panel.x, panel.y)]

    def apply(self, across: Sequence[float], up: Sequence[float]) -> None:
        ax = self.axes
        assert isinstance(ax, Axes)
        for axis, ends, least in zip((ax.xaxis, ax.yaxis), (across, up), self._least, strict=True):
            is_log = axis.get_scale() == "log"
            first, last = (least if is_log and end <= 0 else end for end in ends)
            if [first, last] != list(axis.get_view_interval()):
                (ax.set_xlim if axis is ax.xaxis else ax.set_ylim)(first, last)

    def draw(self, renderer: RendererBase) -> None:
        if self.axes:
            self.apply(self.axes.get_xlim(), self.axes.get_ylim())


def matplotlib_axes(given: Any, count: int) -> Any:
    """The user's `ax` if it is so many axes, or else new ones in it, if it is a figure."""
    if isinstance(given, FigureBase):
        if isinstance(given, Figure) and not given.axes and given.get_layout_engine() is None:
            given.set_layout_engine("constrained")
        grid = given.add_gridspec(*styles.grid_shape(count))
        axes = [given.add_subplot(grid[at]) for at in range(count)]
        return np.array(axes) if count > 1 else axes[0]
    found = _listed(given)
    are_axes = all(isinstance(one, Axes) for one in found)
    if len(found) != count or not are_axes:
        wanted = "one Matplotlib axes" if count == 1 else f"{count} Matplotlib axes"
        fault = f"{len(found)} axes" if are_axes else f"this {type(given).__name__}"
        raise TypeError(f"ax must be {wanted}, or a figure, not {fault}")
    return given


def _listed(given: Any) -> list[Any]:
    return np.ravel(given).tolist() if isinstance(given, list | tuple | np.ndarray) else [given]


def matplotlib_theme(given: Any) -> Theme:
    rc, first = mpl.rcParams, _listed(given)[0]
    papers = [first.get_facecolor(), first.figure.get_facecolor()]
    ink = to_hex(rc["text.color"])
    # A background may be clear.
    opaque = (to_hex(one) for one in papers if to_rgba(one)[3] > 0.5)
    paper = next(opaque, styles.readable(styles.PAPER, ink))
    own, usual = (
        list(map(to_hex, one["axes.prop_cycle"].by_key().get("color", [])))
        for one in (rc, mpl.rcParamsDefault)
    )
    letter = LETTER * _small(first) / _size(first)[0]
    return Theme(paper, styles.readable(ink, paper), None if own == usual else own, to_hex, letter)


def to_matplotlib(picture: Picture, given: Any) -> Any:
    axes = _listed(given)
    for panel, ax in zip(picture.panels, axes, strict=True):
        _draw_panel(panel, picture.theme, ax)
    for entry in picture.legend if len(axes) == 1 else []:
        # So that the user's own `ax.legend()` has them too.
        swatch = replace(entry, fill=None, stroke=entry.stroke or Stroke(entry.fill or "", 9))
        own = _handle(replace(entry, fill=None) if entry.marker else swatch, _legend_size() / 12)
        axes[0].add_artist(own).set_label(_text(entry.name))
    _label_axes(picture, axes)
    _add_titles(picture, axes)
    if len(axes) > 1:
        _add_outer_legend(picture, axes, picture.caption)
    elif picture.caption:
        _add_caption(picture, axes[0])
    # In a small figure the text takes so much of the room that only a layout shows what is left.
    figure = axes[0].figure.figure
    if (engine := figure.get_layout_engine()) and figure.get_figwidth() < _NARROW_INCHES:
        engine.execute(figure)
        _label_axes(picture, axes)
    if len(axes) == 1 and picture.legend:
        _add_legend(picture, axes[0])
    return given


def _draw_panel(panel: Panel, theme: Theme, ax: Axes) -> None:
    ax.set_autoscale_on(False)
    for region in panel.regions:
        outline = Path.make_compound_path(*(Path(ring, closed=True) for ring in region.rings))
        # `add_patch` would walk along the whole outline, for limits that are set anyway.
        ax.add_artist(PathPatch(outline, facecolor=region.colour, linewidth=0, zorder=0.4))
    if panel.doubt is not None:
        _draw_doubt(panel, theme, ax)
    scale, is_over_points = styles.panel_scale(min(_size(ax)) / 72), False
    unit = _POINTS_PER_PIXEL * scale * _relative("lines.markersize")
    for layer in panel.layers:
        if isinstance(layer, Points):
            is_over_points, artist = True, _points(layer, unit, ax)
            # A PDF would hold every one, and take long to open.
            artist.set_rasterized(panel.is_crowd)
        else:
            artist = LineCollection(layer.paths, **_line(layer.stroke, scale))
        # Without points, they are lines like any other, which lie over what is there already.
        is_alone = not (panel.regions or any(isinstance(one, Points) for one in panel.layers))
        artist.set_zorder(2 if is_alone else 1 if is_over_points else 0.9)
        artist.set_label(f"_{layer.role}")
        artist.set_in_layout(False)
        ax.add_collection(artist, autolim=False)
    _add_lettering(panel, theme, ax)
    limits = _Limits(panel)
    ax.add_artist(limits)
    limits.apply(panel.x.range, panel.y.range)


def _label_axes(picture: Picture, axes: list[Axes]) -> None:
    corners = np.array([ax.get_position(original=True).p0 for ax in axes])
    for panel, ax, corner in zip(picture.panels, axes, corners, strict=True):
        is_level, is_before = np.isclose(corners, corner), corners < corner
        for at, (own, axis) in enumerate([(ax.xaxis, panel.x), (ax.yaxis, panel.y)]):
            _label_axis(own, replace(axis, made_of="") if len(axes) > 1 else axis, _size(ax)[at])
            # In a grid, only the outer axes need their titles and numbers.
            if picture.has_same_axes and (is_level[:, at] & is_before[:, 1 - at]).any():
                own.set_label_text("")
                own.set_tick_params(which="both", label1On=False)


def _label_axis(own: Any, axis: Axis, length: float) -> None:
    if axis.made_of:
        # Both lines then fit in the margin that Matplotlib leaves for one.
        own.label.set_fontsize(0.8 * _font_size("axes.labelsize"))
        own.labelpad = mpl.rcParams["axes.labelpad"] / 4
    room = 1.2 * length / (LETTER * own.label.get_size())
    parts = filter(None, [axis.title, axis.made_of])
    own.set_label_text(_text(*(line for part in parts for line in wrapped([part], room))))
    if axis.ticks is not None:
        room = length / (LETTER * _font_size("xtick.labelsize"))
        is_tight = own.axis_name == "x" and axis.slanted_letters(room)
        slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_tight else {}
        own.set_ticks(list(axis.ticks), list(map(_text, axis.ticks.values())), **slant)


def _points(layer: Points, unit: float, ax: Axes) -> Any:
    """As `scatter` does, which takes several times as long to look its arguments over."""
    marker, shape = layer.marker, MarkerStyle(layer.marker.shape.marker)
    points = PathCollection(
        [shape.get_path().transformed(shape.get_transform())],
        [(unit * marker.size * marker.shape.marker_scale) ** 2],
        offsets=layer.places,
        offset_transform=ax.transData,
        facecolors=marker.face,
        edgecolors=marker.edge,
        linewidths=unit * marker.edge_width,
    )
    points.set_transform(IdentityTransform())
    return points


def _line(stroke: Stroke, scale: float = 1) -> dict[str, Any]:
    width = scale**0.5 * stroke.width * _POINTS_PER_PIXEL * _relative("lines.linewidth")
    dashes = "solid" if stroke.dash == "solid" else (0, styles.DASHES[stroke.dash])
    return {"color": stroke.colour, "linewidth": width, "linestyle": dashes}


def _relative(name: Any) -> float:
    return float(mpl.rcParams[name] / mpl.rcParamsDefault[name])


def _size(ax: Axes) -> list[float]:
    """In points."""
    return [72 * float(pixels) / ax.figure.dpi for pixels in ax.bbox.size]


def _font_size(name: Any) -> float:
    return float(FontProperties(size=mpl.rcParams[name]).get_size_in_points())


def _small(ax: Axes) -> float:
    """The size of text in a panel, where a name takes about the same share of any width."""
    size = 0.8 * _font_size("font.size")
    return float(np.clip(size * _size(ax)[0] / 324, min(size, 6), size))


def _add_lettering(panel: Panel, theme: Theme, ax: Axes) -> None:
    size, ink = _small(ax), theme.ink
    look: dict[str, Any] = {"color": ink, "va": "center", "clip_on": True, "in_layout": False}
    line = {"arrowstyle": "-|>", "color": ink, "alpha": 0.7, "lw": 0.8, "shrinkA": 0, "shrinkB": 0}
    for arrow in panel.arrows:
        ax.annotate("", tuple(arrow.tip), tuple(arrow.start), arrowprops=line, size=size, **look)
        (x, y), side = arrow.name_at, "right" if arrow.points_left else "left"
        ax.text(x, y, _text(arrow.name), ha=side, size=size, alpha=0.7, **look)
    paper = {"fc": styles.faded(theme.paper, styles.NAME), "lw": 0, "pad": 1.5}
    for name, (x, y) in panel.names:
        ax.text(x, y, _text(name), ha="center", size=size + 1, weight="bold", bbox=paper, **look)


def _draw_doubt(panel: Panel, theme: Theme, ax: Axes) -> None:
    assert panel.doubt is not None
    paper = np.tile(to_rgba(theme.paper), (*panel.doubt.shape, 1))
    paper[..., 3] = styles.UNSURE * panel.doubt
    scales = panel.x.scale, panel.y.scale
    across, up = (FuncTransform(scale.to_values, scale.to_shares) for scale in scales)
    image = AxesImage(
        ax, extent=(0, 1, 0, 1), origin="lower", interpolation="bilinear", zorder=0.45
    )
    image.set(data=paper, transform=blended_transform_factory(across, up) + ax.transData)
    image.set_clip_path(ax.patch)
    ax.add_image(image)


def _add_titles(picture: Picture, axes: list[Axes]) -> None:
    """All of one size, at which the longest fits. In a column, a title is not repeated."""
    size, width = _font_size("axes.titlesize"), _size(axes[0])[0]
    longest = max(letters(panel.title) for panel in picture.panels) or 1
    size = float(np.clip(1.1 * width / (LETTER * longest), 0.65 * size, size))
    small = _small(axes[0]) + 1
    pad = mpl.rcParams["axes.titlepad"] + 1.2 * small * max(len(one.note) for one in picture.panels)
    for panel, ax in zip(picture.panels, axes, strict=True):
        if panel.note:
            look: dict[str, Any] = {"ha": "center", "va": "bottom", "size": small}
            ax.annotate(
                _text(*panel.note), (0.5, 1), (0, 2), "axes fraction", "offset points", **look
            )
        title = _text(*wrapped([panel.title], 1.2 * width / (LETTER * size)))
        left, bottom = ax.get_position(original=True).p0
        others = ((one, one.get_position(original=True).p0) for one in ax.figure.axes)
        above = (one for one, (x, y) in others if np.isclose(x, left) and y > bottom)
        where = mpl.rcParams["axes.titlelocation"]
        if title and title not in (one.get_title(where) for one in above if one not in axes):
            ax.set_title(title, size=size, pad=pad)


def _add_legend(picture: Picture, ax: Axes) -> None:
    """Inside the axes, unless it would hide points there and the figure can make room."""
    (panel,), count = picture.panels, len(picture.legend)
    has_room = ax.figure.figure.get_layout_engine() is not None
    if count > _LEGEND_ROWS_INSIDE and len(ax.figure.axes) == 1 and has_room:
        _add_outer_legend(picture, [ax], [])
        return
    if {name for name, _ in panel.names} >= {entry.name for entry in picture.legend}:
        return  # it would only hide the regions, which have their names
    places = [one.places for one in panel.layers if isinstance(one, Points)]
    is_open = mpl.rcParams["legend.loc"] in ("best", 0)
    where = _emptiest_corner(ax, panel, places) if is_open and panel.is_crowd else None
    legend = _legend(picture, ax, loc=where, ncols=ceil(count / _LEGEND_ROWS_INSIDE))
    if has_room and len(ax.figure.axes) == 1 and is_open:
        covered = legend.get_window_extent().padded(3)
        if any(covered.count_contains(ax.transData.transform(own)) for own in places):
            legend.remove()
            _add_outer_legend(picture, [ax], [])


def _emptiest_corner(ax: Axes, panel: Panel, places: list[Any]) -> str:
    """Matplotlib's own search would take longer than drawing a crowd does."""
    to_shares = (ax.transScale + ax.transLimits).transform
    shares = to_shares(np.concatenate(places)[::_SAMPLE_STEP])
    counts = np.histogram2d(shares[:, 0], shares[:, 1], bins=3, range=[(0, 1), (0, 1)])[0][::2, ::2]
    for arrow in panel.arrows[:1]:
        counts[tuple((to_shares(arrow.start) > 0.5).astype(int))] = np.inf
    return ("lower left", "upper left", "lower right", "upper right")[counts.argmin()]


def _add_outer_legend(picture: Picture, axes: list[Axes], caption: list[str]) -> None:
    """Under a figure that they fill, if it can make room there, and else beside them. The caption
    is its title, since no layout would keep two such things apart."""
    if not (picture.legend or caption):
        return
    figure, count = axes[0].figure, len(picture.legend)
    engine, width = figure.figure.get_layout_engine(), 72 * figure.bbox.width / figure.dpi
    size = 0.8 * _font_size("font.size")
    look: dict[str, Any] = {"frameon": False}
    is_under = isinstance(engine, ConstrainedLayoutEngine) and len(figure.axes) == len(axes)
    if is_under and (len(axes) > 1 or width < 72 * _NARROW_INCHES):
        longest = max((letters(entry.name) for entry in picture.legend), default=0)
        columns = max(int(width / (_legend_size() * (LETTER * longest + 3.2))), 1)
        rows = max(ceil(count / columns), 1)
        look |= {"loc": "outside lower center", "ncols": max(ceil(count / rows), 1)}
        title = _text(*wrapped(caption, 0.95 * width / (LETTER * size)))
        _legend(picture, figure, title=title, title_fontsize=size, **look)
        return
    if len(axes) > 1 and (picture.legend, caption) in (
        _shown.get(ax.get_legend() or ax) for ax in figure.axes
    ):
        return
    last = max(axes, key=lambda ax: tuple(ax.get_position(original=True).p1.round(3)))
    look |= {"loc": "upper left", "alignment": "left"}
    look |= {"bbox_to_anchor": (1, 1), "borderaxespad": 0.2}
    look |= {"ncols": max(ceil(count / _LEGEND_ROWS_BESIDE), 1), "title_fontsize": size}
    legend = _legend(picture, last, title=_text(*wrapped(caption, _LETTERS_BESIDE)), **look)
    _shown[legend] = picture.legend, caption
    if engine is None and (over := legend.get_window_extent().x1 - figure.bbox.x1) > 0:
        margins = figure.figure.subplotpars
        figure.subplots_adjust(right=max(margins.right - over / figure.bbox.width - 0.01, 0.5))


def _legend_size() -> float:
    """A little smaller than Matplotlib's own, unless the user has set one."""
    is_usual = mpl.rcParams["legend.fontsize"] == mpl.rcParamsDefault["legend.fontsize"]
    return _font_size("legend.fontsize") * (0.85 if is_usual else 1)


def _legend(picture: Picture, owner: Any, **look: Any) -> Legend:
    size = _legend_size()
    handles = [_handle(entry, size / 12) for entry in picture.legend]
    spacing = {"handletextpad": 0.4, "labelspacing": 0.35, "columnspacing": 1, "handlelength": 1.7}
    # The names are set below, since Matplotlib may leave out one that starts with an underscore.
    legend: Legend = owner.legend(
        handles, ["name"] * len(handles), fontsize=size, **spacing, **look
    )
    for text, entry in zip(legend.get_texts(), picture.legend, strict=True):
        text.set_text(_text(entry.name))
    return legend


def _handle(entry: Entry, unit: float) -> Any:
    parts: list[Artist] = [Patch(facecolor=entry.fill, linewidth=0)] if entry.fill else []
    if entry.stroke:
        parts.append(Line2D([], [], **_line(entry.stroke)))
    if marker := entry.marker:
        size, shape = unit * marker.size * marker.shape.marker_scale, marker.shape.marker
        look: dict[str, Any] = {"mfc": marker.face, "mec": marker.edge}
        look["mew"] = unit * marker.edge_width
        parts.append(Line2D([], [], linestyle="", marker=shape, markersize=size, **look))
    return tuple(parts) if len(parts) > 1 else parts[0]


def _add_caption(picture: Picture, ax: Axes) -> None:
    """As the label of a bare axis along the top, which a title makes way for."""
    size = 0.8 * _font_size("font.size")
    lines = wrapped(picture.caption, _size(ax)[0] / (LETTER * size))
    top = ax.secondary_xaxis("top")
    # Ticks would come back with a new scale.
    top.tick_params(which="both", top=False, labeltop=False)
    top.set_ticks([])
    top.spines[:].set_visible(False)
    top.set_xlabel(_text(*lines), loc="left", fontsize=size, alpha=0.7)


def _text(*lines: str) -> str:
    return "\n".join(written(line, _plain, "${}$".format) for line in lines)


def _plain(text: str) -> str:
    """Matplotlib reads what lies between dollar signs as a formula, and TeX reads much more."""
    is_tex = mpl.rcParams["text.usetex"]
    text = text.translate(str.maketrans(_TEX)) if is_tex else text.replace("$", r"\$")
    # A feature with no name is x₁, and many fonts lack those digits.
    if re.search("[₀-₉]", text) and (
        is_tex or not get_font(findfont(FontProperties())).get_char_index(ord("₁"))
    ):
        digits = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
        return re.sub("[₀-₉]+", lambda found: f"$_{{{found[0].translate(digits)}}}$", text)
    return text
