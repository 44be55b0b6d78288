"""The words of the lessons on densities, against the model."""

import numpy as np
import pytest
from scipy.stats import norm

from tests.support.lessons import regions_of


def fitted(step, edits=None, **options):
    """Each class's mean and covariance."""
    gaussians = step.ask("model", edits, **options)["gaussians"]
    return [(np.array(one["mean"]), np.array(one["covariance"])) for one in gaussians]


def equation(step, edits=None, **options):
    return step.ask("model", edits, **options)["equations"][0]


def test_06_fitting_gaussians(steps):
    centre, spread, tilt, hills, fewer, _ = steps
    across, up = np.transpose(centre.stored["points"])
    centre.says("$(1 + 2 + 1 + 8)/4 = 3$", *across, len(across), centre.answer[0])
    centre.says("$(1 + 1 + 3 + 3)/4 = 2$", *up, len(up), centre.answer[1])
    assert not any(step.stored["show"]["model"] for step in (centre, spread, tilt))

    points, [(mean, covariance)] = np.array(spread.stored["points"]), fitted(spread)
    spread.says("$(2, 6)$, $(3, 4)$, $(3, 8)$ and $(4, 6)$", *points.flat)
    spread.says("mean is $(3, 6)$", *mean)
    differences = points[:, 0] - mean[0]
    spread.says("$-1$, 0, 0 and 1", *differences)
    spread.says("$2/4 = 0.5$", differences @ differences, len(points), spread.answer)
    assert covariance[1, 1] == pytest.approx(4 * spread.answer)
    assert spread.mistakes == pytest.approx([2, spread.answer**0.5, 0], abs=1e-4)
    tilt.says("it was 0", covariance[0, 1])

    points, [(mean, covariance)] = np.array(tilt.stored["points"]), fitted(tilt)
    tilt.defines(r"\tfrac{1}{n}")
    tilt.says("moved to $(5, 8)$, and the mean to $(3.5, 6)$", *points[2], *mean)
    total = (points - mean).prod(axis=1).sum()
    tilt.says(r"$(-0.5)(-2) + 1.5 \cdot 2 = 4$", *(points[1:3] - mean).flat, total)
    tilt.says("$4/4 = 1$", total, len(points), covariance[0, 1])
    assert tilt.answer == pytest.approx(covariance[0, 1])
    assert tilt.mistakes == pytest.approx([total, total / 3, (3 - 1) / 4], abs=1e-3)

    boundary = equation(hills)
    solved = np.multiply(boundary["solved"], [1, -1, 1])
    hills.says(f"{boundary['shape']} $x_2 = 3.514 - 1.125 x_1 + 0.1875 x_1^2$", *solved)
    beside_a = {"queries": [[-4, 6], [3, 6], [10, 6]]}
    assert hills.ask("predict", fields=beside_a)["labels"] == ["B", "A", "B"]
    assert hills.answer.endswith("around A")

    fewer.defines("$n - 1$")
    fewer.says(
        "$(1, -2)$, $(3, 0)$, $(3, -4)$ and $(5, -2)$", *np.ravel(fewer.stored["points"][4:])
    )
    scatter = fewer.ask("model")["estimates"][1]["scatter"][0][0]
    fewer.says("add up to 8, and $8/3 = 2.67$", scatter, scatter, 4 - 1, fewer.answer)
    for variance in np.diagonal(fitted(fewer)[1][1]):
        fewer.says("gave 2 both ways", variance)
    assert fewer.mistakes == pytest.approx([scatter, fewer.answer**0.5, scatter / 7], abs=1e-3)
    assert "Divide by n − 1" in fewer.judge("2")["hint"]


def test_07_shared_covariance(steps):
    own, shared, round_, weights, projection, play = steps
    a, b = own.ask("explain")["gaussians"]
    assert a["euclidean"] < b["euclidean"] / 2
    own.says("4.8 of A's standard deviations out, but only 2.0", a["mahalanobis"], b["mahalanobis"])
    assert (own.answer, equation(own)["shape"]) == ("B", "ellipse")

    shared.defines(r"-\tfrac{1}{2}", r"$w \cdot x + b = 0$")
    assert (shared.answer, shared.mistakes) == ("line", ["ellipse"])

    given = round_.question["given"]
    line, [(first, _), (second, _)] = equation(round_, given), fitted(round_, given)
    assert np.dot(line["linear"], (first + second) / 2) + line["constant"] == pytest.approx(0)
    assert np.ptp(line["linear"] / (first - second)) == pytest.approx(0)
    assert np.ptp(equation(round_)["linear"] / (first - second)) > 1
    assert "right angles" in round_.answer

    line, [(first, covariance), (second, _)] = equation(weights), fitted(weights)
    x, gap = np.array(weights.stored["query"]), first - second
    weights.says(r"\mu_A = (4, 1)$ and $\mu_B = (-4, -1)", *first, *second)
    weights.says("variance 4 across and 1 upwards", *np.diagonal(covariance))
    weights.says("$b = 0$", line["constant"])
    weights.says("$x = (-2, 3)$", *x)
    weights.says("differ by $(8, 2)$", *gap)
    weights.says("$w = (2, 2)$", *line["linear"])
    weights.says("= -4 + 6 = 2$", *(line["linear"] * x), weights.answer)
    assert weights.answer == pytest.approx(line["linear"] @ x)
    assert weights.mistakes == pytest.approx([gap @ x, covariance @ gap @ x, -weights.answer])
    working = weights.ask("explain")
    assert working["label"] == "A"
    assert working["gaussians"][1]["euclidean"] < working["gaussians"][0]["euclidean"]

    projection.says("between 0.3 and 0.7", *projection.goal)
    projection.says("is near 0", line["linear"] @ np.array(projection.question["given"]["query"]))
    assert projection.measure({"query": [1, 0]}) == pytest.approx(
        projection.measure({"query": [-3, 4]})
    )

    moved = {"points": [[3, 3], *play.stored["points"][1:]]}
    assert equation(play)["shape"] == equation(play, moved, covariance="shared")["shape"] == "line"
    assert equation(play, moved)["shape"] != "line"


def test_08_parzen_windows(steps):
    box, bells, narrow, classes, width, play = steps
    working, (x,) = box.ask("explain", box.question["given"]), box.stored["query"]
    (h,), (inside,), (n,) = working["widths"], working["window_sums"], working["counts"]
    box.says("1, 4, 7 and 13", *np.ravel(box.stored["points"]))
    box.says("$x = 5$, with $h = 5$", x, h)
    box.says("from 2.5 to 7.5, and holds 2 of the 4", x - h / 2, x + h / 2, inside, n)
    box.says(r"$2/(4 \cdot 5) = 0.1$", inside, n, h, box.answer)
    assert box.mistakes == pytest.approx([inside / n, inside / h, 3 / (n * h)])
    # Parzen's own plot would draw the density, even with the regions hidden.
    assert not any(step.ask("regions")["profiles"]["fitted"] for step in (box, bells))

    points, (x,) = np.ravel(bells.stored["points"]), bells.stored["query"]
    heights = norm.pdf(x - points)
    bells.says("$h = 1$", *bells.ask("explain", bells.question["given"])["widths"])
    bells.says("0.399 high at its centre, 0.242 one unit away, and 0.054", *norm.pdf([0, 1, 2]))
    bells.says("are 2, 3 and 5. What is the density at $x = 3$", *points, x)
    bells.says("$(0.242 + 0.399 + 0.054)/3 = 0.232$", *heights, len(points), bells.answer)
    assert bells.mistakes == pytest.approx([heights.sum(), heights[1] / 3, heights[1]], abs=1e-3)

    given = narrow.question["given"]
    narrow.says("from 1 to 0.2", *(narrow.ask("model", one)["width"] for one in (None, given)))
    peak, valley = (narrow.ask("explain", given | {"query": [x]})["densities"][0] for x in (3, 4))
    narrow.says("reach 0.66", peak)
    assert valley < 1e-4 < max(narrow.ask("regions")["profiles"]["fitted"][0]) < peak
    assert "higher" in narrow.answer

    working = classes.ask("explain")
    (in_a, in_b), (n_a, n_b) = working["window_sums"], working["counts"]
    classes.says("8 for A, and 4 for B", n_a, n_b)
    classes.says("side 3", working["widths"][0])
    classes.says("$3/8$ of A's points and $2/4$", in_a, n_a, in_b, n_b)
    classes.says("$0.5/(0.375 + 0.5) = 0.571$", in_b / n_b, in_a / n_a, in_b / n_b, classes.answer)
    slips = [in_b / (in_a + in_b), in_b / n_b, working["densities"][1]]
    assert classes.mistakes == pytest.approx(slips, abs=1e-4)

    solved = width.ask("model", width.question["given"])["width"]
    width.says("80 points", len(width.stored["points"]))
    width.says("below 12%", *width.goal)
    width.says("width of 0.7 gives 10%", solved, width.answer)
    assert min(width.error(), width.error(width=3)) > 1.5 * width.answer
    assert min(regions_of(width).values()) > 1
    assert play.ask("explain", {"query": [4, 3]}, kernel="box")["reached"] == 0
