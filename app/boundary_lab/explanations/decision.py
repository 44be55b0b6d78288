"""The last steps of every explanation: from the posteriors, or the scores, to the label."""

from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np

from boundary_lab.arrays import Bools, Floats
from boundary_lab.fit import Fit
from boundary_lab.models.decision import Decision, conditional_risks
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.wording import with_and


class Verdict(TypedDict):
    label: str | None  #: The decision, or null if the query is rejected
    posteriors: Floats | None  #: Per class
    risks: Floats | None  #: That of deciding each class; null for one that cannot be decided
    scores: Floats | None  #: Per class, in place of posteriors
    tie: str | None  #: How a tie was settled, if there was one


def explain_decision(fit: Fit[Any], query: Floats) -> Verdict:
    model = fit.model
    own = model.decide(fit.as_table(query[None]))
    decision, risks = fit.for_all_classes(own), None
    if own.posteriors is not None:
        sums, sizes = (
            conditional_risks(own.posteriors, of) for of in (model.loss_, abs(model.loss_))
        )
        risks = fit.per_class(zero_if_cancelled(sums, sizes), np.inf)[0]
    has_scores_only = decision.posteriors is None and decision.scores is not None
    return {
        "label": fit.problem.decisions[decision.labels[0]],
        "posteriors": None if decision.posteriors is None else decision.posteriors[0],
        "risks": risks,
        "scores": np.asarray(decision.scores)[0] if has_scores_only else None,
        "tie": _tie(decision, fit.problem.classes),
    }


def _tie(decision: Decision, classes: Sequence[str]) -> str | None:
    tied, finalists = decision.best[0], decision.finalists[0]
    if tied.sum() == 1:
        return None
    label = classes[decision.labels[0]]
    if finalists.sum() == 1:
        reason = f"“{label}” wins because it has the nearest voting neighbour among them."
    elif decision.tie_break is not None and np.isfinite(decision.tie_break[0, tied]).any():
        reason = (
            f"The nearest voters of {quoted_names(classes, finalists)} are equally near too, so"
            f" “{label}” wins because its name sorts first."
        )
    else:
        reason = f"“{label}” wins because its name sorts first."
    return f"{quoted_names(classes, tied)} are tied. {reason}"


def quoted_names(classes: Sequence[str], chosen: Bools) -> str:
    return with_and([f"“{classes[code]}”" for code in np.flatnonzero(chosen).tolist()])
