"""What a reference is, and the decision rule that they share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


def priors_of(scene, classes):
    given = scene.get("priors") or {name: scene["labels"].count(name) for name in classes}
    return np.array([given[name] for name in classes]) / sum(given.values())


def loss_of(scene, classes):
    given = scene.get("loss", {})
    return np.array([[given.get(a, {}).get(b, a != b) for b in classes] for a in classes], float)


def prices_of(scene, classes):
    """Of each mistake, for a loss with zeros on its diagonal."""
    priors, loss = priors_of(scene, classes), loss_of(scene, classes)
    ratios = priors / priors_of({"labels": scene["labels"]}, classes)
    return ratios[:, None] * loss / (priors @ loss.sum(axis=1) / (len(classes) - 1))


def decide(scene, classes, posteriors, nearest=None, slack=0):
    loss = loss_of(scene, classes)
    risks = posteriors @ (loss - loss.min(axis=1, keepdims=True))
    tied = [j for j in range(len(classes)) if risks[j] <= risks.min() * (1 + 1e-9)]
    if nearest:
        best = min(nearest[j] for j in tied)
        tied = [j for j in tied if nearest[j] <= best * (1 + 1e-9) + slack]
    return classes[tied[0]], posteriors


@dataclass(frozen=True)
class Reference:
    # From a scene and a query: the label, and the posteriors or, failing those, the scores.
    decide: Callable
    without: Callable | None = None  # from a scene and a row, the posteriors there without it
    ignores_origin: Callable = lambda options: True
    ignores_common_unit: Callable = lambda options: True
    ignores_each_unit: Callable = lambda options: True
