"""What every classifier in the registry must do. Nothing here knows one type from another."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boundary_lab.api.registry import SPECS
from boundary_lab.refusal import OptionError
from tests.support.references import REFERENCES
from tests.support.scenes import (
    EVERY,
    FITTED,
    blobs,
    fit,
    gaussian,
    leave_one_out,
    named,
    numbers,
    priors_and_loss,
    spec_of,
    with_truth,
)


def reference(options):
    return REFERENCES[options["type"]]


every = pytest.mark.parametrize("options", EVERY, ids=named)
fitted = pytest.mark.parametrize("options", FITTED, ids=named)

with_posteriors = pytest.mark.parametrize(
    "options", [one for one in FITTED if spec_of(one).describe()["posteriors"]], ids=named
)

FRAME = pd.DataFrame({"a": [0, 1], "b": [5, 2]})
QUERIES = np.round(np.random.default_rng(0).normal(0, 5, (150, 2))) / 2


def model_for(options):
    return spec_of(options).model(**{name: options[name] for name in options.keys() - {"type"}})


def test_every_classifier_has_a_reference():
    assert {spec.type for spec in SPECS} == set(REFERENCES)


@every
@pytest.mark.parametrize("lattice", [False, True])
def test_it_matches_its_reference(options, lattice):
    scene = (
        with_truth(blobs(12, 40, lattice=lattice)) | priors_and_loss(4) | {"classifier": options}
    )
    decision, queries = fit(scene).decide(QUERIES[:20]), QUERIES[:20]
    labels, expected = zip(*(reference(options).decide(scene, x) for x in queries), strict=True)
    np.testing.assert_allclose(numbers(decision), expected, atol=1e-6)
    assert ["ABC"[code] for code in decision.labels] == list(labels)


@pytest.mark.parametrize(
    "options", [one for one in EVERY if not spec_of(one).model.visits_rows_in_order], ids=named
)
@pytest.mark.parametrize("lattice", [False, True])
def test_row_order_changes_nothing_at_all(options, lattice):
    scene = with_truth(blobs(1, lattice=lattice)) | {"classifier": options}
    order = np.random.default_rng(2).permutation(len(scene["labels"]))
    shuffled = scene | {key: [scene[key][row] for row in order] for key in ("points", "labels")}
    first, second = fit(scene).decide(QUERIES), fit(shuffled).decide(QUERIES)
    np.testing.assert_array_equal(numbers(first), numbers(second))
    np.testing.assert_array_equal(first.labels, second.labels)


@pytest.mark.parametrize(
    "options", [one for one in EVERY if reference(one).ignores_common_unit(one)], ids=named
)
@pytest.mark.parametrize("size", [1e-60, 1e-6, 1e12])
def test_units_change_nothing_where_the_rules_say_so(options, size):
    scale, shift = np.array([size, size]), np.zeros(2)
    if reference(options).ignores_origin(options):
        shift = size * np.array([100, -7])
    if reference(options).ignores_each_unit(options):
        scale[1], shift[1] = 3, 40
    scene = blobs(4) | {"classifier": options}
    moved = fit(with_truth(scene | {"points": (scene["points"] * scale + shift).tolist()}))
    queries = QUERIES + 0.01
    np.testing.assert_allclose(
        numbers(moved.decide(queries * scale + shift)),
        numbers(fit(with_truth(scene)).decide(queries)),
        atol=1e-7,
    )


@every
@pytest.mark.parametrize("size", [1, 1e-80])
def test_far_queries_get_an_answer(options, size):
    scene = blobs(5) | {"classifier": options}
    scene = with_truth(scene | {"points": (np.array(scene["points"]) * size).tolist()})
    decision = fit(scene).decide(np.array([[1e15, -1e15], [1e-300, 0]]))
    assert np.isfinite(numbers(decision)).all()
    if decision.posteriors is not None:
        np.testing.assert_allclose(decision.posteriors.sum(axis=1), 1)


@with_posteriors
def test_a_class_without_points_or_without_a_prior_has_posterior_zero(options):
    truth = {name: gaussian([0, 0], [[1, 0], [0, 1]]) for name in "ABCD"}
    priors = {"A": 0, "B": 1, "C": 1, "D": 1}
    posteriors = (
        fit(blobs(6), classifier=options, truth=truth, priors=priors).decide(QUERIES).posteriors
    )
    assert not posteriors[:, [0, 3]].any()
    np.testing.assert_allclose(posteriors.sum(axis=1), 1)


@fitted
@pytest.mark.parametrize("absent", ["0", "AA", "C"])
def test_a_class_without_points_changes_no_answer(ask, options, absent):
    scene = blobs(7, classes=2) | {"loss": {"A": {"B": 10}, "B": {"A": 10}}, "classifier": options}
    truth = {name: gaussian([0, 0], [[1, 0], [0, 1]]) for name in ("A", "B", absent)}

    def answers(given):
        errors = ask("evaluate", given, parts=["training", "leave_one_out", "by_k"])
        return [
            ask("predict", given, queries=QUERIES.tolist())["labels"],
            ask("model", given)["equations"],
            ask("regions", given, overlays=True)["overlays"],
            errors["by_k"],
            [errors[part]["risk"] for part in ("training", "leave_one_out") if errors[part]],
        ]

    *exact, risks = answers(scene | {"truth": truth})
    assert [*exact, pytest.approx(risks)] == answers(scene)
    explained = ask("explain", scene, truth=truth, query=[0, 0])
    assert (explained["risks"] or explained["scores"])[explained["classes"].index(absent)] is None


@every
@pytest.mark.parametrize("lattice", [False, True])
def test_explain_agrees_with_predict(ask, options, lattice):
    scene = with_truth(blobs(8, lattice=lattice)) | priors_and_loss(8) | {"classifier": options}
    queries = [*QUERIES[:6].tolist(), scene["points"][0], [0, 0]]
    predicted = ask("predict", scene, queries=queries)
    for position, query in enumerate(queries):
        explained = ask("explain", scene, query=query)
        assert explained["label"] == predicted["labels"][position]
        decided = explained["classes"].index(explained["label"])
        if explained["posteriors"]:
            assert explained["posteriors"] == pytest.approx(predicted["posteriors"][position])
            assert explained["risks"][decided] == pytest.approx(min(explained["risks"]))
        else:
            assert explained["scores"] == pytest.approx(predicted["scores"][position])
            assert explained["scores"][decided] == pytest.approx(max(explained["scores"]))


@every
def test_the_options_in_an_answer_give_that_answer_again(ask, options):
    scene = with_truth(blobs(2)) | {"queries": QUERIES.tolist()}
    first = ask("predict", scene, classifier=options)
    assert first["classifier"].items() >= options.items()
    assert ask("predict", scene, classifier=first["classifier"]) == first


SMALL_CLASSES = {
    "points": [[0, 0], [1, 0], [2, 0], [1, 1e3], [5, 5], [6, 7], [9, 1], [3, 3], [3, 3], [3, 4]],
    "labels": list("AAAABBCDDD"),
}


@pytest.mark.parametrize("options", [one for one in EVERY if spec_of(one).leave_one_out], ids=named)
@pytest.mark.parametrize(
    "scene",
    [
        blobs(9, 30),
        blobs(10, 30, lattice=True),
        blobs(11, 30, features=3) | priors_and_loss(3),
        SMALL_CLASSES,
    ],
    ids=["plain", "lattice", "priors_and_loss", "small classes"],
)
def test_leave_one_out_equals_plain_refits(options, scene):
    scene = scene | {"classifier": options}
    rows = fit(scene).problem.rows.tolist()
    expected = [reference(options).without(scene, row) for row in rows]
    np.testing.assert_allclose(leave_one_out(scene).posteriors, expected, atol=1e-6)


@fitted
def test_called_directly_it_gives_the_apis_answers_and_changes_no_input(ask, options):
    scene = blobs(3) | {"classifier": options}
    X, queries = np.array(scene["points"]), QUERIES.copy()
    X.flags.writeable = queries.flags.writeable = False
    model = model_for(options).fit(X, scene["labels"])
    answer = ask("predict", scene, queries=QUERIES.tolist())
    assert model.predict(queries).tolist() == answer["labels"]
    expected = answer["posteriors"] or answer["scores"]
    np.testing.assert_allclose(numbers(model.decide(queries)), expected, atol=1e-9)
    if answer["posteriors"]:
        np.testing.assert_allclose(model.predict_proba(queries), expected, atol=1e-9)
    assert model.predict(np.empty((0, 2))).shape == (0,)


@fitted
def test_a_second_fit_forgets_the_first(options):
    scene, other = blobs(3), blobs(4, classes=2, features=3)
    used = model_for(options).fit(*other.values()).fit(*scene.values())
    fresh = model_for(options).fit(*scene.values())
    np.testing.assert_array_equal(numbers(used.decide(QUERIES)), numbers(fresh.decide(QUERIES)))


@fitted
def test_a_fit_that_is_stopped_leaves_the_model_as_it_was(options, monkeypatch):
    scene, model = blobs(1, 30), model_for(options)
    whole_fit = type(model)._fit

    def stopped(*given):
        whole_fit(*given)
        raise KeyboardInterrupt

    def stop_a_fit():
        with monkeypatch.context() as patch:
            patch.setattr(type(model), "_fit", stopped)
            with pytest.raises(KeyboardInterrupt):
                model.fit(np.arange(60).reshape(20, 3), [0, 1] * 10)

    stop_a_fit()
    with pytest.raises(ValueError, match="is not fitted"):
        model.predict(QUERIES)
    before = model.fit(scene["points"], scene["labels"]).predict(QUERIES)
    stop_a_fit()
    assert model.predict(QUERIES).tolist() == before.tolist()


@pytest.mark.parametrize(
    "options",
    [
        {"type": "perceptron", "start": [1, 2]},
        {"type": "logistic", "degree": 10},
        {"type": "knn", "k": 9},
        {"type": "svm", "kernel": "polynomial", "gamma": 1e100},
    ],
    ids=named,
)
def test_a_refused_fit_leaves_a_model_that_says_it_is_not_fitted(options):
    model, X = model_for(options), np.arange(20).reshape(4, 5)
    with pytest.raises(OptionError):
        model.fit(X, [0, 1, 0, 1])
    with pytest.raises(ValueError, match="is not fitted"):
        model.predict(X)


@fitted
def test_scikit_learn_can_clone_and_validate_it(options):
    model = model_for(options)
    assert clone(model).get_params() == model.get_params()
    scores = cross_val_score(make_pipeline(StandardScaler(), model), *blobs(1, 90).values(), cv=3)
    assert scores.mean() > 0.5


@pytest.mark.parametrize(
    ("spec", "option"),
    [(spec, option.name) for spec in SPECS for option in spec.options],
    ids=lambda value: getattr(value, "type", value),
)
@pytest.mark.parametrize("value", [-1, "distnace", float("nan"), ["1"]], ids=repr)
def test_called_directly_it_checks_its_options(spec, option, value):
    with pytest.raises(ValueError, match=f"^{option}: it is .*, but it must"):
        spec.model(**{option: value}).fit(*blobs(1).values())


@pytest.mark.parametrize(
    "spec", [spec for spec in SPECS if not spec.from_truth], ids=lambda spec: spec.type
)
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda model: model.predict([[0]]), "call fit"),
        (lambda model: model.fit([0, 1], [0, 1]), "shape"),
        (lambda model: model.fit([[0], [1]], [0]), "a label for each"),
        (lambda model: model.fit([[0], [np.inf]], [0, 1]), r"X\[1\]\[0\]: it is infinite"),
        (lambda model: model.fit([[0], [1]], [0, 1]).predict([[0, 1]]), "2 features"),
        (lambda model: model.set_params(priors=[1]).fit([[0], [1]], [0, 1]), "2 weights"),
        (lambda model: model.set_params(loss=[1]).fit([[0], [1]], [0, 1]), "2 by 2"),
        (lambda model: model.set_params(priors={0: 1}).fit([[0]], [0]), "order of the sorted"),
        (lambda model: model.fit([[0], [1]], [0, 1]).score([[0], [1]], np.eye(2)), "a label for"),
        (lambda model: model.fit([[0], [1]], [0, np.nan]), "y holds nan"),
        (lambda model: model.fit([[0], [1]], [0, 0.5]), "y holds 0.5"),
        (lambda model: model.fit([[0], [1]], ["A", None]), "y holds None"),
        (lambda model: model.fit(FRAME, [0, 1]).predict(FRAME[["b", "a"]]), "the fit had"),
        (lambda model: model.set_params(neighbours=3), "no such option"),
    ],
)
def test_called_directly_it_names_what_is_wrong(spec, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(spec.model())
