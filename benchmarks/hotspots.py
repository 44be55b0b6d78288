"""Where the time of a k-NN map goes, in process and without HTTP."""

import cProfile
import pstats

import orjson

from app.web.routes.regions import RegionsRequest, regions
from app.web.settings import Settings
from benchmarks.markdown import print_table
from benchmarks.scenes import CASES, SEEDS, overlapping


def shares(size: int, k: int) -> list[str]:
    profile = cProfile.Profile()
    for seed in SEEDS:
        for sample in overlapping(size, seed).dragged(5):
            body = orjson.dumps(sample.request({"k": k}))
            profile.runcall(regions, RegionsRequest.model_validate_json(body, context=Settings()))
    functions = pstats.Stats(profile).get_stats_profile().func_profiles
    whole, search, belief = (functions[name].cumtime for name in ("regions", "_nearest", "believe"))
    parts = [search, belief - search, whole - belief]
    return [f"{size:,}, {k}", *(f"{part / whole:.0%}" for part in parts)]


def main() -> None:
    print_table(
        ["Points, k", "Finding neighbours", "Counting votes", "Tracing and the rest"],
        (shares(size, k) for size, k in CASES),
    )


if __name__ == "__main__":
    main()
