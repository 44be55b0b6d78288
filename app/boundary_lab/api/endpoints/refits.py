"""refits: the boundaries that other samples would have given."""

from typing import Any, Literal, TypedDict

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.endpoints.regions import Border
from boundary_lab.api.learners import SpecLearner, refits_of
from boundary_lab.api.schemas.fields import Seed
from boundary_lab.api.schemas.resume import Resumable, Resume
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.api.schemas.view import View, Viewed
from boundary_lab.budget import cpu_seconds, expect
from boundary_lab.evaluation.bias_variance import few_refits, refit_count, refit_seconds
from boundary_lab.evaluation.learner import SURE_SHARE
from boundary_lab.fit import Fit
from boundary_lab.maps.geojson import rounded_coordinates
from boundary_lab.maps.lines import fit_lines
from boundary_lab.maps.tracer import RegionTracer
from boundary_lab.maps.window import Window
from boundary_lab.refusal import Refusal

THRESHOLD_DIGITS = 7


class RefitsRequest(Viewed, Resumable, Scene):
    model_config = example(EXAMPLE_SCENE, view={"x": [0, 7], "y": [0, 7]})

    seed: Seed = 1


class Refit(TypedDict, total=False):
    borders: list[Border]  #: With two axes
    thresholds: list[float]  #: With one axis, from left to right


class RefitsAnswer(FitAnswer):
    view: View  #: The one that was used
    #: Of the samples. With `truth` and the same `seed`, `bias_variance` measures these fits.
    source: Literal["truth", "bootstrap"]
    refits: list[Refit]  #: 20, or fewer with a note. After a `resume`, only those that are new.
    resume: Resume | None  #: If the time ran out, send it back for the next refits


def refits(request: RefitsRequest, context: Context) -> Json:
    """Trace the boundaries of fits to fresh samples from `truth`, or else to bootstrap samples."""
    began = cpu_seconds()
    fitted = request.fitted(request.classifier, context)
    problem = fitted.fit.problem
    if not fitted.spec.refittable:
        raise Refusal("classifier", "it stays fixed, so it cannot be fitted to other samples")
    if not len(problem.points):
        raise Refusal("points", "there are none, so there is no size for the samples")
    window, view = request.window(fitted.fit, (1, 2), context.limits)
    learner, boundaries = SpecLearner.of(fitted), []
    refit = refits_of(request, learner, request.seed, context)
    resumed = request.resumed(began, fitted, request.seed)
    pieces = resumed.pieces
    progress = pieces.begin(refit_count(learner, problem))
    expect(SURE_SHARE * refit_seconds(learner, problem), learner.advice)
    pieces.run(lambda at: boundaries.append(_boundary(refit(at), window)), learner.advice)
    return fitted.answer(*few_refits(progress.done)) | {
        "view": view,
        "source": "truth" if problem.truth else "bootstrap",
        "refits": boundaries,
        "resume": resumed.rest(),
    }


def _boundary(fit: Fit[Any], window: Window) -> Json:
    if window.dimensions == 1:
        ends = RegionTracer(fit, window).intervals().ends[1:-1, None]
        return {"thresholds": rounded_coordinates(window, ends, THRESHOLD_DIGITS)[:, 0]}
    names = fit.problem.decisions
    borders = [
        {"between": [names[code] for code in line.between], "path": line.path}
        for line in fit_lines(fit, window)
    ]
    return {"borders": borders}
