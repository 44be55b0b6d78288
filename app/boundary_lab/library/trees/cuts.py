"""The thresholds of a model whose regions are boxes, which can then be traced exactly."""

from collections.abc import Sequence
from typing import Any

from boundary_lab.arrays import Floats
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.trees.reading import in_double_precision
from boundary_lab.models.base import Classifier
from boundary_lab.planes.choosing import Plane
from boundary_lab.planes.slice import Slice


def known_cuts(predictor: Predictor, plane: Plane) -> list[Floats] | None:
    """Along each axis, the only places at which the label can change, if all are known."""
    if not isinstance(plane, Slice):
        return None
    cuts = _cuts_of(predictor.model) if predictor.labels else None
    along = plane.cuts(cuts and predictor.by_column(cuts))
    known = [own for own in along if own is not None]
    # A code changes halfway to the next, wherever the model cuts its values.
    has_codes = any(predictor.table.sources[axis].levels is not None for axis in plane.axes)
    return None if has_codes or len(known) < len(along) else known


def _cuts_of(model: Any) -> Sequence[Floats] | None:
    """Of one of our own models, or of a tree of scikit-learn's."""
    if type(model).__module__.startswith("sklearn.tree."):
        tree = model.tree_
        cuts = in_double_precision(tree.threshold)
        return [cuts[tree.feature == at] for at in range(tree.n_features)]
    if not isinstance(model, Classifier):
        return None
    # Imported here, since it takes long to load, and other models do without it.
    from boundary_lab.api.registry import SPECS

    spec = next((spec for spec in SPECS if type(model) is spec.model), None)
    own = spec.cuts(model) if spec and spec.cuts else None
    return own and model.preparation_.cuts(own)
