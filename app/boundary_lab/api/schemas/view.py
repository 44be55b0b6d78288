"""Which part of the feature space to draw."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from boundary_lab.api.limits import Limits
from boundary_lab.api.schemas.fields import Strict
from boundary_lab.api.schemas.planes import Axes, PlaneOrKind, slice_of
from boundary_lab.api.schemas.rows import Row
from boundary_lab.fit import Fit
from boundary_lab.maps.window import Window, default_ranges, view_window
from boundary_lab.planes.choosing import Plane
from boundary_lab.planes.slice import Slice
from boundary_lab.refusal import Refusal

AXIS_NAMES = "xyz"

# A little past the limit on values, so that the default view of any points can be sent back.
Range = Annotated[
    list[Annotated[float, Field(ge=-1e31, le=1e31)]], Field(min_length=2, max_length=2)
]


class View(Strict):
    """A low and a high value for each axis: `x`, and with more axes `y` and `z`."""

    x: Range
    y: Range | None = None
    z: Range | None = None


class Viewed(Strict):
    view: View | None = Field(
        None,
        description="By default the points, or else `truth`, with a 10% margin or whole bands.",
    )
    axes: Axes | None = Field(None, description="The features to draw, by default the first ones.")
    at: Row | None = Field(
        None,
        description="A whole row that fixes the other features, by default at their means or"
        " commonest categories.",
    )
    plane: PlaneOrKind | None = Field(
        None, description="In place of `axes` and `at`: a kind, or a plane that an answer gave."
    )

    def window(
        self, fit: Fit[Any], dimensions: Sequence[int], limits: Limits
    ) -> tuple[Window, dict[str, object]]:
        """The window, and the view as the answer gives it."""
        plane = self._plane(fit, dimensions, limits)
        names = AXIS_NAMES[: len(plane.axes) if isinstance(plane, Slice) else 2]
        if self.view is None:
            ranges = default_ranges(fit.problem, plane)
        elif "".join(given := self.view.model_dump(exclude_none=True)) == names:
            ranges = np.array(list(given.values()))
        else:
            raise Refusal("view", f"it needs a range for {' and '.join(names)}, and no other")
        return view_window(plane, ranges), dict(zip(names, ranges.tolist(), strict=True))

    def _plane(self, fit: Fit[Any], dimensions: Sequence[int], limits: Limits) -> Plane:
        own = self.plane
        if own is None or (own.kind == "columns" and own.axes is None):
            at = self.at if own is None or own.at is None else own.at
            return slice_of(self.axes, at, fit, dimensions, limits)
        if len(own.axes or ()) > 2:
            raise Refusal("plane.axes", "a plane has one or two")
        if 2 not in dimensions:
            raise Refusal("plane", "it has two axes, and this needs three; give `axes`")
        if self.axes or self.at:
            raise Refusal("plane", "it takes the place of `axes` and `at`; leave those out")
        return own.plane(fit, limits)
