"""Work that does not fit in one request: what is given at once, and how `resume` finishes it."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from boundary_lab import budget
from boundary_lab.api.calls import answer
from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.endpoints import evaluate, refits
from boundary_lab.api.learners import SpecLearner
from boundary_lab.api.registry import SPECS
from boundary_lab.budget import enforce, expect, out_of_time
from boundary_lab.evaluation import curves, pieces
from boundary_lab.refusal import Refusal
from tests.support.mixed import mixed
from tests.support.scenes import blobs, priors_and_loss, spec_of, with_truth

TREE = {"classifier": {"type": "tree"}}
SCENE = with_truth(blobs(2, 36)) | priors_and_loss(2) | TREE | {"test": blobs(3, 12), "folds": 4}


class SlowServer:
    """Its clock moves only in fits, and each request has 5 s of it."""

    def __init__(self, monkeypatch):
        self.now, self.fits, self.cost, self.keeps_fits = 0, 0, lambda _: 1.3, True
        self.context, plain = Context(), ClassifierSpec.fit

        def fit(spec, options, *rest):
            self.now, self.fits = self.now + self.cost(options), self.fits + 1
            expect(0)
            return plain(spec, options, *rest)

        monkeypatch.setattr(ClassifierSpec, "fit", fit)
        for module in (budget, curves, pieces, evaluate, refits):
            monkeypatch.setattr(module, "cpu_seconds", lambda: self.now)

    def expect(self, seconds, advice):
        if self.now + seconds > 5:
            raise out_of_time(5, advice)

    def ask(self, request, path="evaluate"):
        self.now = 0
        with enforce(self):
            return plainly(request, path, self.context if self.keeps_fits else None)

    def finish(self, request, path="evaluate"):
        """All the answers, until there is nothing to go on from."""
        answers = [self.ask(request, path)]
        while answers[-1]["resume"]:
            assert len(answers) < 200
            answers.append(self.ask(request | {"resume": answers[-1]["resume"]}, path))
        return answers


@pytest.fixture
def server(monkeypatch):
    return SlowServer(monkeypatch)


def plainly(request, path="evaluate", context=None):
    return json.loads(encode(answer(path, request, context or Context())))


@pytest.mark.parametrize("part", ["cross_validation", "sweep", "learning_curve", "bias_variance"])
def test_the_pieces_end_in_the_answer_of_a_server_with_no_limit(monkeypatch, part):
    request = SCENE | {"parts": [part], "reject": 0.4}
    whole = plainly(request)
    answers = SlowServer(monkeypatch).finish(request)
    assert len(answers) > 2
    assert answers[-1] == whole
    done = [one["resume"]["done"] for one in answers[:-1]]
    assert done == sorted(set(done))


def test_the_refits_come_as_far_as_there_is_time_and_then_the_rest(monkeypatch):
    request = blobs(1, 30) | TREE
    whole = plainly(request, "refits")
    answers = SlowServer(monkeypatch).finish(request, "refits")
    assert answers[0]["notes"] == ["To save time, there are only 2 refits."]
    assert answers[-1] | {"refits": [one for each in answers for one in each["refits"]]} == whole


@pytest.mark.parametrize(
    ("estimate", "cost", "judged"), [(1.2, 0.6, 2), (3, 0.6, 1), (0.1, 1.1, 3)]
)
def test_the_first_folds_are_judged_as_they_are_among_all(monkeypatch, estimate, cost, judged):
    scene = blobs(1, 200, 2) | {"classifier": {"type": "logistic"}}
    request = scene | {"parts": ["cross_validation", "roc"]}
    whole = plainly(request)["cross_validation"]
    monkeypatch.setattr(SpecLearner, "seconds", lambda *_: estimate)
    server = SlowServer(monkeypatch)
    server.cost = lambda _: cost
    thinned = server.ask(request)
    found = thinned["cross_validation"]
    assert (found["folds"], found["errors"]) == (10, whole["errors"][:judged])
    assert found["error"] == pytest.approx(np.mean(found["errors"]))
    assert (np.sum(found["confusion"]), found["spread"] is None) == (20 * judged, judged == 1)
    assert thinned["notes"][0].startswith(f"To save time, only {judged} of the 10 folds")
    assert thinned["notes"][0].endswith(f"judged: {20 * judged} of the 200 points.")

    X, y, areas = np.array(scene["points"]), np.array(scene["labels"]), []
    for held in np.arange(judged)[:, None] == found["assignment"]:
        others = {"points": X[~held].tolist(), "labels": y[~held].tolist()}
        said = plainly(scene | others | {"queries": X[held].tolist()}, "predict")
        areas.append(roc_auc_score(y[held] == "B", np.array(said["posteriors"])[:, 1]))
    assert thinned["roc"]["area"] == pytest.approx(np.mean(areas))


@pytest.mark.parametrize("name", [spec.type for spec in SPECS if not spec.from_truth])
@pytest.mark.parametrize("path", ["evaluate", "refits"])
def test_what_is_done_is_given_even_if_the_next_fit_overruns_the_time(server, name, path):
    server.cost = lambda _: 0 if server.fits < 3 else 6
    request = mixed(1, 60) | {"classifier": {"type": name}}
    parts = {"parts": ["cross_validation"]} if path == "evaluate" else {}
    assert server.ask(request | parts, path)["resume"]["done"] == 2


def test_only_the_copies_that_are_judged_are_counted(server):
    twice = {name: values * 2 for name, values in blobs(1, 100, 2).items()}
    thinned = server.ask(twice | TREE | {"parts": ["cross_validation"]})
    found = thinned["cross_validation"]
    fold = np.reshape(found["assignment"], (2, 100))
    flattered = np.sum((fold < len(found["errors"])) & (fold[0] != fold[1]))
    assert 0 < flattered <= 40
    assert thinned["notes"][-1].startswith(f"{flattered} points are judged by a fit that has seen")


def test_an_estimate_that_is_too_high_costs_no_fold(server, monkeypatch):
    monkeypatch.setattr(SpecLearner, "seconds", lambda *_: 3)
    server.cost = lambda _: 0.4
    found = server.ask(blobs(1, 60) | TREE | {"parts": ["cross_validation"]})
    assert (len(found["cross_validation"]["errors"]), found["resume"]) == (10, None)


def test_a_fit_that_no_request_has_time_for_costs_the_curve_only_its_value(server):
    server.cost = lambda options: 6 if options.max_depth == 2 else 0.3
    found = server.finish(SCENE | {"parts": ["sweep"]})[-1]["sweep"]
    assert found["values"][:2] == [1, 3]
    assert found["notes"][0].startswith("The curve lacks Max depth = 2: it needs more than the 5 s")


def test_a_fold_gets_another_try_if_the_scenes_own_fit_took_its_time(server):
    server.cost, request = lambda _: 3, SCENE | {"parts": ["cross_validation"]}
    first = server.ask(request)
    assert first["cross_validation"] is None
    server.context = Context()  # as on another replica
    second = server.ask(request | {"resume": first["resume"]})
    assert (
        len(server.ask(request | {"resume": second["resume"]})["cross_validation"]["errors"]) == 1
    )

    server.keeps_fits = False
    answers = server.finish(request)
    assert len(answers) == 3
    assert "cross-validation was left out" in answers[-1]["notes"][-1]


def test_a_curve_whose_estimate_is_too_much_for_one_request_is_done_in_pieces(server):
    server.context = Context(specs=[replace(spec_of({"type": "tree"}), fit_seconds=lambda *_: 1)])
    answers = server.finish(SCENE | {"parts": ["sweep"]})
    assert "its many fits would take too long" in answers[0]["notes"][-1]
    assert (answers[-1]["sweep"]["folds"], len(answers[-1]["sweep"]["values"])) == (3, 6)


@pytest.mark.parametrize("shown", [True, False])
def test_the_values_that_one_request_has_no_time_for_come_in_pieces(server, shown):
    def cost(options):
        if not shown and options.max_depth not in (1, 3):
            raise Refusal("classifier", "it is no good")
        return 0

    tree = replace(
        spec_of({"type": "tree"}), fit_seconds=lambda model, *_: model.max_depth in (1, 3)
    )
    server.context, server.cost = Context(specs=[tree]), cost
    request = SCENE | {"parts": ["sweep"], "classifier": {"type": "tree", "max_depth": 3}}
    first, last = server.finish(request)
    assert bool(first["sweep"]) == shown
    assert "would take too long" in first["notes"][-1]
    assert {1, 3} <= set(last["sweep"]["values"])


@pytest.mark.parametrize(
    "change", [{"seed": 2}, {"classifier": {"type": "tree", "max_depth": 1}}, blobs(4, 36)]
)
def test_progress_on_another_request_is_not_added_in(server, change):
    request = SCENE | {"parts": ["cross_validation"]}
    stale = {"resume": server.ask(request)["resume"]}
    server.cost = lambda _: 0
    assert server.ask(request | change | stale) == server.ask(request | change)


def test_progress_that_is_damaged_starts_afresh_and_several_parts_are_refused(server):
    request = SCENE | {"parts": ["cross_validation"]}
    resume = server.ask(request)["resume"]
    server.cost = lambda _: 0
    for damage in ({"counts": [1]}, {"done": 4}, {"steps": 9}):
        assert server.ask(request | {"resume": resume | damage}) == server.ask(request)
    with pytest.raises(Refusal, match="resume: it needs `parts` to be just one of"):
        server.ask(SCENE | {"resume": resume})
