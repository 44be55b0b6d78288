"""A student who does a lesson through the page's own controls, and looks at every step."""

import re
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

LOOK = Path(__file__).with_name("look_at_step.js").read_text(encoding="utf-8").rstrip(";\n")
RIGHT_ANSWERS = """(async () => {
  const load = (path) => import(new URL(path, main));
  const { deck } = (await load("state/state.js")).store.scene;
  const scene = deck.scenes[deck.at];
  const { question } = scene.slide;
  const form = (await load("lessons/marker/measures.js")).formOf(question);
  const { signal } = new AbortController();
  return [form, form === "goal" ? [] : (await it.rightAnswers(scene, question, signal)).values];
})()"""
NUMBER = re.compile(r"(?<![\w.])([-−]?\d+(?:\.\d+)?)(%?)(?![\d.]*σ)")


def mentions(texts, value):
    """Those that hold the number, exactly or to two digits or more."""

    def is_it(digits, percent):
        written = float(digits.replace("−", "-"))
        is_rounded = len(digits.lstrip("-−0.").replace(".", "")) > 1 and ("." in digits or percent)
        slack = 0.5 * 10 ** -len(digits.partition(".")[2]) if is_rounded else 0
        return abs(written - value * (100 if percent else 1)) <= slack + 1e-9

    return [text for text in texts if any(is_it(*number) for number in NUMBER.findall(text))]


class Student:
    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        self.question = self.page.locator(".question")
        # Where the plots are, for each number of them.
        self.boxes = {}

    def look(self):
        """What is on screen, once it has been found to be in order."""
        self.page.wait_for_function(
            "(awaited) => !document.querySelector(awaited)",
            arg="#plots:not([aria-busy=false]), #lesson :is(.awaited, [aria-busy=true])",
        )
        seen = self.lab.module("state/state.js", f"({LOOK})(it, main)")
        assert seen["faults"] == []
        assert self.boxes.setdefault(seen["plots"], seen["box"]) == seen["box"]
        return seen

    def do_lesson(self):
        """From its first step, which is on screen, to its ending."""
        steps = self.lab.scene["deck"]["scenes"]
        for at, step in enumerate(steps):
            try:
                self.do_step(step, f"Step {at + 1} of {len(steps)}")
            except AssertionError as error:
                error.add_note(f"In step {at + 1}, “{step['slide']['name']}”")
                raise
            box = self.page.locator("#plots").bounding_box()
            self.page.locator(".card-foot .next").click()
        expect(self.page.locator("#lesson h2")).to_have_text("Lesson done")
        assert self.page.locator("#plots").bounding_box() == box
        asked = sum(bool(step["slide"]["question"]) for step in steps)
        expect(self.page.locator(".hand-in")).to_contain_text(f"{asked} of {asked} right")
        expect(self.page.locator(".dot:has(.glyph)")).to_have_count(len(steps))

    def do_step(self, step, position):
        heading = self.page.locator("#lesson h2")
        expect(heading).to_have_text(f"{position}: {step['slide']['name']}")
        seen = self.look()
        assert seen["isAtHeading"]
        question = step["slide"]["question"]
        if not question:
            return
        form, rights = self.lab.module("lessons/marker/marking.js", RIGHT_ANSWERS)
        assert self.leaks(seen, step, form, rights) == []
        if form == "goal":
            expect(
                self.question.locator(".goal[aria-busy=false]:not([data-reached])")
            ).to_be_visible()
            self.reach_goal(step, question["given"])
        else:
            give, wrong, right = self.answers(step, form, rights)
            give(wrong)
            self.expect_verdict("wrong")
            assert self.lab.module("state/state.js", "it.store.scene.hide") == step["hide"]
            give(right)
        self.expect_verdict("right")
        assert self.look()["isExplained"]

    def expect_verdict(self, state):
        verdict = self.question.locator(".verdict")
        verdict.wait_for()
        expect(verdict).to_have_attribute("data-state", state)

    @staticmethod
    def leaks(seen, step, form, rights):
        """What gives the answer away."""
        question = step["slide"]["question"]
        found = ["the explanation"] if seen["isExplained"] else []
        found += ["a marked choice"] if seen["isMarked"] else []
        if form in ("number", "share", "count"):
            return found + [text for value in rights for text in mentions(seen["results"], value)]
        if form == "shape":
            return found + [text for text in seen["results"] if text in rights]
        # The regions on screen say nothing of those under other settings.
        is_as_shown = set(question["given"]) <= {"show"}
        in_regions = ("label", "place_in_region", "place_on_boundary", "place_misclassified")
        if form != "choice" and question["measure"] in in_regions and is_as_shown:
            found += ["the regions"] if seen["hasRegions"] else []
        return found + [text for text in seen["results"] if form == "class" and "point is" in text]

    def answers(self, step, form, rights):
        """How an answer is given, a wrong one, and a right one."""
        if form == "place":
            return self.mark, *self.places(step, np.array(rights))
        if form in ("number", "share", "count"):
            wrong = (rights[0] + 0.43) % 1 if form == "share" else 2 * abs(max(rights)) + 17
            return self.type, wrong, rights[0]
        options = self.question.locator(".option")
        names = [name or "Rejected" for name in rights] if form != "choice" else []
        texts = options.all_text_contents()
        right = [at for at, text in enumerate(texts) if text in names] or rights
        wrong = next(at for at in range(len(texts)) if at not in right)
        return lambda at: options.nth(at).click(), wrong, right[0]

    def type(self, value):
        self.question.get_by_role("textbox").fill(f"{value:.6g}")
        self.question.get_by_role("button", name="Check").click()

    @staticmethod
    def places(step, rights):
        """The place that is farthest from any right one, and the right one farthest from that."""
        if step["slide"]["question"]["measure"] in (
            *("place_of_nearest", "place_of_support_vector", "place_misclassified"),
            "place_unfaithful",
        ):
            others = np.array(step["points"])[:, step["axes"]]
        else:
            ticks = [np.linspace(low, high, 12)[1:-1] for low, high in step["view"]]
            others = np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, len(ticks))
        widths = np.ptp(step["view"], axis=1)
        gaps = np.linalg.norm((others[:, None] - rights) / widths, axis=-1)
        middle = np.linalg.norm((rights - np.median(rights, axis=0)) / widths, axis=-1)
        return others[gaps.min(axis=1).argmax()], rights[middle.argmin()]

    def pixel(self, place):
        return self.lab.module(
            "stage/plots.js",
            """(([{ frame, canvas }]) => {
              const { left, top } = canvas.getBoundingClientRect();
              const [x, y] = frame.pixel(argument);
              return [left + x, top + (argument.length > 1 ? y : frame.centre[1])];
            })(it.plots)""",
            [float(value) for value in place],
        )

    def mark(self, place):
        marked = self.question.locator(".marked")
        before = marked.text_content()
        self.page.touchscreen.tap(*self.pixel(place))
        expect(marked).not_to_have_text(before)
        self.question.get_by_role("button", name="Check").click()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def reach_goal(self, step, given):
        """Sets what the question gives as its solution."""
        lab, names = self.lab, [one["name"] for one in step["classes"]]
        for setting, value in given.items():
            if setting == "classifier":
                self.set_options(step, value)
            elif setting == "priors":
                lab.type(f"Prior of {names[0]}", value[0])
            elif setting == "reject":
                lab.type("Loss of rejecting", value)
            elif setting == "loss":
                for truth, decided in np.argwhere(np.not_equal(value, step["loss"])):
                    label = f"Loss of deciding {names[decided]} when the truth is {names[truth]}"
                    lab.type(label, value[truth][decided])
            elif setting == "query":
                self.drag(self.pixel(step["query"]), self.pixel(value))
            elif setting == "truth":
                self.move_means(step["truth"], value)
            elif setting == "plane":
                lab.plane({"pca": "Principal components", "fisher": "Fisher"}[value["kind"]])
            elif setting == "boundary":
                self.draw(step, *value["lines"][0]["path"])
            else:
                assert setting == "show", f"the student cannot set {setting}"

    def set_options(self, step, classifier):
        kinds = self.lab.module("scene/catalogue.js", "it.catalogue.classifiers")
        (options,) = (kind["options"] for kind in kinds if kind["type"] == classifier["type"])
        values = classifier["options"][classifier["type"]]
        for option in options:
            name = option["name"]
            if name in values and f"classifier:{name}" in step["slide"]["controls"]:
                if option["choices"]:
                    self.lab.choose(option["label"], option["choices"][values[name]])
                else:
                    self.lab.type(option["label"], values[name])

    def move_means(self, before, after):
        handles = self.lab.module(
            "tools/handles.js",
            """(async () => {
              const { store } = await import(new URL("state/state.js", main));
              const [{ frame, canvas }] = (await import(new URL("stage/plots.js", main))).plots;
              const { left, top } = canvas.getBoundingClientRect();
              return it.handlesOf(store.scene, 0, frame)
                .filter(({ marks }) => marks?.[0].label === "mean")
                .map(({ pixel: [x, y] }) => [left + x, top + y]);
            })()""",
        )
        for handle, old, new in zip(handles, before, after, strict=True):
            if (mean := new["components"][0]["mean"]) != old["components"][0]["mean"]:
                self.drag(handle, (self.pixel(mean)[0], handle[1]))

    def draw(self, step, start, end):
        """The part of a straight line that is in view."""
        line = np.add(start, np.linspace(-2, 3, 501)[:, None] * np.subtract(end, start))
        low, high = np.transpose(step["view"])
        inside = line[((line > low) & (line < high)).all(axis=1)]
        self.drag(self.pixel(inside[len(inside) // 10]), self.pixel(inside[-len(inside) // 10]))
