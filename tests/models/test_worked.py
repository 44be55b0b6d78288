"""Textbook exercises, through the API. test_svm.py has those that need published data."""

import json
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("worked.json").read_text(encoding="utf-8"))


def density(ask, scene, x):
    return ask("explain", scene, query=[x])["densities"][0]


def rejected_interval(ask, scene):
    (interval,) = [one for one in ask("regions", scene)["intervals"] if one["label"] is None]
    return [interval["low"], interval["high"]]


def root(ask, scene):
    return ask("model", scene)["nodes"][0]


# Any other name is a field of `model`.
READERS = {
    "updated rows": lambda ask, scene: [one["index"] for one in ask("model", scene)["updates"]],
    "impurity before": lambda ask, scene: root(ask, scene)["impurity"],
    "threshold": lambda ask, scene: root(ask, scene)["threshold"],
    "impurity after": lambda ask, scene: root(ask, scene)["impurity_after"],
    "density at 3": lambda ask, scene: density(ask, scene, 3),
    "density at 3, 10 and 15": lambda ask, scene: [density(ask, scene, x) for x in (3, 10, 15)],
    "rejected interval": rejected_interval,
    "error": lambda ask, scene: ask("evaluate", scene)["theoretical"]["error"],
    "rejected": lambda ask, scene: ask("evaluate", scene)["theoretical"]["rejected"],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_a_worked_case(ask, case):
    scene = case["scene"]
    for name, right in case["right"].items():
        found = READERS[name](ask, scene) if name in READERS else ask("model", scene)[name]
        assert found == pytest.approx(right, abs=1e-6), name
