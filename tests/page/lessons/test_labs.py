"""The labs: each solution passes, each starter fails, and the words ask for what is checked."""

from itertools import pairwise

import numpy as np
import pytest

import boundary_lab as bl
from boundary_lab.foreign import adapt
from boundary_lab.sandbox.program import classifier_in
from tests.support.lessons import LABS, steps_of


def starter(step):
    return step.stored["classifiers"][0]["options"]["code"]["source"]


def solution(step):
    return step.question["code"]["solution"] if step.question else starter(step)


def lines(source):
    return [line for line in source.splitlines() if not line.strip().startswith("#")]


def error(step):
    return step.ask("evaluate", plot=1, fields={"parts": ["training"]})["training"]["error"]


@pytest.fixture(scope="module", params=LABS, ids=lambda path: path.stem)
def lab(request, page):
    return steps_of(request.param, page)


def test_each_solution_passes_and_each_starter_differs(lab):
    for step in lab:
        report = bl.check(classifier_in(solution(step)), step.like)
        assert report, f"{step.slide['name']}: {report}"
        if step.question:
            report = bl.check(classifier_in(starter(step)), step.like)
            assert (report.agrees, report.fault) == (False, None), step.slide["name"]


def test_each_step_goes_on_from_the_last_solution(lab):
    for before, step in pairwise(lab):
        assert step.slide["carriesCode"]
        assert lines(starter(step)) == lines(solution(before)), step.slide["name"]
    assert max(len(line) for step in lab for line in solution(step).splitlines()) <= 46


def test_the_hatching_goes_with_the_mistake(lab):
    for step in filter(lambda step: step.question, lab):
        scene = step.stored
        low, high = np.transpose(scene["view"])
        places = np.random.default_rng(0).uniform(low, high, (2000, 2))
        decided = step.ask("predict", plot=1, fields={"queries": places.tolist()})["labels"]
        names = [one["name"] for one in scene["classes"]]
        labels = np.array([int(one) if one[-1].isdigit() else names.index(one) for one in names])
        expected = labels[[names.index(one) for one in decided]]
        shares = []
        for source in (starter(step), solution(step)):
            model = adapt(classifier_in(source)).fit(
                np.array(scene["points"], float), labels[scene["labels"]]
            )
            shares.append(np.mean(model.predict(places) != expected))
        assert shares[0] > 0.01, step.slide["name"]
        assert shares[1] == 0, step.slide["name"]


def test_28_write_knn(steps):
    _, three, tied, weighted, units, _ = steps
    units.defines("axis=0")
    three.says("among the **3** nearest", three.like["k"])
    tied.says("the **4** nearest vote", tied.like["k"])
    weighted.says("Keep 4 voters", weighted.like["k"])
    weighted.defines("$1/d$")


def test_29_write_gaussian(steps):
    mean, shared, _, own, _ = steps
    mean.defines("\\tfrac12", "axis=0")
    shared.defines("n_i - 1", "axis=1")
    own.defines("n_i - 1")


def test_30_write_perceptron(steps):
    side, once, passes, three, _ = steps
    side.defines("$+1$", "$-1$")
    once.defines("$+1$", "$-1$", "> 0")
    passes.says("up to **20** passes", passes.like["epochs"])
    assert error(once) > 0 == error(passes) == error(three)
    three.says("labels are now 0, 1 and 2", *three.like["labels"])
    three.says("Keep 20 passes", three.like["epochs"])
    three.defines("with 1 for their biases")


def test_31_write_logistic(steps):
    """The model has a vector for each of two classes, which doubles its rate."""
    one, many, penalty, three, _ = steps
    one.defines("a last 1", "class 1")
    many.defines("\\frac{1}{1 +")
    many.says("**50** steps at the rate **0.5**", many.like["steps"], 2 * many.like["rate"])
    penalty.says("\\lambda = 4", penalty.like["penalty"] / 2)
    penalty.defines("w[:-1]")
    three.says("labels 0, 1 and 2", *three.like["labels"])
    three.defines("y = 1", "y = 0")
