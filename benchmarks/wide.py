"""k-NN on 10,000 rows of many features, asked as the page asks, under the default CPU limit."""

import numpy as np
import orjson

from benchmarks.support.caller import Caller
from benchmarks.support.figures import ms, print_table
from benchmarks.support.scenes import NAMES, Json
from tests.support.server import Server

ROWS = 10_000
METRICS: dict[str, Json] = {
    "Euclidean": {},
    "Manhattan": {"metric": "manhattan"},
    "Chebyshev": {"metric": "chebyshev"},
    "Minkowski, p = 3": {"metric": "minkowski", "p": 3},
    "Cosine": {"metric": "cosine"},
    "Mahalanobis": {"metric": "mahalanobis"},
}
# The features, the endpoint, and the fields beside the scene.
REQUESTS: dict[str, tuple[int, str, Json]] = {
    "Slice of 20": (20, "regions", {"borders": True}),
    "With shading and misclassified": (
        20,
        "regions",
        {"borders": True, "shading": 96, "misclassified": True},
    ),
    "All its errors": (20, "evaluate", {"parts": ["training", "leave_one_out", "by_k"]}),
    "3-D of 8": (8, "surfaces", {}),
}


def scene(features: int) -> Json:
    """Three Gaussian classes that overlap in every feature."""
    random, codes = np.random.default_rng(0), np.arange(ROWS) % len(NAMES)
    centres = random.normal(0, (2 / features) ** 0.5, (len(NAMES), features))
    points = centres[codes] + random.normal(size=(ROWS, features))
    return {"points": points.round(6).tolist(), "labels": NAMES[codes].tolist()}


def outcome(caller: Caller, endpoint: str, request: Json) -> str:
    reply = caller.send(f"/api/v1/{endpoint}", orjson.dumps(request))
    if reply.status != 200:
        return f"{reply.status} after {ms(reply.seconds)}"
    left_out = [part for part in request.get("parts", []) if reply.answer()[part] is None]
    return " without ".join([ms(reply.seconds), *left_out])


def main() -> None:
    with Server() as server:
        caller = Caller(server)

        def row(name: str) -> list[str]:
            return [name] + [
                outcome(caller, endpoint, scene(features) | {"classifier": METRICS[name]} | fields)
                for features, endpoint, fields in REQUESTS.values()
            ]

        print_table(["Metric", *REQUESTS], map(row, METRICS))


if __name__ == "__main__":
    main()
