"""How faithful the default picture of many features is, and how long it takes.

    python -m benchmarks.planes [NAME ...]

Each table is split at random. The model and the plane get 70% of at most 6,000 rows, and the
picture is judged on the other 30%. Small tables are split several times.
"""

import sys
from collections.abc import Iterator
from statistics import mean, median

import numpy as np
import orjson

from benchmarks.support.caller import Caller
from benchmarks.support.figures import ms, print_table
from boundary_lab.api.cells import Cells
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.schemas.planes import planes_of, slice_of
from boundary_lab.api.schemas.rows import read_rows
from boundary_lab.api.schemas.scene import Scene
from boundary_lab.data.datasets import load_dataset
from boundary_lab.planes.choosing import colours_under, faithfulness
from tests.support.opening import as_csv, import_bytes, imported
from tests.support.server import Server

TARGETS = {
    **dict.fromkeys(["iris", "wine", "penguins", "breast_cancer"], 0.96),
    "digits": 0.92,
    **dict.fromkeys(["titanic.csv", "telco.csv", "adult-test.csv", "mushrooms.csv"], 0.88),
    "letterdata.csv": None,
}
TYPES = ["logistic", "svm", "forest", "knn"]
MOST_ROWS, JUDGED_ROWS, FIRST_SEED, TIMINGS = 6000, 1500, 100, 5


def table_of(name: str) -> dict[str, object]:
    if name == "penguins":
        built_in = load_dataset(name)
        return orjson.loads(encode(import_bytes(as_csv(built_in.points, built_in.labels))))
    return orjson.loads(encode(imported(name)))


def scene_of(table: dict, rows: np.ndarray, classifier: str) -> dict[str, object]:
    return {
        **{key: [table[key][row] for row in rows] for key in ("points", "labels")},
        "columns": table["columns"],
        "classifier": {"type": classifier, **table["opening"].get(classifier, {})},
    }


def shares(table: dict, classifier: str, seed: int) -> tuple[list[float], str]:
    """Of the first two columns, the principal components and the best plane; and its kind."""
    rows = np.random.default_rng(seed).permutation(len(table["labels"]))[:MOST_ROWS]
    trained, held = np.split(rows, [round(0.7 * len(rows))])
    context = Context()
    scene = Scene.model_validate(scene_of(table, trained, classifier), context=context)
    fit = scene.fitted(scene.classifier, context).fit
    cells = Cells.of([table["points"][row] for row in held])
    new = read_rows("points", cells, fit.problem.columns, context.limits)
    planes, labels = planes_of(fit), fit.classify(new)
    each = [slice_of(None, None, fit, [2], context.limits), planes.pca(), planes.best()]
    found = [faithfulness(colours_under(plane, new, fit.classify), labels) for plane in each]
    return found, getattr(each[-1], "kind", "columns")


def faithfulness_rows(tables: dict[str, dict]) -> Iterator[list[str]]:
    for name, table in tables.items():
        splits = -(-JUDGED_ROWS // round(0.3 * min(len(table["labels"]), MOST_ROWS)))
        seeds = range(FIRST_SEED, FIRST_SEED + min(splits, 20))
        runs = [[shares(table, one, seed) for seed in seeds] for one in TYPES]
        found = np.array([[run[0] for run in own] for own in runs]).mean(axis=1)
        kinds = [kind for own in runs for _, kind in own]
        yield [
            name,
            *(f"{share:.1%}" for share in found.mean(axis=0)),
            f"{TARGETS[name]:.0%}" if TARGETS[name] else "",
            f"{found[:, -1].min():.0%} to {found[:, -1].max():.0%}",
            max(sorted(set(kinds)), key=kinds.count),
        ]


def timing_rows(caller: Caller, tables: dict[str, dict]) -> Iterator[list[str]]:
    """A table's first map, with its fit. One row fewer each time keeps that from being reused."""
    for name, table in tables.items():
        cells, ratios = [name], []
        for classifier in TYPES:
            rows = np.random.default_rng(0).permutation(len(table["labels"]))[:MOST_ROWS]
            replies = [
                caller.regions(
                    scene_of(table, rows[turn:], classifier)
                    | ({"plane": "best"} if turn % 2 else {})
                )
                for turn in range(2 * TIMINGS)
            ]
            if any(reply.status != 200 for reply in replies):
                cells.append("refused")
                continue
            sliced, best = (median(one.seconds for one in replies[at::2]) for at in (0, 1))
            kind = replies[-1].answer()["plane"]["kind"]
            cells.append(f"{best / sliced:.1f} ({ms(best)}, {kind})")
            ratios.append(best / sliced)
        yield [*cells, f"{mean(ratios):.1f}" if len(ratios) == len(TYPES) else ""]


def main() -> None:
    tables = {name: table_of(name) for name in sys.argv[1:] or TARGETS}
    headings = ["Data", "Slice", "PCA", "Default", "Target", "Its range", "Usual plane"]
    print_table(headings, faithfulness_rows(tables))
    with Server() as server:
        print_table(["Best plane / slice", *TYPES, "Mean"], timing_rows(Caller(server), tables))


if __name__ == "__main__":
    main()
