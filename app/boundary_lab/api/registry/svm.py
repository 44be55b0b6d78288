"""The support vector machine's entry."""

from math import comb, log10

from boundary_lab.api.classifier_spec import STANDARDIZE, ClassifierSpec, Option, Section, Slider
from boundary_lab.explanations.svm import SvmExplanation
from boundary_lab.models.svm import SupportVectorClassifier
from boundary_lab.numerics.svm.kernels import MOST_FEATURES
from boundary_lab.numerics.svm.machine import FEWEST_FOR_SETS, MOST_ALWAYS_EXACT


def _length(model: SupportVectorClassifier, features: int) -> int | None:
    """That of φ, if it is written out."""
    if model.kernel == "linear":
        return features
    length = comb(features + model.degree, features)
    return length if model.kernel == "polynomial" and length <= MOST_FEATURES else None


def _svm_seconds(model: SupportVectorClassifier, points: int, features: int, classes: int) -> float:
    """For usual data. Harder data is refused once the solver can tell that it will not finish."""
    pairs, rows = classes * (classes - 1) // 2, 2 * points / classes
    if length := _length(model, features):
        seconds = 1e-3 + rows * (2e-6 + length * (8e-8 + 6e-10 * min(rows, length)))
    elif features <= 2:  # the kernel is nearly of low rank
        seconds = 1e-3 + rows * (1.5e-5 + 2e-9 * rows)
    elif points <= MOST_ALWAYS_EXACT:
        pair = min(max(2e-9 * (features - 40), 5e-8), 2.3e-7)
        seconds = 1e-3 + rows * (1.5e-5 + 1e-8 * features + min(rows, FEWEST_FOR_SETS) * pair)
    else:
        pair = (6e-10 + 3.3e-11 * features) * (1 if model.kernel == "rbf" else 3)
        seconds = 1.5e-3 + rows * (7e-7 + rows * pair)
    return pairs * seconds * (1 + max(log10(model.C), 0) / 2)


def _svm_pair_seconds(model: SupportVectorClassifier, inputs: int) -> float:
    """A query visits the support vectors, which are often a third of the points or more."""
    return 0 if _length(model, inputs) else 6e-10 + 1.2e-11 * inputs


SVM = ClassifierSpec(
    type="svm",
    title="SVM",
    family="Weighted sums",
    description="A support vector machine leaves the widest gap that it can between classes.",
    model=SupportVectorClassifier,
    options=[
        Option(
            "kernel",
            "Kernel",
            "How alike two points count as, which sets the shapes that the boundary can take.",
            choices={"rbf": "Radial (RBF)", "linear": "Linear", "polynomial": "Polynomial"},
            caption={"rbf": "RBF", "linear": "linear", "polynomial": "polynomial"},
        ),
        Option(
            "C",
            "C",
            "The price of a point that is inside its margin. A low one widens the margin, and"
            " 1,000,000 serves as a hard margin.",
            slider=Slider(0.01, 1e6, 0.1, logarithmic=True),
            caption="C = {}",
        ),
        Option(
            "gamma",
            "Gamma",
            "A higher one lets the boundary bend more tightly around single points. By default"
            " it is 1 / (features × variance).",
            slider=Slider(0.01, 100, 0.05, logarithmic=True, unit_power=-2),
            only_if={"kernel": ["rbf", "polynomial"]},
            caption="γ = {}",
        ),
        Option(
            "degree",
            "Degree",
            "The power in the polynomial kernel: 1 gives a line, and 2 a curve such as an ellipse.",
            slider=Slider(1, 10, 1),
            only_if={"kernel": ["polynomial"]},
            caption="degree {}",
        ),
        STANDARDIZE,
    ],
    swept_option="C",
    comparisons={"Kernels": [{"kernel": one} for one in ("linear", "polynomial", "rbf")]},
    explanation=SvmExplanation,
    sections=[Section("support_vectors", "Support vectors", shows_errors=True)],
    fit_seconds=_svm_seconds,
    pair_seconds=_svm_pair_seconds,
    advice="use the linear kernel, fewer points or classes, or a lower C or gamma",
)
