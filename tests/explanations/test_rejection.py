"""With rejecting on, every figure is about the rule that rejects."""

import numpy as np
import pytest

from tests.support.scenes import blobs


def normal(mean):
    return {"prior": 0.5, "components": [{"mean": [mean], "covariance": [[0.5]]}]}


BELLS = {"truth": {"A": normal(0), "B": normal(1)}, "classifier": {"type": "bayes"}}


def test_the_edges_are_the_thresholds_of_the_map(ask):
    # g₁ − g₂ = 1 − 2x, which is ± ln 3 at the edges.
    edges = ask("model", BELLS, reject=0.25)["reject_edges"]
    assert [edge["between"] for edge in edges] == [["A", "B"], ["B", "A"]]
    roots = [edge["roots"][0] for edge in edges]
    assert roots == pytest.approx([(1 - np.log(3)) / 2, (1 + np.log(3)) / 2])
    _, band, _ = ask("regions", BELLS, reject=0.25, view={"x": [-3, 3]})["intervals"]
    assert [band["low"], band["high"]] == pytest.approx(roots, abs=1e-6)


@pytest.mark.parametrize(("reject", "edges"), [(None, None), (0.5, None), (2, None), (0, [])])
def test_no_edges_where_nothing_or_everything_is_rejected(ask, reject, edges):
    assert ask("model", BELLS, reject=reject)["reject_edges"] == edges


@pytest.mark.parametrize("classifier", [{"type": "gaussian"}, {"type": "logistic", "degree": 2}])
def test_an_edge_is_above_0_just_where_nothing_is_rejected(ask, classifier):
    random, counts = np.random.default_rng(0), set()
    scene = blobs(1, classes=2) | {"classifier": classifier}
    names, X = sorted(set(scene["labels"])), random.normal(0, 2, (200, 2))
    for _ in range(100):
        # Any loss, also one that rewards mistakes.
        loss = {truth: {decided: random.uniform(-1, 3) for decided in names} for truth in names}
        priors = {name: random.uniform(0.1, 1) for name in names}
        stated = scene | {"loss": loss, "priors": priors, "reject": random.uniform(-0.5, 1.5)}
        model = ask("model", stated)
        labels = ask("predict", stated, queries=X.tolist())["labels"]
        if model["reject_edges"] is None:
            assert not model["equations"] or None not in labels
            continue
        decided = np.full(len(X), False)
        for edge in model["reject_edges"]:
            height = ((X @ edge["square"]) * X).sum(axis=1) + X @ edge["linear"] + edge["constant"]
            decided |= height > 0
        assert decided.tolist() == [label is not None for label in labels]
        counts.add(len(model["reject_edges"]))
    assert counts == {0, 1, 2}


def test_a_training_and_the_out_of_bag_error_give_the_share_that_is_rejected(ask):
    scene = blobs(2, classes=2) | {"reject": 0.2}
    descent = scene | {"classifier": {"type": "logistic", "steps": 20}}
    history = ask("model", descent)["history"]
    assert (history["error"][0], history["rejected"][0]) == (0, 1)
    assert history["rejected"][-1] == ask("evaluate", descent)["training"]["rejected"] < 1

    # Every vote that is not unanimous is rejected, and without rejecting none is.
    forest = scene | {"classifier": {"type": "forest"}}
    shares = [ask("model", forest, reject=one)["out_of_bag"]["rejected"] for one in (0, 0.2, None)]
    assert shares[0] > shares[1] > shares[2] == 0
