from math import exp, log, sqrt

import numpy as np
import pytest
from scipy.optimize import linprog

LAST = 10**9


def rows(step):
    return np.array(step.stored["points"], dtype=float), np.array(step.stored["labels"])


def is_separable(points, labels):
    signed = np.c_[points, np.ones(len(points))] * (2 * labels - 1)[:, None]
    zeros = np.zeros(signed.shape[1])
    return linprog(zeros, -signed, -np.ones(len(points)), bounds=(None, None)).success


def only(step, kept):
    return {field: [step.stored[field][at] for at in kept] for field in ("points", "labels")}


def test_13_perceptron(steps):
    draw, score, update, spoil, stop, never, play = steps
    assert is_separable(*rows(draw))
    assert draw.error("training") == 0

    start, x = score.ask("model"), score.stored["query"]
    w, b = start["w"], start["b"]
    assert start["positive"] == "B"
    score.says("$w = (1, -2)$ and the bias $b = 2$", *w, b)
    score.says("$x = (3, -1)$", *x)
    score.says(r"1 \times 3 + (-2) \times (-1) + 2 = 7", w[0], x[0], w[1], x[1], b, score.answer)
    assert score.mistakes == [np.dot(w, x), w[0] * x[0] - w[1] * x[1] + b]

    after, x = update.ask("model", update.question["given"]), np.array(update.stored["query"])
    assert update.stored["points"][after["last_update"]["index"]] == x.tolist()
    update.defines("$y = -1$ for an A and $y = +1$")
    update.says("(1, -2)$ and $b = 2$, the A at $(-2, -1)$ scores $2$", *w, b, *x, update.measure())
    update.says("(1, -2) - (-2, -1) = (3, -1)", *w, *x, *after["w"])
    update.says("b = 2 - 1 = 1", b, 1, after["b"])
    update.says("g = -6 + 1 + 1 = -4", *(x * after["w"]), after["b"], update.answer)
    assert update.mistakes == [x @ after["w"] + b, x @ (w + x) + b + 1]

    second, points = spoil.ask("model"), spoil.stored["points"]
    spoil.says("the B at $(-2, 3)$", *points[second["last_update"]["index"]])
    spoil.says("$w = (1, 2)$ and $b = 2$", *second["w"], second["b"])
    x = np.array(spoil.answer)
    terms = [*(x * second["w"]), second["b"]]
    spoil.says("A at $(-2, 1)$ scores $-2 + 2 + 2 = 2$", *x, *terms, sum(terms))
    assert x @ after["w"] + after["b"] < 0

    end = stop.ask("model", stop.question["given"])
    count = len(end["updates"])
    stop.says("After 5 updates it has $w = (3, 3)$ and $b = 1$", count, *end["w"], end["b"])
    assert [stop.error("training", steps=n) for n in range(count + 1)].index(0) == count
    assert stop.ask("model", steps=LAST, start=None)["w"] != end["w"]
    assert stop.answer == "The first one that it comes to"

    assert not is_separable(*rows(never))
    cut = never.ask("model")
    assert not cut["settled"]
    assert never.answer == "It updates for ever"
    never.says("cut off after 100 epochs", cut["last_update"]["epoch"])
    for step in (never, play):
        step.says("$(0, 4)$", *step.stored["points"][-1])
    assert play.ask("model", only(play, range(6)), steps=LAST)["settled"]


def test_14_gradient_descent(steps):
    curve, price, start, step, hurry, rate, _ = steps

    def loss(**options):
        return start.measure(**options)

    assert len(curve.stored["points"]) == 10
    assert not is_separable(*rows(curve))
    fail, success = curve.ask("model")["lines"]
    w, b = success["w"][0] - fail["w"][0], fail["b"] - success["b"]
    curve.defines(r"\frac{1}{1 + e^{-g}}", "$e^{-g} = 1$", "$g = 0$")
    curve.says("g = 0.53x - 2.41", w, b)
    curve.says("x = 2.41 / 0.53$, or about 4.5 hours", b, w, *curve.answer)

    [hours], (failing, passing) = price.stored["query"], price.ask("explain")["posteriors"]
    assert price.stored["labels"][price.stored["points"].index([hours])] == 0
    price.says("for 7 hours", hours)
    price.says("a 79% chance", passing)
    price.says("1 - 0.79 = 0.21", 1, passing, failing)
    price.says(r"\ln 0.21 = 1.56", failing, -log(0.21))
    price.says("only 0.24", -log(passing))
    assert price.answer == pytest.approx(-log(failing), rel=0.01)
    assert price.mistakes == pytest.approx([-log(0.79), -log(0.21, 10), log(0.21)], rel=0.01)

    start.defines("$g = 0$", "1 / (1 + e^{-g})")
    start.says("1 / (1 + e^0) = 0.5", 1, 1, 1 / (1 + exp(0)))
    start.says(r"\ln 0.5 = 0.693", 0.5, start.answer)
    assert start.mistakes == pytest.approx([0.5, 10 * start.answer, log(2, 10)], rel=0.01)

    second = step.ask("model", step.question["given"])
    eta, descent = second["classifier"]["rate"], second["descent"][1]
    w, slope, new = (descent[name][0] for name in ("before", "gradient", "after"))
    step.says(r"is $0.15$, and its slope is $-0.22$. With $\eta = 0.5$", w, slope, eta)
    step.says(r"0.15 - 0.5 \times (-0.22) = 0.26", w, eta, slope, new)
    step.says("from 0.616 to 0.572", loss(steps=1), loss(steps=2))
    assert step.answer == round(new, 2)
    assert step.mistakes == pytest.approx([w + eta * slope, w - slope, -eta * slope], abs=0.005)

    hurry.says(r"\eta = 0.5$ the loss creeps down to its least value, 0.49", eta, loss(steps=LAST))
    assert hurry.ask("model")["classifier"]["rate"] == eta
    leaps = hurry.ask("history", hurry.question["given"])
    losses = leaps["history"]["loss"]
    hurry.says(r"\eta = 30", leaps["classifier"]["rate"])
    hurry.says("After 5 steps the loss is 5.7", 5, losses[5])
    assert hurry.ask("model", hurry.question["given"])["classifier"]["steps"] == 5
    assert np.ptp(losses[-20:]) > 0.5
    assert hurry.answer == "Leap up and down, and never settle"

    rate.says("only 5 steps", rate.ask("model")["classifier"]["steps"])
    rate.says("below 0.5", rate.question["goal"]["below"])
    rate.defines("from about 1 to 10")
    reached = [rate.measure(rate=one) < 0.5 for one in (0.7, 1, 2, 5, 10, 30)]
    assert reached == [False, True, True, True, True, False]


def test_15_polynomial_features(steps):
    stuck, lift, back, plane, count, wild, calm = steps
    points, labels = rows(stuck)
    x = points[:, 0]
    assert lift.stored["points"] == np.c_[x, x**2].tolist()
    features = {"$2x$": 2 * x, "$x^2$": x**2, "$x + 5$": x + 5, "$x^3$": x**3}
    stuck.defines(*features)
    parting = [name for name, up in features.items() if is_separable(np.c_[x, up], labels)]
    assert parting == [stuck.answer]
    assert lift.error("training") == 0

    model = back.ask("model")
    assert model["w"] == lift.ask("model")["w"] == [1, -1]
    back.says("g = 6 + x - x^2", model["b"])
    [low], [high] = sorted(back.answer)
    back.says(
        "(3 - x)(2 + x)$ is zero at $x = -2$ and at $x = 3$", *np.round([high, -low, low, high], 4)
    )

    plane.says("degree 2", plane.ask("model")["classifier"]["degree"])
    assert plane.answer == "ellipse"
    assert np.prod(np.diag(plane.ask("model")["equations"][0]["square"])) > 0

    size = {degree: len(count.ask("model", degree=degree)["monomials"]) for degree in (2, 3, 10)}
    count.defines("Degree 3", "degree 3")
    count.says("5 + 4 = 9", size[2], size[3] - size[2], size[3])
    count.says("At degree 10 there are 65", 10, size[10])
    assert count.answer == size[3]
    assert count.mistakes == [size[3] - size[2], size[2] + 2, size[3] + 1, size[2] + 2**3]

    fitted = wild.stored["held"].count(False)
    wild.says("At degree 10 there are 65 features and only 30 training", 10, size[10], fitted)
    assert wild.error("training") == 0
    wild.says("under 5%", wild.question["goal"]["below"])
    wild.says("Degree 1 is too stiff, and gets 12%", 1, wild.measure(degree=1))
    wild.says("Degree 10 follows the accidents of its sample, and gets 13%", 10, wild.measure())
    wild.says("Degree 3 bends just enough, and gets 2%", 3, wild.answer)
    assert calm.error("test", penalty=0.1) < calm.error("test")


def test_16_widest_margin(steps):
    shave, hold, width, silent, stray, slack, _ = steps

    def clearance(model):
        points, _ = rows(shave)
        return np.abs(points @ model["w"] + model["b"]).min() / np.linalg.norm(model["w"])

    assert shave.error("training") == 0
    widest = shave.ask("model", shave.question["given"])
    assert clearance(widest) == pytest.approx(widest["machines"][0]["margin"] / 2)
    assert clearance(widest) > 5 * clearance(shave.ask("model"))
    assert shave.answer == "The one farthest from its nearest point"

    hold.says("There are 3", len(hold.answer))
    hold.says("A at $(1, 1)$, and the Bs at $(1, 6)$ and $(5, 3)$", *np.ravel(sorted(hold.answer)))

    model = width.ask("model")
    w = np.array(model["w"])
    length = np.linalg.norm(w)
    scores = rows(width)[0][model["support"]] @ w + model["b"]
    width.says("be $-1$ on one edge of the street and $+1$", scores.min(), scores.max())
    width.says("w = (0.3, 0.4)", *w)
    width.says(r"\sqrt{0.09 + 0.16} = 0.5$, and the score must rise by 2", *w**2, length, 2)
    width.says(r"2 / \|w\| = 4", 2, width.answer)
    assert width.mistakes == pytest.approx(
        [1 / length, length, 2 / length**2, 2 / w.sum()], rel=1e-3
    )

    silent.says("Of these 8 points, 3 are", len(silent.stored["points"]), len(model["support"]))
    silent.says("same 3 points", len(model["support"]))
    bare = silent.ask("model", only(silent, model["support"]))
    assert [*bare["w"], bare["b"]] == pytest.approx([*w, model["b"]])
    assert silent.answer == "It stays exactly where it is"

    stray.defines(r"\tfrac{1}{2}")
    stray.says("a width of 0.9", stray.measure())
    stray.says("more than 4 wide", stray.question["goal"]["above"])
    stray.says("At $C = 0.1$ the street is 5 wide", 0.1, stray.measure(C=0.1))
    assert stray.error("training", C=0.1) == pytest.approx(1 / 9)

    soft, x = slack.ask("model"), np.array(slack.stored["points"][-1])
    f, own = x @ soft["w"] + soft["b"], soft["machines"][0]["listed"][-1]
    slack.defines(r"f \ge 1", r"f \le -1", "above 1")
    slack.says("0.24x_1 + 0.32x_2 - 1.16", *soft["w"], -soft["b"])
    slack.says("at $(2, 1)$", *x)
    slack.says("0.48 + 0.32 - 1.16 = -0.36", *(x * soft["w"]), -soft["b"], f)
    slack.says("1 - (-0.36) = 1.36", 1, f, own["slack"])
    assert [slack.answer, *slack.mistakes] == pytest.approx([own["slack"], f, -f, 1 + f])


def test_17_kernels(steps):
    shortcut, vote, radial, islands, tune, _ = steps

    def kernels(step):
        terms = step.ask("explain")["sum"]["terms"]
        return [term["kernel"] for term in sorted(terms, key=lambda term: term["index"])]

    def features(a, b):
        return np.array([1, sqrt(2) * a, sqrt(2) * b, a * a, sqrt(2) * a * b, b * b])

    assert not is_separable(*rows(shortcut))
    assert shortcut.error("training") == 0
    u, x = np.array(shortcut.stored["points"][0]), shortcut.stored["query"]
    shortcut.says("degree 2", shortcut.ask("model")["classifier"]["degree"])
    shortcut.defines(r"(1 + u \cdot x)^2", "features, $1$", r"\sqrt{2}")
    shortcut.says("(1, 1)$ and the test point $x = (2, 1)", *u, *x)
    shortcut.says("(1 + 2 + 1)^2 = 16", 1, *(u * x), kernels(shortcut)[0])
    shortcut.says("1 + 4 + 2 + 4 + 4 + 1 = 16", *features(*u) * features(*x), shortcut.answer)
    assert shortcut.mistakes == [1 + u @ x, (u @ x) ** 2, 1 + (u @ x) ** 2]

    model, (a1, b1, a2, b2) = vote.ask("model"), kernels(vote)
    assert model["alphas"] == pytest.approx([1 / 8] * 4)
    vote.defines("$y = -1$ for A and $+1$", r"(1 + u \cdot x)^2")
    vote.says(r"\alpha = 1/8$, $b = 0$", 1, 8, model["b"])
    vote.says("x = (2, -1)", *vote.stored["query"])
    vote.says("K = 16$ and $4$, and the As have $4$ and $0$", b1, b2, a1, a2)
    vote.says("(16 + 4 - 4 - 0) / 8 = 2", b1, b2, a1, a2, 8, vote.answer)
    assert vote.mistakes == pytest.approx([(a1 + b1 + a2 + b2) / 8, 8 * vote.answer, -vote.answer])
    assert vote.measure({"query": [0.7, 2.9]}) == pytest.approx(-0.7 * 2.9)

    gamma, x = radial.ask("model")["classifier"]["gamma"], radial.stored["query"]
    square = ((u - x) ** 2).sum()
    radial.says(r"\gamma = 0.5", gamma)
    radial.says("(1, 1)$ and the test point $(3, 1)", *u, *x)
    radial.says("d^2 = 4$, so $K = e^{-2} = 0.135", square, kernels(radial)[0])
    radial.says("$K$ is 1", exp(0))
    slips = [exp(-gamma * sqrt(square)), exp(gamma * square), exp(-square)]
    assert [radial.answer, *radial.mistakes] == pytest.approx(
        [kernels(radial)[0], *slips], rel=0.002
    )

    model = islands.ask("model")
    gamma = model["classifier"]["gamma"]
    islands.says("up to 30", gamma)
    islands.defines("a distance of 0.5, $K$ is already below 0.001")
    assert exp(-gamma * 0.5**2) < 0.001
    islands.says("all 40 become", model["support_vectors"])
    assert model["support_vectors"] == len(islands.stored["points"])
    places = np.random.default_rng(1).uniform(*np.transpose(islands.stored["view"]), (500, 2))
    found = islands.ask("predict", fields={"queries": places.tolist()})["labels"]
    assert max(found.count("A"), found.count("B")) > 0.75 * len(found)
    assert islands.answer == "Small islands in a sea of one class"

    assert tune.error("training") == 0
    tune.says("27% of them", tune.measure())
    tune.says("under 5%", tune.question["goal"]["below"])
    tune.says(r"\gamma = 0.5", tune.ask("model", tune.question["given"])["classifier"]["gamma"])
    tune.defines("down to 0.01")
    tune.says("back to 12%", tune.measure(gamma=0.01))
