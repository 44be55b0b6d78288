"""The sandbox's Python, outside a browser. tests/browser/test_sandbox.py has its walls."""

import gc
import json
import sys
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from shapely.geometry import shape

from boundary_lab.data.presets import PRESETS
from boundary_lab.sandbox import model, watching
from boundary_lab.sandbox.engine import Sandbox
from boundary_lab.sandbox.program import FILE
from boundary_lab.tracing import in_time
from tests.support.student_code import IN_LOOPS, OF_ONE_QUERY, VECTORISED, in_predict

MOONS = PRESETS["moons"].generate(24, 1, 1)
SCENE = {"points": np.asarray(MOONS.points).tolist(), "labels": list(MOONS.labels)}
NEAREST = {"type": "knn", "k": 1}
TABLE = {
    "points": [[1200, "own"], [None, "rent"], [3400, "rent"], [800, None], [5100, "own"]],
    "labels": ["no", "no", "yes", "no", "yes"],
    "queries": [[900, "rent"], [4000, "own"], [None, "own"]],
}


@pytest.fixture
def run():
    """Gives a function that asks about the code, and gives the answer or else the refusal."""

    def start(source):
        sandbox = Sandbox("{}")
        gc.unfreeze()

        def ask(path, body):
            given = SimpleNamespace(to_bytes=json.dumps(body).encode)
            reply = json.loads(sandbox.reply(json.dumps([path, []]), given, lambda: False))
            return reply.get("refusal") or reply["answer"]

        code = {"classifier": {"type": "code", "source": source}}
        refusal = ask("run", {"source": source})
        return lambda path, scene=SCENE, **fields: (
            refusal or ask(path, scene | (fields if "classifiers" in fields else code | fields))
        )

    return start


@pytest.mark.parametrize("source", [VECTORISED, IN_LOOPS, OF_ONE_QUERY])
def test_code_in_any_style_gets_the_answers_of_its_reference(run, ask, source):
    own = run(source)
    assert own("predict", TABLE)["labels"] == ask("predict", TABLE, classifier=NEAREST)["labels"]
    parts = ["training", "cross_validation"]
    mine, theirs = (
        own("evaluate", parts=parts),
        ask("evaluate", SCENE, classifier=NEAREST, parts=parts),
    )
    assert [mine[part]["confusion"] for part in parts] == [
        theirs[part]["confusion"] for part in parts
    ]


def test_it_is_hatched_only_where_it_differs(run):
    code, own = {"type": "code"}, run(VECTORISED)
    assert own("disagreement", classifiers=[code, NEAREST])["share"] == 0
    assert own("disagreement", classifiers=[code, NEAREST | {"k": 9}])["share"] > 0.02


def test_a_function_of_one_row_needs_no_points(run):
    own = run("def side(x):\n    return 1 if x[0] > 0 else 0")
    scene = {"points": [[0, 0], [0, 1]], "labels": ["A", "B"]}
    assert own("predict", scene, queries=[[-1, 5], [1, 5], [2, 0]])["labels"] == ["A", "B", "B"]


def test_it_gets_the_rows_in_order_and_classes_named_by_numbers_as_those(run, capsys):
    own = run(in_predict("print(self.X[:, 0].tolist(), self.y.tolist())"))
    for labels, given in [(["1", "-1", "1"], [1, -1, 1]), (["b", "a", "7"], [2, 1, 0])]:
        scene = {"points": [[3], [1], [2]], "labels": labels}
        assert own("predict", scene, queries=[[0]])["labels"] == [labels[1]]
        assert capsys.readouterr().out.startswith(f"[3.0, 1.0, 2.0] {given}")


def test_an_object_keeps_its_options_and_a_random_fit_is_the_same_each_time(run):
    source = """
import numpy as np
from dataclasses import dataclass

@dataclass
class Cut:
    sign: int = 1
    def fit(self, X, y):
        self.at = np.random.rand()
    def predict(self, queries):
        return (self.sign * queries[:, 0] > self.sign * self.at).astype(int)

model = Cut(sign=-1)
"""
    own, queries = run(source), np.linspace(0, 1, 50)[:, None].tolist()
    first, second = (
        own("predict", {"points": [[0], [far]], "labels": ["A", "B"]}, queries=queries)["labels"]
        for far in (1, 2)
    )
    assert (first, first[0], first[-1]) == (second, "B", "A")


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\ndef f(x)\n", 2, "SyntaxError: expected ':'"),
        ("\nimport no_such_package", 2, "There is no no_such_package here"),
        ("x = 1", None, "Define a class"),
        ("def f(a, b):\n    pass", None, "f takes (a, b)"),
        (in_predict("", "missing"), 9, "NameError: name 'missing' is not defined"),
        (in_predict("np.stack([])"), 8, "ValueError: need at least one array"),
        (in_predict("raise SystemExit"), 8, "SystemExit"),
        (in_predict("raise BaseException('x' * 10**6)"), 8, "BaseException: xxx"),
        (in_predict("return self.predict(queries)"), 8, "RecursionError"),
        (in_predict("np.ones(10**15)"), 8, "more memory"),
        (in_predict("return"), None, "None"),
        (in_predict("return [7] * len(queries)"), None, "gave 7, but the labels in y are 0, 1"),
        (in_predict("return ['<b>'] * len(queries)"), None, "gave '<b>', but the labels"),
        (in_predict("return np.full(len(queries), np.nan)"), None, "nan"),
        (in_predict("return [0] * (len(queries[:, 0]) + 1)"), None, "row"),
    ],
)
def test_a_fault_is_named_with_its_line(run, source, line, words):
    refusal = run(source)("regions")
    assert (refusal["field"], refusal["line"]) == ("classifier.source", line)
    assert words in refusal["cause"]
    assert len(refusal["cause"]) <= 500


def test_slow_code_gets_a_rough_map_from_few_labels(run, ask, monkeypatch):
    own = run("asked = 0\n" + in_predict("global asked; asked += len(queries)"))
    module = sys.modules["your_code"]
    monkeypatch.setattr(in_time, "cpu_seconds", lambda: module.asked * 0.002)
    exact = ask("regions", SCENE, classifier=NEAREST)
    for draft, most_labels, most_missed in [(False, 2000, 0.01), (True, 500, 0.05)]:
        before, rough = module.asked, own("regions", draft=draft)
        assert module.asked - before < most_labels
        mine, theirs = (shape(one["regions"]["A"]) for one in (rough, exact))
        assert mine.symmetric_difference(theirs).area < most_missed * 2 * theirs.area
        assert draft or "rough" in rough["notes"][0]

    monkeypatch.setattr(in_time, "cpu_seconds", lambda: 0)
    assert own("regions")["notes"] == []


def test_printing_is_bounded():
    told = []
    printer = watching.Printer(told.append)
    for _ in range(5000):
        print("a line", file=printer)
    text = "".join(one["printed"] for one in told)
    assert text == ("a line\n" * 5000)[:10_000] + "\n… (the rest is not shown)"


@pytest.mark.parametrize(("calls", "ticks", "is_endless"), [(1, 12, True), (12, 3, False)])
def test_only_a_single_long_call_is_taken_for_endless(monkeypatch, calls, ticks, is_endless):
    monkeypatch.setattr(watching, "cpu_seconds", count().__next__)
    watch = watching.Watch((told := []).append)
    names = {"tick": lambda: watch(2, sys._getframe())}
    exec(compile(f"def loop():\n  for _ in range({ticks}):\n    tick()", FILE, "exec"), names)
    for _ in range(calls):
        names["loop"]()
    assert {one["line"] for one in told} == ({3} if is_endless else set())


def test_no_server_runs_code(client, tmp_path):
    code = {"type": "code", "source": f"open({str(tmp_path / 'ran')!r}, 'w')"}
    for path, fields in [
        ("regions", {"classifier": code}),
        ("disagreement", {"classifiers": [NEAREST, code]}),
    ]:
        response = client.post(f"/api/v1/{path}", json=SCENE | fields)
        assert response.status_code == 422
        assert "runs only in the page" in response.json()["cause"]
    assert client.post("/api/v1/run", json=code).status_code == 404
    assert list(tmp_path.iterdir()) == []


def test_it_runs_the_check(run):
    own = run(VECTORISED)
    assert own("check", like=NEAREST)["agrees"]
    assert own("check", like=NEAREST | {"k": 3})["scene"]["points"]
    assert own("check", like={"type": "forest"})["field"] == "like"


@pytest.mark.parametrize(
    ("seconds_per_call", "most_values", "largest"),
    [(0, 10**9, 2**16), (1e9, 10**9, 2**20), (1e9, 2**19, 2**18)],
    ids=["by the query", "by the call", "until memory runs out"],
)
def test_batches_are_small_unless_each_call_is_costly(
    run, monkeypatch, seconds_per_call, most_values, largest
):
    lines = [
        f"if len(queries) * self.X.size > {most_values}: raise MemoryError",
        "batches.append(len(queries) * self.X.size)",
    ]
    own = run("batches = []\n" + in_predict(*lines))
    batches = sys.modules["your_code"].batches
    monkeypatch.setattr(
        model, "cpu_seconds", lambda: sum(batches) + seconds_per_call * len(batches)
    )
    monkeypatch.setattr(model, "expect", lambda _: None)
    rows = np.random.default_rng(0).random((1400, 8)).tolist()
    scene = {"points": rows[:128], "labels": ["A", "B"] * 64}
    assert own("predict", scene, queries=rows)["labels"][:128] == scene["labels"]
    assert max(batches) == largest


def test_no_call_on_a_large_table_has_many_queries(run):
    own = run("sizes = []\n" + in_predict("sizes.append(len(queries) * self.X.size)"))
    rows = np.random.default_rng(0).integers(0, 99, (8000, 60)).tolist()
    scene = {"points": rows, "labels": ["A", "B"] * 4000}
    assert own("predict", scene, queries=rows[:2])["labels"] == ["A", "B"]
    assert max(sys.modules["your_code"].sizes) <= 2**23


def test_code_that_fails_lets_go_of_its_arrays(run):
    lines = ["large = np.ones(9)", "held.append(weakref.ref(large))", "raise MemoryError"]
    own = run("import weakref\nheld = []\n" + in_predict(*lines))
    gc.disable()
    try:
        assert "MemoryError" in own("predict", queries=[[0, 0]])["cause"]
        assert [one() for one in sys.modules["your_code"].held] == [None]
    finally:
        gc.enable()


LINE = SCENE | {"points": [row[:1] for row in SCENE["points"]]}
SPACE = SCENE | {"points": [[*row, at % 3] for at, row in enumerate(SCENE["points"])]}
OF_TABLE = {"points": TABLE["points"] * 3, "labels": TABLE["labels"] * 3}
PARTS = ["training", "leave_one_out", "cross_validation", "learning_curve"]


@pytest.mark.parametrize(
    ("path", "scene", "fields"),
    [
        ("regions", LINE, {"profiles": True, "misclassified": True}),
        ("regions", OF_TABLE, {"borders": True}),
        ("regions", SPACE, {"plane": "fisher"}),
        ("regions", SCENE | {"labels": ["A"] * 24}, {}),
        ("regions", SCENE | {"reject": 0.2, "priors": {"A": 1, "B": 9}}, {}),
        ("surfaces", SPACE, {}),
        ("planes", SPACE, {"planes": ["fisher", "pca", "sheet"], "pairs": 2}),
        ("explain", OF_TABLE, {"query": [900, "rent"]}),
        ("change", OF_TABLE, {"query": [900, "rent"]}),
        ("model", OF_TABLE, {}),
        ("refits", SCENE, {}),
        *[("evaluate", SCENE, {"parts": [part]}) for part in PARTS],
    ],
)
def test_every_endpoint_answers(run, path, scene, fields):
    assert run(VECTORISED)(path, scene, **fields).get("cause") is None
