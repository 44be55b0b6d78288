"""The entries of k-NN and Parzen windows, whose model is the points."""

from boundary_lab import models
from boundary_lab.api.classifier_spec import (
    STANDARDIZE,
    AsReference,
    ClassifierSpec,
    Option,
    Slider,
)
from boundary_lab.evaluation import leave_one_out
from boundary_lab.evaluation.by_k import errors_by_k
from boundary_lab.explanations.knn import KnnExplanation, apex
from boundary_lab.explanations.parzen import ParzenExplanation, cuts
from boundary_lab.models.densities import LARGEST_MATRIX

_ADVICE = "use fewer points or features, or `reduce`"


def _knn_seconds(model: models.KNeighborsClassifier, points: int, inputs: int, _: int) -> float:
    """With few inputs, the allowance for any fit covers it."""
    whitening = 4e-10 * inputs * (points + inputs) if model.metric == "mahalanobis" else 0
    return (inputs > LARGEST_MATRIX) * inputs * (3e-8 * points + whitening)


def _knn_pair_seconds(_: object, inputs: int) -> float:
    """Beyond a few inputs, the search rules out few points unseen."""
    return (inputs > 4) * (6e-10 + 1.8e-11 * inputs)


def _parzen_seconds(model: models.ParzenClassifier, points: int, inputs: int, _: int) -> float:
    per_value = 3e-8 + 2e-8 * (model.width is None) + 1e-7 * (model.kernel == "box")
    return (inputs > LARGEST_MATRIX) * per_value * points * inputs


def _parzen_pair_seconds(model: models.ParzenClassifier, inputs: int) -> float:
    if model.kernel == "gaussian":
        return 2e-9 + 3.3e-11 * inputs
    return 2e-10 + (inputs > LARGEST_MATRIX) * 5e-11 * inputs


def _points_bytes(model: object, points: int, inputs: int, _: int) -> float:
    """The points, and their copy for the search; or the edges of their boxes."""
    return (48.0 if getattr(model, "kernel", None) == "box" else 24.0) * points * inputs


KNN = ClassifierSpec(
    type="knn",
    title="k-NN",
    family="Nearby points",
    description="The k nearest points vote, and the class with the most votes wins.",
    model=models.KNeighborsClassifier,
    options=[
        Option(
            "k",
            "k",
            "How many neighbours vote, along with any that are as near as the last. By default 5,"
            " or all the points if there are fewer; “auto” is also no more than the size of the"
            " smallest class.",
            slider=Slider(1, 50, 1),
            start="auto",
            at_most_points=True,
        ),
        Option(
            "metric",
            "Metric",
            "How the distance between two points is measured.",
            choices={
                "euclidean": "Euclidean",
                "manhattan": "Manhattan",
                "chebyshev": "Chebyshev",
                "minkowski": "Minkowski",
                "cosine": "Cosine",
                "mahalanobis": "Mahalanobis",
            },
        ),
        Option(
            "p",
            "p",
            "The power in the Minkowski distance, which needs it: 1 is Manhattan, 2 Euclidean.",
            slider=Slider(1, 20, 0.1),
            start=3,
            only_if={"metric": ["minkowski"]},
        ),
        Option(
            "weights",
            "Votes",
            "Whether a nearer neighbour's vote counts for more.",
            choices={"uniform": "All alike", "distance": "By 1 / distance"},
            advanced=True,
            caption={"distance": "weighted"},
        ),
        STANDARDIZE,
    ],
    swept_option="k",
    comparisons={
        "k = 1, 5, 25": [{"k": k} for k in (1, 5, 25)],
        "Metrics": [{"metric": one} for one in ("euclidean", "manhattan", "cosine", "mahalanobis")],
    },
    explanation=KnnExplanation,
    as_reference=AsReference({"k": 3}, takes=["ties"]),
    leave_one_out=leave_one_out.knn,
    errors_by_k=errors_by_k,
    smooth=False,
    apex=apex,
    fit_seconds=_knn_seconds,
    fit_bytes=_points_bytes,
    pair_seconds=_knn_pair_seconds,
    advice=_ADVICE,
)

PARZEN = ClassifierSpec(
    type="parzen",
    title="Parzen",
    family="Nearby points",
    description="Puts a small bump on every point. The class whose bumps pile highest wins.",
    model=models.ParzenClassifier,
    options=[
        Option(
            "kernel",
            "Window",
            "The shape that is put on each point: a bell that fades, or a box with a sharp edge.",
            choices={"gaussian": "Gaussian", "box": "Box"},
            caption={"box": "box"},
        ),
        Option(
            "width",
            "Width",
            "The Gaussian's σ, or the box's side. A narrow window follows single points, and a"
            " wide one smooths them over. By default it suits the spacing of the points.",
            slider=Slider(0.01, 10, 0.02, logarithmic=True, unit_power=1),
            caption="width {}",
        ),
        STANDARDIZE,
    ],
    swept_option="width",
    comparisons={"Windows": [{"kernel": one, "width": None} for one in ("gaussian", "box")]},
    explanation=ParzenExplanation,
    as_reference=AsReference({"width": 1}, takes=["priors"]),
    leave_one_out=leave_one_out.parzen,
    fit_seconds=_parzen_seconds,
    fit_bytes=_points_bytes,
    pair_seconds=_parzen_pair_seconds,
    advice=_ADVICE,
    cuts=cuts,
)
