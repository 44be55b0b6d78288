"""What a student's page sends for one edit, recorded from the real page in Chromium."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

import orjson
from playwright.sync_api import Request as PageRequest

from benchmarks.support.caller import Request
from benchmarks.support.scenes import Json
from tests.support.browser import Lab, chromium
from tests.support.server import Server

POINTS = 100
CLASSIFIERS = ["k-NN", "QDA", "Logistic", "Bayes optimal"]
# The parts of `evaluate` that the page asks for last, as in static/js/client/validation.js.
LONG_PARTS = {"cross_validation", "sweep", "roc", "learning_curve", "bias_variance"}
TABS = ["Why", "Errors", "Model"]


@dataclass(frozen=True)
class Edit:
    """The requests that follow one new point."""

    sent: list[tuple[str, Json]]
    kept: dict[str, list]  # the lists that the page has sent before, by their hashes

    def waves(self, step: float) -> list[list[Request]]:
        """The maps go together, and once they are back, the working. Long requests follow singly.

        The new point is `step` hundredths further along, so that no scene is sent twice.
        """
        maps, working, long = [], [], []
        for path, body in self.sent:
            request = (path, *map(orjson.dumps, self._bodies(body, step / 100)))
            if LONG_PARTS.intersection(body.get("parts", [])):
                long.append([request])
            else:
                (maps if path.endswith("regions") else working).append(request)
        return [maps, working, *long]

    def _bodies(self, body: Json, shift: float) -> list[Json]:
        """A large scene's has a second one, which the page sends to a server that lacks it."""
        points = body["points"]
        *others, (x, y) = points["insert"] if "hash" in points else points
        moved = [*others, [x + shift, y]]
        body = body | {"points": points | {"insert": moved} if "hash" in points else moved}
        whole = {
            name: body[name] | {"hash": None, "keep": self.kept[body[name]["hash"]]}
            for name in ("points", "labels")
            if isinstance(body[name], dict)
        }
        return [body, body | whole] if whole else [body]


def record_edits(points: int = POINTS) -> list[Edit]:
    """One under each classifier with each tab open, and one with three classifiers compared."""
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        lab = Lab(page, server.url).open()
        kept: dict[str, list] = {}

        def note_kept(request: PageRequest) -> None:
            if b'"keep":[' in (request.post_data_buffer or b""):
                hashes = request.response().json()["hashes"]
                kept.update({hashes[name]: request.post_data_json[name]["keep"] for name in hashes})

        page.on("requestfinished", note_kept)
        with lab.loading():
            lab.show_data().type("Size", points)
        lab.press("Close Data")
        return [Edit(_record(lab, points), kept) for _ in _settings(lab)]


def _settings(lab: Lab) -> Iterator[Lab]:
    for tab in TABS:
        for classifier in CLASSIFIERS:
            yield lab.gallery(classifier).press(tab)
    yield lab.gallery("k-NN", "One of each family")


def _record(lab: Lab, points: int) -> list[tuple[str, Json]]:
    sent = []

    def note(request: PageRequest) -> None:
        sent.append((urlsplit(request.url).path, request.post_data_json))

    lab.page.on("request", note)
    lab.click([0.4, 2.9])
    lab.page.remove_listener("request", note)
    assert len(lab.scene["points"]) == points + 1
    lab.press("Undo")
    return sent
