"""`link`: an address that opens the page on a user's data."""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.refusals import checked
from boundary_lab.api.registry import SPECS
from boundary_lab.library.inputs.groups import groups_in
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.table import Columns
from boundary_lab.library.planes import AUTO, Framing, on_chosen_plane, read_for
from boundary_lab.library.scenes import (
    cells_of,
    group_fields,
    labelled_points,
    make_scene,
    opening_classifiers,
    opening_window,
    without_identifiers,
)
from boundary_lab.wording import listed

# As in the page, which refuses more.
LONGEST_LINK = 32_000
MOST_PLOTS = 4
_FIRST_CELLS = 20_000


def link(
    X: Any,
    y: Any,
    *,
    columns: Columns = None,
    groups: Any = None,
    classifier: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None,
    url: str = "http://127.0.0.1:8000/",
    plane: Any = AUTO,
    features: Any = None,
    at: Any = None,
    view: Any = None,
) -> str:
    """A share link. The data travels in its fragment, so making it sends nothing anywhere.

    Args:
        X: an array, a list of rows or a data frame.
        y: a label for each row.
        columns: None or a dict for each column of X, with any of `name`, `type` and `categories`.
        groups: for each row, whose it is, such as a patient's id. Validation keeps a group's rows
            together. By default a column of X that looks like such ids.
        classifier: as in the API, such as {"type": "knn", "k": 5}, or up to four to compare.
        url: where Boundary Lab is served.
        plane, features, at, view: as for `plot`. A kind of plane is made for the first classifier.
    """
    address = urlsplit(url)
    if address.scheme not in ("http", "https") or not address.netloc:
        raise ValueError(f"url must be a whole address, such as https://lab.example/, not {url!r}")
    several = classifier if isinstance(classifier, list | tuple) else [classifier or {}]
    if not 1 <= len(several) <= MOST_PLOTS:
        raise ValueError(f"classifier has {len(several)} entries; give from 1 to {MOST_PLOTS}")
    given = list(map(_checked, several))

    whole = read_for(plane, X, columns)
    found = groups_in(whole, y, groups)
    table = without_identifiers(whole, plane, features, found)
    points = labelled_points(table, y)
    # Far too many rows are refused at once, before any fit to them.
    if len(some := points.rows[: 1 + _FIRST_CELLS // len(table.columns)]) < len(points.rows):
        _packed(cells_of(some, table.columns), len(points.rows) / len(some))
    classes, plots = Classes(points.labels).in_order(), opening_classifiers(table, points, given)

    def packed_on(chosen: Any) -> str:
        window = opening_window(table, points, plots[0], Framing(chosen, features, at, view))
        scene = make_scene(table, points, classes, window, plots, Limits())
        return _packed(scene | group_fields(found, points, Limits()))

    code = on_chosen_plane(packed_on, Framing(plane, features, at, view), table)
    return address._replace(path=address.path or "/", fragment=f"scene={code}").geturl()


def _packed(scene: object, times: float = 1) -> str:
    """The whole link is about so many `times` as long."""
    code = urlsafe_b64encode(zlib.compress(encode(scene), 9)).decode().rstrip("=")
    if len(code) > LONGEST_LINK:
        raise ValueError(
            f"the link would have about {times * len(code):,.0f} characters, but at most"
            f" {LONGEST_LINK:,} open; round the values, pass fewer rows, or use `explore`"
        )
    return code


def _checked(classifier: Any) -> dict[str, Any]:
    if not isinstance(classifier, Mapping):
        raise TypeError(
            'classifier must be a dict such as {"type": "knn", "k": 5}. A link cannot hold a'
            " model; `explore` shows one"
        )
    options = {"type": SPECS[0].type, **classifier}
    specs = {spec.type: spec for spec in SPECS if not spec.from_truth}
    if options["type"] not in specs:
        raise ValueError(f"classifier's type must be one of {listed(list(specs))}")
    return checked(options, specs[options["type"]].schema, "classifier")
