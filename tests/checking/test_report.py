"""Code that gives no labels to compare, what cannot be checked, and the report's forms."""

import json
import re
import subprocess
import sys
from itertools import count

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import boundary_lab as bl
from boundary_lab import budget
from boundary_lab.api.registry import SPECS
from boundary_lab.checking import trials
from boundary_lab.checking.like import TEXTBOOKS
from tests.support import coursework as code
from tests.support.coursework import written

K3 = {"type": "knn", "k": 3}
RESULT = "return voters[np.arange(len(queries)), votes.argmax(axis=1)]"
TOO_MANY = written(code.KNN, "k=3", "k=4")
STORE = "self.points = [(list(x), label) for x, label in zip(X, y)]"
MORE = STORE.replace("=", "+=")

FAULTS = {
    "It raises NameError at line 4: name 'dist' is not": (code.KNN, "argsort(d", "argsort(dist"),
    "It raises NameError at line 4: name 'dis' is not": (code.KNN_OF_ONE_ROW, "sort(d", "sort(dis"),
    "It raises ValueError at line 17: too many values": (
        code.KNN_IN_LOOPS,
        "total = 0",
        "total = 0; x1, x2 = x",
    ),
    "It changes the X that": (code.KNN, "    d = ", "    X -= 1; queries = queries - 1\n    d = "),
    "It changes the queries that": (code.KNN, "    voters = ", "    queries *= 2\n    voters = "),
    "For 1 query it gives None. .* Is a return missing": (code.KNN, "return ", ""),
    "It gives None for a label. Is a return missing": (code.KNN_OF_ONE_ROW, "return ", ""),
    r"gives the shape \(1, 1\). It should give a label for each, shaped \(1,\)": (
        *(code.KNN, RESULT, f"{RESULT}[:, None]"),
    ),
    r"For 1 query it gives the shape \(\)": (code.KNN, RESULT, f"{RESULT}.squeeze()"),
    "It gives '.' for a label": (code.KNN, RESULT, f"{RESULT}.astype(str)"),
    "each time that it is run on the same points. It is random": (
        code.KNN,
        "votes.argmax",
        "(votes + np.random.rand(*votes.shape)).argmax",
    ),
    "A second fit keeps something": (
        *(code.KNN_IN_LOOPS, STORE, MORE, "self.k = k", "self.k, self.points = k, []"),
    ),
    "keeps something from one run to the next": (
        *(code.KNN_IN_LOOPS, STORE, MORE, "class Mine:", "class Mine:\n    points = []"),
    ),
    "A second predict gives other answers": (
        *(code.KNN_IN_LOOPS, "return labels", "self.k = 1\n        return labels"),
        *("fit(self, X, y):", "fit(self, X, y):\n        self.k = 3"),
    ),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_put_into_words(words):
    report = bl.check(written(*FAULTS[words]), K3)
    assert not report
    assert report.mistake is None
    assert re.search(words, report.fault), report.fault
    assert report.line == (int(line[1]) if (line := re.search(r"line (\d+)", words)) else None)
    assert report._figures() == []
    assert json.loads(json.dumps(report.to_json(), allow_nan=False))["fault"] == report.fault


def test_a_loop_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(trials.Examiner.trial, "__defaults__", (0.1,))
    swallowing = "    while True:\n        try: k += 0\n        except Exception: pass\n    d = "
    report = bl.check(written(code.KNN, "    d = ", swallowing), K3)
    assert report.fault.endswith("Does that loop ever end?")
    assert report.line in (3, 4)
    assert sys.gettrace() is None


def test_queries_that_matter_together_are_kept_together():
    centred = written(
        code.KNN, "    d = ", "    X, queries = X - X.mean(0), queries - queries.mean(0)\n    d = "
    )
    example = bl.check(centred, K3).example
    assert example.got in centred(example.X, example.y, example.queries)
    beyond = written(code.KNN, RESULT, "return np.resize(" + RESULT[7:] + "[:1000], len(queries))")
    assert len(bl.check(beyond, K3).example.queries) > 1000


@pytest.mark.parametrize(
    ("like", "words"),
    [
        ({"type": "svm"}, "must be one of 'knn', 'gaussian'"),
        ({"k": 3}, "must be one of"),
        (K3 | {"neighbours": 3}, "like.neighbours: there is no such field"),
        (K3 | {"k": 0}, "like.k"),
        (K3 | {"k": 10**6}, "`k` can be at most 50"),
        (K3 | {"labels": [1]}, "like.labels"),
        (K3 | {"labels": [1, 1]}, "must all differ"),
        (K3 | {"priors": "equal"}, "no `priors`"),
        (K3 | {"reduce": "pca"}, "leave out `reduce`"),
        ({"type": "gaussian", "priors": [1, 2]}, "like.priors: it must be 'equal'"),
        ({"type": "parzen"}, "state its `width`"),
        ({"type": "logistic", "steps": 5}, "state its `rate`"),
        ({"type": "logistic", "steps": 5, "rate": 1e6}, "too little is settled"),
    ],
)
def test_what_cannot_be_checked_is_refused(like, words):
    with pytest.raises(ValueError, match=words):
        bl.check(TOO_MANY, like)


def test_a_function_that_takes_no_points_is_refused():
    with pytest.raises(TypeError, match=r"f\(X, y, queries\)"):
        bl.check(lambda row: 0, K3)


def test_it_is_quiet_repeatable_and_leaves_the_object_alone(capsys):
    mine = written(code.KNN_IN_LOOPS, "k=3", "k=4", "labels = []", "labels = []; print(np.log(0))")
    assert str(bl.check(mine, K3)) == str(bl.check(mine, K3))
    assert vars(mine) == {"k": 4}
    assert capsys.readouterr() == ("", "")


def test_a_teachers_test_fails_with_the_whole_report(tmp_path):
    test = f"""import numpy as np, boundary_lab as bl{code.KNN.replace("k=3", "k=4")}
def test_knn():
    report = bl.check(predict, like={K3})
    assert report, str(report)
"""
    (tmp_path / "test_lab.py").write_text(test)
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed" in shown
    assert all(line in shown for line in str(bl.check(TOO_MANY, K3)).splitlines())


def test_the_picture_has_both_classifiers():
    # Positions in place of labels must not be taken for codes, and mended in the picture.
    positions = "    y = np.unique(y, return_inverse=True)[1]\n    d = "
    report = bl.check(written(code.KNN, "    d = ", positions), K3)
    figure, example = report.plot(), report.example
    assert f"The code gives {example.got:g}" in [one.text for one in figure.layout.annotations]
    assert f"Class {example.got:g}" in [one.name for one in figure.data]
    assert example.got not in example.y
    with pytest.raises(ValueError, match="no difference to draw"):
        bl.check(written(code.KNN), K3).plot()


@pytest.mark.long
def test_a_notebook_shows_the_words_and_the_picture(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    source = f"import numpy as np, boundary_lab as bl{code.KNN.replace('k=3', 'k=4')}"
    cell = nbformat.v4.new_code_cell(f"{source}bl.check(predict, like={K3})")
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[cell]), timeout=120).execute()
    words, picture = notebook.cells[0].outputs
    assert words.text.startswith("There is one neighbour too many.")
    assert "application/vnd.plotly.v1+json" in picture.data


def test_the_textbooks_working_is_that_of_the_example():
    report = bl.check(written(code.GAUSSIAN, "square / 2", "square"), {"type": "gaussian"})
    example = report.example
    model = bl.models.GaussianClassifier().fit(example.X, example.y)
    assert example.working["means"] == pytest.approx(model.densities_.means)
    assert np.diff(example.working["scores"]) == pytest.approx(
        model.decision_function([example.query])
    )
    assert "The textbook's covariances: [[[" in str(report)


def test_a_mistake_with_three_classes_is_not_taken_for_code_for_two():
    swapped = "(queries @ W * (1 if len(classes) == 2 else -1)).argmax"
    thing = written(code.SOFTMAX, "(queries @ W).argmax", swapped)
    assert len(set(bl.check(thing, {"type": "logistic", "rate": 0.2, "steps": 20}).example.y)) == 3


def test_the_registry_offers_just_the_references_that_have_a_textbook():
    assert {spec.type for spec in SPECS if spec.as_reference} == set(TEXTBOOKS)


class Unwatched(budget.Job):
    def at_checkpoint(self, total):
        pass


@pytest.mark.parametrize("seconds", [3, 5, 12])
def test_a_check_that_runs_out_of_time_shows_the_difference_so_far(monkeypatch, seconds):
    monkeypatch.setattr(budget, "cpu_seconds", count(0, 0.01).__next__)  # for each checkpoint
    thing = written(code.LOGISTIC, "/ len(X)", "/ (len(X) - 1)")
    like = {"type": "logistic", "rate": 0.2, "steps": 20}
    report = Unwatched(seconds).run(lambda: bl.check(thing, like))
    example = report.example
    assert "Time ran out" in str(report)
    at = example.queries.tolist().index(example.query.tolist())
    assert thing(example.X, example.y, example.queries)[at] == example.got != example.expected
