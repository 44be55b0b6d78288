"""Whether every classifier gives a map and a validated error on large and real tables.

    python -m benchmarks.answers [--parts PART ...] [NAME ...]

A name is a type of classifier, a file in ../shared/data/tables, 20000x20 or 20000x2. By default it
takes them all. A further part is sweep, learning_curve, roc or refits.

The requests are the page's, with a table's opening settings, to a server with the default limits.
Times are the CPU time that the server reports.
"""

import re
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import httpx2
import orjson
from sklearn.datasets import make_classification

from benchmarks.support.figures import print_table
from benchmarks.support.scenes import Json, overlapping
from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.registry import SPECS
from tests.support.opening import as_csv, expected_errors
from tests.support.server import Server
from tests.support.shared import DATA

MADE = {"20000x20": 20, "20000x2": 2}


def file_of(name: str) -> bytes:
    if name not in MADE:
        return (DATA / "tables" / name).read_bytes()
    if MADE[name] == 2:
        sample = overlapping(20_000)
        return as_csv(sample.points, sample.codes)
    X, y = make_classification(20_000, MADE[name], n_informative=10, n_classes=3, random_state=0)
    return as_csv(X.round(5), y)


@dataclass
class Page:
    """Asks about one scene, and adds up the server's time."""

    client: httpx2.Client
    scene: Json
    seconds: float = 0
    window: Json = field(default_factory=dict)

    def ask(self, path: str, **fields: object) -> Json:
        """Empty if it is refused."""
        response = self.client.post(path, content=orjson.dumps(self.scene | fields))
        if response.status_code == 422:
            return {}
        timing = response.raise_for_status().headers["Server-Timing"]
        self.seconds += float(re.findall(r"dur=([\d.]+)", timing)[0]) / 1000
        return orjson.loads(response.content)

    def map(self) -> tuple[str, str]:
        if len(self.scene["columns"]) > 2:
            if not (best := self.ask("planes")):
                return "refused", ""
            plane = best["planes"][0]["plane"]
            self.window = {"plane": plane, "faithfulness": False}
        return "whole" if self.ask("regions", borders=True, **self.window) else "refused", ""

    def validated(self) -> tuple[str, str]:
        if found := self.ask("evaluate").get("leave_one_out"):
            return "whole", f"{found['error']:.1%}"
        return self.part("cross_validation")

    def part(self, part: str) -> tuple[str, str]:
        ask = partial(self.ask, "evaluate", parts=[part])
        if part == "refits":
            ask = partial(self.ask, "refits", **{"plane": self.window.get("plane")})
        answer, pieces = ask(), 0
        while answer.get("resume") and not answer[part]:
            answer, pieces = ask(resume=answer["resume"]), pieces + 1
        if not (found := answer.get(part)):
            is_refused = not answer or any("left out:" in note for note in answer["notes"])
            return "refused" if is_refused else "none", ""
        is_thinned = any("To save time" in note or "too long" in note for note in answer["notes"])
        how = "in pieces" if pieces else "thinned" if is_thinned else "whole"
        if part == "cross_validation":
            judged = f" by {len(found['errors'])} of {found['folds']} folds" * is_thinned
            return how, f"{found['error']:.1%}{judged}"
        if part == "refits":
            return how, f"{len(found)} refits"
        return how, f"curve of {len(found['validated'])}" if "validated" in found else ""


def rows(
    client: httpx2.Client,
    name: str,
    specs: list[ClassifierSpec],
    parts: list[str],
    ends: Counter[str],
) -> Iterator[list[str]]:
    table = client.post("import", content=file_of(name)).raise_for_status().json()
    used = sorted(
        (one for one in table["columns"] if one["feature"] is not None),
        key=lambda one: one["feature"],
    )
    columns = [
        {"name": one["name"]} | ({"type": "category", "categories": own} if own else {})
        for one in used
        for own in [one["categories"]]
    ]
    data = {"points": table["points"], "labels": table["labels"], "columns": columns}
    for spec in specs:
        starts = {one.name: one.start for one in spec.options if one.start and not one.only_if}
        classifier = {"type": spec.type, **starts, **table["opening"].get(spec.type, {})}
        page, cells = Page(client, data | {"classifier": classifier}), []
        for measure in [page.map, page.validated, *(partial(page.part, one) for one in parts)]:
            page.seconds = 0
            how, figure = measure()
            ends[how] += 1
            words = [f"{page.seconds:.2f} s", figure, how * (how != "whole")]
            cells.append(", ".join(filter(None, words)))
        yield [name, spec.title, *cells]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--parts", nargs="+", default=[])
    arguments = parser.parse_args()
    learners = [spec for spec in SPECS if not spec.from_truth]
    specs = [spec for spec in learners if spec.type in arguments.names] or learners
    types = {spec.type for spec in learners}
    names = [one for one in arguments.names if one not in types] or [*MADE, *expected_errors()]
    ends: Counter[str] = Counter()
    with Server() as server, httpx2.Client(base_url=f"{server.url}/api/v1/", timeout=300) as client:
        found = (row for name in names for row in rows(client, name, specs, arguments.parts, ends))
        print_table(["Table", "Classifier", "Map", "Validated error", *arguments.parts], found)
    print(", ".join(f"{count} {how}" for how, count in ends.most_common()))


if __name__ == "__main__":
    main()
