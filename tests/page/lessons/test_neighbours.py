"""The words of the lessons on nearest neighbours, against the model."""

import numpy as np
import pytest

from tests.support.lessons import regions_of


def voters(step, edits=None, **options):
    return step.ask("explain", edits, **options)["neighbours"]


def distances(step, edits=None, **options):
    """From the test point to every point, in the scene's order."""
    found = voters(step, edits, k=len(step.stored["points"]), **options)
    return [one["distance"] for one in sorted(found, key=lambda one: one["index"])]


def test_01_voting(steps):
    nearest, vote, sure, tie, everyone, play = steps
    points, away = nearest.stored["points"], distances(nearest)
    nearest.says("at $(-2, 2)$", *nearest.stored["query"])
    nearest.says("B at $(0, 2)$ is 2 away", *nearest.answer, min(away))
    legs = np.abs(np.subtract(points[0], nearest.stored["query"]))
    nearest.says(r"A is $\sqrt{1^2 + 2^2} = 2.24$", *legs, min(away[:4]))

    for step in (vote, sure, tie):
        step.says("at $(0, 0)$", *step.stored["query"])
    vote.says("$k = 4$", len(voters(vote)))
    assert [one["label"] for one in voters(sure)] == list("CBAABCA")
    assert (vote.answer, vote.mistakes) == ("A", ["C"])

    working = sure.ask("explain")
    sure.says("$k = 7$", working["k"])
    sure.says("3 of the 7 votes", working["votes"][0], working["voters"])
    sure.says("$3/7 = 0.43$", working["votes"][0], working["voters"], sure.answer)
    assert sure.mistakes == pytest.approx([3 / 10, 4 / 10, 3 / 4, 4 / 7], abs=1e-4)

    tie.says("$k = 5$", len(voters(tie)))
    assert (tie.ask("explain")["votes"], tie.answer) == ([2, 2, 1], "B")

    working = everyone.ask("explain")
    assert working["votes"] == [4, 3, 3]
    everyone.says("$k = 10$", working["k"])
    everyone.says("wins with 4", working["votes"][0])
    assert (regions_of(everyone), everyone.answer) == ({"A": 1}, "One class everywhere")
    assert {play.ask("explain", {"query": [0, 0]}, k=k)["label"] for k in (1, 4, 5)} == set("ABC")


def test_02_choosing_k(steps):
    own, left_out, islands, better, many, _ = steps
    for step in (own, left_out, islands):
        step.says("$k = 1$", step.ask("model")["classifier"]["k"])
    own.says("training error is 0", own.answer)
    left_out.says(r"$2/8 = 25\%$", 8 * left_out.answer, len(own.stored["points"]), left_out.answer)
    assert left_out.evaluate("leave_one_out")["confusion"] == [[3, 1], [1, 3]]

    three = islands.question["given"]
    islands.says("80 points", len(islands.stored["points"]))
    islands.says("rises to 3", islands.ask("model", three)["classifier"]["k"])
    islands.says("from 0 to 10%", islands.error("training"), islands.error("training", three))
    islands.says("from 20% to 12.5%", islands.error(), islands.error(edits=three))
    assert islands.answer == "Training rises, leave-one-out falls"
    assert min(regions_of(islands).values()) > 1

    better.says("below 10%", better.question["goal"]["below"])
    better.says("least is 8.75%", min(better.evaluate("by_k")["leave_one_out"]))
    better.says("8.75%, for instance at $k = 9$", better.answer, 9)
    assert regions_of(better, k=9) == {"A": 1, "B": 1}

    given = many.question["given"]
    many.says("$k = 49$", many.ask("model", given)["classifier"]["k"])
    many.says("climbs to 28.75%", many.error(edits=given))
    tips = {"queries": [[1.5, -0.7], [-1.5, 0.7]]}
    assert many.ask("predict", fields=tips)["labels"] == ["A", "B"]
    assert many.ask("predict", given, fields=tips)["labels"] == ["B", "A"]
    assert many.answer.endswith("cut off the tips")


def test_03_lp_distances(steps):
    crow, streets, formula, limit, tipping, _ = steps
    a, b = crow.stored["points"]
    for step in (crow, formula, limit):
        step.says("$(0, 0)$", *step.stored["query"])
    crow.says("A at $(3, 3)$, and B at $(5, 0)$", *a, *b)
    crow.says(r"\sqrt{3^2 + 3^2} = 4.24$ away, and B is 5", *a, *distances(crow))
    assert crow.mistakes == pytest.approx([crow.answer**2, sum(a), distances(crow)[1]])

    walking = streets.question["given"]
    streets.says("$3 + 3 = 6$ away, and B still 5", *a, *distances(streets, walking))
    working = streets.ask("explain", walking)
    assert (streets.ask("explain")["label"], working["label"]) == ("A", "B")
    assert np.abs(working["neighbourhood"]["outline"]).sum(axis=1) == pytest.approx(5)
    assert "diamond" in streets.answer

    formula.defines("Manhattan has $p = 1$, and Euclidean $p = 2$", "^{1/p}")
    formula.says("$p = 3$", formula.ask("model")["classifier"]["p"])
    formula.says("A at $(3, 3)$", *a)
    formula.says("$27 + 27 = 54$, whose cube root is 3.78", *np.power(a, 3), 54, formula.answer)
    for p in (1, 2, 3, 20):
        formula.says("B is still 5", distances(formula, p=p)[1])
    assert formula.mistakes == pytest.approx([54, 54**0.5, 54 / 3, crow.answer], abs=1e-3)

    limit.says("moves to $(4, 3)$", *limit.stored["points"][0])
    limit.says("which is 4", limit.answer)
    assert limit.mistakes[:2] == [distances(limit, metric=m)[0] for m in ("manhattan", "euclidean")]

    tipping.says("back at $(3, 3)$", *tipping.stored["points"][0])
    tipping.defines("$p = 1$ the nearer shop is B, and with $p = 2$ it is A")
    tipping.defines(r"$3 \cdot 2^{1/p}$", "$2^{1/p} = 5/3$", r"\ln 2 / \ln(5/3)")
    assert [tipping.ask("explain", p=p)["label"] for p in (1, 2)] == list("BA")
    assert distances(tipping, p=1.5) == pytest.approx([3 * 2 ** (1 / 1.5), 5])
    for away in distances(tipping, p=tipping.answer):
        tipping.says("always 5 away", round(away, 2))
    tipping.says("= 1.36$", tipping.answer)
    assert tipping.mistakes == pytest.approx([1 / tipping.answer, 1.5], abs=1e-3)


def test_04_cosine(steps):
    words, shadow, angle, boundary, detour, play = steps
    (report, note), x = words.stored["points"], words.stored["query"]
    for step in (words, boundary):
        step.says("at $(6, 3)$", *report)
        step.says("at $(1, 2)$", *note)
    for step in (words, shadow, angle):
        step.says("$x = (2, 1)$", *step.stored["query"])
    words.says("note is 1.41 away, and the report 4.47", *distances(words)[::-1])
    assert words.answer == "Politics"

    worked = shadow.ask("explain")["comparison"]
    dot, square = worked["dot_product"], worked["lengths"][1] ** 2
    for step in (shadow, angle):
        step.says("$y = (1, 2)$", *worked["point"])
    shadow.says(r"$2 \cdot 1 + 1 \cdot 2 = 4$", x[0], note[0], x[1], note[1], dot)
    shadow.says(r"length $\sqrt{5}$", square)
    shadow.says(r"$4/\sqrt{5} = 1.79$", dot, square, shadow.answer)
    assert [shadow.answer, *shadow.mistakes] == pytest.approx(
        [dot / square**0.5, dot, dot / 5], abs=1e-4
    )

    angle.defines(r"$1 - \cos\theta$")
    squares = np.square(worked["lengths"])
    angle.says(r"$4/(\sqrt{5}\sqrt{5}) = 0.8$", dot, *squares, worked["similarity"])
    angle.says("leaves 0.2", angle.answer)
    angle.says("0 from $x$ to itself", angle.measure({"query": note}))
    assert angle.mistakes == pytest.approx([0.8, 1 - dot / 25, 1 - shadow.answer], abs=1e-3)

    working = boundary.ask("explain")
    boundary.says("story at $(2, 1)$", *boundary.stored["query"])
    boundary.says("cosine of 1", working["comparison"]["similarity"])
    assert working["label"] == "Sport"
    assert [boundary.judge(place)["isRight"] for place in ([1, 1], [5, 5], [4, 0])] == [1, 1, 0]

    via, end = detour.stored["points"]
    first, direct = distances(detour)
    second = distances(detour, {"query": via})[1]
    detour.says("is 0 only", distances(boundary)[0])
    detour.says("From $(1, 0)$ to $(0, 1)$", *detour.stored["query"], *end)
    detour.says("distance is 1", direct)
    detour.says("way of $(1, 1)$", *via)
    detour.says(r"$1 - 1/\sqrt{2} = 0.293$, which makes 0.586", 1, 1, 2, first, first + second)
    assert detour.answer == pytest.approx(first + second, abs=1e-4)

    ray = {"queries": [np.multiply(play.stored["query"], far).tolist() for far in (0.3, 1, 2)]}
    assert set(play.ask("predict", fields=ray)["labels"]) == {"Sport"}
    assert len(set(play.ask("predict", fields=ray, metric="euclidean")["labels"])) == 2


def test_05_mahalanobis(steps):
    units, ruler, rescaled, band, ellipse, _ = steps
    (pike, carp), catch = units.stored["points"], units.stored["query"]
    units.says("pike is 600 mm long and weighs 1 kg", *pike)
    units.says("carp is 560 mm long and weighs 4 kg", *carp)
    units.says("catch is 570 mm long and weighs 1 kg", *catch)
    units.says("pike is 30 away", distances(units)[0])
    units.says(r"\sqrt{10^2 + 3^2} = 10.4", *np.abs(np.subtract(carp, catch)), distances(units)[1])
    metres = {"points": [[0.6, 1], [0.56, 4]], "query": [0.57, 1]}
    assert (units.answer, units.measure(metres)) == ("Carp", "Pike")

    points, away = np.array(ruler.stored["points"]), distances(ruler)
    deviations, nearest = points.std(axis=0, ddof=1), points[np.argmin(away)]
    across, up = np.abs(nearest - ruler.stored["query"])
    ruler.says("deviation of 4 across and 1 upwards", *deviations)
    ruler.says("point at $(1, 2)$", *ruler.stored["query"])
    ruler.says("B at $(4, 1)$", *nearest)
    ruler.says(r"\sqrt{(3/4)^2 + 1^2} = 1.25", across, deviations[0], up, ruler.answer)
    ruler.says("is 2.02 away", away[1])
    slips = [away[1], ruler.answer**2, np.hypot(across / 16, up), 5**0.5]
    assert ruler.mistakes == pytest.approx(slips, abs=1e-3)

    assert rescaled.stored["points"] == (points * [10, 1]).tolist()
    rescaled.says("now 30, and the standard deviation 40", 10 * across, 10 * deviations[0])
    assert (distances(rescaled), rescaled.answer) == (pytest.approx(away), "It stays the same")

    points = np.array(band.stored["points"])
    assert np.corrcoef(points.T)[0, 1] > 0.95
    assert points[:, 0].std() == pytest.approx(points[:, 1].std(), rel=0.2)
    assert all(band.ask("explain")["votes"])
    band.says("error is 25%", band.error())
    band.says("goes to 22%", band.error(edits=band.question["given"]))
    assert band.answer == "Very little"

    given = ellipse.question["given"]
    working = ellipse.ask("explain", given)
    ellipse.says("falls to 0", ellipse.error(edits=given))
    assert working["votes"] == [3, 0]
    assert np.corrcoef(np.transpose(working["neighbourhood"]["outline"]))[0, 1] > 0.9
    assert ellipse.answer == "An ellipse along the band"
