"""What a page of `explore` shows now. static/js/notebook/screen.js reports each change."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.encoding import Json, decode
from boundary_lab.api.schemas.kept import Kept
from boundary_lab.server.settings import Settings

# A report gives these as edits to the scene that its page opened on, where it can.
_LISTS = ("points", "labels", "held")


@dataclass(frozen=True)
class Shown:
    scene: Json
    features: list[int]  # those that the chosen plot's classifier is fitted on
    request: Json  # for that classifier, but without the points


class Screen:
    def __init__(self, specs: Sequence[ClassifierSpec], settings: Settings, scene: Json) -> None:
        self.specs, self.settings = specs, settings
        # All the pages' work is done here, so the model is never called from two threads at once.
        self.worker = ThreadPoolExecutor(1, thread_name_prefix="boundary-lab")
        self.first = scene
        kind, options = scene["classifiers"][0]["type"], scene["classifiers"][0]["options"]
        request = {"classifier": {"type": kind, **options.get(kind, {})}}
        if scene.get("positive") is not None:
            request["positive"] = scene["classes"][scene["positive"]]["name"]
        self.now = Shown(scene, list(range(len(scene["features"]))), request)
        self._opened_on = [scene]
        self._turns: dict[str, int] = {}

    def opening(self) -> Json:
        """For the catalogue of a page that is to go on from here."""
        if self.now.scene is not self._opened_on[-1]:
            self._opened_on.append(self.now.scene)
        return {"scene": self._opened_on[-1], "sceneNumber": len(self._opened_on) - 1}

    def take(self, body: bytes) -> None:
        report: Any = decode(body, self.settings)
        # One may overtake another on its way.
        if report["turn"] < self._turns.get(report["page"], 0):
            return
        self._turns[report["page"]] = report["turn"]
        scene, old = report["scene"], self._opened_on[report["sceneNumber"]]
        for name in _LISTS:
            if isinstance(edits := scene[name], dict):
                kept = Kept(keep=old.get(name, []), **edits)
                scene[name] = kept.edited(kept.keep, self.settings)
        self.now = Shown(scene, report["features"], report["request"])
