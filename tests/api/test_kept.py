"""Rows that are named by a hash, with edits, give the very answer that the whole rows do."""

import asyncio
import json
import random
import re

import numpy as np
import pytest

from boundary_lab.api.cache import KEPT_SECONDS
from boundary_lab.api.calls import answer
from boundary_lab.api.cells import Cells
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.refusals import refused
from boundary_lab.api.schemas import scene as scenes
from boundary_lab.api.schemas.kept import fetch_kept
from boundary_lab.api.schemas.rows import ColumnType, read_table
from boundary_lab.api.schemas.scene import Scene
from boundary_lab.features import reading
from boundary_lab.refusal import NotKept, Refusal
from boundary_lab.server.admission import Admission
from boundary_lab.server.settings import Settings
from tests.support.scenes import blobs

SCENE = {"points": [[0, "a"], [1, "b"], [4, None]], "labels": ["A", "A", "B"]}
# The usual cells of a column, and the rare ones that change its type or are faults.
KINDS = [
    ([0, 1, 2.5, -3, 0.3, 0.1 + 0.2, -0.0, 7, None], ["x", "4", 1e16]),
    (["red", "green", "blue", None], ["mauve", " ", 5, "5"]),
    ([None], [2.0, "late"]),
    ([1, 2, 3], ["2", 10**400, float("inf")]),
]
DECLARED = [None, {"name": "own"}, {"type": "category"}, {"type": "text"}]
CLASSIFIERS = ["knn", "gaussian", "logistic", "tree", "perceptron"]


class Tables(random.Random):
    def start(self):
        self.kinds = [KINDS[0], *self.choices(KINDS, [3, 3, 1, 1], k=2)]
        return self

    def row(self, odd=0.01):
        return [self.choice(kind[self.random() < odd]) for kind in self.kinds]

    def label(self):
        return self.choices(["A", "B", 3], [10, 10, 1])[0]

    def columns(self):
        return self.choice([None, [None, *self.choices(DECLARED, k=2)]])

    def edits(self, count):
        """Any mix of moving, adding and removing."""
        remove = sorted(self.sample(range(count), self.choice([0, 1, 3, count // 2])))
        more = self.choice([0, 1, 4])
        return {
            "remove": remove,
            "at": sorted(self.sample(range(count - len(remove) + more), more)),
        }


def by_hand(entries, remove, at, insert):
    result = [one for position, one in enumerate(entries) if position not in remove]
    for position, one in zip(at, insert, strict=True):
        result.insert(position, one)
    return result


def outcome(name, body, context):
    try:
        return answer(name, body, context)
    except Refusal as refusal:
        return refused(refusal)


def questions(row, points, labels):
    """Each endpoint's own fields, from a row and a second table."""
    return {
        "predict": {"queries": points},
        "regions": {"misclassified": True},
        "planes": {"planes": ["pca"], "unfaithful": True, "queries": points},
        "surfaces": {},
        "disagreement": {"classifiers": [{"k": 1}, {"type": "tree"}]},
        "explain": {"query": row},
        "change": {"query": row},
        "model": {},
        "evaluate": {"test": {"points": points, "labels": labels}},
        "refits": {"axes": [0]},
    }


def is_answered_alike(name, tables, context):
    """False if it is refused alike."""
    row, rest = tables.row(0), {"columns": tables.columns()}
    if name != "disagreement":
        rest["classifier"] = {"type": tables.choice(CLASSIFIERS)}
    whole, sent = [], []
    for count in (16, 6):
        edits = tables.edits(count)
        for make in (tables.row, tables.label):
            old, insert = ([make() for _ in range(size)] for size in (count, len(edits["at"])))
            whole.append(by_hand(old, insert=insert, **edits))
            sent.append({"keep": old, "insert": insert, **edits})

    def ask(context, points, labels, *second):
        own = questions(row, *second)[name]
        return outcome(name, {"points": points, "labels": labels, **rest, **own}, context)

    expected, first = ask(Context(), *whole), ask(context, *sent)
    hashes = first.pop("hashes").values()
    named = [one | {"keep": None, "hash": own} for one, own in zip(sent, hashes, strict=False)]
    again = ask(context, *named, *sent[len(named) :])
    assert encode(first) == encode(expected) == encode(again)
    return "cause" not in expected


@pytest.mark.parametrize("name", questions(None, None, None))
def test_edits_give_the_answer_or_the_refusal_of_the_whole_rows(name):
    context, count = Context(), 25 if name in ("predict", "explain", "model") else 6
    cases = [Tables(f"{name} {seed}").start() for seed in range(count)]
    assert sum(is_answered_alike(name, tables, context) for tables in cases) >= 2


def test_reading_each_text_once_is_reading_every_cell():
    faults = 0
    for seed in range(300):
        tables = Tables(seed).start()
        rows, declared = [tables.row(0.03) for _ in range(8)], tables.columns()
        columns = declared and [one and ColumnType(**one) for one in declared]
        try:
            expected = reading.read_table(np.array(rows, object), declared)
        except reading.CellError as error:
            fault = f"points[{error.row}][{error.feature}]: {error.cause}"
            with pytest.raises(Refusal, match=re.escape(fault)):
                read_table(Cells.of(rows), columns, Limits(max_value=1e30))
            faults += 1
        else:
            table = read_table(Cells.of(rows), columns, Limits(max_value=1e30))
            np.testing.assert_array_equal(table.values, expected.values)
            assert table.columns == expected.columns
    assert 30 < faults < 200


def kept(scene, context):
    """The scene, named by its hashes."""
    hashes = answer("model", {name: {"keep": own} for name, own in scene.items()}, context)[
        "hashes"
    ]
    return {name: {"hash": own} for name, own in hashes.items()}


def test_other_edits_or_columns_are_another_fit():
    context = Context()
    named = kept(SCENE, context)
    rows = [[[0, "a"]], [[9, "a"]], [[9, "c"]]]
    edits = [{"remove": [a], "at": [b], "insert": c} for a in (0, 2) for b in (0, 2) for c in rows]
    for columns in (None, [None, {"categories": ["c", "b", "a"]}]):
        rest = {"columns": columns, "classifier": {"type": "logistic"}}
        for edit in edits:
            whole = SCENE | rest | {"points": by_hand(SCENE["points"], **edit)}
            edited = named | rest | {"points": named["points"] | edit}
            assert encode(answer("model", edited, context)) == encode(
                answer("model", whole, Context())
            )


def test_a_sheet_s_rows_are_kept_wherever_a_plane_goes():
    scene, context = blobs(0, 60, 4), Context()
    sheet = json.loads(encode(answer("regions", scene | {"plane": "sheet"}, context)))["plane"]

    def ask(pinned):
        return answer("planes", scene | {"planes": ["pca", sheet | {"pinned": pinned}]}, context)

    named = {"hash": ask({"keep": sheet["pinned"]})["hashes"]["planes[1].pinned"]}
    assert encode(ask(named)) == encode(ask(sheet["pinned"]))


def test_a_server_that_lacks_lists_names_them_all(client):
    named = kept(SCENE, Context())
    body = named | {"queries": {"keep": [[0, "a"]]}}
    response = client.post("/api/v1/predict", json=body)
    assert (response.status_code, response.json()["missing"]) == (409, ["points", "labels"])
    assert list(response.json()["hashes"]) == ["queries"]
    again = {name: {"keep": own} for name, own in SCENE.items()}
    hashes = client.post("/api/v1/model", json=again).json()["hashes"]
    assert {name: {"hash": own} for name, own in hashes.items()} == named
    assert client.post("/api/v1/predict", json=body).json()["labels"] == ["A"]


def test_nothing_is_kept_unasked_or_without_room():
    named, plain, full = kept(SCENE, Context()), Context(), Context(Limits(max_kept_bytes=0))
    assert "hashes" not in answer("model", SCENE, plain)
    assert kept(SCENE, full) == named
    for context in (plain, full):
        with pytest.raises(NotKept):
            answer("model", named, context)


def test_rows_go_a_minute_after_their_last_use(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("boundary_lab.api.cache.monotonic", lambda: now[0])
    context = Context()
    named = kept(SCENE, context)
    for _ in range(3):
        now[0] += KEPT_SECONDS - 1
        answer("model", named, context)
    now[0] += KEPT_SECONDS + 1
    context.forget_old()
    assert not context.problems
    with pytest.raises(NotKept):
        answer("model", named, context)


def test_other_rows_push_the_oldest_out_and_fits_do_not():
    context = Context(Limits(max_kept_bytes=900_000))
    named = kept(blobs(0, 3000), context)
    for k in range(1, 9):
        answer("model", named | {"classifier": {"k": k}}, context)
    for seed in range(1, 9):
        kept(blobs(seed, 3000), context)
    with pytest.raises(NotKept):
        answer("model", named, context)


def test_another_k_or_view_reads_and_sorts_nothing(monkeypatch):
    context = Context()
    named = kept(blobs(0, 30), context)
    monkeypatch.delattr(scenes, "read_table")
    monkeypatch.delattr(scenes, "make_problem")
    answer("regions", named | {"classifier": {"k": 7}, "view": {"x": [0, 1], "y": [0, 1]}}, context)


@pytest.mark.parametrize(("rows", "lane"), [(20, "quick"), (200, "middle"), (500, "slow")])
def test_a_small_body_that_names_a_large_table_takes_its_lane(rows, lane):
    context, admission = Context(), Admission(Settings())
    context.kept_lists.keep(("rows", "table"), Cells.of([[0] * 1000] * rows))
    request = Scene.model_validate({"points": {"hash": "table"}}, context=context)

    def work():
        fetch_kept(request, context, {})
        return getattr(admission, lane).present

    async def run():
        return await admission.run(work, 100, asyncio.Event().wait)

    assert asyncio.run(run()) == 1


@pytest.mark.parametrize(
    ("name", "edit", "detail"),
    [
        ("points", {"hash": None}, "points: it must be an array, or an object with either"),
        ("points", {"keep": [[1]]}, "points: it must be an array, or an object with either"),
        ("points", {"delete": [0]}, "points.delete: there is no such field"),
        ("points", {"remove": [3]}, "points: the positions in `remove` must rise, and be below 3"),
        ("points", {"remove": [10**30]}, "must rise, and be below 3"),
        ("points", {"remove": [1, 1]}, "must rise"),
        ("points", {"remove": [-1]}, "points.remove[0]: it must be at least 0"),
        ("points", {"remove": [0, 1, 2]}, "labels: there are 3 for 0 points"),
        ("points", {"insert": [[1, "a"]], "at": [4]}, "`at` must rise, and be below 4"),
        ("points", {"at": [0]}, "`at` has 1 positions, but `insert` 0 entries"),
        ("points", {"insert": [[1]]}, "points: a new row has 1 values, but a kept one has 2"),
        ("points", {"insert": [[1, True]]}, "points.insert[0][1]: it must be a number"),
        ("points", {"insert": [[1, "a"]] * 2}, "points: 5 rows are more than the limit of 4"),
        ("labels", {"insert": ["C"]}, "labels: 3 classes are more than the limit of 2"),
        ("labels", {"insert": ["A"] * 2}, "labels: 5 labels are more than the limit of 4"),
        ("labels", {"insert": [""]}, "labels.insert: a class needs a name"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(name, edit, detail):
    context = Context(Limits(max_points=4, max_classes=2))
    named = kept(SCENE, context)
    assert detail in outcome("model", named | {name: named[name] | edit}, context)["detail"]


def test_a_hash_holds_only_for_its_kind_of_list_and_within_its_limit():
    context = Context(Limits(max_points=3))
    named = kept(SCENE, context)
    with pytest.raises(NotKept):
        answer("model", named | {"points": named["labels"]}, context)
    hashes = answer("predict", named | {"queries": {"keep": [[1, "a"]] * 4}}, context)["hashes"]
    with pytest.raises(Refusal, match="4 rows are more than the limit of 3"):
        answer("model", named | {"points": {"hash": hashes["queries"]}}, context)
