"""Reads the trees of a model that has them where scikit-learn, XGBoost or LightGBM does. It is only
a hint: the model's `predict` may do anything with them."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints


class Tree(NamedTuple):
    """Arrays with an entry for each node. The root is first, and a leaf's `left` is 0 or less."""

    left: Ints  # for a value that is at most the threshold
    right: Ints
    feature: Ints
    threshold: Floats
    gaps_go_left: Bools
    values: Floats  # (nodes, classes), or (nodes, 1) if its weights tell the classes apart


@dataclass(frozen=True)
class Ensemble:
    """A class scores the weighted sum of the leaves that a row reaches, and the highest wins."""

    trees: list[Tree]
    weights: Floats  # (trees, classes)
    has_offsets: bool = False  # its scores start from constants, which its answers tell
    is_single: bool = True  # it rounds its inputs to single precision


def last_step(model: Any) -> tuple[list[Any], Any]:
    """Within any searches and pipelines: the transformers in their order, and the classifier."""
    if hasattr(model, "best_estimator_"):
        return last_step(model.best_estimator_)
    if not hasattr(model, "steps") or not isinstance(model.steps, list):
        return [], model
    *before, last = (step for _, step in model.steps)
    inner, last = last_step(last)
    return [step for step in before if hasattr(step, "transform")] + inner, last


def read_ensemble(model: Any, class_count: int) -> Ensemble:
    """Raises some exception if the model is none of these."""
    classes, booster = np.eye(class_count), getattr(model, "_Booster", model)
    if hasattr(booster, "save_raw"):
        # XGBoost's wrapper stops at the best round, and its booster does not.
        is_cut = booster is not model and hasattr(model, "best_iteration")
        saved = (booster[: model.best_iteration + 1] if is_cut else booster).save_raw("json")
        own = json.loads(saved)["learner"]["gradient_booster"]["model"]
        weights = _stages(classes, class_count)[own["tree_info"]]
        return Ensemble(list(map(_of_xgboost, own["trees"])), weights, has_offsets=True)
    if hasattr(booster, "model_to_string"):
        texts = booster.model_to_string().partition("end of trees")[0].split("\nTree=")[1:]
        trees = list(map(_of_lightgbm, texts))
        return Ensemble(trees, _stages(classes, len(trees)), is_single=False)
    if hasattr(model, "_predictors"):  # boosting on histograms
        trees = [_of_records(one.nodes) for stage in model._predictors for one in stage]
        return Ensemble(trees, _stages(classes, len(trees)), has_offsets=True, is_single=False)
    members = [model] if hasattr(model, "tree_") else model.estimators_
    if isinstance(members, np.ndarray):  # gradient boosting
        trees = [_of_tree(one.tree_) for one in members.flat]
        return Ensemble(trees, model.learning_rate * _stages(classes, len(trees)), has_offsets=True)

    trees = [_of_tree(one.tree_) for one in members]
    weights = np.ones((len(trees), len(classes)))
    if hasattr(model, "estimators_features_"):  # bagging
        subsets = zip(trees, model.estimators_features_, strict=True)
        trees = [tree._replace(feature=own[tree.feature.clip(0)]) for tree, own in subsets]
    if hasattr(model, "estimator_weights_"):  # AdaBoost, where a tree votes for one class
        trees = [tree._replace(values=classes[tree.values.argmax(axis=1)]) for tree in trees]
        weights *= model.estimator_weights_[: len(trees), None]
    return Ensemble(trees, weights)


def in_double_precision(thresholds: Floats) -> Floats:
    """Where the tests change for a number that is first rounded to single precision."""
    below = thresholds.astype(np.float32)
    below = np.where(below > thresholds, np.nextafter(below, np.float32(-np.inf)), below)
    return np.asarray((below.astype(np.float64) + np.nextafter(below, np.float32(np.inf))) / 2)


def _stages(classes: Floats, trees: int) -> Floats:
    """A stage has a tree for each class, but of two classes only for the second."""
    stage = classes[1:] if len(classes) == 2 else classes
    return np.tile(stage, (trees // len(stage), 1))


def _of_tree(tree: Any) -> Tree:
    children = tree.children_left, tree.children_right
    return Tree(*children, tree.feature, tree.threshold, tree.missing_go_to_left, tree.value[:, 0])


def _of_records(nodes: Any) -> Tree:
    fields = "left", "right", "feature_idx", "num_threshold", "missing_go_to_left"
    return Tree._make([*(nodes[field] for field in fields), nodes["value"][:, None]])


def _of_xgboost(tree: dict[str, Any]) -> Tree:
    if any(tree["split_type"]):
        raise ValueError("it splits on categories")
    fields = "left_children", "right_children", "split_indices", "default_left"
    left, right, feature, gaps_go_left = (np.array(tree[field]) for field in fields)
    # A leaf has its value in place of a threshold, and a test is x < threshold.
    values = np.array(tree["split_conditions"], np.float32)
    threshold = np.nextafter(values, np.float32(-np.inf)).astype(float)
    return Tree(left, right, feature, threshold, gaps_go_left > 0, values[:, None].astype(float))


def _of_lightgbm(text: str) -> Tree:
    lines = dict(line.split("=") for line in text.splitlines() if "=" in line)
    leaves = np.fromstring(lines["leaf_value"], sep=" ")
    if lines["num_cat"] != "0" or lines["is_linear"] != "0":
        raise ValueError("it splits on categories, or its leaves are lines")

    def of_nodes(field: str, dtype: type) -> Any:
        """The tests come first, and then the leaves."""
        own: Any = np.fromstring(lines[field], dtype, sep=" ")
        return np.concatenate([own, np.zeros(len(leaves), dtype)])

    children = of_nodes("left_child", int), of_nodes("right_child", int)
    left, right = (np.where(own < 0, len(leaves) - 1 + ~own, own) for own in children)
    threshold, bits = of_nodes("threshold", float), of_nodes("decision_type", int)
    # Unless it has met gaps, it takes one for 0.
    gaps_go_left = np.where(bits & 0b1100, bits & 0b10 > 0, threshold >= 0)
    values = np.concatenate([np.zeros(len(leaves) - 1), leaves])[:, None]
    return Tree(left, right, of_nodes("split_feature", int), threshold, gaps_go_left, values)
