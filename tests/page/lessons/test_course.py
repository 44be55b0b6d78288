"""What holds for every lesson of the course."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from boundary_lab.api.catalogue import catalogue
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.formulas import typeset
from tests.support.lessons import FOLDER, LABS, steps_of

FORMULA = re.compile(r"\$\$?(.+?)\$\$?")
# The control that changes each setting. The test point and a distribution have handles instead.
CONTROLS = {
    "priors": "risk:priors",
    "loss": "risk:loss",
    "reject": "risk:reject",
    "axes": "data:axes",
    "slice": "data:axes",
    "plane": "data:plane",
}


@pytest.fixture(scope="module", params=sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def lesson(path, page):
    return steps_of(path, page)


@pytest.fixture(scope="module")
def questions(lesson):
    return [(step, step.describe()) for step in lesson if step.question]


def length(*texts):
    """In words, of which a formula is one."""
    return len(FORMULA.sub("x", " ".join(texts)).split())


def test_it_has_a_test_of_its_own(path):
    tests = "".join(file.read_text("utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    assert f"def test_{path.stem.replace('-', '_')}(steps" in tests


def test_its_steps_fit_a_phone(lesson):
    assert 4 <= len(lesson) <= 7
    for step in lesson:
        slide = step.slide
        assert 0 < len(slide["name"]) <= 28, slide["name"]
        assert 0 < length(*slide["text"], slide["task"]) <= 60, slide["name"]
        assert slide["controls"] is not None, slide["name"]
        if question := step.question:
            assert 0 < length(question["text"]) <= 40, slide["name"]
            assert 0 < length(question["explanation"]) <= 60, slide["name"]
            for one in [question, *question["choices"], *question["mistakes"]]:
                assert length(one["hint"]) <= 30, one["hint"]


def test_its_words_suit_any_screen(lesson):
    for step in lesson:
        assert "click" not in step.words.lower()
        assert "$" not in FORMULA.sub("", step.words)
        for formula in FORMULA.findall(step.words):
            assert typeset(formula)


def test_it_asks_in_more_than_one_way(path, questions):
    kinds = {"share": "number", "count": "number", "class": "choice", "shape": "choice"}
    assert len(questions) >= 3
    assert (
        len({kinds.get(about["form"], about["form"]) for _, about in questions}) >= 2
        or path in LABS
    )


def test_every_question_has_an_answer_that_no_mistake_gives(questions):
    for step, about in questions:
        name, question = step.slide["name"], step.question
        assert about["faults"] == [], name
        assert all(choice["right"] or choice["hint"] for choice in question["choices"]), name
        if about["form"] in ("number", "share", "count"):
            hints = [step.judge(f"{value:.4g}")["hint"] for value in step.mistakes]
            assert hints == [mistake["hint"] for mistake in question["mistakes"]], name


def test_every_question_hides_its_answer(questions):
    for step, about in questions:
        hidden = {part for part, is_hidden in step.stored["hide"].items() if is_hidden}
        if about["form"] not in ("goal", "code"):
            assert hidden >= set(about["shownBy"]), step.slide["name"]
            assert hidden or step.question["given"], step.slide["name"]


def controls_needed(step):
    """To get from the step as it opens to its goal's solution."""
    for setting, value in step.question["given"].items():
        if setting in CONTROLS and value != step.stored[setting]:
            yield CONTROLS[setting]
        elif setting == "classifier":
            opening, kind = step.stored["classifiers"][0], value["type"]
            if kind != opening["type"]:
                yield "classifier:gallery"
            before, after = (one["options"].get(kind, {}) for one in (opening, value))
            for option in before.keys() | after.keys():
                if before.get(option) != after.get(option):
                    yield "player" if option == "steps" else f"classifier:{option}"


def test_a_goal_has_the_controls_that_reach_it(questions):
    for step, about in questions:
        if about["form"] == "goal":
            offered = step.slide["controls"]
            for control in controls_needed(step):
                assert control in offered or control.partition(":")[0] in offered, control


def test_a_finger_can_slide_to_a_goal(questions):
    """It tells some twenty places apart on a phone's slider."""
    kinds = json.loads(encode(catalogue(Context())))["classifiers"]
    for step, about in questions:
        if about["form"] != "goal" or "classifier" not in step.question["given"]:
            continue
        (kind,) = (one for one in kinds if one["type"] == step.stored["classifiers"][0]["type"])
        (option,) = (
            one for one in kind["options"] if f"classifier:{one['name']}" in step.slide["controls"]
        )
        slider, goal = option["slider"], step.question["goal"]
        spread = np.geomspace if slider["logarithmic"] else np.linspace
        places = spread(slider["low"], slider["high"], 20).tolist()
        settings = [round(place) for place in places] if slider["step"] == 1 else places
        values = (step.measure(**{option["name"]: setting}) for setting in settings)
        assert any(
            goal.get("above", -np.inf) < value < goal.get("below", np.inf) for value in values
        ), step.slide["name"]
