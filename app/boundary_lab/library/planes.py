"""`plane`: where the rows of many features are drawn, and which row each place stands for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, get_args

import numpy as np

from boundary_lab.api.refusals import checked
from boundary_lab.arrays import Floats
from boundary_lab.features.encoding import Encoding
from boundary_lab.features.reducing import separations
from boundary_lab.library.faithfulness import Judge
from boundary_lab.library.inputs.predictor import REJECTED, Predictor
from boundary_lab.library.inputs.table import Columns, UserTable, read_table
from boundary_lab.library.windows import medians_of, model_slice, model_window
from boundary_lab.maps.window import Window
from boundary_lab.planes import choosing
from boundary_lab.planes.flat import plane_through
from boundary_lab.planes.slice import Slice
from boundary_lab.planes.space import Space
from boundary_lab.wording import listed

if TYPE_CHECKING:
    from boundary_lab.api.schemas.planes import PlaneChoice

AUTO = "auto"
_OPTIONS = ("kind", "through", "standardize", "shrinkage")
# The time to choose a plane grows with the cube of its features.
_MOST_FEATURES = 1000
Drawn = TypeVar("Drawn")


class Framing(NamedTuple):
    """The arguments that say which part of the feature space is drawn."""

    plane: Any = None
    features: Any = None
    at: Any = None
    view: Any = None


@dataclass(frozen=True, eq=False)
class Plane:
    """It stays as it was made, whichever rows or model are then drawn on it."""

    predictor: Predictor
    surface: choosing.Plane

    @property
    def kind(self) -> str:
        return "columns" if isinstance(self.surface, Slice) else self.surface.kind

    @property
    def features(self) -> list[int]:
        """The positions of those that move a row's place."""
        if isinstance(self.surface, Slice):
            return list(self.surface.axes)
        return sorted(set(self.surface.space.encoding.features.tolist()))

    def transform(self, X: Any) -> Floats:
        """Where each row is drawn: an array with a column for each axis."""
        table = read_for(self, X)
        return self.on(table).places(table.values)

    def inverse_transform(self, places: Any) -> Any:
        """The whole row that each place stands for: a data frame if X was one, or else an array."""
        given = np.array(places, dtype=float, ndmin=2)
        axes = len(self.surface.axes) if isinstance(self.surface, Slice) else 2
        if given.shape[1:] != (axes,) or not (len(given) and np.isfinite(given).all()):
            raise ValueError(
                f"places must be rows of {axes} finite numbers, and their shape is {given.shape}"
            )
        return self.predictor.as_given(self.surface.rows(given))

    def faithful(self, X: Any) -> float:
        """The share of the rows that lie on the colour of the model's own label for them, averaged
        over those labels. A row is left out if it has a gap on which the model fails."""
        judge = Judge(predictor_for(self, self.predictor.adapter, X), most=None)
        return judge.verdict(self.on(judge.predictor.table)).faithful

    def on(self, table: UserTable) -> choosing.Plane:
        """For a table from `with_rows_of`, which may have more categories, and may lack the ids."""
        own, surface = self.predictor.table, self.surface
        positions = [source.position for source in own.sources]
        kept = [positions.index(source.position) for source in table.sources]
        if isinstance(surface, Slice):
            axes = list(map(kept.index, surface.axes))
            return Slice.through(surface.at[kept], axes, replace(table, values=own.values[:, kept]))
        old = surface.space.encoding
        inputs = []
        for one, was in zip(old.inputs, old.features.tolist(), strict=True):
            at = kept.index(was)
            name = table.columns[at].name + one.name.removeprefix(old.columns[was].name)
            inputs.append(replace(one, name=name, feature=at))
        encoding, rest = Encoding(table.columns, inputs, old.medians), surface.space.rest[kept]
        moved = replace(surface, space=replace(surface.space, encoding=encoding, rest=rest))
        is_renamed = [one.name for one in inputs] != [one.name for one in old.inputs]
        return moved.with_arrows(surface.space(own.values)) if is_renamed else moved

    def __repr__(self) -> str:
        return f"<Plane {self.kind!r} through {len(self.predictor.table.columns)} features>"


def plane(
    model: Any, X: Any, kind: Any = "best", *, y: Any = None, columns: Columns = None
) -> Plane:
    """A plane through all the features, for `plot`, `regions`, `link` and `explore`.

    Args:
        model: a classifier of any framework, or a function from rows to labels or probabilities.
        X: an array, a list of rows or a data frame, with all the model's features.
        kind: "best", "pca", "fisher", "sheet", "columns", or {"through": [i, j, k]} with three
            positions in X. A dict may also hold `kind`, `standardize` and `shrinkage`.
        y: a label for each row, to name a model's codes, or to fit one that is not fitted yet.
        columns: what each column is, as for `link`.
    """
    return made_plane(Predictor.of(model, X, columns, y), kind or "columns")


def made_plane(predictor: Predictor, kind: Any) -> Plane:
    judge, surface = _made(predictor, _checked(kind))
    return Plane(judge.predictor, surface)


def read_for(plane: Any, X: Any, columns: Columns = None) -> UserTable:
    """X, as a plane that has been made reads it, if `plane` is one."""
    if not isinstance(plane, Plane):
        return read_table(X, columns)
    if columns is not None:
        raise ValueError("this plane has read its columns already; pass `columns` to bl.plane")
    return plane.predictor.table.with_rows_of(read_table(X))


def predictor_for(
    plane: Any, model: Any, X: Any, columns: Columns = None, y: Any = None
) -> Predictor:
    if not isinstance(plane, Plane):
        return Predictor.of(model, X, columns, y)
    predictor = Predictor(model, table := read_for(plane, X, columns), y)
    if len(predictor.table.columns) < len(table.columns):
        raise ValueError("the plane has features that this model lacks; make one with this model")
    return predictor


def on_chosen_plane(draw: Callable[[Any], Drawn], framing: Framing, table: UserTable) -> Drawn:
    """Calls `draw` with a plane or a kind, or else with None for a slice."""
    plane, features, at, view = framing
    is_sliced = features is not None or at is not None
    name = plane if isinstance(plane, str) else None
    if name == AUTO and not is_sliced and view is None and len(table.columns) > 2:
        # A model may fail anywhere off the slice. If that is not the cause, the slice fails too.
        with suppress(Exception):
            return draw("best")
    if plane is None or name in (AUTO, "columns"):
        return draw(None)
    if is_sliced:
        raise ValueError("`plane` takes the place of `features` and `at`; leave those out")
    return draw(plane)


def plane_window(predictor: Predictor, plane: Any, view: Any) -> tuple[Judge, Window]:
    """The judge's predictor is the one to draw with."""
    if isinstance(plane, Plane):
        judge = Judge(predictor.between_rows())
        surface = plane.on(judge.predictor.table)
    else:
        judge, surface = _made(predictor, _checked(plane))
    return judge, model_window(judge.predictor, surface, view)


def _checked(kind: Any) -> "PlaneChoice":
    # Imported here, since it loads most of the API, which a slice does without.
    from boundary_lab.api.schemas.planes import PlaneChoice, PlaneKind

    given = {"kind": kind} if isinstance(kind, str) else kind
    if not isinstance(given, Mapping) or set(given) - set(_OPTIONS):
        raise ValueError(
            f"a plane's kind is one of {listed(get_args(PlaneKind))}, or a dict with any of"
            f" {listed(_OPTIONS)}, not {kind!r}"
        )
    return PlaneChoice(**checked(given, PlaneChoice, "plane"))


def _made(predictor: Predictor, choice: "PlaneChoice") -> tuple[Judge, choosing.Plane]:
    judge = Judge(predictor.between_rows())
    table = judge.predictor.table
    if choice.kind == "columns":
        return judge, model_slice(judge.predictor, None, None)
    judged = replace(table, values=table.values[judge.rows])
    planes = choosing.Planes.of(judged, judge.labels, judge.classify, choice.standardize)
    if choice.kind != "best" and planes.Z.shape[1] < 2:
        raise ValueError(f"the plane {choice.kind!r} needs at least two features, beside any ids")
    if choice.kind == "best" and (width := len(table.columns)) > _MOST_FEATURES:
        encoding, y = planes.space.encoding, np.unique(judge.labels, return_inverse=True)[1]
        ranked = np.argsort(-separations(encoding(judged.values), y, encoding, width))
        narrow = Space.of(judged, choice.standardize, ranked[_MOST_FEATURES:].tolist())
        planes = replace(planes, space=narrow, Z=narrow(judged.values))
    # As in any slice here, since a mean may lie between two codes.
    space = replace(planes.space, rest=medians_of(table))
    if choice.kind != "through" or not choice.through:
        # A rejection has the last code of all, and no name.
        names = [*judge.classes.names, *[None] * (REJECTED + 1 - len(judge.classes))]
        return judge, replace(planes, space=space, names=names).make(choice.kind, choice.shrinkage)
    if max(choice.through) >= len(table):
        raise ValueError(f"plane.through: the rows are numbered from 0 to {len(table) - 1}")
    # They need not be among the judged rows. The titles count from 1, and Python from 0.
    three, numbers = space(table.values[choice.through]), [row - 1 for row in choice.through]
    return judge, plane_through(space, three, numbers).with_arrows(planes.Z)
