"""Where the time of a k-NN map goes, in process and without HTTP."""

import cProfile
import pstats
from contextvars import copy_context

from benchmarks.markdown import print_table
from benchmarks.scenes import CASES, SCENES, SEEDS
from boundary_lab.api.calls import answer
from boundary_lab.api.context import Context


def shares(scene: str, size: int, k: int) -> list[str]:
    profile = cProfile.Profile()
    for seed in SEEDS:
        for sample in SCENES[scene](size, seed).dragged(5):
            request = sample.request({"k": k})
            copy_context().run(profile.runcall, answer, "regions", request, Context())
    functions = pstats.Stats(profile).get_stats_profile().func_profiles
    whole, deciding, search = (functions[name].cumtime for name in ("answer", "vote", "voters"))
    # The nearest of a few points is found without tiles.
    lists = functions["_make_lists"].cumtime if "_make_lists" in functions else 0
    parts = [lists, search - lists, deciding - search, whole - deciding]
    return [scene, f"{size:,}, {k}", *(f"{part / whole:.0%}" for part in parts)]


def main() -> None:
    parts = ["Listing tiles", "Finding neighbours", "Counting votes", "Tracing and the rest"]
    print_table(
        ["Classes", "Points, k", *parts],
        (shares(scene, size, k) for scene in SCENES for size, k in CASES),
    )


if __name__ == "__main__":
    main()
