"""Requests at the default limits, each costly in a different way."""

import numpy as np
import orjson

from benchmarks.support.caller import Request
from boundary_lab.api.context import Context
from boundary_lab.api.schemas.kept import fetch_kept
from boundary_lab.api.schemas.scene import Data
from boundary_lab.server.settings import Settings
from tests.support.workbooks import workbook


def heavy_callers(count: int) -> list[list[Request]]:
    """Each starts elsewhere in the list, so that every kind of request is soon sent."""
    requests = list(heaviest_requests().values())
    starts = [caller * len(requests) // count for caller in range(count)]
    return [requests[start:] + requests[:start] for start in starts]


def heaviest_requests() -> dict[str, Request]:
    limits, random = Settings(), np.random.default_rng(0)

    def noise(features: int, rows: int = limits.max_points) -> list[list[float]]:
        return random.normal(size=(rows, features)).round(8).tolist()

    def post(endpoint: str, points: list[list[float]], **fields: object) -> Request:
        labels = random.integers(limits.max_classes, size=len(points)).tolist()
        return f"/api/v1/{endpoint}", orjson.dumps({"points": points, "labels": labels} | fields)

    def by_hash(endpoint: str, points: list[list[object]], **fields: object) -> Request:
        """A small body, which moves one point of a table that the server may have kept."""
        path, whole = post(endpoint, points, **fields)
        body, edit = orjson.loads(whole), {"remove": [0], "insert": [points[1]], "at": [0]}
        sent = {"points": {"keep": points, **edit}, "labels": {"keep": body["labels"]}}
        context, hashes = Context(), {}
        fetch_kept(Data.model_validate(sent, context=context), context, hashes)
        named = {name: sent[name] | {"keep": None, "hash": hashes[name]} for name in sent}
        return path, orjson.dumps(body | named), orjson.dumps(body | sent)

    flat, wide = noise(2), noise(limits.max_cells // limits.max_points)
    widest = noise(limits.max_features, limits.max_cells // limits.max_features)
    words = np.array([*"abc"])[random.integers(3, size=np.shape(wide))].tolist()
    lattice = random.integers(140, size=(limits.max_points, 2)).tolist()
    table = "\n".join(",".join([*map(str, row), "AB"[row[0] > 0]]) for row in wide)
    return {
        "a map of noise": post("regions", flat, classifier={"k": 1}, shading=256),
        "a map of ties": post("regions", lattice, classifier={"k": 200, "metric": "chebyshev"}),
        "a slice": post("regions", wide, classifier={"metric": "minkowski", "p": 3}),
        "a small body": post("regions", flat[:2000], classifier={"k": 1000}),
        "most queries": post(
            "predict", flat, queries=noise(2, limits.max_cells // limits.max_classes)
        ),
        "leave-one-out": post("evaluate", wide, classifier={"type": "gaussian"}),
        "a logistic fit": post("regions", wide, classifier={"type": "logistic"}),
        "most features": post("regions", widest, plane="best"),
        "categories": post("evaluate", words, classifier={"type": "logistic"}),
        "a surface": post("surfaces", noise(3)),
        "a table": ("/api/v1/import", table.encode()),
        "errors of k-NN": post("evaluate", noise(8, 10_000), parts=["leave_one_out", "by_k"]),
        "errors of logistic": post("evaluate", flat[:2000], classifier={"type": "logistic"}),
        "a kept table": by_hash("regions", wide, classifier={"type": "gaussian"}),
        "kept categories": by_hash("explain", words[:9500], query=words[0]),
        "bad truth": post("regions", flat[:1], truth={str(key): {} for key in range(140_000)}),
        "a long answer": post(
            "predict", flat[:100], classifier={"type": "logistic"}, queries=noise(2, 20_000)
        ),
    }


def workbook_callers(count: int) -> list[list[Request]]:
    """A small file that unpacks to the most rows and cells."""
    limits, random = Settings(), np.random.default_rng(0)
    cells = random.random((limits.max_points, limits.max_cells // limits.max_points + 1)) < 0.5
    return [[("/api/v1/import", workbook(table=cells.astype(int).tolist()))]] * count
