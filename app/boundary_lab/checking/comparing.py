"""The check: sift the right readings by the code's answers, and if none is left, the wrong ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.checking.like import read_like
from boundary_lab.checking.report import Example, Report
from boundary_lab.checking.running import LONGEST_SECONDS, Answers, Code, Fault
from boundary_lab.checking.scenes import RECIPES, Recipe, Scene, draw_points, draw_queries
from boundary_lab.checking.shrinking import SMALL, Failing, Shrinker, is_round
from boundary_lab.checking.textbook import Decide, Textbook, Version

_DRAWS = 6  # of a recipe, until the textbook settles something in one
_ENOUGH_SCENES = 8  # a version that fewer settle has not been put to the test
_STARTS = 4  # of shrinking, until an example is small and round


def check(thing: Any, like: Mapping[str, Any]) -> Report:
    return Comparison(Code(thing), read_like(like)).report()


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


class Comparison:
    def __init__(self, code: Code, textbook: Textbook) -> None:
        self.code, self.textbook, self.readings = code, textbook, textbook.readings()
        self.labels: Sequence[int] | None = textbook.stated.get("labels")
        self.trials: list[Trial] = []
        self._random = np.random.default_rng(0)

    def report(self) -> Report:
        try:
            if self.textbook.is_for_two_classes and not self.labels:
                self.labels = self._own_labels()
            if right := self._sift({one: one for one in self.readings}):
                self._use_twice()
                return self._report(right[0], notes=self._extent())
            if not all(any(one.differs(own).any() for one in self.trials) for own in self.readings):
                raise ValueError(
                    "Code cannot be checked with these options: too little is settled."
                )
            self._repeat()
            return self._difference()
        except Fault as fault:
            return self._fault(fault)

    # Trying the code.

    def _trial(
        self, recipe: Recipe, versions: Mapping[Version, Version], seconds: float = LONGEST_SECONDS
    ) -> Trial | None:
        """`versions` gives each one's reading. The code is asked only what a pair settles."""
        readings, random = list(dict.fromkeys(versions.values())), self._random
        for _ in range(_DRAWS):
            X, y = draw_points(recipe, self.textbook, self.labels, random)
            deciders = {one: self.textbook.fit(X, y, one) for one in readings}
            some = draw_queries(X, [], random)
            if not any(decide(some)[1].any() for decide in deciders.values()):
                continue
            deciders |= {one: self.textbook.fit(X, y, one) for one in versions.keys() - deciders}
            count = len(X) if recipe.queries == 0 else recipe.queries
            queries = draw_queries(X, [deciders[one] for one in list(versions)[:4]], random, count)
            is_settled = {one: decide(queries)[1] for one, decide in deciders.items()}
            is_asked = [is_settled[one] & is_settled[own] for one, own in versions.items()]
            queries = queries[np.any(is_asked, axis=0)]
            if len(queries):
                scene = Scene(X, y, queries[:count])
                return Trial(scene, self.code.run(scene, None, seconds), self.textbook, deciders)
        return None

    def _sift(self, versions: dict[Version, Version]) -> list[Version]:
        """Those that the code agrees with everywhere: in the scenes so far, and in new ones."""
        for trial in reversed(self.trials):
            versions = {one: own for one, own in versions.items() if not trial.differs(one).any()}
        tested: Counter[Version] = Counter()
        for recipe in RECIPES:
            if not versions:
                break
            if recipe.queries is not None and self.code.takes_one_row:
                continue
            if new := self._trial(recipe, versions):
                self.trials.append(new)
                versions = {one: own for one, own in versions.items() if not new.differs(one).any()}
                tested.update(one for one in versions if new.matches(one).any())
        return [one for one in versions if tested[one] >= _ENOUGH_SCENES]

    def _own_labels(self) -> Sequence[int] | None:
        """Code for two classes takes 0 and 1, or −1 and 1. If it tells three apart, it gets any."""

        def misfit(labels: Sequence[int]) -> tuple[bool, float]:
            self.labels, recipe = labels, Recipe(classes=len(labels), apart=6)
            readings = {one: one for one in self.readings[:1]}
            try:
                seconds = max(1, 10 * self.code.slowest)
                found = [self._trial(replace(recipe, queries=12), readings, seconds) for _ in "abc"]
            except Fault:
                return True, 2
            answers = np.concatenate([[], *(one.answers for one in found if one)])
            is_odd = set(answers) != set(labels) if len(labels) > 2 else set(answers) - set(labels)
            return bool(is_odd), sum(
                one.differs(self.readings[0]).mean() for one in found if one
            ) / 3

        of_bits, of_signs = misfit((0, 1)), misfit((-1, 1))
        if of_signs < of_bits and (of_bits[0] or of_bits[1] > of_signs[1] + 0.15):
            return -1, 1
        of_three = misfit((0, 1, 2))
        return (0, 1) if of_three[0] or of_three[1] > 0.25 else None

    def _repeat(self) -> None:
        for trial in [self.trials[0], *[self.trials[-1]] * 6]:
            if not np.array_equal(self.code.run(trial.scene), trial.answers, equal_nan=True):
                words = (
                    "It gives other answers when it is run again on the same points. It is random,"
                    " or keeps something from one run to the next."
                )
                raise Fault("random", words, trial.scene)

    def _use_twice(self) -> None:
        words = "A second {} of the same object gives other answers than a new object does."
        for earlier, later in zip(self.trials[:4], self.trials[1:5], strict=True):
            try:
                answers = self.code.run(later.scene, earlier.scene)
            except Fault as fault:
                raise Fault(
                    "reuse",
                    f"A second fit of the same object fails. {fault}",
                    later.scene,
                    fault.line,
                ) from fault
            if not np.array_equal(answers, later.answers):
                self._repeat()
                raise Fault("reuse", f"{words.format('fit')} Start afresh in fit.", later.scene)
            if not np.array_equal(self.code.ask_again(later.scene), later.answers):
                raise Fault("reuse", words.format("predict"), later.scene)

    # Naming the mistake.

    def _named(self) -> tuple[Version, Version, str] | None:
        """A reading, a wrong version of it that the code agrees with, and the words for that."""
        mistakes = self.textbook.mistakes()
        pairs = [(one, other) for one in self.textbook.common for other in mistakes if one != other]
        for slips in ([(one,) for one in mistakes], pairs):
            named = {own.union(one): (own, one) for own in self.readings for one in slips}
            left = self._sift({version: own for version, (own, _) in named.items()})
            if left := [one for one in left if self._explains(one, named[one][0])]:
                # Some cannot be told apart, as 1 voter and 2 with the nearer breaking the tie.
                words = dict.fromkeys(
                    " ".join(map(mistakes.__getitem__, named[one][1])) for one in left
                )
                return named[left[0]][0], left[0], " Or: ".join(words)
        return None

    def _explains(self, version: Version, reading: Version) -> bool:
        """A version must not agree just by settling nothing where the code goes wrong."""
        wrong = np.concatenate([one.matches(version)[one.differs(reading)] for one in self.trials])
        return bool(wrong.sum() >= 3 and wrong.mean() > 0.25)

    # Showing it.

    def _difference(self) -> Report:
        if named := self._named():
            reading, version, mistake = named
        else:
            reading, version, mistake = min(self.readings, key=self._share_wrong), None, None

        def failing(scene: Scene, on_page: bool) -> Bools:
            decide = self.textbook.fit(scene.X, scene.y, reading)
            labels, fails = decide(scene.queries)
            fails &= self._is_fair(scene)
            if version and fails.any():
                wrong, is_settled = self.textbook.fit(scene.X, scene.y, version)(scene.queries)
                fails &= is_settled & (wrong != labels)
            if on_page and fails.any():
                fails &= self._on_page(scene, reading) == labels
            if fails.any():
                # Beside a difference, the code must not be asked what the textbook leaves open.
                is_asked = (
                    decide(scene.queries)[1] if len(fails) > 1 and not version else fails.copy()
                )
                answers = self._run_briefly(replace(scene, queries=scene.queries[is_asked]))
                fails[is_asked] &= (
                    answers == wrong[is_asked] if version else answers != labels[is_asked]
                )
            return fails

        scene = self._smallest(lambda scene: failing(scene, True), reading, version)
        scene = scene or self._smallest(lambda scene: failing(scene, False), reading, version)
        scene = scene or next(one.scene for one in self.trials if one.differs(reading).any())
        trial = Trial(scene, self.code.run(scene), self.textbook)
        at = trial.differs(reading).argmax()
        expected, got = int(trial.decisions(reading)[0][at]), float(trial.answers[at])
        example = Example(scene.X, scene.y, scene.queries[at], expected, got, scene.queries)
        return self._report(reading, example=example, mistake=mistake)

    def _fault(self, fault: Fault) -> Report:
        def failing(scene: Scene) -> Bools:
            is_settled = self.textbook.fit(scene.X, scene.y, reading)(scene.queries)[1]
            if self._is_fair(scene) and is_settled.any():
                try:
                    self._run_briefly(replace(scene, queries=scene.queries[is_settled]))
                except Fault as other:
                    return is_settled & ((other.kind, other.line) == (fault.kind, fault.line))
            return np.zeros(len(is_settled), bool)

        scene = fault.scene
        reading = max(
            self.readings,
            key=lambda one: self.textbook.fit(scene.X, scene.y, one)(scene.queries)[1].sum(),
        )
        if fault.kind not in ("endless", "random", "reuse"):
            scene = self._shrunk(scene, failing, [reading])
            try:
                self.code.run(scene)
            except Fault as smaller:
                fault = smaller  # its words have the small scene's sizes
        example = Example(scene.X, scene.y, scene.queries[0], None, None, scene.queries)
        return self._report(reading, example=example, fault=str(fault), line=fault.line)

    def _smallest(
        self, failing: Failing, reading: Version, version: Version | None
    ) -> Scene | None:
        def safely(scene: Scene) -> Bools:
            with suppress(Fault):
                return failing(scene)
            return np.zeros(len(scene.queries), bool)

        versions = [reading, version] if version else [reading]
        known = sorted(
            (one.scene for one in self.trials if one.differs(reading).any()), key=self._size
        )
        scenes = (one for one in chain(known, self._further(reading)) if safely(one).any())
        found: list[Scene] = []
        for scene in islice(scenes, _STARTS):
            found.append(self._shrunk(scene, safely, versions))
            if self._size(found[-1]) == (2, 0, False):
                break
        return min(found, key=self._size, default=None)

    def _size(self, scene: Scene) -> tuple[int, int, bool]:
        """Its features, how many points it has too many, and whether any value is not round."""
        surplus = max(len(scene.y) - max(SMALL, self.textbook.fewest_points() + 1), 0)
        return scene.X.shape[1], surplus, not is_round(scene, self.textbook.unit())

    def _further(self, reading: Version) -> Iterator[Scene]:
        for recipe in RECIPES[:24]:
            with suppress(Fault):
                if trial := self._trial(recipe, {reading: reading}):
                    yield trial.scene

    def _shrunk(self, scene: Scene, failing: Failing, versions: Iterable[Version]) -> Scene:
        def places(X: Floats, y: Ints) -> Floats:
            if not self._is_fair(Scene(X, y, X)):
                return X[:0]
            return draw_queries(X, [self.textbook.fit(X, y, one) for one in versions], self._random)

        return Shrinker(scene, failing, places, self.textbook.unit()).shrink(bool(self.labels))

    def _is_fair(self, scene: Scene) -> bool:
        return len(scene.y) >= self.textbook.fewest_points() and len(set(scene.y)) > 1

    def _run_briefly(self, scene: Scene) -> Answers:
        """A smaller scene takes no longer, unless it never ends."""
        return self.code.run(scene, seconds=max(0.2, 3 * self.code.slowest))

    def _share_wrong(self, reading: Version) -> float:
        wrong = sum(one.differs(reading).sum() for one in self.trials)
        return float(wrong / (1 + wrong + sum(one.matches(reading).sum() for one in self.trials)))

    def _on_page(self, scene: Scene, reading: Version) -> Ints:
        """The labels that the page will show in its working."""
        classes = len(set(scene.y))
        priors = np.ones(classes) if "priors" in self.textbook.stated else None
        model = replace(
            self.textbook.model, priors=priors, **self.textbook.options(reading, classes)
        )
        return np.asarray(model.fit(scene.X, scene.y).predict(scene.queries))

    def _extent(self) -> list[str]:
        queries = sum(len(one.answers) for one in self.trials)
        labels = f", with the labels {', '.join(map(str, self.labels))}" if self.labels else ""
        return [f"It was tried at {queries:,} places in {len(self.trials)} scenes{labels}."]

    def _report(
        self,
        reading: Version,
        example: Example | None = None,
        notes: Sequence[str] = (),
        **found: Any,
    ) -> Report:
        textbook = self.textbook
        options = textbook.options(reading, len(set(example.y)) if example else 2)
        taken = [words for one, words in textbook.conventions.items() if one in reading]
        if taken and not found.get("fault"):
            notes = [*notes, f"As in the code, {' and '.join(taken)}."]
        return Report(
            textbook.classifier | options,
            "priors" in textbook.stated,
            example,
            notes=[*notes],
            **found,
        )
