"""Every number and claim in a lesson, checked against the API by the page's own requests."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.support.scenes import gaussian

FOLDER = Path(__file__).parents[2] / "static" / "lessons"


class Lesson:
    def __init__(self, ask, page, number):
        (path,) = FOLDER.glob(f"{number:02}-*.json")
        self.stored = json.loads(path.read_text(encoding="utf-8"))
        lesson = self.stored["lesson"]
        self.words = " ".join([*lesson["text"], lesson["task"], lesson["question"]])
        self._ask, self._page = ask, page

    def ask(self, kind, edits=None, plot=0, fields=None, **options):
        """About the lesson's scene, after `edits` to it and with these options set."""
        stored = self.stored | (edits or {})
        line = {"kind": kind, "stored": stored, "plot": plot, "options": options}
        print(json.dumps(line | {"fields": fields or {}}), file=self._page.stdin, flush=True)
        request = json.loads(self._page.stdout.readline())
        return self._ask(request["path"], request["body"])

    def evaluate(self, part, edits=None, **options):
        return self.ask("evaluate", edits, fields={"parts": [part]}, **options)[part]

    def error(self, part="leave_one_out", edits=None, **options):
        return self.evaluate(part, edits, **options)["error"]

    def threshold(self, **edits):
        return self.ask("regions", edits)["intervals"][0]["high"]

    def says(self, phrase, *values):
        """The lesson holds `phrase`, whose numbers are `values` to the digits that it gives."""
        assert phrase in self.words
        printed = re.findall(r"(\d+(?:\.\d+)?)(%?)", phrase)
        for (text, percent), value in zip(printed, values, strict=True):
            digits = len(text.partition(".")[2])
            slack = 0.5 * 10**-digits if digits or percent else 1e-9
            assert float(text) == pytest.approx(100 * value if percent else value, abs=slack)


@pytest.fixture(scope="module")
def page(node_environment):
    command = ["node", Path(__file__).with_name("lesson-requests.js")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=node_environment, encoding="utf-8", **pipes) as node:
        yield node


@pytest.fixture
def lesson(ask, page, request):
    """The one whose number is in the test's name."""
    return Lesson(ask, page, int(request.node.name.split("_")[1]))


def test_1_voting(lesson):
    working = lesson.ask("explain")
    lesson.says("Here k is 5", working["k"])
    lesson.says("{}, {}, {}, {} and {}".format(*(one["label"] for one in working["neighbours"])))
    assert (working["votes"], working["label"]) == ([2, 2, 1], "B")
    assert f"At k = 4 the label is {lesson.ask('explain', k=4)['label']}" in lesson.words
    assert f"at k = 1 it is {lesson.ask('explain', k=1)['label']}" in lesson.words


def test_2_choosing_k(lesson):
    lesson.says("training error is 0", lesson.error("training"))
    least = min(lesson.evaluate("by_k")["leave_one_out"])
    assert lesson.error() > least + 0.05
    assert lesson.error(k=110) > least + 0.05


def test_3_lp_distances(lesson):
    to_a, to_b = (
        lesson.ask("explain", fields={"neighbour": rank}, k=2)["comparison"]["distances"]
        for rank in (0, 1)
    )
    for metric in ("manhattan", "euclidean", "chebyshev", "minkowski"):
        lesson.says("B is 5 from", to_b[metric])
    lesson.says("A is 4.24 away in a straight line, but 6", to_a["euclidean"], to_a["manhattan"])
    assert "between p = 1.3 and 1.4 the label turns from B to A" in lesson.words
    assert [lesson.ask("explain", metric="minkowski", p=p)["label"] for p in (1.3, 1.4)] == [
        "B",
        "A",
    ]


def test_4_cosine(lesson):
    to_a, to_b = (
        lesson.ask("explain", fields={"neighbour": rank}, k=2)["comparison"] for rank in (0, 1)
    )
    lesson.says("x = (2, 1) and B = (1, 2)", *to_b["query"], *to_b["point"])
    lesson.says("dot product 4", to_b["dot_product"])
    lesson.says("that is 1.79", to_b["dot_product"] / to_b["lengths"][1])
    lesson.says("it is 0.8", to_b["similarity"])
    lesson.says("its cosine is 1", to_a["similarity"])
    lesson.says("A is at 0", to_a["distances"]["cosine"])

    def apart(query, point):
        edits = {"query": query, "points": [point], "labels": [0]}
        return lesson.ask("explain", edits)["neighbours"][0]["distance"]

    lesson.says("is 1 from", apart([1, 0], [0, 1]))
    lesson.says("only 0.29 + 0.29", apart([1, 0], [1, 1]), apart([1, 1], [0, 1]))
    assert lesson.ask("explain", metric="euclidean")["label"] == "B"
    assert set(lesson.ask("predict", fields={"queries": [[0.2, 0.1], [7, 3.5]]})["labels"]) == {"A"}


def test_5_mahalanobis(lesson):
    assert np.corrcoef(np.transpose(lesson.stored["points"]))[0, 1] > 0.95
    assert all(lesson.ask("explain")["votes"])
    assert lesson.error(standardize=True) == pytest.approx(lesson.error(), abs=0.06)
    assert lesson.error(metric="mahalanobis") < lesson.error() / 3
    stretched = {"points": (lesson.stored["points"] * np.array([1000, 1])).tolist()}
    assert lesson.error(edits=stretched, metric="mahalanobis") == lesson.error(metric="mahalanobis")


def test_6_fitting_gaussians(lesson):
    model = lesson.ask("model")
    a, b = model["gaussians"]
    lesson.says("(3, 6) for A", *a["mean"])
    lesson.says("variance 0.5 across and 2 upwards", *np.diagonal(a["covariance"]))
    for variance in np.diagonal(b["covariance"]):
        lesson.says("B has 2 both ways", variance)
    assert a["covariance"][0][1] == b["covariance"][0][1] == 0
    (equation,) = model["equations"]
    lesson.says(
        f"the {equation['shape']} x₂ = 3.514 − 1.125x₁ + 0.1875x₁²",
        *np.multiply(equation["solved"], [1, -1, 1]),
    )
    moved = [[4, 8] if point == [3, 8] else point for point in lesson.stored["points"]]
    assert lesson.ask("model", {"points": moved})["gaussians"][0]["covariance"][0][1] > 0


def test_7_shared_covariance(lesson):
    lesson.says(f"the boundary is an {lesson.ask('model')['equations'][0]['shape']}")
    model = lesson.ask("model", covariance="shared")
    (a, b), (equation,) = model["gaussians"], model["equations"]
    assert a["covariance"] == b["covariance"]
    assert not np.any(equation["square"])
    w = np.linalg.solve(a["covariance"], np.subtract(a["mean"], b["mean"]))
    assert equation["linear"] == pytest.approx(w)


def test_8_priors(lesson):
    assert lesson.stored["truth"] == [gaussian([0], [[0.5]]), gaussian([1], [[0.5]])]
    lesson.says("halfway, at 0.5", lesson.threshold())
    assert "0.5 + 0.5 ln(P(A) / P(B))" in lesson.words
    assert lesson.threshold(priors=[4, 1]) == pytest.approx(0.5 + 0.5 * np.log(4))
    lesson.says("test point at 0.8", *lesson.stored["query"])
    assert "at a prior of 0.65 it becomes an A" in lesson.words
    labels = [lesson.ask("explain", {"priors": [p, 1 - p]})["label"] for p in (0.64, 0.65)]
    assert labels == ["B", "A"]


def tried(lesson, threshold):
    rule = {"thresholds": [threshold], "labels": ["A", "B"]}
    return lesson.ask("trial", fields={"rule": rule})["trial"]


def test_9_probability_of_error(lesson):
    best = lesson.evaluate("theoretical")
    lesson.says("Each area is 11.99%", best["confusion"][0][1])
    lesson.says("Each area is 11.99%", best["confusion"][1][0])
    lesson.says("Their sum, 23.98%", best["bayes"]["error"])
    assert all(tried(lesson, threshold)["error"] > best["error"] for threshold in (0.4, 0.6))


def test_10_loss(lesson):
    loss = lesson.stored["loss"]
    lesson.says("an A for a B costs 0.5 and taking a B for an A costs 1", loss[0][1], loss[1][0])
    lesson.says("from 0.5 to 0.153", lesson.threshold(loss=None), lesson.threshold())
    assert "0.5 + 0.5 ln(0.5 / 1)" in lesson.words
    assert lesson.threshold() == pytest.approx(0.5 + 0.5 * np.log(0.5))
    best, halfway = lesson.evaluate("theoretical"), tried(lesson, 0.5)
    lesson.says("error rises from 24% to 26.5%", halfway["error"], best["error"])
    lesson.says("risk falls from 0.180 to 0.161", halfway["risk"], best["risk"])


def test_11_same_data(lesson):
    assert [lesson.ask("model", plot=plot)["equations"][0]["shape"] for plot in (2, 3)] == [
        "line"
    ] * 2
    linear = lesson.stored["classifiers"][2:]
    assert lesson.ask("disagreement", {"classifiers": linear})["share"] < 0.02
    errors = [lesson.error(plot=plot) for plot in range(4)]
    assert min(errors[2:]) > max(errors[:2])
    strays = [[-2.5, 2], [-1.5, 2.3], [-3.5, 1.4]]
    added = {
        "points": lesson.stored["points"] + strays,
        "labels": lesson.stored["labels"] + [1] * 3,
    }
    labels = [lesson.ask("predict", added, plot, {"queries": strays})["labels"] for plot in (0, 1)]
    assert labels == [["B"] * 3, ["A"] * 3]


def test_12_dimensions(lesson):
    def shape(features, **options):
        axes = {"axes": list(range(features))}
        return lesson.ask("model", axes, **options)["equations"][0]["shape"]

    lesson.says(f"the boundary is a {shape(3)},")
    lesson.says(f"bends into a {shape(3, covariance='full')},")
    lesson.says(f"set Depth to None: a {shape(2)}.")
    assert shape(1) == "point"
