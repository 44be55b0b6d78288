"""Tries the code in scene after scene, and keeps the versions that it agrees with."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from boundary_lab.arrays import Bools, Ints
from boundary_lab.checking.running import LONGEST_SECONDS, Answers, Code, Fault
from boundary_lab.checking.scenes import RECIPES, Recipe, Scene, draw_points, draw_queries
from boundary_lab.checking.textbook import Decide, Textbook, Version

# Each version, with the reading that it departs from.
Versions = Mapping[Version, Version]

_DRAWS = 6  # of a recipe, until the textbook settles something in one
_ENOUGH_SCENES = 8  # a version that is settled in fewer has not been put to the test
_SHARED = (
    "It keeps something from one run to the next, even in a new object. Look for a list or a dict"
    " that belongs to the class, to the module or to a default argument."
)
_RANDOM = (
    "It gives other answers each time that it is run on the same points. It is random, or keeps"
    " something from one run to the next."
)


@dataclass
class Trial:
    """The code's answers in a scene."""

    scene: Scene
    answers: Answers
    textbook: Textbook
    deciders: dict[Version, Decide] = field(default_factory=dict)

    def decisions(self, version: Version) -> tuple[Ints, Bools]:
        if version not in self.deciders:
            self.deciders[version] = self.textbook.fit(self.scene.X, self.scene.y, version)
        return self.deciders[version](self.scene.queries)

    def differs(self, version: Version) -> Bools:
        labels, is_settled = self.decisions(version)
        return np.asarray(is_settled & (self.answers != labels))

    def matches(self, version: Version) -> Bools:
        labels, is_settled = self.decisions(version)
        return np.asarray(is_settled & (self.answers == labels))


class Examiner:
    def __init__(self, code: Code, textbook: Textbook) -> None:
        self.code, self.textbook, self.readings = code, textbook, textbook.readings()
        self.random = np.random.default_rng(0)
        self.trials: list[Trial] = []
        # The only ones that scenes may have.
        self.labels: Sequence[int] | None = textbook.stated.get("labels")
        if textbook.is_for_two_classes and not self.labels:
            self.labels = self._own_labels()

    def sift(self, versions: Versions) -> list[Version]:
        """Those that the code agrees with everywhere: in the scenes so far, and in new ones."""
        for trial in reversed(self.trials):
            versions = {one: own for one, own in versions.items() if not trial.differs(one).any()}
        tested: Counter[Version] = Counter()
        for recipe in RECIPES:
            if not versions or (recipe.queries is not None and self.code.takes_one_row):
                continue
            if new := self.trial(recipe, versions, self.labels):
                self.trials.append(new)
                versions = {one: own for one, own in versions.items() if not new.differs(one).any()}
                tested.update(one for one in versions if new.matches(one).any())
        return [one for one in versions if tested[one] >= _ENOUGH_SCENES]

    def trial(
        self,
        recipe: Recipe,
        versions: Versions,
        labels: Sequence[int] | None,
        seconds: float = LONGEST_SECONDS,
    ) -> Trial | None:
        """The code is asked only what a version and its reading settle. Elsewhere it may fail."""
        for _ in range(_DRAWS):
            X, y = draw_points(recipe, self.textbook, labels, self.random)
            every = {*versions, *versions.values()}
            deciders = {one: self.textbook.fit(X, y, one) for one in every}
            count = len(X) if recipe.queries == 0 else recipe.queries
            closest = [deciders[one] for one in list(versions)[:4]]
            queries = draw_queries(X, closest, self.random, count)
            is_settled = {one: decide(queries)[1] for one, decide in deciders.items()}
            is_asked = np.any([is_settled[one] & is_settled[versions[one]] for one in versions], 0)
            if is_asked.any():
                scene = Scene(X, y, queries[is_asked][:count], recipe.has_integers)
                return Trial(scene, self.code.run(scene, None, seconds), self.textbook, deciders)
        return None

    def share_wrong(self, reading: Version) -> float:
        wrong = sum(one.differs(reading).sum() for one in self.trials)
        return float(wrong / (1 + wrong + sum(one.matches(reading).sum() for one in self.trials)))

    def repeat(self) -> None:
        """Raises a `Fault` unless new copies give the answers that earlier ones did."""
        for trial in [self.trials[0], *[self.trials[-1]] * 6]:
            if not _are_same(again := self.code.run(trial.scene), trial.answers):
                is_steady = all(_are_same(self.code.run(trial.scene), again) for _ in range(6))
                raise Fault("state", _SHARED if is_steady else _RANDOM, trial.scene)

    def use_twice(self) -> None:
        """Raises a `Fault` unless an object that has been used answers as a new one does."""
        for earlier, later in pairwise(self.trials[:5]):
            words = None
            try:
                if not np.array_equal(self.code.run(later.scene, earlier.scene), later.answers):
                    words = "A second fit keeps something of the first. It should start afresh."
                elif not np.array_equal(self.code.ask_again(later.scene), later.answers):
                    words = "A second predict gives other answers. It should change nothing."
            except Fault as fault:
                words = f"The same object cannot be used twice. {fault}"
                raise Fault("state", words, later.scene, fault.line) from fault
            if words:
                self.repeat()
                raise Fault("state", words, later.scene)

    def _own_labels(self) -> Sequence[int] | None:
        """Code for two classes takes 0 and 1, or −1 and 1. If it tells three apart, it gets any."""
        bits, signs = self._misfit((0, 1)), self._misfit((-1, 1))
        if bits < 1 and self._misfit((0, 1, 2)) < 1:
            return None
        return (-1, 1) if signs + 0.15 < bits else (0, 1)

    def _misfit(self, labels: Sequence[int]) -> float:
        """The share of its answers that are wrong in easy scenes. It is 1 more if they are not
        just these labels, and 3 if the code fails, as it may by never ending."""
        recipe, plain = Recipe(classes=len(labels), apart=6, queries=16), self.readings[0]
        try:
            found = [self.trial(recipe, {plain: plain}, labels, 1) for _ in range(3)]
        except Fault:
            return 3
        given = {label for one in found if one for label in one.answers}
        is_odd = given != set(labels) if len(labels) > 2 else not given <= set(labels)
        return is_odd + float(sum(one.differs(plain).mean() for one in found if one)) / 3


def _are_same(one: Answers, other: Answers) -> bool:
    return np.array_equal(one, other, equal_nan=True)
