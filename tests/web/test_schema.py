"""Generated requests get an answer or a refusal, and never a 500.

For a longer search, set FUZZ_SCALE to 20, say, and FUZZ_SEED to another number.
"""

import json
import os
import random

import hypothesis
import pytest
import schemathesis

from app.main import ROUTERS, create_app
from tests.support.scenes import FITTED, gaussian

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))

OPERATIONS = [
    (method, f"/api/v1{route.path}")
    for routers in ROUTERS.values()
    for router in routers
    for route in router.routes
    for method in route.methods
    if route.path != "/presets"  # it takes nothing
]
SIZES = [1, 1, 1, 0, 1e-320, 1e-150, 1e-80, 1e-9, 1e9, 1e14]


@pytest.fixture(scope="module")
def description():
    return schemathesis.openapi.from_asgi("/openapi.json", create_app())


@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_requests_from_the_openapi_description(description, method, path, mode):
    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=6 * SCALE,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(description[path][method].as_strategy(generation_mode=mode))
    def send(case):
        assert case.call().status_code < 500, case.as_curl_command()

    send()


class Extremes(random.Random):
    """Scenes whose parts fit together, which a schema cannot describe, with awkward numbers."""

    def __init__(self, seed, features):
        super().__init__(seed)
        self.units = [self.choice(SIZES) for _ in range(features)]
        self.origin = [self.choice([0, 0, 0, 1, 9e14]) for _ in range(features)]
        self.classes = "ABC"[: self.randint(1, 3)]

    def row(self):
        return [
            at + unit * self.choice([self.randint(-1, 1), self.uniform(-1, 1)])
            for at, unit in zip(self.origin, self.units, strict=True)
        ]

    def query(self):
        return self.choice([self.row(), [self.choice(SIZES) for _ in self.units]])

    def component(self):
        widths = [self.choice([unit or 1, 1, 1e-90, 1e7]) for unit in self.units]
        shared = self.choice([0, 0.5, 1 - 1e-9])
        covariance = [
            [a * b * (1 if i == j else shared) for j, b in enumerate(widths)]
            for i, a in enumerate(widths)
        ]
        return {"mean": self.query(), "covariance": covariance, "weight": self.choice(SIZES)}

    def truth(self):
        return {
            name: {
                "prior": self.choice(SIZES),
                "components": [self.component() for _ in range(self.randint(1, 2))],
            }
            for name in self.classes
        }

    def data(self):
        labels = [*self.classes, *self.choices(self.classes, k=self.choice([0, 2, 9]))]
        data = {"points": [self.row() for _ in labels], "labels": labels}
        if self.random() < 0.3:
            data["priors"] = {name: self.choice(SIZES) for name in self.classes}
        if self.random() < 0.3:
            data["loss"] = {
                true: {decided: self.choice(SIZES) * self.choice([1, -1])}
                for true, decided in zip(
                    self.classes, self.choices(self.classes, k=3), strict=False
                )
            }
        if self.random() < 0.4:
            data["truth"] = self.truth()
        return data

    def classifier(self, data):
        if "truth" in data and self.random() < 0.5:
            return {"type": "bayes"}
        kind = self.choice(sorted({options["type"] for options in FITTED}))
        options = self.choice([options for options in FITTED if options["type"] == kind])
        extreme = {
            "knn": {"k": self.randint(1, len(data["labels"]))},
            "logistic": {"penalty": self.choice(SIZES)},
        }
        return options | extreme.get(kind, {})

    def view(self, axes):
        ends = zip("xyz"[:axes], self.query(), self.query(), strict=False)
        return self.choice([None, None, {name: sorted(pair) for name, *pair in ends}])

    def request(self, endpoint):
        if endpoint == "sample":
            return {"truth": self.truth(), "size": 10}
        data = self.data()
        if endpoint == "disagreement":
            classifiers = [self.classifier(data), self.classifier(data)]
            return data | {"classifiers": classifiers, "view": self.view(2)}
        own = {
            "predict": {"queries": [self.query(), self.query()]},
            "regions": {"view": self.view(2), "shading": 4, "profiles": len(self.units) == 1},
            "surfaces": {"view": self.view(3)},
            "explain": {"query": self.query()},
            "model": {},
            "evaluate": {"parts": ["training", "leave_one_out", "theoretical", "by_k", "roc"]},
        }
        return data | {"classifier": self.classifier(data)} | own[endpoint]


@pytest.mark.parametrize(
    "endpoint",
    ["predict", "regions", "surfaces", "disagreement", "explain", "model", "evaluate", "sample"],
)
def test_scenes_with_extreme_numbers(client, endpoint):
    answered = 0
    for turn in range(30 * SCALE):
        features = 3 if endpoint == "surfaces" else 1 + turn % 3
        body = Extremes(f"{SEED} {endpoint} {turn}", features).request(endpoint)
        print(json.dumps(body))  # after a failure, the last line is the request
        status = client.post(f"/api/v1/{endpoint}", json=body).status_code
        assert status in (200, 422)
        answered += status == 200
    assert answered, "every scene was refused, so the mathematics went untested"


@pytest.mark.parametrize(
    "scene",
    [
        {"points": [[0, 1], [1e-80, 1]], "labels": ["A", "B"], "classifier": {"type": "gaussian"}},
        {"points": [[0]], "labels": ["A"], "truth": {"A": gaussian([9e14], [[1e-180]])}},
    ],
)
def test_a_gaussian_narrower_than_rounding_is_not_integrated(ask, scene):
    answer = ask("evaluate", scene)
    assert answer["theoretical"] is None
    assert "too narrow for floating point" in answer["notes"][-1]
    assert answer["training"]["error"] is not None
