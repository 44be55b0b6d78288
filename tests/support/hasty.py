"""The monkey's hasty steps, which do not wait for the page, and the checks that none is dropped."""

import math
import time

from tests.support.browser import Screen

PANELS = ("#data", "#classifier", "#working")
NUMBERS = ["2", "3", "7", "25", "60", "0.5", "0.2"]
FIELDS = ":is(.slider, .option, .distribution, .loss) input.number"
# These change the scene alone, and by no answer of the server's.
PRESSED = (
    ":is(input[type=range], .option [type=checkbox], .list-control button, .distribution button,"
    " button:has([href='#icon-dice']))"
)
NAMES = """(selector) => [...document.querySelectorAll(selector)]
  .filter((one) => one.checkVisibility() && !one.disabled)
  .map((one) => one.ariaLabel ?? one.labels[0].textContent)"""
# Scrolls to a control, and gives a pixel at which nothing covers it.
AIM = """([selector, name, share]) => {
  const control = [...document.querySelectorAll(selector)]
    .find((one) => (one.ariaLabel ?? one.labels?.[0]?.textContent) === name);
  if (!control) return null;
  control.scrollIntoView({ block: "center", inline: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const pixel = [x + share * width, y + height / 2];
  return control.contains(document.elementFromPoint(...pixel)) ? pixel : null;
}"""
SLIDERS = """[...document.querySelectorAll(".slider:has([type=range]):has(.number)")].map((one) => {
  const [range, field] = ["[type=range]", ".number"].map((part) => one.querySelector(part));
  return [field.ariaLabel, field.value, range.ariaValueText];
})"""
# The view grows to hold each sample that arrives, and haste skips one.
MAY_DIFFER = {"view", "layout"}


class Hasty:
    def __init__(self, monkey):
        self.monkey, self.lab, self.page = monkey, monkey.lab, monkey.page
        self.dice, self.screen = monkey.dice, Screen(monkey.page)
        catalogue = self.lab.module("scene/catalogue.js", "it.catalogue")
        # What the scene says of each preset and data set, by its title.
        self.sources = {one["title"]: {"name": one["name"]} for one in catalogue["presets"]}
        self.sources |= {one["title"]: {} for one in catalogue["datasets"]}
        self.patience_seconds = 60
        # How many outcomes were compared.
        self.compared = 0

    def check_sliders(self):
        for name, *texts in self.page.evaluate(SLIDERS):
            try:
                shown, value = (float(text.replace("−", "-")) for text in texts)
            except ValueError:
                continue  # A word such as "auto", or a power of ten.
            is_same = math.isclose(shown, value, rel_tol=2e-3)
            assert is_same, f"the field {name} shows {shown}, and its slider {value}"

    def tap(self, selector, name, share=0.5):
        """Gives whether the control was there to tap."""
        pixel = self.page.evaluate(AIM, [selector, name, share])
        if pixel:
            self.screen.clock = time.time()
            self.screen.tap(pixel)
        return bool(pixel)

    def type(self, name, text):
        self.page.get_by_label(name, exact=True).first.select_text()
        self.page.keyboard.type(text)

    def scene_at_rest(self):
        self.lab.module(
            "state/state.js",
            """new Promise(function look(done) {
              setTimeout(() => (it.ui.awaited ? look(done) : done()), 50);
            })""",
        )
        self.lab.settle().frame()
        return self.lab.scene

    def type_then_tap(self):
        """In one panel, where controls share their values."""
        self.monkey.recover()
        self.lab.module("stage/playing.js", "it.pause()")
        self.monkey.open_panel("data")
        self.monkey.press(self.dice.choice(["Errors", "Risk"]))
        self.scene_at_rest()
        pairs = [
            [self.page.evaluate(NAMES, f"{panel} {kind}") for kind in (FIELDS, PRESSED)]
            for panel in PANELS
        ]
        if pairs := [pair for pair in pairs if all(pair)]:
            field, control = map(self.dice.choice, self.dice.choice(pairs))
            text, share = self.dice.choice(NUMBERS), self.dice.uniform(0.2, 0.6)
            self.monkey.note(field, text, control)
            self.compare_with_patience(field, text, control, share)

    def compare_with_patience(self, field, text, control, share=0.5):
        """The tap must do what it would have done after Enter and a pause."""
        before = self.lab.scene
        self.lab.module("state/state.js", "void (window.start = it.store.settled)")
        self.type(field, text)
        self.page.keyboard.press("Enter")
        typed = self.scene_at_rest()
        erased = [key for key in before if before[key] and typed[key] is None]
        assert not erased, f"typing in {field} erased the scene's {erased}"
        if not self.tap(PRESSED, control, share):
            return
        patient = self.scene_at_rest()

        self.lab.module("state/state.js", "it.store.commit(start)")
        self.scene_at_rest()
        self.type(field, text)
        if not self.tap(PRESSED, control, share):
            self.page.keyboard.press("Enter")
            return
        hasty = self.scene_at_rest()
        self.check_sliders()
        differing = [key for key in hasty if hasty[key] != patient[key] and key not in MAY_DIFFER]
        assert not differing, f"a tap straight after typing gave other {differing}"
        self.compared += 1

    def change_scenes_while_away(self):
        self.monkey.recover()
        self.monkey.open_panel("data")
        self.monkey.press("Examples")
        titles = list(self.sources)
        steps = [self.dice.choice(titles)]
        for _ in range(self.dice.randint(1, 3)):
            steps.append(self.dice.choice([self.dice.choice(titles), 30, 90, "die", "click"]))
        self.monkey.note(*steps)
        self.check_arrival(*steps)

    def check_arrival(self, *steps):
        """With the server away, takes steps: a title of data, a size, "die" or "click". Once it is
        back, the last data that was chosen is loaded or offered, with its size and seed."""
        network, keyboard = self.monkey.network, self.page.keyboard
        network.fault, network.only = "dropped", ""
        wanted = {}
        for step in steps:
            self.lab.frame()
            has_controls = self.lab.field("Size").count()
            if step == "click":
                self.page.locator("#surface").focus()
                keyboard.press("a")
                self.page.mouse.click(*self.lab.middle())
            elif step == "die":
                seed = has_controls and int(self.lab.field("Seed").input_value())
                if self.tap(PRESSED, "Next seed"):
                    wanted["seed"] = seed + 1
            elif isinstance(step, str):
                self.page.locator("#data").get_by_role("button", name=step, exact=True).click()
                wanted = {"title": step} | self.sources[step]
            elif has_controls:
                self.type("Size", str(step))
                wanted["size"] = step
        self.page.evaluate("document.activeElement.blur()")
        network.recover()

        offer = self.page.locator("#notice").get_by_role("button", name=f"Load {wanted['title']}")
        deadline = time.monotonic() + self.patience_seconds
        while True:
            if offer.count():
                offer.click()
            scene = self.scene_at_rest()
            found = {"title": scene["title"]} | (scene["preset"] or {})
            if wanted.items() <= found.items():
                break
            assert time.monotonic() < deadline, f"asked for {wanted}, and got {found}"
        self.compared += 1
