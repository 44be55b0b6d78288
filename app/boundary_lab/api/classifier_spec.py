"""What an entry of the registry holds, and all that is derived from it."""

import builtins
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, asdict, dataclass, field
from dataclasses import fields as dataclass_fields
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, create_model, model_validator

from boundary_lab.api.limits import Limits
from boundary_lab.arrays import Bools, Floats
from boundary_lab.budget import FEWER_TO_FIT, TooCostly, expect
from boundary_lab.evaluation.by_k import ErrorsByK
from boundary_lab.evaluation.leave_one_out import LeftOut
from boundary_lab.explanations.base import Explanation
from boundary_lab.fit import Fit, bayes_classifier, fit_to_points
from boundary_lab.models.base import Classifier
from boundary_lab.models.bayes import BayesRule
from boundary_lab.models.options import option_types
from boundary_lab.models.signs import SignClassifier
from boundary_lab.problem import Problem
from boundary_lab.refusal import OptionError, Refusal

# The rest is for the request, the kept fits and the work on this one.
_FIT_SHARE_OF_MEMORY = 0.25
# The preparation holds two copies of the rows' inputs.
_BYTES_PER_INPUT = 16


@dataclass(frozen=True)
class Slider:
    low: float
    high: float
    step: float
    logarithmic: bool = False
    # For an option in the features' unit, to this power: 1 for a length. The ends are then
    # multiples of the points' spread, the root of the features' mean variance, to that power.
    unit_power: int = 0


@dataclass(frozen=True)
class Option:
    """One of a model's options, in plain words. Its range and default are the model's own."""

    name: str
    label: str
    description: str
    choices: Mapping[str, str] | None = None  # the title of each value
    slider: Slider | None = None
    start: JsonValue = None  # what the page starts from, if not the default
    # The other options' values that it goes with.
    only_if: Mapping[str, Sequence[JsonValue]] | None = None
    at_most_points: bool = False  # it cannot exceed the number of points
    at_most_features: bool = False  # more than the points have dimensions makes no difference
    with_steps: bool = False  # it matters only while `steps` is set
    two_classes: bool = False  # it matters only if there are no more
    with_categories: bool = False  # it matters only if a feature has them
    advanced: bool = False
    # How a plot's caption names it, if not by its label and value: words with {} for the value,
    # or the words for each choice that is worth naming.
    caption: str | Mapping[str, str] | None = None


STANDARDIZE = Option(
    "standardize",
    "Standardise the features",
    "Gives each feature mean 0 and standard deviation 1, so that its unit does not matter. By"
    " default only numbers that stand beside categories are standardised.",
    advanced=True,
    caption="standardised",
)
REDUCING = (
    Option(
        "reduce",
        "Reduce",
        "Gives the classifier fewer features: the directions in which the points vary most, or the"
        " features that part the classes best, each on its own.",
        choices={"pca": "Principal components", "best": "Best features"},
        advanced=True,
        caption={"pca": "principal components", "best": "best features"},
    ),
    Option(
        "dimensions",
        "Dimensions",
        "How many principal components, or best features, are kept.",
        slider=Slider(1, 50, 1),
        only_if={"reduce": ["pca", "best"]},
        at_most_features=True,
        advanced=True,
        caption="{} kept",
    ),
)


@dataclass(frozen=True)
class Training:
    """The words for the training of a `Stepwise` model."""

    step: str  # as in "update" or "epoch"
    loss: str  # what `training_loss` measures

    @property
    def option(self) -> Option:
        description = f"Stop after so many {self.step}s. By default it trains to the end."
        return Option("steps", "Steps", description, caption=f"{self.step} {{}}")


@dataclass(frozen=True)
class Variant:
    """A setting that has a name of its own, under which the gallery offers it."""

    title: str
    description: str
    options: Mapping[str, JsonValue]


@dataclass(frozen=True)
class Section:
    """A section of its view in the Model tab, which a deck's `controls` name as "model:name"."""

    name: str
    title: str
    shows_errors: bool = False  # it is kept back while the errors are hidden


@dataclass(frozen=True)
class AsReference:
    """Your code can be checked against it, by its textbook in `checking/`."""

    # A student's code has one k or one width, so these replace those that would follow the points.
    fixed: Mapping[str, JsonValue] = field(default_factory=dict)
    # What else a check may be told: that the priors are equal, or that a tie may go either way.
    takes: Sequence[Literal["priors", "ties"]] = ()


class Options(BaseModel):
    """A request's `classifier`. Each classifier has a subclass with its own fields."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    type: str

    def for_model(self) -> dict[str, Any]:
        return {name: value for name, value in self if name != "type"}


@dataclass(frozen=True)
class ClassifierSpec:
    type: str
    title: str
    description: str
    model: builtins.type[Classifier]
    options: Sequence[Option] = ()
    family: str = "Others"  # its heading in the gallery
    variants: Sequence[Variant] = ()
    swept_option: str | None = None  # the one that most changes how closely it follows the points
    # Under each title, the options of up to four plots to show side by side.
    comparisons: Mapping[str, Sequence[Mapping[str, JsonValue]]] = field(default_factory=dict)
    explanation: builtins.type[Explanation[Any]] = Explanation
    sections: Sequence[Section] = ()
    leave_one_out: Callable[[Fit[Any]], LeftOut | None] | None = None
    errors_by_k: Callable[..., ErrorsByK] | None = None  # from a fit, and any test set
    training: Training | None = None
    as_reference: AsReference | None = None
    # The options by which a fit to some of the points stays the same classifier: from the unfitted
    # model, the one fitted to all the points, and which of that one's classes are left.
    refit_options: Callable[[Any, Any, Bools], dict[str, Any]] | None = None
    # About the CPU time of a fit, from the model and the numbers of points, features and classes.
    fit_seconds: Callable[[Any, int, int, int], float] | None = None
    fit_bytes: Callable[[Any, int, int, int], float] | None = None  # likewise, its memory
    # Where `fit_bytes` is only a worst case, and is too much: what this problem really needs.
    measured_bytes: Callable[[Any, Problem], float] | None = None
    # If a query visits every point: about the CPU time for one of each, from the options
    # and the number of inputs.
    pair_seconds: Callable[[Any, int], float] | None = None
    # If queries can cost as much as a long fit: about their time, from the model and their number.
    query_seconds: Callable[[Any, Problem, int], float] | None = None
    advice: str = FEWER_TO_FIT  # for a fit that would cost too much
    from_truth: bool = False  # it takes the known distributions, and not the points
    refittable: bool = True  # False for a user's model that stays fixed
    smooth: bool = True
    apex: Callable[[Any], Floats | None] | None = None
    cuts: Callable[[Any], Sequence[Floats] | None] | None = None
    schema: builtins.type[Options] = field(init=False)

    def __post_init__(self) -> None:
        shared = [
            *(() if self.from_truth else REDUCING),
            *([self.training.option] if self.training else ()),
        ]
        own = [one for one in self.options if one not in shared]
        object.__setattr__(self, "options", [*own, *shared])
        object.__setattr__(self, "schema", _schema_of(self))

    def arguments(self) -> dict[str, Any]:
        """For a subclass that is to be the same entry."""
        return {one.name: getattr(self, one.name) for one in dataclass_fields(self) if one.init}

    def unfitted(self, options: Options) -> Classifier:
        return self.model(**options.for_model())

    def fit(self, options: Options, problem: Problem, limits: Limits) -> Fit[Any]:
        model: Classifier
        if self.from_truth:
            if problem.truth is None:
                raise Refusal("truth", f"the classifier “{self.type}” needs the true distributions")
            model = bayes_classifier(problem.truth, problem.priors, problem.loss)
        else:
            model = self._fit_to_points(options, problem, limits)
        return self.as_fit(model, problem)

    def as_fit(self, model: Classifier, problem: Problem) -> Fit[Any]:
        apex = self.apex(model) if self.apex and model.preparation_.is_plain else None
        cuts = self.cuts(model) if self.cuts else None
        return Fit(problem, model, self.smooth, apex, cuts and model.preparation_.cuts(cuts))

    def seconds(self, options: Options, points: int, features: int, classes: int) -> float:
        """About the CPU time of a fit."""
        if self.fit_seconds is None:
            return 0
        return self.fit_seconds(self.unfitted(options), points, features, classes)

    def inputs(self, options: Options, problem: Problem) -> int:
        """About how many the model gets, for the estimates of its cost."""
        reduce = getattr(options, "reduce", None)
        every = problem.inputs if self.model.takes_one_hot or reduce == "pca" else problem.features
        return max(min(getattr(options, "dimensions", 0) if reduce else every, every), 1)

    def _fit_to_points(self, options: Options, problem: Problem, limits: Limits) -> Classifier:
        model = self.unfitted(options)
        sizes = len(problem.points), self.inputs(options, problem), int((problem.counts > 0).sum())
        allowed = _FIT_SHARE_OF_MEMORY * limits.max_memory_bytes
        is_one_hot = model.takes_one_hot or model.reduce
        if is_one_hot and _BYTES_PER_INPUT * len(problem.points) * problem.inputs > allowed:
            cause = f"with one for each category, its rows have {problem.inputs:,} inputs"
            advice = "use fewer rows, or leave out the columns with the most categories"
            raise TooCostly("points", f"{cause}, which need too much memory; {advice}")
        needed = self.fit_bytes(model, *sizes) if self.fit_bytes else 0
        seconds = self.fit_seconds(model, *sizes) if self.fit_seconds else 0
        try:
            if needed > allowed and self.measured_bytes:
                expect(seconds, self.advice)
                needed = self.measured_bytes(model, problem)
            if needed > allowed:
                cause = f"its fit could need more than the {allowed / 1e6:g} MB of memory allowed"
                raise TooCostly("request", f"{cause}; {self.advice}")
            expect(seconds, self.advice)
            return fit_to_points(model, problem)
        except OptionError as error:
            field = error.option if error.option == "columns" else f"classifier.{error.option}"
            raise Refusal(field, error.cause) from None

    def describe(self) -> dict[str, object]:
        """All that the page needs to offer it, and to check its options in a scene."""
        schemas = self.schema.model_json_schema()["properties"]
        return {
            "type": self.type,
            "title": self.title,
            "description": self.description,
            "options": [asdict(one) | {"schema": schemas[one.name]} for one in self.options],
            "family": self.family,
            "variants": [asdict(one) for one in self.variants],
            "swept_option": self.swept_option,
            "comparisons": self.comparisons,
            "from_truth": self.from_truth,
            "posteriors": hasattr(self.model, "predict_proba"),
            "weighted": issubclass(self.model, SignClassifier),
            "gaussians": issubclass(self.model, BayesRule),
            "leave_one_out": self.leave_one_out is not None,
            "errors_by_k": self.errors_by_k is not None,
            "sections": [asdict(one) for one in self.sections],
            "refittable": self.refittable,
            "training": self.training and asdict(self.training),
            "as_reference": self.as_reference and asdict(self.as_reference),
            "equations": self.explanation.polynomials is not Explanation.polynomials,
            "pictures": self.explanation.pictures is not Explanation.pictures,
            "overlays": self.explanation.overlay_titles,
        }


def _schema_of(spec: ClassifierSpec) -> type[Options]:
    hints = option_types(spec.model)

    def check(options: Options) -> Options:
        # Some options make sense only together, which no schema can say.
        if not spec.from_truth:
            spec.unfitted(options).check_options()
        return options

    fields: dict[str, Any] = {"type": (Literal[spec.type], ...)}
    declared = {one.name: one for one in dataclass_fields(spec.model)}
    for one in spec.options:
        # A list's default comes from a factory.
        factory = declared[one.name].default_factory
        default = declared[one.name].default if factory is MISSING else factory()
        fields[one.name] = (hints[one.name], Field(default, description=one.description))
    validators: dict[str, Any] = {"check": model_validator(mode="after")(check)}
    return create_model(
        f"{spec.type.title()}Options",
        __base__=Options,
        __doc__=spec.description,
        __validators__=validators,
        **fields,
    )
