"""Links, figures and the page of `explore`, in Chromium."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.base import clone
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC

import boundary_lab as bl
from tests.support.browser import Lab
from tests.support.server import Server

pytestmark = pytest.mark.long

FEATURES = ["flavanoids", "alcohol"]


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield context.new_page()


@contextmanager
def other_site(html):
    """Gives its port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def test_a_link_opens_with_its_data_and_classifiers(page, wine):
    _, X, y = wine
    classifiers = [{"k": np.int64(7), "standardize": True}, {"type": "gaussian"}]
    with Server() as server:
        link = bl.link(X, y, classifier=classifiers, url=server.url, features=FEATURES)
        with page.expect_response("**/regions") as answer:
            lab = Lab(page, server.url).open(link)
        scene = lab.scene
        assert (scene["points"], scene["features"]) == (X.to_numpy().tolist(), list(X))
        assert (scene["axes"], scene["slice"]) == ([6, 0], X.median().tolist())
        assert [one["type"] for one in scene["classifiers"]] == ["knn", "gaussian"]
        assert scene["classifiers"][0]["options"]["knn"] == {"k": 7, "standardize": True}
        assert (answer.value.status, lab.errors) == (200, [])


def test_a_table_with_text_and_gaps_opens_whole_under_its_own_pipeline(page, houses):
    model, X, y = houses
    with bl.explore(X, y, model, features=["town", "area"], show=False) as explorer:
        lab = Lab(page, explorer.url).open()
        scene, places = lab.scene, [[town, area] for town in range(3) for area in (60, 85, 125)]
        assert (len(scene["points"]), scene["categories"][0]) == (120, ["Ayr", "Bath", "Cork"])
        typical = X.mode().iloc[0].to_dict() | {"age": X.age.median()}
        rows = [typical | {"town": scene["categories"][0][at], "area": up} for at, up in places]
        expected = model.predict(pd.DataFrame(rows)).tolist()
        assert [lab.drawn_at(place) for place in places] == expected
        lab.press("Zoom out").gallery("Nearest mean")
        expect(page.get_by_role("checkbox", name="Standardise")).to_be_checked()
        assert lab.errors == []


def test_the_users_own_options_move_the_map_and_come_back_in_the_model(page, wine):
    _, X, y = wine
    X, places = X[FEATURES], [[across, up] for across in (0.7, 1.7, 2.5, 4) for up in (12, 13, 14)]
    models = {"<b>SVC": SVC(), "SGD": SGDClassifier("log_loss")}
    options = {"C": (0.01, 100), "kernel": ["rbf", "linear"], "loss": ["hinge", "log_loss"]}
    with bl.explore(X, y, models, options=options, show=False) as explorer:
        lab = Lab(page, explorer.url).open()
        lab.type("C", 30)
        with page.expect_response(
            lambda answer: "linear" in (answer.request.post_data or "") and "screen" in answer.url
        ):
            lab.choose("kernel", "linear")
        lab.settle()
        assert (explorer.model.C, explorer.model.kernel) == (30, "linear")
        expected = (
            SVC(C=30, kernel="linear").fit(X, y).predict(pd.DataFrame(places, columns=FEATURES))
        )
        assert [lab.drawn_at(place) for place in places] == expected.tolist()

        lab.press("Errors")
        page.get_by_role("slider", name="Error against C").press("Home")
        expect(lab.field("C")).to_have_value("0.01")
        expect(
            page.get_by_role("button", name="1. <b>SVC, C = 0.01, kernel = linear")
        ).to_be_visible()

        # An option can take a model's probabilities away.
        page.get_by_role("button", name="2. SGD, loss").click()
        lab.tick("Confidence")
        lab.choose("loss", "hinge")
        lab.settle()
        hinge = (
            SGDClassifier(random_state=0).fit(X, y).predict(pd.DataFrame(places, columns=FEATURES))
        )
        assert ([lab.drawn_at(place, 1) for place in places], lab.errors) == (hinge.tolist(), [])


def test_a_link_and_explore_open_on_the_plane_that_python_has(page, wine, houses):
    def opens_on(plane, X, url, address=None):
        lab = Lab(page, url).open(address)
        expect(page.locator(".plane-line")).to_contain_text("% faithful")
        places = plane.transform(X)[::12]
        expected = plane.predictor.model.predict(plane.inverse_transform(places)).tolist()
        assert ([lab.drawn_at(place) for place in places], lab.errors) == (expected, [])

    _, X, y = wine
    with Server() as server:
        link = bl.link(X, y, classifier={"type": "logistic"}, url=server.url)
        opens_on(bl.plane(bl.models.LogisticRegression().fit(X, y), X), X, server.url, link)
    model, X, y = houses
    with bl.explore(X, y, model, show=False) as explorer:
        opens_on(bl.plane(model, X), X, explorer.url)


def test_plotly_shows_names_as_they_are(page):
    names = ["<b>a</b> &amp; %{x}", "$b$ <br>"]
    table = pd.DataFrame([[0, 0], [1, 1]], columns=names)
    figure = bl.plot(lambda rows: np.where(rows[names[0]] < 0.5, *names), table, names)
    page.set_content(figure.to_html())
    page.locator(".legendtext").first.wait_for()
    assert page.locator(".legendtext").all_text_contents() == sorted(names)
    assert page.locator(".xtitle, .ytitle").all_text_contents() == names
    page.locator(".scatterlayer .point").last.hover(force=True)
    assert page.locator(".hovertext").text_content().startswith(f"{names[0]}{names[0]}: 0")


@pytest.mark.parametrize("view", [None, [(0.5, 2e4), (0.005, 200)]])
def test_plotly_keeps_points_on_their_own_colour_on_logarithmic_axes(page, decades, view):
    figure = bl.plot(*decades, confidence=True, view=view)
    page.set_content(figure.update_xaxes(type="log").update_yaxes(type="log").to_html())
    page.locator(".legendtext").first.wait_for()
    on_own_colour = """() => {
      const all = (selector) => [...document.querySelectorAll(`.mlayer ${selector}`)];
      return all(".point").filter((point) => {
        const { e, f } = point.transform.baseVal[0].matrix;
        const under = all(".js-fill").filter((one) => one.isPointInFill(new DOMPoint(e, f)));
        return under.length === 1 && under[0].style.fill === point.style.fill;
      }).length;
    }"""
    assert page.evaluate(on_own_colour) == 300
    across = page.evaluate("document.querySelector('.js-plotly-plot').layout.xaxis.range")
    assert across == pytest.approx([0, 4], abs=0.5)


def agrees(lab, model, X):
    """The share of some places where the page has drawn the label that `model` gives."""
    places = np.random.default_rng(0).uniform(*np.array(lab.view()).T, (30, 2))
    rows = pd.DataFrame(X.median().to_dict() | dict(zip(FEATURES, places.T, strict=True)))
    return np.mean([lab.drawn_at(place) for place in places] == model.predict(rows))


def test_a_pipeline_is_refitted_as_a_point_is_dragged(page, wine):
    model, X, y = wine
    with bl.explore(X, y, model, features=FEATURES, show=False) as explorer:
        lab = Lab(page, explorer.url).open()
        assert agrees(lab, model, X) == 1
        lab.press("Classifier: Pipeline")
        assert page.locator(".gallery .tile").first.get_attribute("aria-label") == "Pipeline"
        assert page.locator(".gallery .tile:has(.region)").count() == 13
        lab.gallery("LDA", "Pipeline")
        assert (lab.press("Share").field("Link").count(), lab.press("Close").errors) == (0, [])
        lab.press("Move").drag(X.loc[158, FEATURES], [0.5, 11.3])
        moved = pd.DataFrame(lab.scene["points"], columns=X.columns)
        assert (moved != X).any(axis=1).sum() == 1
        before = lab.traces("region")
        assert agrees(lab, clone(model).fit(moved, y), X) == 1
        assert lab.press("Undo").traces("region") != before
        assert lab.errors == []
        assert [one for one in lab.addresses if not one.startswith((explorer.url, "data:"))] == []


def test_a_fixed_model_keeps_its_columns_and_its_exceptions_are_shown(page):
    def rule(rows):
        if rows.max() > 2.3:
            raise ValueError("<b>too far</b>")
        return np.where(rows[:, 0] > 1.5, "far", np.where(rows[:, 0] > 0.5, "b", "a"))

    X, y = [[0, 0], [1, 2], [2, 1]], ["a", "b", "b"]
    with bl.explore(X, y, rule, features=[1, 0], show=False) as explorer:
        lab = Lab(page, explorer.url).open()
        assert [lab.drawn_at([1, up]) for up in (0, 1, 2)] == ["a", "b", "far"]
        assert "stays fixed" in page.locator("body").inner_text()
        lab.button("Zoom out").click()
        page.get_by_text("model raised ValueError: <b>too far</b>").first.wait_for()


def test_another_origin_may_frame_the_page_but_reads_nothing(page, wine):
    attempts = """async (url) => {
      const read = (path, options) =>
        fetch(url + path, options).then((response) => response.text(), () => "");
      const post = { method: "POST", body: '{"points": [[0]], "labels": [0]}' };
      const answers = [];
      for (const mode of ["cors", "no-cors"]) {
        answers.push(await read("static/any/catalogue.json", { mode }));
        answers.push(await read("api/v1/model", { mode, ...post }));
      }
      return answers.filter(Boolean).length;
    }"""
    model, X, y = wine
    with (
        bl.explore(X, y, model, show=False) as explorer,
        other_site(f'<iframe src="{explorer.url}" width=1000 height=720></iframe>') as port,
    ):
        for host in ("127.0.0.1", "localhost"):
            page.goto(f"http://{host}:{port}/")
            frame = page.frames[1]
            frame.locator("#plots[aria-busy=false]").wait_for(state="attached")
            assert frame.get_by_text("Pipeline").count()
            assert frame.evaluate(attempts, explorer.url) == 4
            assert page.evaluate(attempts, explorer.url) == 0
            assert page.evaluate("document.querySelector('iframe').contentDocument") is None
        # The browser gives every name under localhost to this machine, as a hostile DNS would.
        assert page.goto(explorer.url.replace("127.0.0.1", "site.localhost")).status == 403
