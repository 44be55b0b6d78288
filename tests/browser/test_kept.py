"""The page sends a table once, and still shows the answers for its own rows."""

import pytest

from tests.support.figures import Figures
from tests.support.scenes import blobs
from tests.support.server import Server

pytestmark = pytest.mark.long

TABLE = blobs(1, 1500)
CSV = "x,y,class\n" + "".join(
    f"{x},{y},{label}\n" for (x, y), label in zip(TABLE["points"], TABLE["labels"], strict=True)
)


def check(lab):
    figures = Figures(lab)
    figures.check()
    assert figures.compared["regions"] > 20


def test_a_table_is_sent_once_to_a_server_its_successor_and_the_engine(visit, engine_folder):
    with Server(engine=engine_folder) as server:
        lab, sent = visit(url=server.url, opened=False), []
        lab.allow_errors("Failed to load resource")
        # So that a busy machine does not make the page hand over.
        lab.page.add_init_script("PerformanceObserver.prototype.observe = () => {}")
        lab.open().give(CSV)
        lab.button("Load").wait_for()

        def note(request):
            for name, own in (request.post_data_json or {}).items():
                entries = own.get("keep") if isinstance(own, dict) else own
                # The gallery's pictures have a smaller sample of their own.
                if isinstance(entries, list) and len(entries) > 1000:
                    sent.append(name)

        lab.page.on("request", note)
        lab.load("Load").type("k", 1).drag(TABLE["points"][0], [0.5, 3])
        check(lab.press("Pan").drag([0, 0], [1, 1]).press("Undo"))
        assert sent == ["points", "labels"]

        server.stop()
        server.start()
        check(lab.gallery("k-NN", "One of each family"))
        assert sent == ["points", "labels"] * 2

        lab.page.set_default_timeout(120_000)
        lab.page.route(
            "**/api/v1/**", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"})
        )
        lab.press("Add").click([-3, 3])
        assert lab.module("client/transport.js", "it.isLocal()")
        check(lab)
