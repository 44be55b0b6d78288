"""The check: sift the right readings by the code's answers, and if none is left, the wrong ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from boundary_lab.budget import if_time_allows
from boundary_lab.checking.examples import Examples, seconds_to_report
from boundary_lab.checking.like import read_like
from boundary_lab.checking.report import Example, Report
from boundary_lab.checking.running import Code, Fault
from boundary_lab.checking.textbook import Version, Working
from boundary_lab.checking.trials import Examiner, Trial

_FAR = 0.3  # as a share of the answers, half of which are at a boundary
_SECONDS_FOR_AN_EXAMPLE = 8
_NOT_NAMED = "Time ran out before all the usual mistakes were tried, so this one has no name."


def check(thing: Any, like: Mapping[str, Any]) -> Report:
    textbook = read_like(like)
    examiner = Examiner(Code(thing), textbook)
    try:
        if right := examiner.sift({one: one for one in examiner.readings}):
            examiner.use_twice()
            return _agreement(examiner, right[0])
        if not all(map(examiner.share_wrong, examiner.readings)):
            raise ValueError("Code cannot be checked with these options: too little is settled.")
        examiner.repeat()
        return _difference(examiner)
    except Fault as fault:
        return _fault(examiner, fault)


def _agreement(examiner: Examiner, reading: Version) -> Report:
    trials, labels = examiner.trials, examiner.labels
    extent = f"{sum(len(one.answers) for one in trials):,} places in {len(trials)} scenes"
    extent += f", with the labels {', '.join(map(str, labels))}" if labels else ""
    report = _report(examiner, reading)
    return replace(report, notes=[f"It was tried at {extent}.", *report.notes])


def _difference(examiner: Examiner) -> Report:
    # Code that is far from every reading says nothing about its conventions.
    closest = min(examiner.readings, key=lambda one: min(examiner.share_wrong(one), _FAR))
    named, lack_of_time = None, [_NOT_NAMED]
    with if_time_allows(_SECONDS_FOR_AN_EXAMPLE + seconds_to_report(examiner.code)):
        named, lack_of_time = _named(examiner), []
    reading, wrong, mistake = named or (closest, None, None)
    examples, code, textbook = Examples(examiner, reading, wrong), examiner.code, examiner.textbook
    scene = examples.of_difference()
    trial = Trial(scene, code.run(scene), textbook)
    at, plain = int(trial.differs(reading).argmax()), examiner.readings[0]
    # The code's conventions are known only if its mistake is.
    reading = plain if not wrong and trial.differs(plain)[at] else reading
    working: Working = {}
    decide = textbook.fit(scene.X, scene.y, reading, working)
    expected, working = int(decide(scene.queries[[at]])[0][0]), dict(working)
    clues = []
    with if_time_allows(seconds_to_report(code) / 2):
        clues = [] if wrong else examples.clues(scene, at)
    clues += ["The textbook works on standardised features."] * textbook.standardizes(reading)
    code.run(scene)  # so that `ask_again` is about these points
    example = Example(
        *(scene.given_X, scene.y, scene.queries, scene.queries[at]),
        expected=expected,
        got=float(trial.answers[at]),
        working={name: values.squeeze() for name, values in working.items()},
        by_textbook=lambda rows: decide(rows)[0],
        by_code=lambda rows: code.ask_again(replace(scene, queries=rows)),
    )
    report = _report(examiner, reading, example)
    return replace(report, mistake=mistake, notes=[*clues, *lack_of_time, *report.notes])


def _named(examiner: Examiner) -> tuple[Version, Version, str] | None:
    """A reading, a wrong version of it that the code agrees with, and the words for that."""
    mistakes, common = examiner.textbook.mistakes(), examiner.textbook.common
    singles = [(one,) for one in mistakes]
    pairs = [
        (one, other)
        for at, one in enumerate(common)
        for other in mistakes
        if other not in common[: at + 1]
    ]
    for tried in (singles, pairs):
        parts = {own.union(names): (own, names) for own in examiner.readings for names in tried}
        left = examiner.sift({version: own for version, (own, _) in parts.items()})
        if left := [one for one in left if _explains(examiner.trials, one, parts[one][0])]:
            # Some cannot be told apart, as one voter and two of which the nearer breaks the tie.
            words = dict.fromkeys(
                " ".join(mistakes[name] for name in parts[one][1]) for one in left
            )
            return parts[left[0]][0], left[0], " Or: ".join(words)
    return None


def _explains(trials: list[Trial], version: Version, reading: Version) -> bool:
    """A version must not agree just by settling nothing where the code goes wrong."""
    is_explained = np.concatenate([one.matches(version)[one.differs(reading)] for one in trials])
    return bool(is_explained.sum() >= 3 and is_explained.mean() > 0.25)


def _fault(examiner: Examiner, fault: Fault) -> Report:
    def settled(reading: Version) -> int:
        return int(examiner.textbook.fit(scene.X, scene.y, reading)(scene.queries)[1].sum())

    scene = fault.scene
    if fault.kind == "state":  # no one scene shows it
        return replace(_report(examiner, examiner.readings[0]), fault=str(fault), line=fault.line)
    reading = max(examiner.readings, key=settled)
    fault = Examples(examiner, reading).of_fault(fault)
    example = Example(
        fault.scene.given_X, fault.scene.y, fault.scene.queries, fault.scene.queries[0]
    )
    return replace(_report(examiner, reading, example), fault=str(fault), line=fault.line, notes=[])


def _report(examiner: Examiner, reading: Version, example: Example | None = None) -> Report:
    textbook = examiner.textbook
    options = textbook.options(reading, len(set(example.y)) if example else 2)
    taken = [words for one, words in textbook.conventions.items() if one in reading]
    notes = [f"Where books differ, this takes it that {' and '.join(taken)}."] if taken else []
    return Report(textbook.classifier | options, "priors" in textbook.stated, example, notes=notes)
