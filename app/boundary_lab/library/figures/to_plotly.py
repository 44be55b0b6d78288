"""Draws a picture as a Plotly figure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio

from boundary_lab.arrays import Floats
from boundary_lab.library.figures import styles
from boundary_lab.library.figures.layout import Axis
from boundary_lab.library.figures.picture import Entry, Panel, Picture, Points
from boundary_lab.library.figures.plotly_text import html
from boundary_lab.library.figures.styles import LETTER, Marker, Stroke, Theme
from boundary_lab.library.figures.text import letters, wrapped

_WIDTH, _HEIGHT, _FONT_SIZE, _PIXELS_PER_INCH = 760, 520, 12, 96
_NARROW, _ABOVE = 480, {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"}
# Past this many in a figure, points are drawn with WebGL.
_MOST_SVG_POINTS = 10_000
_AXIS = {
    **{"title": {"font": {"color": styles.INK}}, "showgrid": False, "zeroline": False},
    **{"showline": True, "mirror": "all", "linecolor": styles.RULE},
    **{"ticks": "outside", "ticklen": 4, "tickcolor": styles.RULE},
}
# In place of Plotly's default template, whose blue paper and grid would compete with the regions.
_OWN_LOOK = {
    "font": {
        "family": "system-ui, -apple-system, Inter, Roboto, Helvetica, Arial, sans-serif",
        **{"size": _FONT_SIZE, "color": styles.SOFT},
    },
    **{"paper_bgcolor": styles.PAPER, "plot_bgcolor": styles.PAPER},
    **{"xaxis": _AXIS, "yaxis": _AXIS, "legend": {"font": {"color": styles.INK}}},
}
_OWN_TEMPLATE = {"layout": _OWN_LOOK}

Trace = dict[str, Any]


def plotly_template(given: Any) -> dict[str, Any]:
    """The given one, or else the one that the user has made the default."""
    if given is None and pio.templates.default in (None, "plotly", "none"):
        return _OWN_TEMPLATE
    own = go.Layout(template=pio.templates.default if given is None else given).template
    return dict(own.to_plotly_json())


def plotly_theme(template: dict[str, Any], panels: int) -> Theme:
    look = template.get("layout", {})
    em, columns = look.get("font", {}).get("size", _FONT_SIZE), styles.grid_shape(panels)[1]
    side = 0.8 * look.get("width", _WIDTH) / columns
    letter = LETTER * _small(em, side) / side
    if template is _OWN_TEMPLATE:
        # This ink still shows if the figure gets a dark template afterwards.
        return Theme(styles.PAPER, "#4a5261", None, _to_hex, letter)
    # A background may be clear.
    papers = (look.get(name) for name in ("plot_bgcolor", "paper_bgcolor"))
    ink = _to_hex(look.get("font", {}).get("color", styles.INK))
    opaque = (_to_hex(one) for one in papers if one and _rgba(one)[3] > 0.5)
    paper = next(opaque, styles.readable(styles.PAPER, ink))
    cycle = list(map(_to_hex, look.get("colorway", ())))
    # Streamlit's are stand-ins, such as #000001, for colours that only its page knows.
    cycle = [] if "#000001" in cycle else cycle
    return Theme(paper, styles.readable(ink, paper), cycle or None, _to_hex, letter)


def _small(em: float, side: float) -> float:
    """The size of text in a panel."""
    return em * float(np.clip(side / 450, 0.75, 0.92))


def _rgba(colour: Any) -> tuple[float, ...]:
    if not isinstance(colour, str):  # as a palette of Matplotlib or seaborn has them
        red, green, blue, *opacity = colour
        return red, green, blue, *(opacity or [1])
    # Plotly passes colours on to the browser unread, and this knows the same ones.
    from pydantic.color import parse_str

    own = parse_str(colour)
    return own.r, own.g, own.b, 1 if own.alpha is None else own.alpha


def _to_hex(colour: Any) -> str:
    return "#" + bytes(round(255 * channel) for channel in _rgba(colour)[:3]).hex()


def to_plotly(picture: Picture, template: dict[str, Any]) -> go.Figure:
    look, panels = template.get("layout", {}), picture.panels
    rows, columns = styles.grid_shape(len(panels))
    # All lengths are in pixels. Those that make room for text follow its size.
    em, first, is_grid = look.get("font", {}).get("size", _FONT_SIZE), panels[0], len(panels) > 1
    width, margin = look.get("width", _WIDTH), {"l": 5 * em, "r": 20}
    is_narrow = width < _NARROW and not is_grid  # so that the legend goes above
    longest = max((letters(entry.name) for entry in picture.legend if not is_narrow), default=-8)
    across = max(width - margin["l"] - margin["r"] - LETTER * em * (longest + 8), width / 2)
    between = em * (1.2 if picture.has_same_axes else 5.5)
    side = (across - between * (columns - 1)) / columns
    slanted = first.x.slanted_letters(side / (LETTER * em))
    under = em * (4.2 + 1.8 * bool(first.x.made_of and not is_grid) + 0.7 * LETTER * slanted)
    notes = max(len(panel.note) for panel in panels)
    over = em * (2.6 + 1.4 * notes)
    gaps = between, over + under * (not picture.has_same_axes)
    tall = (min(side, 320) if is_grid else min(side, _HEIGHT - 100)) * (1 if first.y.title else 0.4)
    up = rows * tall + (rows - 1) * gaps[1]
    lines = wrapped(picture.caption, (width - 6 * em) / (LETTER * em))
    margin |= {"t": over + em * (1.1 + 0.8 * is_grid), "b": under + em * (0.6 + 1.25 * len(lines))}
    scale = styles.panel_scale(min(side, _HEIGHT) / _PIXELS_PER_INCH)

    caption = {
        **{"text": "<br>".join(map(html, lines)), "font": {"size": 0.92 * em}},
        **{"showarrow": False, "align": "left", "xref": "paper", "x": 0, "xanchor": "left"},
        **{"yref": "paper", "y": 0, "yanchor": "top", "yshift": -under},
    }
    layout: dict[str, Any] = {
        **{"template": template, "width": width, "margin": margin},
        "height": look.get("height") or round(up + margin["t"] + margin["b"]),
        "showlegend": bool(picture.legend),
        "legend": {"traceorder": "normal", "tracegroupgap": 0} | (_ABOVE if is_narrow else {}),
        "hovermode": "closest",
        "annotations": [caption] if lines else [],
    }
    layers = [one for panel in panels for one in panel.layers]
    is_webgl = sum(len(one.rows) for one in layers if isinstance(one, Points)) > _MOST_SVG_POINTS
    traces: list[Trace] = []
    for at, panel in enumerate(panels):
        # So that the titles are level.
        panel = replace(panel, note=[*panel.note, *[" "] * notes][:notes])
        (row, column), number = divmod(at, columns), str(at + 1) if at else ""
        left, top = column * (side + gaps[0]) / across, 1 - row * (tall + gaps[1]) / up
        for letter, other, axis, start, length, is_outer in (
            ("x", "y", panel.x, left, side / across, at + columns >= len(panels)),
            ("y", "x", panel.y, top - tall / up, tall / up, not column),
        ):
            own = _axis(axis, em, is_outer or not picture.has_same_axes, is_grid)
            own |= {"anchor": other + number, "domain": [max(start, 0), min(start + length, 1)]}
            own |= {"tickangle": -45} if slanted and letter == "x" else {}
            is_tied = at and picture.has_same_axes
            layout[f"{letter}axis{number}"] = own | ({"matches": letter} if is_tied else {})
        place = {"xaxis": f"x{number}", "yaxis": f"y{number}"}
        traces += [one | place for one in _traces(panel, picture.theme, scale, is_webgl)]
        layout["annotations"] += _lettering(panel, picture.theme, number, em, side)
    return _figure(traces + [_key(entry) for entry in picture.legend], layout)


def _figure(traces: list[Trace], layout: dict[str, Any]) -> go.Figure:
    """Plotly takes longer to check these than they took to make, so the tests do that instead."""
    figure = go.Figure(traces, layout, _validate=False)
    for part in (figure, figure.layout, *figure.data):
        part._validate = True  # for the user's own changes
    return figure


def _traces(panel: Panel, theme: Theme, scale: float, is_webgl: bool) -> Iterator[Trace]:
    # Plotly puts a heatmap under all lines and fills, unless they are ordered.
    below = {} if panel.doubt is None else {"zorder": -2}
    for region in panel.regions:
        look = {"meta": "region", "name": html(region.name), "fillcolor": _css(region.colour)}
        yield _paths(region.rings, {"width": 0}, False) | look | {"fill": "toself"} | below
    if panel.doubt is not None:
        yield _shading(panel, theme)
    is_over_points = False
    for layer in panel.layers:
        name = {"meta": layer.role, "name": html(layer.name), "legendgroup": html(layer.name)}
        if isinstance(layer, Points):
            is_over_points = True
            yield _points(panel, layer, scale) | name | ({"type": "scattergl"} if is_webgl else {})
        else:
            # Only WebGL can lie over WebGL.
            yield _paths(layer.paths, _line(layer.stroke), is_webgl and is_over_points) | name


def _paths(paths: list[Floats], line: dict[str, Any], is_webgl: bool) -> Trace:
    """One trace for many paths, with gaps between them."""
    gap = np.full((1, 2), np.nan)
    x, y = np.concatenate([gap[:0], *(part for path in paths for part in (path, gap))]).T.copy()
    trace = {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    if is_webgl:
        return trace | {"type": "scattergl", "line": line}
    return trace | {"type": "scatter", "line": line | {"simplify": False}}


def _shading(panel: Panel, theme: Theme) -> Trace:
    assert panel.doubt is not None
    # Plotly's own smoothing fails on a logarithmic axis if a cell is below 0.
    doubt = _doubled(_doubled(panel.doubt).T).T
    rows, columns = doubt.shape
    return {
        "type": "heatmap",
        "meta": "confidence",
        "z": (255 * doubt).round().astype(np.uint8, order="C"),
        # The edges of the cells.
        "x": panel.x.scale.to_values(np.linspace(0, 1, columns + 1)),
        "y": panel.y.scale.to_values(np.linspace(0, 1, rows + 1)),
        **{"zmin": 0, "zmax": 255, "zorder": -1},
        "colorscale": [
            [end, _css(styles.faded(theme.paper, styles.UNSURE * end))] for end in (0, 1)
        ],
        "showscale": False,
        "hoverinfo": "skip",
    }


def _doubled(cells: Floats) -> Floats:
    """With twice the rows, by linear interpolation."""
    rows = np.pad(cells.repeat(2, axis=0), ((1, 1), (0, 0)), mode="edge")
    return np.asarray((rows[:-2] + 2 * rows[1:-1] + rows[2:]) / 4)


def _points(panel: Panel, layer: Points, scale: float) -> Trace:
    x, y = layer.places.T.copy()
    trace = {"type": "scatter", "mode": "markers", "x": x, "y": y, "showlegend": False}
    trace["marker"] = _marker(layer.marker, scale)
    if layer.role in ("errors", "unfaithful"):
        return trace | {"hoverinfo": "skip"}
    data, fields = layer.rows.astype(np.int32), ["x", "y", "customdata"]
    if layer.values is not None:
        data = np.column_stack([layer.values, layer.rows])
        fields = [f"customdata[{at}]" for at in range(3)]
    place = [
        f"{html(axis.title)}: %{{{field}}}"
        for field, axis in zip(fields, (panel.x, panel.y), strict=False)
        if axis.tells_values
    ]
    row = f"{'test ' * (layer.role == 'test')}row %{{{fields[2]}}}<extra></extra>"
    hover = "<br>".join([f"<b>{html(layer.name)}</b>", *place, row])
    return trace | {"customdata": data, "hovertemplate": hover}


def _key(entry: Entry) -> Trace:
    """It draws nothing itself. A click on it hides its class in every panel."""
    trace = {"type": "scatter", "meta": "key", "x": [None], "y": [None], "showlegend": True}
    trace |= {"name": html(entry.name), "legendgroup": html(entry.name)}
    if entry.fill:
        trace |= {"fill": "toself", "fillcolor": _css(entry.fill)}
    if entry.marker:
        return trace | {"mode": "markers", "marker": _marker(entry.marker, 1)}
    return trace | {"mode": "lines", "line": _line(entry.stroke) if entry.stroke else {"width": 0}}


def _marker(marker: Marker, scale: float) -> dict[str, Any]:
    return {
        **{"color": _css(marker.face), "symbol": marker.shape.symbol},
        "size": scale * marker.size * marker.shape.symbol_scale,
        "line": {"color": _css(marker.edge), "width": scale * marker.edge_width},
    }


def _line(stroke: Stroke) -> dict[str, Any]:
    return {"color": _css(stroke.colour), "width": stroke.width, "dash": stroke.dash}


def _lettering(
    panel: Panel, theme: Theme, number: str, em: float, width: float
) -> Iterator[dict[str, Any]]:
    def words(text: str, place: Any, size: float, within: str = "", **look: Any) -> dict[str, Any]:
        own = {"text": text, "x": float(place[0]), "y": float(place[1]), "showarrow": False}
        axes = {"xref": f"x{number}{within}", "yref": f"y{number}{within}"}
        return own | axes | {"font": {"size": size}} | look

    ink, paper = _css(styles.faded(theme.ink, 0.7)), _css(styles.faded(theme.paper, styles.NAME))
    small = _small(em, width)
    for arrow in panel.arrows:
        tail = {"ax": float(arrow.start[0]), "ay": float(arrow.start[1])}
        axes = {"axref": f"x{number}", "ayref": f"y{number}"}
        head = {"showarrow": True, "arrowhead": 2, "arrowwidth": 1.1, "arrowcolor": ink}
        yield words("", arrow.tip, small) | tail | axes | head
        side = "right" if arrow.points_left else "left"
        yield words(html(arrow.name), arrow.name_at, small, xanchor=side)
    for name, place in panel.names:
        font = {"size": small + 1, "color": theme.ink}
        yield words(f"<b>{html(name)}</b>", place, small, borderpad=2, bgcolor=paper, font=font)
    heading = [f'<span style="font-size:{small:.0f}px">{html(line)}</span>' for line in panel.note]
    size = min(1.1 * em, max(width / (LETTER * letters(panel.title or " ")), 0.75 * em))
    heading[:0] = map(html, wrapped([panel.title], width / (LETTER * size)))
    if title := "<br>".join(filter(None, heading)):
        yield words(title, (0.5, 1), size, " domain", xanchor="center", yanchor="bottom")


def _axis(axis: Axis, em: float, is_labelled: bool, is_grid: bool) -> dict[str, Any]:
    small = f'<br><span style="font-size:{0.92 * em:.0f}px">{html(axis.made_of)}</span>'
    title = html(axis.title) + (small if axis.made_of and not is_grid else "")
    look = {
        "title": {"text": title if is_labelled else "", "standoff": 8},
        "showticklabels": is_labelled,
        "type": "linear",
        "autorangeoptions": _limits(axis),
        "automargin": True,
        # A line at 0 would look like a boundary.
        **{"zeroline": False, "exponentformat": "e", "minexponent": 6},
    }
    if axis.ticks is None:
        return look
    return look | {"tickvals": list(axis.ticks), "ticktext": list(map(html, axis.ticks.values()))}


def _limits(axis: Axis) -> dict[str, float]:
    """In place of a `range`, which a logarithmic axis would read as exponents."""
    low, high = axis.range
    # A logarithmic axis converts the first two. It ignores the others, unless both are positive.
    return {"clipmin": low, "clipmax": high} if low > 0 else {"minallowed": low, "maxallowed": high}


def _css(colour: str) -> str:
    red, green, blue, *opacity = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity[0] / 255:.3f})" if opacity else colour
