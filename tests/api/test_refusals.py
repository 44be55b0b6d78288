"""Bad input gets a status and a `detail` that names the field and the cause."""

import json
import re
from types import SimpleNamespace

import numpy as np
import pytest
from fastapi.testclient import TestClient

from boundary_lab.api.calls import ENDPOINTS, answer
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.registry import SPECS
from boundary_lab.api.routes import ROUTES, respond
from boundary_lab.budget import TooCostly, enforce, out_of_time
from boundary_lab.numerics.trees.growth import Grower
from boundary_lab.refusal import Refusal
from boundary_lab.server.application import create_app
from boundary_lab.server.settings import Settings
from tests.support.scenes import blobs, gaussian, named

SCENE = {"points": [[0, 0], [1, 1]], "labels": ["A", "B"]}
MANY = list(map(str, range(1000)))
ROUND = gaussian([0, 0], [[1, 0], [0, 1]])


def covariance(matrix):
    return {"truth": {"A": ROUND, "B": gaussian([0, 0], matrix)}}


@pytest.mark.parametrize(
    ("change", "start", "cause"),
    [
        ({"pionts": []}, "pionts", "no such field"),
        ({"classifier": {"kk": 1}}, "classifier.kk", "no such field"),
        ({"classifier": {"type": "boosting"}}, "classifier", "one of 'knn'"),
        ({"classifier": {"k": 3}}, "classifier.k", "more than the number of points, 2"),
        ({"classifier": {"k": 0}}, "classifier.k", "it must be at least 1"),
        ({"classifier": {"k": True}}, "classifier.k", "it must be a whole number"),
        ({"classifier": {"metric": "minkowski"}}, "classifier", "needs p"),
        ({"classifier": {"p": 2}}, "classifier", "only the minkowski"),
        ({"classifier": {"type": "bayes"}}, "truth", "needs the true distributions"),
        ({"points": [[0, float("inf")], [1, 1]]}, "points[0][1]", "infinite"),
        ({"points": [[0, "1"], [1, 1]]}, "points[0][1]", "text among numbers"),
        ({"points": [[0, 0], [1]]}, "points", "row 1 has 1 values, but row 0 has 2"),
        ({"points": [[0, 0], [1, 2e15]]}, "points", "limit of 1e+15"),
        ({"points": [[0, 0], [1, 1e-200]]}, "points", "smaller unit"),
        ({"points": [[0] * 1025] * 2}, "points", "1,025 features"),
        ({"points": [[0]] * 50_001}, "points", "50,001 rows"),
        ({"points": [], "labels": []}, "points", "there are none"),
        ({"labels": ["A"]}, "labels", "1 for 2 points"),
        ({"labels": ["A", 1.5]}, "labels", "entry 1"),
        ({"labels": ["A", "x" * 101]}, "labels", "101 characters"),
        ({"labels": list(range(41))}, "labels", "41 classes"),
        ({"priors": {"A": 1}}, "priors", "lack “B”"),
        ({"priors": {"A": 1, "B": 1, "C": 1}}, "priors", "“C” is not one of the classes"),
        ({"priors": {"A": 0, "B": 0}}, "priors", "above 0"),
        ({"priors": {"A": -1, "B": 2}}, "priors.A", "it must be at least 0"),
        ({"priors": {"": 1}}, "priors", "a class needs a name"),
        ({"view": {"x": [1], "y": [0, 1]}}, "view.x", "its length must be at least 2"),
        ({"borders": "yes"}, "borders", "it must be true or false"),
        ({"loss": {"A": {"C": 1}}}, "loss", "“C”"),
        ({"truth": {"A": ROUND}}, "truth", "lacks “B”"),
        (covariance([[1, 2], [2, 1]]), "truth.B.components[0]", "not positive definite"),
        (covariance([[0, 0], [0, 1]]), "truth.B.components[0]", "not positive definite"),
        (covariance([[1, 0.5], [0, 1]]), "truth.B.components[0]", "not symmetric"),
        (covariance([[1]]), "truth.B.components[0]", "2 by 2"),
        (covariance([[2e30, 0], [0, 1]]), "truth.B.components[0].covariance", "limit of 1e+30"),
        ({"truth": dict.fromkeys(MANY, 0)}, "truth", "1,000 classes"),
        ({"priors": dict.fromkeys(MANY, "x")}, "priors", "1,000 classes"),
        ({"loss": {"A": dict.fromkeys(MANY, "x")}}, "loss.A", "1,000 classes"),
        ({"truth": {"A": {"prior": 1, "components": MANY}}}, "truth.A.components", "1,000 comp"),
        ({"classifier": dict.fromkeys(MANY, 0)}, "classifier", "1,001 fields"),
        (dict.fromkeys(MANY, 0), "body", "1,002 fields"),
        ({"truth": {"x" * 5000: {"stray": 0}}}, "truth", "5,000 characters in a name"),
        ({"loss": {"x" * 5000: {"A": "x"}}}, "loss", "5,000 characters in a name"),
        ({"x" * 5000: 0}, "body", "5,000 characters in a field's name"),
        ({"points": [[0, 10**400], [1, 1]]}, "points[0][1]", "infinite"),
        ({"view": [0, 1]}, "view", "must be an object"),
        ({"view": {"x": [1, 1], "y": [0, 1]}}, "view", "empty"),
        ({"view": {"x": [1e9, 1e9 + 1e-6], "y": [0, 1]}}, "view", "too narrow"),
        ({"view": {"x": [0, 1]}}, "view", "x and y"),
        ({"axes": [0, 2]}, "axes", "from 0 to 1"),
        ({"at": [0]}, "at", "has 2"),
    ],
)
def test_a_bad_scene(client, change, start, cause):
    response = client.post("/api/v1/regions", content=json.dumps(SCENE | change))
    assert response.status_code == 422
    assert response.json()["detail"].startswith(f"{start}: ")
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("endpoint", "fields", "start"),
    [
        ("predict", {}, "queries: it is missing"),
        ("predict", {"queries": [[1]]}, "queries: a row has 1 values"),
        ("predict", {"queries": [[1, 1]] * 100_001}, "queries: 100,001 rows"),
        ("explain", {"query": [1, 2, 3]}, "query: a row has 3 values"),
        ("evaluate", {"test": {"points": [[1, 1]], "labels": ["Z"]}}, "test.labels: “Z”"),
        ("evaluate", {"trial": {"thresholds": [], "labels": ["A"]}}, "trial: "),
        ("evaluate", {"positive": "Z"}, "positive: “Z”"),
        ("surfaces", {}, "axes: this needs 3"),
        ("disagreement", {"classifiers": [{}, {"q": 1}]}, "classifiers[1].q: "),
    ],
)
def test_a_bad_question(client, endpoint, fields, start):
    response = client.post(f"/api/v1/{endpoint}", json=SCENE | fields)
    assert (response.status_code, response.json()["detail"][: len(start)]) == (422, start)


def test_no_refusal_is_in_pydantic_s_words():
    def cause(function, *arguments):
        try:
            function(*arguments, Context())
        except Refusal as refusal:
            return str(refusal)
        return ""

    values = [None, "x", "9" * 5000, True, 1.5, -1, 0, 10**12, [], [[]], [0] * 500, {}, {"z": 1}]
    values += [{"features": [3]}, {"features": [{"name": "a", "position": 1.5, "values": 3}]}]
    causes = set()
    for value in values:
        for endpoint in ENDPOINTS.values():
            causes |= {cause(endpoint.read, {name: value}) for name in endpoint.takes.model_fields}
        for spec in SPECS:
            for name in spec.schema.model_fields:
                options = {"type": spec.type, name: value}
                causes.add(cause(ENDPOINTS["model"].read, {"classifier": options}))
        text = value if isinstance(value, str) else json.dumps(value)
        for path in ("import", "presets/{name}"):
            names = ROUTES[path].options.model_fields
            causes |= {cause(respond, path, [[name, text]], b"") for name in names}
    theirs = re.compile(r": [A-Z][a-z]+ |should|a valid|instance of|unable to|or equal to")
    assert len(causes) > 100
    assert {one for one in causes if theirs.search(one)} == set()


@pytest.mark.parametrize(
    ("classifier", "last", "thing"),
    [
        ({"type": "forest", "trees": 50}, 49, "tree"),
        ({"type": "forest", "steps": 3}, 2, "tree"),
        ({"type": "knn", "k": 5}, 4, "neighbour"),
        ({"type": "svm"}, 3, "machine"),
    ],
)
def test_a_voter_past_the_last_is_refused_unless_it_may_be_clamped(classifier, last, thing):
    def explain(**fields):
        scene = blobs(0, 60, 3) | {"classifier": classifier, "query": [0, 0]}
        return encode(answer("explain", scene | fields, Context()))

    assert explain(neighbour=999, clamp=True) == explain(neighbour=last) != explain(neighbour=1)
    with pytest.raises(Refusal, match=f"neighbour: there is no {thing} .* at most {last}$"):
        explain(neighbour=last + 1)


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b"[" * 9999, b'{"labels":["\\ud800"]}']
)
def test_a_body_that_is_no_scene(client, body):
    response = client.post("/api/v1/regions", content=body)
    assert (response.status_code, response.json()["detail"][:6]) == (422, "body: ")


@pytest.mark.parametrize("endpoint", ["regions", "import"])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body(client, endpoint, chunked):
    body = b" " * 32_000_001
    response = client.post(f"/api/v1/{endpoint}", content=iter([body]) if chunked else body)
    assert response.status_code == 413
    assert "32 MB" in response.json()["detail"]


def test_a_sample_stays_within_the_limit_on_values(client):
    wide = {"truth": {"A": gaussian([1e15], [[1e28]])}, "size": 50}
    assert "limit of 1e+15" in client.post("/api/v1/sample", json=wide).json()["detail"]


def test_costly_work_is_refused_on_an_estimate(client):
    scene = blobs(0, 5000) | {"classifier": {"k": 5000}, "queries": [[0, 0]] * 100_000}
    response = client.post("/api/v1/predict", json=scene)
    assert response.status_code == 422
    assert "smaller k" in response.json()["detail"]

    response = client.post("/api/v1/predict", content=b'{"points":[' + b"[1]," * 2_000_000)
    assert "too many values" in response.json()["detail"]


@pytest.mark.parametrize(
    "options",
    [
        {"type": "forest", "trees": 500},
        {"type": "logistic", "degree": 10},
        {"type": "perceptron", "degree": 10},
    ],
    ids=named,
)
def test_a_fit_that_is_too_large_is_refused_for_its_memory_however_much_time_there_is(options):
    context = Context(Limits(max_memory_bytes=4_000_000))
    with pytest.raises(TooCostly, match="more than the 1 MB of memory allowed; use fewer"):
        answer("model", blobs(0, 1000) | {"classifier": options}, context)


def test_too_many_queries_for_a_fit_that_was_made_are_named_in_the_advice():
    def expect(seconds, advice):
        given.append(advice)

    given, scene = [], blobs(0) | {"classifier": {"type": "forest"}, "queries": [[0, 0]]}
    with enforce(SimpleNamespace(expect=expect)):
        answer("predict", scene, Context())
    assert [*filter(None, given)][-1].startswith("send fewer queries, or use fewer trees")


def test_a_forest_whose_queries_would_cost_too_much_is_refused_before_it_is_grown(monkeypatch):
    def expect(seconds, advice):
        if seconds > 3:
            raise out_of_time(3, advice)

    def grow(self, samples, *rest):
        grown.append(len(samples))
        return plain(self, samples, *rest)

    grown, plain, random = [], Grower.forest, np.random.default_rng(0)
    monkeypatch.setattr(Grower, "forest", grow)
    noise = {"points": random.random((2000, 5)).tolist(), "labels": [0, 1] * 1000}
    scene = noise | {"classifier": {"type": "forest", "trees": 500}, "queries": [[0] * 5] * 100_000}
    with enforce(SimpleNamespace(expect=expect)), pytest.raises(TooCostly, match="fewer queries"):
        answer("predict", scene, Context())
    assert grown == [1]


def test_a_costly_part_of_an_evaluation_is_null_with_a_note(ask):
    scene = blobs(0, 4000, 20, 63)
    scene["points"] = [[*row, 0] for row in scene["points"]]  # each refit needs widening
    answer = ask("evaluate", scene, classifier={"type": "gaussian"})
    assert answer["training"] is not None
    assert answer["leave_one_out"] is None
    assert answer["notes"][-1].startswith("The leave-one-out error was left out")


def test_limits_are_settings(monkeypatch):
    monkeypatch.setenv("BOUNDARY_LAB_MAX_POINTS", "1")
    with TestClient(create_app(Settings())) as client:
        assert "limit of 1" in client.post("/api/v1/regions", json=SCENE).json()["detail"]


@pytest.mark.parametrize(
    ("endpoint", "body", "field"),
    [
        (
            "predict",
            {"points": [[0]] * 5, "labels": list("ABCDE"), "queries": [[0]] * 5},
            "queries",
        ),
        ("sample", {"truth": {"A": gaussian([0, 0], [[1, 0], [0, 1]])}, "size": 11}, "size"),
    ],
)
def test_no_answer_has_more_cells_than_the_limit(endpoint, body, field):
    with pytest.raises(Refusal, match=f"^{field}: .* limit of 20 cells"):
        answer(endpoint, body, Context(Limits(max_cells=20)))


def test_categories_that_would_take_too_much_memory_are_refused():
    scene = {"points": [[f"c{row % 50}"] for row in range(500)], "labels": list("AB" * 250)}
    with pytest.raises(Refusal, match="its rows have 50 inputs"):
        answer("model", scene, Context(Limits(max_memory_bytes=1_000_000)))
