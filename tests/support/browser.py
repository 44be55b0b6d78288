"""The page in real Chromium, driven as a user would drive it."""

import json
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# What opens each menu, and the controls in it.
MENUS = {
    "Lesson menu": "Show all controls|Show only this step's controls|Reset this step",
    "Menu": "Share|Export|Recent|Keyboard shortcuts|Open a file|Edit this deck|Make a deck",
    "Plane": "Through three rows…|Other axes and slices…|Fit on the axes alone",
    "More tools": "Brush|Move|Relabel|Pan|Clear|Edit the classes|Draw a boundary|Straight boundary",
    "View": "Zoom in|Zoom out|Fit the view to the data|Confidence|Misclassified|Bayes boundary"
    "|Model|Refits|Disagreement|Gridlines|Hide the verdict|Hide the regions|Hide the errors",
}
IMPORTS = ("Load", "Use as the test set")
# In one task, since the menu may be closing of its own accord.
LEAVE_MENU = """void (it.ui.dropdown && (
  document.querySelector(".dropdown:has(> .popup) > button")?.focus(), it.setUi({ dropdown: null })
))"""


@contextmanager
def chromium():
    """One on the PATH, or else Playwright's own. The shell has no window to draw, so is quicker."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--enable-unsafe-swiftshader", "--process-per-site"],
        )
        yield browser
        browser.close()


def menu_of(name):
    return next((menu for menu, names in MENUS.items() if name in names.split("|")), None)


def scene_of(**fields):
    return {"format": "boundary-lab-scene", "version": 2} | fields


class Screen:
    """Real touch input. Its events carry times of their own, so a busy machine changes nothing."""

    def __init__(self, page):
        self.page, self.clock = page, time.time()
        self.session = page.context.new_cdp_session(page)

    def touch(self, *steps, rest=0.0):
        """Each step has a pixel for each finger. The fingers may rest before they move, and they
        stop before they lift, so that the page does not glide on."""
        self.send("touchStart", steps[0], 0.1)
        self.clock += rest
        for step in steps[1:]:
            self.send("touchMove", step, 0.02)
        self.send("touchEnd", [], 0.1)

    def send(self, kind, pixels, after):
        self.clock += after
        # The browser would hold back an event from the future.
        time.sleep(max(self.clock - time.time(), 0))
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(pixels)]
        event = {"type": kind, "touchPoints": fingers, "timestamp": self.clock}
        self.session.send("Input.dispatchTouchEvent", event)
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def tap(self, pixel):
        self.touch([pixel])

    def swipe(self, pixel, across, down, rest=0.0):
        x, y = pixel
        self.touch(*[[(x + across * at / 4, y + down * at / 4)] for at in range(5)], rest=rest)

    def spread(self, pixel, before, after):
        """Two fingers, so many pixels to each side."""
        x, y = pixel
        self.touch(*[[(x - gap, y), (x + gap, y)] for gap in np.linspace(before, after, 4)])


class Lab:
    """One tab."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        # Chromium logs the status by which a server asks for a table again.
        self.logged, self.allowed, self.addresses = [], ["status of 409"], []
        page.on("pageerror", lambda error: self.logged.append(error.stack or str(error)))
        page.on("console", lambda line: line.type == "error" and self.logged.append(line.text))
        page.on("request", lambda request: self.addresses.append(request.url))

    def allow_errors(self, words):
        """Those with these words, also if they arrive after the test's last step."""
        self.allowed.append(words)

    @property
    def errors(self):
        return [text for text in self.logged if not any(words in text for words in self.allowed)]

    def open(self, address=None):
        self.page.goto(address or self.url)
        return self.settle()

    def settle(self):
        """Wait until every answer is on screen."""
        self.page.locator("#plots[aria-busy=false]").wait_for(state="attached")
        return self

    def module(self, path, expression, argument=None):
        """Evaluate `expression` with one of the page's modules as `it`."""
        return self.page.evaluate(
            f"""async (argument) => {{
              const main = document.querySelector("script[type=module]").src;
              const it = await import(new URL("{path}", main));
              return {expression};
            }}""",
            argument,
        )

    @property
    def scene(self):
        return json.loads(self.module("state/state.js", "JSON.stringify(it.store.scene)"))

    @property
    def k(self):
        """As it is set for the first plot."""
        return self.scene["classifiers"][0]["options"]["knn"]["k"]

    def ui(self, name):
        """A field of the page's state. Steps decide by this, since the panels follow it a frame
        later, and later still after a drag or while a training plays."""
        return self.module("state/state.js", "it.ui[argument]", name)

    def frame(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def reach(self, control, name):
        """Opens the menu, panel or section that holds a control, unless it is on screen already."""
        is_of_test_point = name.startswith("Test point ") or name == "Remove the test point"
        if is_of_test_point and self.page.locator("summary", has_text="Step by step").count():
            self.unfold("Step by step")
        if name in ("Examples", "Points"):
            self.show_data()
        if menu := menu_of(name):
            self.wait_for_menu(self.ui("dropdown"))
            self.frame()
            if not control.count():
                self.open_menu(menu)
        return control

    def open_menu(self, menu):
        if self.ui("dropdown") != menu:
            self.leave_menu()
            self.page.get_by_role("button", name=menu, exact=True).click()
        self.wait_for_menu(menu)
        return self

    def leave_menu(self):
        self.module("state/state.js", LEAVE_MENU)
        self.wait_for_menu(None)

    def wait_for_menu(self, menu):
        """Until this one is open, or none is."""
        popup = self.page.locator(f'.popup[aria-label="{menu} choices"]' if menu else ".popup")
        popup.wait_for(state="attached" if menu else "detached")

    def button(self, name):
        control = self.page.get_by_role("button", name=name, exact=True)
        return control if name == "Model" else self.reach(control, name)

    def show_data(self):
        """The panel narrows the plot, which then asks for the map of its new view."""
        if not self.ui("isDataOpen") and (opener := self.page.locator(".data-button")).count():
            self.leave_menu()
            opener.click()
            self.settle()
        return self

    def lesson(self, file, step=1):
        """Opens it from the course, which a phone's card has in its menu."""
        self.leave_menu()
        if self.module("state/state.js", "Boolean(it.store.scene.deck?.isEditing === false)"):
            self.open_menu("Lesson menu").page.locator(".popup").get_by_text("All lessons").click()
        else:
            self.button("Lessons").click()
        with self.loading():
            self.page.locator(f'.lesson-tile[data-file^="{file}"]').click()
        if step > 1:
            self.page.locator(".dot").nth(step - 1).click()
        return self.settle()

    def gallery(self, *names):
        """Presses buttons of the gallery: classifiers, or ways to compare them."""
        for name in names:
            self.leave_menu()
            if not self.ui("isGalleryOpen"):
                self.page.locator(".classifier-button").click()
            self.button(name).click()
            self.frame()
        return self.settle()

    def press(self, *names):
        for name in names:
            if name not in MENUS and not menu_of(name):
                self.leave_menu()
            self.button(name).click()
            self.frame()
        if names[-1] not in MENUS:
            self.leave_menu()
        return self.settle()

    def load(self, name):
        """Press a button that fetches other data: one of a dialog, or else of Data."""
        if name not in IMPORTS and not self.page.locator("dialog[open]").count():
            self.show_data()
        with self.loading():
            self.button(name).click()
        return self.settle()

    @contextmanager
    def loading(self):
        self.module("state/state.js", "void (window.before = it.store.settled)")
        yield
        self.module(
            "state/state.js",
            """new Promise((done, fail) => {
              setTimeout(() => fail(new Error("nothing was loaded")), 20000);
              const look = () => (it.store.settled === before ? setTimeout(look, 10) : done());
              look();
            })""",
        )
        self.settle()

    def field(self, name):
        control = self.page.get_by_label(name, exact=True)
        return control if menu_of(name) else self.reach(control, name)

    def type(self, name, value):
        self.field(name).fill(str(value))
        self.field(name).press("Enter")
        return self.settle()

    def choose(self, name, option):
        self.page.get_by_role("combobox", name=name, exact=True).select_option(label=option)
        return self.settle()

    def slice(self, across=0, up=1):
        """Puts two features of a table on the axes, and leaves their controls open."""
        names = self.show_data().unfold("Axes").scene["features"]
        return self.choose("Across", names[across]).choose("Up", names[up])

    def plane(self, name):
        """Chooses one from the menu."""
        self.open_menu("Plane").page.locator(".popup .menu-item", has_text=name).click()
        self.wait_for_menu(None)
        return self.settle()

    def tick(self, name):
        self.reach(self.page.get_by_role("checkbox", name=name), name).click()
        self.leave_menu()
        return self.settle()

    def share_in_disagreement(self):
        """As the View menu gives it."""
        text = self.open_menu("View").settle().text("#switches")
        self.leave_menu()
        return re.search(r"differ:([\d.]+%)", text)[1]

    def unfold(self, title):
        summary = self.page.locator("summary", has_text=title).first
        if not summary.evaluate("(summary) => summary.parentElement.open"):
            # The page hears of it in a task of its own, and draws the content a frame later.
            heard = summary.evaluate_handle(
                """({ parentElement }) =>
                  [new Promise((done) => parentElement.addEventListener("toggle", done))]"""
            )
            summary.click()
            heard.evaluate("([toggled]) => toggled.then(() => new Promise(requestAnimationFrame))")
        return self

    def text(self, selector):
        """With no white space, of which formulas have none."""
        return "".join(self.page.locator(selector).text_content().split())

    def row(self, title):
        """The cells of a table's row in the working."""
        heading = self.page.get_by_role("rowheader", name=title, exact=True)
        return self.page.locator("#working tr", has=heading).locator("td").all_text_contents()

    def give(self, content, name="table.csv"):
        """Choose a file with the Open button."""
        content = content.encode() if isinstance(content, str) else content
        with self.page.expect_file_chooser() as chooser:
            self.button("Open a file").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def start_from(self, **fields):
        with self.loading():
            self.give(json.dumps(scene_of(**fields)), "scene.json")
        return self

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(name).click()
        return Path(download.value.path()).read_bytes()

    def link(self):
        self.button("Share").click()
        link = self.field("Link").input_value()
        self.press("Close")
        return link

    def figure(self, plot=0):
        """What Plotly was given to draw."""
        return (
            self.page.locator(".figure")
            .nth(plot)
            .evaluate("({data, layout}) => JSON.parse(JSON.stringify({data, layout}))")
        )

    def traces(self, meta, plot=0):
        return [trace for trace in self.figure(plot)["data"] if trace.get("meta") == meta]

    def marks(self):
        """The working that the canvas draws under the points, with paths in the data's units."""
        return self.module(
            "stage/layers.js",
            """(async () => {
              const { frame } = (await import(new URL("stage/plots.js", main))).plots[0];
              const places = ({ path }) => path.map((pixel) => frame.exactPlace(pixel));
              return it.workingMarks(argument, 0, frame).map((m) => ({ ...m, path: places(m) }));
            })()""",
            self.scene,
        )

    def labels(self, plot=0):
        """The texts that the canvas has written on a plot."""
        return self.module("stage/plots.js", "it.plots[argument].texts", plot)

    def ringed(self):
        """The points that the first plot rings as misclassified."""
        return self.module(
            "state/state.js",
            """(await import(new URL("plot/dots.js", main)))
                 .misclassifiedIn(it.store.scene, it.answers.plots[0].map.recent)""",
        )

    def view(self, plot=0):
        """Of the axes, which keep up with a gesture while the regions are only sketched."""
        axes = self.page.locator(".area > .axes").nth(plot)
        return axes.evaluate("({layout}) => [layout.xaxis.range, layout.yaxis.range]")

    def pixel(self, place, plot=0):
        """Where a place on Plotly's axes is in the window."""
        box = self.page.locator(".area > canvas").nth(plot).bounding_box()
        margin = self.page.locator(".figure").nth(plot).evaluate("({layout}) => layout.margin")
        left, top, right, bottom = (margin[side] for side in "ltrb")
        shares = [
            (at - low) / (high - low)
            for at, (low, high) in zip(place, self.view(plot), strict=True)
        ]
        return (
            box["x"] + left + shares[0] * (box["width"] - left - right),
            box["y"] + top + (1 - shares[1]) * (box["height"] - top - bottom),
        )

    def middle(self, locator=None):
        """Of the first plot, unless another element is given."""
        box = (locator or self.page.locator("#surface")).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *places, **options):
        for place in places:
            self.page.mouse.click(*self.pixel(place), **options)
        return self.settle()

    def drag(self, start, end, plot=0, release=True):
        start, end = self.pixel(start, plot), self.pixel(end, plot)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        if release:
            self.page.mouse.up()
        return self.settle()

    def drawn_at(self, place, plot=0):
        """The name of the region whose rings Plotly has around `place`."""
        for trace in self.traces("region", plot):
            x, y = (
                np.array(trace[axis], dtype=float) - at
                for axis, at in zip("xy", place, strict=True)
            )
            spanning = (y[:-1] * y[1:] <= 0) & ((y[:-1] > 0) != (y[1:] > 0))
            crossing = (x[:-1] * y[1:] - x[1:] * y[:-1]) * (y[1:] - y[:-1]) > 0
            if (spanning & crossing).sum() % 2:
                return trace["name"]
        return None

    def ink_at(self, place, plot=0):
        """The colour that the canvas has at `place`, as #rrggbbaa."""
        channels = (
            self.page.locator(".area > canvas")
            .nth(plot)
            .evaluate(
                """(canvas, [x, y]) => {
              const {left, top} = canvas.getBoundingClientRect();
              const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
              copy.drawImage(canvas, 0, 0);
              const at = [x - left, y - top].map((pixel) => pixel * devicePixelRatio);
              return [...copy.getImageData(...at, 1, 1).data];
            }""",
                self.pixel(place, plot),
            )
        )
        return "#" + bytes(channels).hex()
