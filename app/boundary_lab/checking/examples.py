"""The smallest scene that shows a difference, or a fault."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import cpu_seconds, if_time_allows
from boundary_lab.checking.running import Answers, Code, Fault
from boundary_lab.checking.scenes import RECIPES, Scene, draw_queries
from boundary_lab.checking.shrinking import SMALL, Shrinker, is_round
from boundary_lab.checking.textbook import Version
from boundary_lab.checking.trials import Examiner

_STARTS = 4  # of shrinking, until an example is small and round
_SECONDS = 5  # after which slow code gets an example that is small, but perhaps not round


def seconds_to_report(code: Code) -> float:
    """The search for a better example must leave these, or the one found so far would be lost."""
    return 1 + 4 * code.slowest


@dataclass
class Examples:
    examiner: Examiner
    reading: Version
    wrong: Version | None = None  # the version that the code has been found to be

    def __post_init__(self) -> None:
        self.textbook, self.code = self.examiner.textbook, self.examiner.code
        self._deadline = cpu_seconds() + _SECONDS
        # But for its mistake, the code could follow any of these. The plain one is shown.
        shares = {one: self.examiner.share_wrong(one) for one in self.examiner.readings}
        self._likely = [
            one for one in shares if not one or shares[one] < shares[self.reading] + 0.1
        ]

    def of_difference(self) -> Scene:
        known = [one.scene for one in self.examiner.trials if one.differs(self.reading).any()]
        known.sort(key=self._size)
        found: list[Scene] = []
        with if_time_allows(seconds_to_report(self.code)):
            for is_strict in (True, False):
                failing = partial(self._differing, is_strict=is_strict)
                scenes = (one for one in chain(known, self._further()) if failing(one).any())
                for scene in islice(scenes, _STARTS):
                    found.append(self._shrunk(scene, failing))
                    if self._size(found[-1]) == (2, 0, False) or cpu_seconds() > self._deadline:
                        break
                if found:
                    break
        return min(found or known, key=self._size)

    def of_fault(self, fault: Fault) -> Fault:
        """The same fault, in a small scene."""

        def failing(scene: Scene) -> Bools:
            is_settled = self._decisions(scene, self.reading)[1]
            try:
                self._answers(scene, is_settled)
            except Fault as other:
                return is_settled & ((other.kind, other.line) == (fault.kind, fault.line))
            return np.zeros(len(is_settled), bool)

        if fault.kind != "endless":
            try:
                self.code.run(self._shrunk(fault.scene, failing))
            except Fault as smaller:
                return smaller
        return fault

    def clues(self, scene: Scene, at: int) -> list[str]:
        """What the answer to one query depends on, and should not."""
        alone, count = replace(scene, queries=scene.queries[[at]]), len(scene.y)
        pairs = [np.vstack([alone.queries, 3 * row - 2 * alone.queries]) for row in scene.X[:8]]
        orders = [np.roll(np.arange(count), by)[::way] for by in range(4) for way in (1, -1)]
        changes = {
            "the other queries that it is asked about": [
                (scene, at),  # after those before it, whose state may be left over
                *((replace(scene, queries=one), 0) for one in pairs),
            ],
            "the order of the rows": [
                (replace(alone, X=scene.X[one], y=scene.y[one]), 0) for one in orders
            ],
            "whether X holds integers or floats": [(replace(alone, has_integers=False), 0)],
        }
        if self.textbook.model.visits_rows_in_order:
            del changes["the order of the rows"]
        clues = []
        for words, others in changes.items():
            with suppress(Fault):
                if len({str(self.code.run(one)[own]) for one, own in [(alone, 0), *others]}) > 1:
                    clues.append(f"The code's answer there depends on {words}.")
        return clues

    def _differing(self, scene: Scene, is_strict: bool) -> Bools:
        """Strictly, the page's model must decide as the reading does, so that its working explains
        the example. And a difference that has no name must be one under any likely reading."""
        labels, is_settled = self._decisions(scene, self.reading)
        differs = is_settled.copy()
        if self.wrong and differs.any():
            wrong, is_wrong_settled = self._decisions(scene, self.wrong)
            differs &= is_wrong_settled & (wrong != labels)
        if not differs.any():
            return differs
        try:
            answers = self._answers(scene, is_settled)
        except Fault:
            return np.zeros(len(labels), bool)
        differs &= answers == wrong if self.wrong else answers != labels
        for other in self._likely if is_strict and not self.wrong else ():
            if differs.any():
                differs &= self._decisions(scene, other)[0] != answers
        if is_strict and differs.any():
            differs &= self._on_page(scene) == labels
        return differs

    def _decisions(self, scene: Scene, version: Version) -> tuple[Ints, Bools]:
        return self.textbook.fit(scene.X, scene.y, version)(scene.queries)

    def _answers(self, scene: Scene, is_asked: Bools) -> Answers:
        answers = np.full(len(is_asked), np.nan)
        if is_asked.any():
            # A smaller scene takes no longer, unless it never ends.
            seconds = max(0.2, 3 * self.code.slowest)
            asked = replace(scene, queries=scene.queries[is_asked])
            answers[is_asked] = self.code.run(asked, seconds=seconds)
        return answers

    def _on_page(self, scene: Scene) -> Ints:
        classes, textbook = len(set(scene.y)), self.textbook
        priors = np.ones(classes) if "priors" in textbook.stated else None
        model = replace(textbook.model, priors=priors, **textbook.options(self.reading, classes))
        return np.asarray(model.fit(scene.X, scene.y).predict(scene.queries))

    def _further(self) -> Iterator[Scene]:
        examiner = self.examiner
        for recipe in RECIPES[:24]:
            with suppress(Fault):
                if trial := examiner.trial(recipe, {self.reading: self.reading}, examiner.labels):
                    yield trial.scene

    def _shrunk(self, scene: Scene, failing: Callable[[Scene], Bools]) -> Scene:
        def places(X: Floats, y: Ints) -> Floats:
            versions = [self.reading, self.wrong] if self.wrong else [self.reading]
            deciders = [self.textbook.fit(X, y, one) for one in versions]
            return draw_queries(X, deciders, self.examiner.random)

        unit, fewest = self.textbook.unit(), self.textbook.fewest_points()
        shrinker = Shrinker(scene, failing, places, unit, fewest, self._deadline)
        with if_time_allows(seconds_to_report(self.code)):
            shrinker.shrink(keeps_labels=bool(self.examiner.labels))
        return shrinker.scene

    def _size(self, scene: Scene) -> tuple[int, int, bool]:
        """Its features, how many points it has too many, and whether any value is not round."""
        surplus = max(len(scene.y) - max(SMALL, self.textbook.fewest_points() + 1), 0)
        return scene.X.shape[1], surplus, not is_round(scene, self.textbook.unit())
