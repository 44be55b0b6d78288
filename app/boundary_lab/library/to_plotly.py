"""Draws a picture as a Plotly figure."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go

from boundary_lab.arrays import Floats
from boundary_lab.library import styles
from boundary_lab.library.picture import Axis, Layer, Picture

_WIDTH, _HEIGHT = 760, 520
_CAPTION_WIDTH, _CAPTION_LINE_HEIGHT, _SECOND_TITLE_HEIGHT = 100, 15, 22
# Past this many, points are drawn with WebGL.
_MOST_SVG_POINTS = 10_000
# Plotly reads text as HTML, as a template and as TeX.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;"})

# Plotly checks and copies each of its own objects again as it goes into a figure.
Trace = dict[str, Any]


def to_plotly(picture: Picture) -> go.Figure:
    traces = [_region(picture, layer) for layer in picture.layers if layer.rings]
    # Plotly puts a heatmap under all lines and fills, unless they are ordered.
    above = {} if picture.doubt is None else {"zorder": 2}
    if picture.doubt is not None:
        traces.append(_shading(picture))
    line = {"color": _faded(styles.INK, styles.BOUNDARY), "width": 1.4}
    traces.append(_paths(picture.borders, line, meta="boundary", showlegend=False, **above))
    traces += [_boxes(picture, layer, above) for layer in picture.layers if len(layer.boxes)]
    traces += [_points(picture, layer, above) for layer in picture.layers if len(layer.points)]

    lines = picture.caption_lines(_CAPTION_WIDTH)
    second_title = _SECOND_TITLE_HEIGHT * bool(picture.x.made_of)
    caption_height = _CAPTION_LINE_HEIGHT * len(lines) + second_title
    caption = {
        **{"text": "<br>".join(map(_plain, lines)), "font": {"size": 11}},
        **{"showarrow": False, "align": "left"},
        **{"xref": "paper", "x": 0, "xanchor": "left"},
        **{"yref": "paper", "y": 0, "yanchor": "top", "yshift": -48 - second_title},
    }
    layout = {
        "template": "none",
        "width": _WIDTH,
        "height": (_HEIGHT if picture.y.title else _HEIGHT / 2) + caption_height,
        "margin": {"l": 60, "r": 20, "t": 44, "b": 56 + caption_height},
        "font": {"family": styles.FONT, "size": 12, "color": styles.SOFT},
        "paper_bgcolor": styles.PAPER,
        "plot_bgcolor": styles.PAPER,
        "xaxis": _axis(picture.x),
        "yaxis": _axis(picture.y),
        "showlegend": True,
        "legend": {"font": {"color": styles.INK}, "itemsizing": "constant", "traceorder": "normal"},
        "hovermode": "closest",
        "annotations": [caption, *_lettering(picture)] if lines else [],
    }
    return go.Figure(traces, layout)


def _lettering(picture: Picture) -> Iterator[dict[str, Any]]:
    def words(text: str, place: Floats, **look: Any) -> dict[str, Any]:
        return {"text": text, "x": place[0], "y": place[1], "showarrow": False} | look

    for arrow in picture.arrows:
        tail = {"ax": arrow.start[0], "ay": arrow.start[1], "axref": "x", "ayref": "y"}
        head = {"showarrow": True, "arrowhead": 2, "arrowwidth": 1.1, "arrowcolor": styles.SOFT}
        yield words("", arrow.tip, **tail, **head)
        side = "right" if arrow.points_left else "left"
        yield words(_plain(arrow.name), arrow.name_at, xanchor=side, font={"size": 11})
    for layer in picture.layers:
        if layer.name_at is not None:
            look = {"font": {"color": styles.INK}, "bgcolor": _faded(styles.PAPER, styles.NAME)}
            yield words(f"<b>{_plain(layer.name)}</b>", layer.name_at, borderpad=2, **look)


def _region(picture: Picture, layer: Layer) -> Trace:
    return _paths(
        layer.rings,
        {"width": 0},
        meta="region",
        name=_plain(layer.name),
        fill="toself",
        fillcolor=_faded(layer.style.colour, picture.opacity),
        showlegend=not len(layer.points),
        legendrank=picture.layers.index(layer) + 1,
    )


def _paths(paths: list[Floats], line: dict[str, Any], **look: Any) -> Trace:
    """One trace for many paths, with gaps between them."""
    gap = np.full((1, 2), np.nan)
    x, y = np.concatenate([gap[:0], *(part for path in paths for part in (path, gap))]).T
    line = line | {"simplify": False}
    return {
        "type": "scatter",
        "x": x,
        "y": y,
        "mode": "lines",
        "line": line,
        "hoverinfo": "skip",
    } | look


def _shading(picture: Picture) -> Trace:
    assert picture.doubt is not None
    # Plotly's own smoothing fails on a logarithmic axis if a cell is below 0.
    doubt = _doubled(_doubled(picture.doubt).T).T
    rows, columns = doubt.shape
    return {
        "type": "heatmap",
        "meta": "confidence",
        "z": (255 * doubt).round().astype(np.uint8),
        # The edges of the cells.
        "x": picture.x.scale.to_values(np.linspace(0, 1, columns + 1)),
        "y": picture.y.scale.to_values(np.linspace(0, 1, rows + 1)),
        **{"zmin": 0, "zmax": 255, "zorder": 1},
        "colorscale": [(end, _faded(styles.PAPER, styles.UNSURE * end)) for end in (0, 1)],
        "showscale": False,
        "hoverinfo": "skip",
    }


def _doubled(cells: Floats) -> Floats:
    """With twice the rows, by linear interpolation."""
    rows = np.pad(cells.repeat(2, axis=0), ((1, 1), (0, 0)), mode="edge")
    return np.asarray((rows[:-2] + 2 * rows[1:-1] + rows[2:]) / 4)


def _points(picture: Picture, layer: Layer, above: dict[str, int]) -> Trace:
    name = _plain(layer.name)
    place = [
        f"{_plain(axis.title)}: %{{{letter}}}"
        for letter, axis in (("x", picture.x), ("y", picture.y))
        if axis.tells_values
    ]
    look = {
        "meta": "points",
        "name": name,
        "legendrank": picture.layers.index(layer) + 1,
        "mode": "markers",
        "x": layer.points[:, 0],
        "y": layer.points[:, 1],
        "customdata": layer.rows,
        "hovertemplate": "<br>".join(
            [f"<b>{name}</b>", *place, "row %{customdata}<extra></extra>"]
        ),
        "marker": {
            "color": layer.style.colour,
            "symbol": layer.style.symbol,
            "size": picture.point_size * layer.style.symbol_scale,
            "line": {"color": styles.PAPER, "width": picture.point_size / 10},
        },
    }
    return _markers(picture, look, above)


def _boxes(picture: Picture, layer: Layer, above: dict[str, int]) -> Trace:
    look = {
        **{"meta": "unfaithful", "name": _plain(layer.name), "showlegend": False},
        **{"mode": "markers", "x": layer.boxes[:, 0], "y": layer.boxes[:, 1], "hoverinfo": "skip"},
        "marker": {
            "color": _faded(layer.style.colour, styles.BOX),
            "symbol": "square",
            "size": picture.box_size,
            "line": {"color": _faded(layer.style.colour, styles.BOX_LINE), "width": 0.8},
        },
    }
    return _markers(picture, look, above)


def _markers(picture: Picture, look: dict[str, Any], above: dict[str, int]) -> Trace:
    is_crowd = picture.point_count > _MOST_SVG_POINTS
    return look | ({"type": "scattergl"} if is_crowd else {"type": "scatter", **above})


def _axis(axis: Axis) -> dict[str, Any]:
    small = f'<br><span style="font-size:11px;color:{styles.SOFT}">{_plain(axis.made_of)}</span>'
    title = _plain(axis.title) + (small if axis.made_of else "")
    look = {
        "title": {"text": title, "standoff": 8, "font": {"color": styles.INK}},
        "type": "linear",
        "autorangeoptions": _limits(axis),
        "automargin": True,
        **{"showgrid": False, "zeroline": False},
        **{"showline": True, "mirror": True, "linecolor": styles.RULE},
        **{"ticks": "outside", "ticklen": 4, "tickcolor": styles.RULE},
        **{"exponentformat": "e", "minexponent": 6},
    }
    if axis.ticks is None:
        return look
    return look | {"tickvals": list(axis.ticks), "ticktext": list(map(_plain, axis.ticks.values()))}


def _limits(axis: Axis) -> dict[str, float]:
    """In place of a `range`, which a logarithmic axis would read as exponents."""
    low, high = axis.range
    # A logarithmic axis converts the first two. It ignores the others, unless both are positive.
    return {"clipmin": low, "clipmax": high} if low > 0 else {"minallowed": low, "maxallowed": high}


def _plain(text: str) -> str:
    # An SVG file may hold no control character.
    return re.sub(r"[\x00-\x1f]", " ", text).translate(_ENTITIES)


def _faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
