import numpy as np
import pytest

from boundary_lab.data.presets import PRESETS
from boundary_lab.models.network import (
    ACTIVATIONS,
    MLPClassifier,
    as_layers,
    as_vector,
    backpropagate,
)
from boundary_lab.models.stepwise import MOST_STEPS
from tests.support.scenes import blobs, fit, priors_and_loss

NETWORK = {"type": "network"}


def preset(name, size=None, seed=1):
    drawn = PRESETS[name].generate(size or PRESETS[name].size, 1, seed)
    return drawn.points, drawn.labels


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("sizes", [[2, 4, 2], [3, 4, 1, 3, 5]], ids=str)
def test_the_gradients_match_finite_differences(activation, sizes):
    random = np.random.default_rng(0)
    Z, Y = random.normal(size=(sizes[0], 12)), np.eye(sizes[-1])[:, np.arange(12) % sizes[-1]]
    theta = random.normal(size=np.dot(sizes[1:], np.add(sizes[:-1], 1)))
    weights = random.uniform(0.1, 3, 12)

    def at(theta):
        return backpropagate(
            as_layers(theta, sizes), ACTIVATIONS[activation], Z, Y, weights, penalty=0.7
        )

    slopes = [(at(theta + h)[0] - at(theta - h)[0]) / 2e-6 for h in 1e-6 * np.eye(len(theta))]
    np.testing.assert_allclose(as_vector(at(theta)[1]), slopes, atol=1e-8)


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_defaults_learn_xor_moons_and_circles(seed):
    model = MLPClassifier(seed=seed)
    typed = [[0, 0], [0, 1], [1, 0], [1, 1]], list("ABBA")
    assert model.fit(*typed).score(*typed) == 1
    for name in ("xor", "moons", "circles"):
        assert model.fit(*preset(name, seed=seed)).score(*preset(name, 1000, 99)) > 0.93


@pytest.mark.parametrize("seed", range(1, 4))
def test_two_layers_of_sixteen_learn_the_spirals(seed):
    model = MLPClassifier(hidden=(16, 16), seed=seed).fit(*preset("spirals", seed=seed))
    assert model.score(*preset("spirals", 1000, 99)) > 0.97


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(("name", "hidden"), [("mixture", [8]), ("spirals", [16, 16])])
def test_training_does_not_amplify_rounding(activation, name, hidden):
    X, y = preset(name)
    nudged = X * (1 + 2e-16 * np.random.default_rng(0).integers(-2, 3, X.shape))
    first, second = (MLPClassifier(hidden, activation).fit(rows, y) for rows in (X, nudged))
    np.testing.assert_allclose(first.predict_proba(X), second.predict_proba(X), rtol=0, atol=1e-10)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rate": 1000, "activation": "relu", "hidden": [8] * 4}, "diverges, and is stopped"),
        ({"rate": 1000, "penalty": 1e6}, "stopped at epoch 0"),
        ({"rate": 100}, "rate 100 is too high"),
        ({"rate": 0.001, "epochs": 50}, "still falling"),
    ],
)
def test_a_bad_rate_is_told_and_gives_finite_numbers(ask, options, words):
    scene = blobs(1) | {"classifier": NETWORK | options | {"steps": MOST_STEPS}}
    answer = ask("model", scene, pictures=True)
    (note,) = answer["notes"]
    assert words in note
    assert np.isfinite(np.array(answer["history"]["loss"], float)).all()
    assert np.isfinite(fit(scene).decide(np.array([[1e15, 0]])).posteriors).all()


@pytest.mark.parametrize(
    "options", [{}, {"penalty": 1e6}, {"hidden": [64], "activation": "sigmoid"}]
)
def test_the_rate_that_it_chooses_settles(ask, options):
    alike = np.repeat(blobs(1)["points"], 15, axis=1).tolist()
    for scene in (blobs(1), blobs(1) | {"points": alike}):
        assert ask("model", scene, classifier=NETWORK | options)["notes"] == []


def test_the_layers_give_the_forward_pass_and_the_posteriors(ask):
    scene = (
        blobs(3) | priors_and_loss(3) | {"classifier": NETWORK | {"hidden": [3, 2], "steps": 20}}
    )
    model, working = ask("model", scene), ask("explain", scene, query=[1, -2])
    h = (np.array([1, -2]) - model["scaling"]["mean"]) / model["scaling"]["scale"]
    assert working["inputs"] == pytest.approx(h)
    for layer, passed in zip(model["layers"], working["forward"], strict=True):
        a = layer["w"] @ h + layer["b"]
        h = np.exp(a) / np.exp(a).sum() if layer is model["layers"][-1] else np.tanh(a)
        assert (passed["sums"], passed["outputs"]) == (pytest.approx(a), pytest.approx(h))
    assert working["posteriors"] == pytest.approx(h)


@pytest.mark.parametrize("axes", [[2, 0], [1]], ids=str)
def test_lines_and_pictures_are_those_of_the_units_in_a_slice(ask, axes):
    scene = blobs(4, features=3) | {"classifier": NETWORK}
    window = {
        "axes": axes,
        "at": [0.5, -1, 2],
        "view": dict(zip("xy", [[-10, 10]] * len(axes), strict=False)),
    }

    def forward(place):
        query = np.array(window["at"])
        query[axes] = place
        return ask("explain", scene, query=query.tolist())["forward"]

    overlays = ask("regions", scene | window, overlays=True)["overlays"]
    assert len(overlays) > 3
    for overlay in overlays:
        unit = int(overlay["name"].split()[1]) - 1
        assert [forward(end)[0]["sums"][unit] for end in overlay["path"]] == [0] * len(axes)
    _, *pictures = ask("model", scene | window, pictures=True)["pictures"]
    for picture, passed in zip(pictures, forward([2.5, -9.5][: len(axes)]), strict=True):
        assert np.array(picture)[:, 0, 12] == pytest.approx(passed["outputs"], abs=0.0051)


def test_a_training_too_large_to_keep_is_refused_with_advice(client):
    scene = blobs(1, 9) | {"classifier": NETWORK | {"hidden": [64] * 3, "steps": 1}}
    assert "at most 287 epochs" in client.post("/api/v1/model", json=scene).json()["cause"]


def test_batches_of_points_give_the_steps_of_all_at_once(monkeypatch):
    X, y = blobs(1, 50).values()
    whole = MLPClassifier(epochs=30).fit(X, y)
    monkeypatch.setattr("boundary_lab.numerics.layers._MOST_OUTPUTS", 100)
    batched = MLPClassifier(epochs=30).fit(X, y)
    np.testing.assert_allclose(batched.losses_, whole.losses_, rtol=1e-12)
    np.testing.assert_allclose(batched.predict_proba(X), whole.predict_proba(X), atol=1e-12)
