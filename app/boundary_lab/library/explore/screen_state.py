"""What a page of `explore` shows now. static/js/notebook/screen.js reports each change."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.encoding import Json, decode
from boundary_lab.api.schemas.kept import Kept
from boundary_lab.server.settings import Settings


@dataclass(frozen=True)
class Shown:
    scene: Json
    origins: list[int | None]  # each point's position in the first scene, unless it is new
    features: list[int]  # those that the chosen plot's classifier is fitted on
    request: Json  # for that classifier, but without the points

    @property
    def content(self) -> list[object]:
        """All that X, y and the model depend on."""
        names = ("features", "categories", "classes", "points", "labels", "held")
        return [self.features, self.request, *map(self.scene.get, names)]


class ScreenState:
    def __init__(self, specs: Sequence[ClassifierSpec], settings: Settings, scene: Json) -> None:
        self.specs, self.settings = specs, settings
        # All the pages' work is done here, so the model is never called from two threads at once.
        self.worker = ThreadPoolExecutor(1, thread_name_prefix="boundary-lab")
        self.first = scene
        kind, options = scene["classifiers"][0]["type"], scene["classifiers"][0]["options"]
        request = {"classifier": {"type": kind, **options.get(kind, {})}}
        if scene.get("positive") is not None:
            request["positive"] = scene["classes"][scene["positive"]]["name"]
        rows, features = range(len(scene["points"])), range(len(scene["features"]))
        self.now = Shown(scene, [*rows], [*features], request)
        self._opened_on = [self.now]
        self._turns: dict[str, int] = {}

    def opening(self) -> Json:
        """For the catalogue of a page that is to go on from here."""
        if self.now is not self._opened_on[-1]:
            self._opened_on.append(self.now)
        return {"scene": self.now.scene, "sceneNumber": len(self._opened_on) - 1}

    def take(self, body: bytes) -> None:
        report: Any = decode(body, self.settings)
        # One may overtake another on its way.
        if report["turn"] < self._turns.get(report["page"], 0):
            return
        self._turns[report["page"]] = report["turn"]
        scene, old = report["scene"], self._opened_on[report["sceneNumber"]]
        for name in ("points", "labels", "held", "groups"):
            scene[name] = self._whole(scene[name], old.scene.get(name, []))
        positions = self._whole(report["origins"], [*range(len(old.origins))])
        origins = [None if at is None else old.origins[at] for at in positions]
        self.now = Shown(scene, origins, report["features"], report["request"])

    def _whole(self, given: Any, old: list[Any]) -> Any:
        """A report gives a list as edits to the one that its page opened on, where it can."""
        is_edits = isinstance(given, dict)
        return Kept(keep=old, **given).edited(old, self.settings) if is_edits else given
