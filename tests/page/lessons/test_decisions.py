"""The words of the lessons on priors, errors, losses and rejecting, against the model."""

import numpy as np
import pytest
from scipy.stats import norm


def thresholds(step, edits=None):
    return [interval["low"] for interval in step.ask("regions", edits)["intervals"][1:]]


def tried(step):
    """The error and the risk of the step's trial threshold."""
    rule = {"thresholds": [step.stored["trial"]], "labels": ["Healthy", "Sick"]}
    return step.ask("trial", fields={"rule": rule})["trial"]


def gaussians(truth):
    """The means, and the variances."""
    components = [one["components"][0] for one in truth]
    return [one["mean"][0] for one in components], [one["covariance"][0][0] for one in components]


def test_09_priors(steps):
    curves, crowd, worried, formula, verdict, _ = steps
    means, variances = gaussians(curves.stored["truth"])
    curves.says("mean 0 for the healthy and 1 for the sick", *means)
    assert variances == curves.ask("model")["priors"] == [0.5, 0.5]
    curves.says("halfway, at 0.5", *thresholds(curves))
    assert [curves.judge([x])["isRight"] for x in (0, 0.5, 1)] == [False, True, False]

    assert crowd.question["given"]["priors"] == [3 / 4, 1 / 4]
    crowd.says("cross at 1.05", *thresholds(crowd, crowd.question["given"]))
    assert "moves up" in crowd.answer

    priors = worried.stored["priors"]
    densities = [one["likelihood"] for one in worried.ask("explain")["gaussians"]]
    healthy, sick = np.multiply(priors, densities)
    worried.says("10% are sick. At a reading of 1", priors[1], *worried.stored["query"])
    worried.says("0.208 for the healthy and 0.564", *densities)
    worried.says(r"$0.9 \cdot 0.208 = 0.187$", priors[0], densities[0], healthy)
    worried.says(r"$0.1 \cdot 0.564 = 0.056$", priors[1], densities[1], sick)
    worried.says("is 23% of", worried.answer)
    slips = [sick, 1 - worried.answer, sick / healthy]
    assert worried.mistakes[1:] == pytest.approx(slips, abs=1e-3)

    priors = formula.question["given"]["priors"]
    formula.defines(r"t = 0.5 + 0.5 \ln")
    assert formula.answer == pytest.approx(0.5 + 0.5 * np.log(4))
    formula.says("80% are healthy", priors[0])
    formula.says("$0.8/0.2 = 4$", *priors, priors[0] / priors[1])
    formula.says(r"$0.5 + 0.5 \ln 4 = 1.193$", 0.5, 0.5, 4, formula.answer)
    slips = 0.5 + np.array([np.log10(4) / 2, np.log(4), np.log(0.8) / 2])
    assert formula.mistakes[1:] == pytest.approx(slips, abs=1e-3)

    verdict.says("reading is 0.8", *verdict.stored["query"])
    verdict.says("between 0.8 and 1", *verdict.goal)
    verdict.says("reaches 0.65", verdict.question["given"]["priors"][0])
    assert verdict.measure({"priors": [0.64, 0.36]}) < verdict.stored["query"][0] < verdict.answer


def test_10_probability_of_error(steps):
    alarms, area, moved, better, rival, play = steps
    best = alarms.evaluate("theoretical")
    (threshold,), (means, variances) = thresholds(alarms), gaussians(alarms.stored["truth"])
    alarms.says("above 0.5", threshold)
    assert alarms.answer == "Under Healthy, right of the threshold"

    sigma = variances[0] ** 0.5
    z = threshold / sigma
    area.says(r"mean 0 and the variance $\sigma^2 = 0.5$", means[0], variances[0])
    area.says(r"31% of its area beyond $0.5\sigma$", norm.sf(0.5), 0.5)
    area.says(r"24% beyond $0.71\sigma$, and 16% beyond $1\sigma$", norm.sf(z), z, norm.sf(1), 1)
    area.says("threshold is 0.5", threshold)
    area.says(r"0.71$, the threshold is $0.5/0.71$, or $0.71\sigma$", sigma, threshold, sigma, z)
    for share in (area.answer, best["confusion"][0][1], best["confusion"][1][0]):
        area.says("half of 24%, or more exactly 11.99%", norm.sf(z), share)
    area.says("sum, 23.98%", best["error"])
    slips = norm.sf([z, 1, 1, 0.5, 0.5]) * [1, 0.5, 1, 0.5, 1]
    assert area.mistakes == pytest.approx(slips, abs=2e-3)

    moved.says("up to 1", moved.stored["trial"])
    moved.says("rises to 28.93%", tried(moved)["error"])
    assert (moved.answer, best["error"]) == ("It rises", pytest.approx(best["bayes"]["error"]))

    def with_sick(mean, variance=0.5):
        sick = {"prior": 0.5, "components": [{"mean": [mean], "covariance": [[variance]]}]}
        return {"truth": [better.stored["truth"][0], sick]}

    better.says("below 5%", *better.goal)
    better.says("mean at 2 the error is still 7.86%", 2, better.measure(with_sick(2)))
    better.says("5% at about 2.33", better.measure(with_sick(2.33)), 2 * sigma * norm.isf(0.05))

    given = rival.question["given"]
    assert gaussians(given["truth"]) == ([0, 2 * means[1]], [(2**2) * variances[0]] * 2)
    for edits in (None, given):
        rival.says("same error of 23.98%", rival.error("theoretical", edits))
    assert rival.answer == "Neither"
    assert len(thresholds(play, with_sick(1, 0.1))) == 2


def test_11_loss(steps):
    unequal, risk, gain, graver, rare, play = steps
    (_, alarm), (miss, _) = unequal.question["given"]["loss"]
    unequal.says("reading of 0.5", *thresholds(unequal))
    unequal.says("alarm costs 0.5, and a miss costs 1", alarm, miss)
    unequal.says("cross at 0.153", *thresholds(unequal, unequal.question["given"]))
    assert unequal.answer.startswith("Down")

    working = risk.ask("explain")
    healthy, sick = working["posteriors"]
    risk.says("alarm costs 0.5, a miss 1", alarm, miss)
    risk.says("probability of 60%", healthy)
    risk.says(r"$0.5 \cdot 0.6 = 0.3$", alarm, healthy, risk.answer)
    risk.says(r"$1 \cdot 0.4 = 0.4$", miss, sick, working["risks"][0])
    assert working["label"] == "Sick"
    slips = [miss * healthy, alarm * sick, miss * sick, sum(working["risks"])]
    assert risk.mistakes == pytest.approx(slips, abs=1e-3)

    old, new = tried(gain), gain.evaluate("theoretical")
    gain.says("threshold, at 0.5", gain.stored["trial"])
    gain.says("from 24% to 26.5%", old["error"], new["error"])
    gain.says("from 0.180 to 0.161", old["risk"], new["risk"])
    assert gain.answer == "More errors, and a lower risk"

    (_, alarm), (miss, _) = graver.question["given"]["loss"]
    graver.defines("class 1, and Sick class 2", r"t = 0.5 + 0.5 \ln")
    assert graver.answer == pytest.approx(0.5 + 0.5 * np.log(alarm / miss))
    graver.says("still costs 0.5, but a miss now costs 4", alarm, miss)
    graver.says("(0.5/4) = -0.540$", alarm, miss, graver.answer)
    assert graver.mistakes[1] == pytest.approx(0.5 + 0.5 * np.log10(alarm / miss), abs=1e-4)

    healthy, sick = rare.stored["priors"]
    (_, alarm), (miss, _) = rare.question["given"]["loss"]
    rare.says("80% of the patients", healthy)
    rare.says("up to 1.19", rare.measure())
    rare.says("between 0.45 and 0.55", *rare.goal)
    rare.says("4 times rarer, so a miss must cost 4 times", healthy / sick, miss / alarm)
    doubled = {"loss": np.multiply(play.stored["loss"], 2).tolist()}
    assert thresholds(play, doubled) == pytest.approx([rare.answer])


def test_12_rejecting(steps):
    close, price, worth, dear, accuracy, play = steps
    band = thresholds(close)
    close.says("from $-0.19$ to 1.19", *band)
    close.says("80% sure", close.ask("explain", {"query": band[:1]})["posteriors"][0])
    assert [close.judge([x])["isRight"] for x in (-2, 0, 1, 3)] == [False, True, True, False]

    scan = price.stored["reject"]
    at_edge = price.ask("explain", {"query": thresholds(price)[:1]})["posteriors"][0]
    assert price.answer == pytest.approx(at_edge)
    price.says("costs 1, a right one nothing, and the scan 0.1", 1, scan)
    price.defines("risks $1 - P$")
    price.says("$1 - P > 0.1$, which is when $P < 0.9$", 1, scan, price.answer)

    scan, found = worth.stored["reject"], worth.evaluate("theoretical")
    error, rejected = found["error"], found["rejected"]
    worth.says("cost 0.2. Then 56.2%", scan, rejected)
    worth.says("4.6% of all get a wrong verdict, at a cost of 1", error, 1)
    worth.says("was 0.240", worth.measure({"reject": None}))
    worth.says(
        r"0.046 and the scans $0.2 \cdot 0.562 = 0.112$", error, scan, rejected, scan * rejected
    )
    worth.says("risk of 0.158", worth.answer)
    slips = [error, scan * rejected, error + rejected, error * (1 - rejected) + scan * rejected]
    assert worth.mistakes == pytest.approx(slips, abs=1e-3)

    given = dear.question["given"]
    dear.says(
        "costs 0.6. That is still less than a wrong verdict, which costs 1", given["reject"], 1
    )
    at_crossing = dear.ask("explain", given | {"query": [0.5]})
    dear.says("at least 0.5", max(at_crossing["posteriors"]))
    dear.says("more than 0.5", min(at_crossing["risks"]))
    assert (dear.evaluate("theoretical", given)["rejected"], dear.answer) == (0, "None")

    given = accuracy.question["given"]
    accuracy.says("between 5% and 10%", *accuracy.goal)
    accuracy.says("loss of 0.3 the error is 9.6%", given["reject"], accuracy.answer)
    accuracy.says("but 36% of", accuracy.evaluate("theoretical", given)["rejected"])

    play.defines("past 0.5")
    places = {"queries": [[0, -0.2], [0, -3]]}
    labels = play.ask("predict", {"reject": 0.55}, fields=places)["labels"]
    assert [label is None for label in labels] == [True, False]
