"""The boosters of XGBoost and LightGBM. Their objective says what they give."""

import json
from typing import Any

import numpy as np

from boundary_lab.foreign.interface import Interface, regressor_error
from boundary_lab.foreign.outputs import Output

_XGBOOST = {
    "binary:logistic": Output.PROBABILITIES,
    "reg:logistic": Output.PROBABILITIES,
    "multi:softprob": Output.PROBABILITIES,
    "binary:logitraw": Output.LOGITS,
    "multi:softmax": Output.LOGITS,
    "binary:hinge": Output.SCORES,
}
_LIGHTGBM = {
    "binary": Output.PROBABILITIES,
    "cross_entropy": Output.PROBABILITIES,
    "multiclass": Output.PROBABILITIES,
    "multiclassova": Output.SCORES,
    "custom": None,
}


def booster_interface(model: Any) -> Interface | None:
    if hasattr(model, "inplace_predict") and hasattr(model, "save_config"):
        return _xgboost(model)
    if hasattr(model, "dump_model") and hasattr(model, "feature_name"):
        return _lightgbm(model)
    return None


def _xgboost(booster: Any) -> Interface:
    learner = json.loads(booster.save_config())["learner"]
    objective = learner["objective"]["name"]
    if objective not in _XGBOOST:
        raise regressor_error(f"booster, whose objective is {objective},")
    if int(learner["learner_model_param"]["num_target"]) > 1:
        raise TypeError("this booster gives several labels for each row; pass one that gives one")
    output = _XGBOOST[objective]
    kind = "value" if output is Output.PROBABILITIES else "margin"
    return Interface(
        lambda X: np.asarray(booster.inplace_predict(X, predict_type=kind)),
        output,
        features=booster.feature_names,
        width=booster.num_features(),
        categorical=categorical_features(booster),
    )


def _lightgbm(booster: Any) -> Interface:
    objective = booster.dump_model(num_iteration=1).get("objective", "custom").split()[0]
    if objective not in _LIGHTGBM:
        raise regressor_error(f"booster, whose objective is {objective},")
    names = booster.feature_name()
    # It makes up names for an array's columns.
    is_named = names != [f"Column_{at}" for at in range(len(names))]
    return Interface(
        lambda X: np.asarray(booster.predict(X)),
        _LIGHTGBM[objective],
        features=names if is_named else None,
        width=len(names),
        categorical=categorical_features(booster),
    )


def categorical_features(model: Any) -> list[int]:
    """The positions of those of a booster, or of a fitted wrapper of one. It cuts off their
    fractions, so that between two codes it neither fails nor sees no category."""
    booster = getattr(model, "_Booster", model)
    if hasattr(booster, "dump_model") and hasattr(booster, "feature_name"):
        about = booster.dump_model(num_iteration=1)["feature_infos"]
        names = booster.feature_name()
        return [at for at, name in enumerate(names) if about.get(name, {}).get("values")]
    return [
        at for at, kind in enumerate(getattr(booster, "feature_types", None) or ()) if kind == "c"
    ]
