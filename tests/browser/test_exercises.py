"""Textbook exercises, done as a student would do them."""

from statistics import NormalDist

import numpy as np
import pytest
from playwright.sync_api import expect

TWO = [{"name": "A", "style": 0}, {"name": "B", "style": 1}]


def share(text):
    return float(text.removesuffix("%")) / 100


def marks(lab):
    """All but the test point."""
    return [np.array(mark["path"]) for mark in lab.marks() if "name" not in mark]


def test_two_bells_a_loss_and_a_trial_threshold(lab):
    lab.load("Known").unfold("Axes").choose("Up", "None: one feature")
    for name, mean in (("A", 0), ("B", 1)):
        lab.type(f"Mean of {name} in x₁", mean).type(f"Variance of {name} in x₁", "1/2")
    lab.press("Fit the view to the data", "Errors")
    assert {"0.5", "A taken for B: 11.99%", "B taken for A: 11.99%"} <= set(lab.labels())
    assert lab.row("By integration") == ["23.98%"]
    for trace in lab.traces("error"):
        x, y = (np.array(trace[axis][:-1]) for axis in "xy")
        assert np.trapezoid(y, x) == pytest.approx(0.11988, abs=2e-4)

    lab.press("Risk").type("Loss of deciding B when the truth is A", 0.5)
    assert "0.153" in lab.labels()
    assert (lab.row("A")[-2:], lab.row("B")[-2:]) == (["29.29%", "20.71%"], ["5.78%", "44.22%"])
    risk = "r=λ21P(ω2,R1)+λ12P(ω1,R2)=1×5.78%+0.5×20.71%=0.1613"
    assert lab.text(".worked-risk") == risk
    equation = "g1(x)−g2(x)=lnλ21λ12−2x1+1=ln10.5=0.6931−2x1+0.3069=0x1=0.1534"
    assert equation in lab.press("Model").text("#working")
    least = float(lab.press("Errors").tick("Try another threshold").row("By integration")[1])
    (_, top), (_, bottom) = (lab.pixel([0, y]) for y in reversed(lab.view()[1]))
    height = np.interp(top + 90, [top, bottom], lab.view()[1][::-1])
    for start, end in [(0.153, 0.8), (0.8, -0.4)]:
        lab.drag([start, height], [end, height])
        assert lab.scene["trial"] == pytest.approx(end, abs=0.03)
        assert float(lab.row("Trial")[1]) > least + 0.01


def test_the_rug_can_be_edited(lab):
    lab.load("One feature").press("Remove the test point", "Clear").gallery("QDA")
    lab.click([-1, 0.1], [-0.5, 0.1]).press("B").click([1.5, 0.1], [2, 0.1])
    assert np.ravel(lab.scene["points"]) == pytest.approx([-1, -0.5, 1.5, 2], abs=0.02)
    assert lab.traces("boundary")[0]["x"][0] == pytest.approx(0.5, abs=0.05)


def test_duda_hart_and_storks_eight_points_typed_in(blank):
    blank.press("Points")
    rows = {"A": [[2, 6], [3, 4], [3, 8], [4, 6]], "B": [[1, -2], [3, 0], [3, -4], [5, -2]]}
    for name, own in rows.items():
        blank.choose("Class of the new point", name)
        for x, y in own:
            blank.field("New point x₁").fill(str(x))
            blank.type("New point x₂", y)
    blank.gallery("QDA").press("Model").unfold("More options")
    blank.choose("Estimator", "Maximum likelihood (n)")
    assert "parabolax2=3.514−1.125x1+0.1875x12" in blank.text("#working")
    assert "μ=(3,6)Σ=0.5002" in blank.text("#working")
    for outline, deviations in zip(marks(blank), (1, 2), strict=False):
        squares = ((outline - [3, 6]) ** 2 / [0.5, 2]).sum(axis=1)
        assert squares == pytest.approx(deviations**2, rel=1e-4)

    blank.press("Why", "Place a test point").type("Test point x₁", 3).type("Test point x₂", 2)
    assert blank.row("Likelihood") == ["0.002915", "0.001458"]
    assert blank.row("Posterior") == ["0.6667", "0.3333"]

    blank.press("Model").choose("Covariance", "Shared (LDA)")
    expect(blank.page.locator("#working")).to_contain_text("the quadratic terms cancel")
    blank.press("Why").type("Test point x₁", 5).type("Test point x₂", 4)
    *_, shadow = marks(blank)
    assert shadow[0] == pytest.approx([3, 4])
    *_, shadow = marks(blank.press("Examples").unfold("Axes").choose("Across", "x₂"))
    assert shadow[0] == pytest.approx([4, 3])


def test_votes_distances_and_the_neighbourhoods_shape(lab):
    lab.start_from(classes=TWO, points=[[4, 3], [1, 6], [-6, 1]], labels=[0, 1, 1], query=[1, 1])
    lab.type("k", 2)
    assert lab.row("Votes") == ["1", "1"]
    expect(lab.page.locator(".verdict")).to_contain_text("“A” wins because it has the nearest")
    assert "d=(−3)2+(−2)2=3.606" in lab.text("#working")
    assert (lab.row("Manhattan"), lab.row("Chebyshev")) == (["5"], ["3"])
    for metric, order in [("Euclidean", 2), ("Manhattan", 1), ("Chebyshev", np.inf)]:
        outline, *lines = marks(lab.choose("Metric", metric))
        assert np.linalg.norm(outline - 1, order, axis=1) == pytest.approx(5)
        assert lines[-1] == pytest.approx(np.array([[1, 1], [1, 6]]))
        assert (len(lines) == 2) == (metric == "Euclidean")

    lab.choose("Metric", "Cosine").press("No. 2")
    assert "x·y=1×1+1×6=7‖x‖=1.414,‖y‖=6.083" in lab.text("#working")
    lab.drag([1, 1], [-4, 2])
    assert lab.scene["query"] == pytest.approx([-4, 2], abs=0.05)
    assert lab.row("Votes") == ["0", "2"]


@pytest.mark.parametrize("classifier", ["k-NN", "QDA", "Logistic", "Bayes optimal"])
def test_priors_sum_to_one_and_move_every_boundary(lab, classifier):
    lab.gallery(classifier).press("Risk")
    assert lab.drawn_at([1.1, 0.1]) == "B"
    lab.type("Prior of A", 0.98)
    assert lab.scene["priors"] == pytest.approx([0.98, 0.01, 0.01])
    assert lab.drawn_at([1.1, 0.1]) == "A"
    lab.type("Loss of deciding C when the truth is A", 3).press("Model")
    if classifier != "k-NN":
        expect(lab.page.locator("#working")).to_contain_text("no equation")


def test_known_gaussians_can_be_dragged_and_sampled(lab):
    lab.load("Known").drag([-1, 0], [-2, 2]).drag([0, 2], [2, 2])
    (component,) = lab.scene["truth"][0]["components"]
    assert component["mean"] == pytest.approx([-2, 2], abs=0.05)
    assert np.ravel(component["covariance"]) == pytest.approx([4, 0, 0, 1], abs=0.15)
    lab.type("Sample size", 1000).load("Draw a sample")
    own = np.array(lab.scene["points"])[np.array(lab.scene["labels"]) == 0]
    assert own.mean(axis=0) == pytest.approx([-2, 2], abs=0.3)

    lab.type("Variance of B in x₁", -1)
    expect(lab.page.locator("#remarks")).to_contain_text("“B”, the covariance is not positive")
    assert lab.gallery("k-NN").press("Errors").drawn_at([-2, 2]) == "A"
    assert (len(lab.row("Training")), lab.row("By integration")) == (1, [])
    lab.allow_errors("status of 422")


def test_errors_and_the_hold_out(lab, ask):
    lab.load("Unequal").press("Errors").unfold("Confusion matrix").unfold("ROC curve")
    lab.type("Hold out, %", 25)
    scene = lab.scene
    points, labels, held = (np.array(scene[key]) for key in ("points", "labels", "held"))
    assert (held.sum(), labels[held].sum()) == (40, 20)
    training, test = (
        {"points": points[part].tolist(), "labels": labels[part].tolist()} for part in (~held, held)
    )
    expected = ask("evaluate", training, test=test)
    for title, part in [
        ("Training", "training"),
        ("Leave-one-out", "leave_one_out"),
        ("Hold-out", "test"),
    ]:
        assert share(lab.row(title)[0]) == pytest.approx(expected[part]["error"], abs=5.1e-4)
    assert lab.row("A") == [str(count) for count in expected["test"]["confusion"][0]]
    expect(lab.page.locator("#working")).to_contain_text("False negatives (type II): “B” taken for")
    expect(lab.page.get_by_role("img", name="ROC curve").locator(".point")).to_have_count(1)
    lonely = max(points[held].tolist())
    assert lab.ink_at(lonely) == "#ffffffff"

    assert lab.page.locator(".right").evaluate("(side) => side.scrollWidth <= side.clientWidth")


def test_a_drag_among_four_plots_ends_on_the_final_scene(pair):
    pair.gallery("Metrics")
    pair.drag([2, 0], [-2, 3], plot=2, release=False)
    assert [pair.ink_at([-2, 3], plot) for plot in range(4)] == ["#e69f00ff"] * 4
    pair.page.mouse.up()
    pair.settle()
    assert [pair.drawn_at([-3, 3], plot) for plot in range(4)] == ["B"] * 4
    assert [pair.drawn_at([3, -4], plot) for plot in range(4)] == ["A"] * 4

    assert pair.tick("Disagreement").traces("disagreement", 1)[0]["x"]
    assert 0 < share(pair.share_in_disagreement()) < 1
    assert pair.row("Training") == ["0%"] * 4
    assert len(pair.press("Undo", "Undo", "Undo").scene["classifiers"]) == 1


def test_priors_typed_from_the_top_down_are_the_priors(lab):
    lab.gallery("Bayes optimal").press("Risk")
    priors = [0.8, 0.2, 0]
    for field in ("True prior", "Prior"):
        for name, prior in zip("ABC", priors, strict=True):
            lab.type(f"{field} of {name}", prior)
    assert [one["prior"] for one in lab.scene["truth"]] == pytest.approx(priors)
    assert [float(lab.field(f"Prior of {name}").input_value()) for name in "ABC"] == priors
    assert lab.type("Prior of B", 0.6).scene["priors"] == pytest.approx([0.4, 0.6, 0])


def test_typed_points_come_into_view(blank):
    before = blank.press("Points").scene["view"]
    for x, y in [(170, 65), (480, 10)]:
        blank.field("New point x₁").fill(str(x))
        blank.type("New point x₂", y)
        assert blank.ink_at([x, y]) == "#0072b2ff"
    assert blank.type("x₂ of point 1", 900).ink_at([170, 900]) == "#0072b2ff"
    assert blank.press("Undo", "Undo", "Undo").scene["view"] == before


def test_the_view_follows_typed_data(blank):
    blank.press("Points")
    for x, y in [(25, 40000), (60, 100000)]:
        blank.field("New point x₁").fill(str(x))
        blank.type("New point x₂", y)
    assert np.ptp(blank.view(), axis=1) == pytest.approx([1.16 * 35, 1.16 * 60000], rel=0.01)

    for order in ("AB", "BA"):
        blank.press("Examples").load("Known")
        for name in order:
            blank.type(f"Mean of {name} in x₁", {"A": 165, "B": 178}[name])
        (low, high), _ = blank.view()
        assert 155 < low < 163 < 180 < high < 190
        assert blank.scene["equalUnits"]


def test_a_trial_moves_one_threshold_of_the_whole_rule(lab):
    lab.load("Known").unfold("Axes").choose("Up", "None: one feature")
    lab.type("Mean of A in x₁", 0).type("Mean of B in x₁", 2).type("Variance of B in x₁", 4)
    lab.press("Risk").type("Loss of deciding A when the truth is B", 2).press("Errors")
    lab.press(*["Zoom in"] * 3).tick("Try another threshold")
    assert lab.view()[0][0] > -2
    assert lab.row("Trial")[1] == lab.row("By integration")[1] == "0.3674"

    def risk(low, high):
        """Of deciding A between the two."""
        a, b = NormalDist(0, 1), NormalDist(2, 2)
        return (1 - a.cdf(high) + a.cdf(low)) / 2 + b.cdf(high) - b.cdf(low)

    # The thresholds are −2 and 2/3. The trial stays the second, though nearer to the first.
    for x, expected in [(-1.5, risk(-2, -1.5)), (-3, 0.5)]:
        lab.type("Trial threshold", x)
        assert float(lab.row("Trial")[1]) == pytest.approx(expected, abs=5e-5)
    lab.choose("In place of", "The one at −2").type("Trial threshold", 0)
    assert float(lab.row("Trial")[1]) == pytest.approx(risk(0, 2 / 3), abs=5e-5)

    lab.press(*["Zoom in"] * 8)
    assert lab.traces("boundary")[0]["x"] == []
    assert lab.tick("Try another threshold").scene["trial"] is None
