"""What a classifier can say about itself. Each has a subclass, in the file of its name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, NotRequired, TypedDict

from boundary_lab.arrays import Floats, Ints
from boundary_lab.explanations.polynomial import Quadratic
from boundary_lab.features.preparation import Preparation
from boundary_lab.fit import Fit, Model
from boundary_lab.maps.window import Window
from boundary_lab.planes.slice import Slice
from boundary_lab.refusal import Refusal


@dataclass(frozen=True)
class Question:
    """Why does this one point get its label?"""

    query: Floats  # (features,) a row, which the preparation turns into the model's inputs
    plane: Slice  # the one that is on screen, through the query
    neighbour: int = 0  # which voter to look at closely, from 0 for the nearest
    clamp: bool = False  # whether a `neighbour` past the last stands for the last

    def chosen(self, last: int, thing: str) -> int:
        """`neighbour`, among things whose numbers go up to `last`."""
        if self.neighbour > max(last, 0) and not self.clamp:
            cause = f"there is no {thing} {self.neighbour}; it must be at most {max(last, 0)}"
            raise Refusal("neighbour", cause)
        return min(self.neighbour, last)


Shape = Literal["line", "faint line", "dashed line", "cross", "rings"]


class Overlay(TypedDict):
    """A shape to draw over a map, in the units of its axes. With one axis, a line has one place,
    and stands upright there."""

    shape: Shape  #: How it is drawn
    name: str  #: What it shows
    label: str | None  #: The class that it belongs to
    path: Floats  #: Its places; for `rings`, their centres
    points: NotRequired[Ints]  #: For `rings`: the points that they circle


class Explanation(Generic[Model]):
    """By itself it says nothing, which suits a model that is known only by its decisions."""

    # In words, what its overlays show on one axis and on two, if it has any there.
    overlay_titles: ClassVar[tuple[str | None, str | None]] = (None, None)

    def __init__(self, fit: Fit[Model]) -> None:
        self.fit, self.model, self.problem = fit, fit.model, fit.problem

    @property
    def preparation(self) -> Preparation:
        return self.model.preparation_

    def notes(self) -> list[str]:
        """Whatever the fit had to decide for the user."""
        return []

    def working(self, question: Question) -> Mapping[str, object]:
        """The steps from the query to its posteriors, for a student to check by hand."""
        return {}

    def parameters(self) -> Mapping[str, object]:
        """What was learnt, beyond the priors and the densities."""
        return {}

    def polynomials(self) -> dict[int, Quadratic] | None:
        """The gᵢ(x) of each class that can win, if those are polynomials."""
        return None

    def pictures(self, window: Window) -> list[Floats] | None:
        """Small maps of its own parts, in groups, each shaped (parts, rows, columns)."""
        return None

    def overlays(self, window: Window) -> list[Overlay]:
        """Only a window along the columns has any."""
        return []
