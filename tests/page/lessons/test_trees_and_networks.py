from itertools import product
from math import prod

import numpy as np
import pytest


def gini(labels):
    return 1 - ((np.bincount(labels) / len(labels)) ** 2).sum()


def test_18_trees(steps):
    fruit, mixed, judge, again, grow, cut, _ = steps
    splits = [node["feature"] for node in fruit.ask("model")["nodes"] if node["leaves"] > 1]
    assert [fruit.stored["features"][feature] for feature in splits] == ["Width", "Height"]

    points, labels = np.array(mixed.stored["points"]), np.array(mixed.stored["labels"])
    counts = np.bincount(labels)
    shares = counts / len(labels)
    mixed.defines("1 - p_A^2 - p_B^2")
    mixed.says(
        "6 As and 4 Bs, so it is $1 - 0.6^2 - 0.4^2 = 0.48", *counts, 1, *shares, mixed.answer
    )
    mixed.says("one class has 0, and an even mix has 0.5", gini([0, 0]), gini([0, 1]))
    assert mixed.mistakes == pytest.approx([shares @ shares, shares[1], 1 - shares[0] ** 2])

    root, left, right = judge.ask("model")["nodes"]
    weights = [sum(side["counts"]) / len(labels) for side in (left, right)]
    assert (root["feature"], right["impurity"]) == (0, pytest.approx(4 / 9))
    judge.defines("1 - p_A^2 - p_B^2", "4/9")
    judge.says(r"x_1 \le 3.5", root["threshold"])
    judge.says("2 As and 4 Bs", *right["counts"])
    judge.says(r"0.4 \times 0 + 0.6", weights[0], left["impurity"], weights[1])
    judge.says("= 0.267", judge.answer)
    assert judge.mistakes == pytest.approx([2 / 9, 4 / 9, root["gain"]], abs=0.001)

    grown = again.ask("model", again.question["given"])["nodes"]
    assert grown == again.ask("model", steps=None)["nodes"]
    assert grown[2]["feature"] == 1
    again.says(again.answer, grown[2]["threshold"])
    again.says("the 2 As from the 4 Bs", *right["counts"])
    again.says("All 3 leaves", grown[0]["leaves"])
    again.defines(r"x_1 \le 6.5", r"x_2 \le x_1 - 3.5", r"x_2 \le 3.5")
    inside = points[:, 0] > root["threshold"]
    (x1, x2), labels = points[inside].T, labels[inside]
    assert min(gini(labels[x1 <= 6.5]), gini(labels[x1 > 6.5])) > 0
    assert (labels == (x2 > x1 - 3.5)).all()
    assert labels[x2 <= 3.5].sum() == 1

    assert grow.answer == 0
    grow.says("takes 13 leaves", grow.ask("model")["nodes"][0]["leaves"])
    (x1, x2), labels = np.transpose(cut.stored["points"]), cut.stored["labels"]
    assert [np.mean(labels != ((x1 > 3.5) & (x2 > 3)))] == pytest.approx(grow.mistakes, abs=0.03)

    cut.says("gets 24% of them", cut.measure())
    cut.says("under 15%", cut.question["goal"]["below"])
    cut.says("At depth 2 the tree finds the rule, a single corner, and gets 12%", 2, cut.answer)
    cut.says("risen to 12%", cut.error("training", max_depth=2))
    cut.says("Depth 1 is too little, with 28%", 1, cut.measure(max_depth=1))


def test_19_forests(steps):
    _, three, differ, vote, many, free, _ = steps
    chances = [0.0] * 4
    for wrong in product([0, 1], repeat=3):
        chances[sum(wrong)] += prod(0.2 if one else 0.8 for one in wrong)
    three.defines("20% of the time")
    three.says(r"3 \times 0.2^2 \times 0.8 = 0.096", 3, 0.2, 0.8, chances[2])
    three.says("0.2^3 = 0.008$. That makes 0.104", 0.2, chances[3], three.answer)
    assert three.answer == pytest.approx(chances[2] + chances[3])
    assert three.mistakes == pytest.approx(
        [chances[3], chances[2], chances[2] / 3 + chances[3], 0.2]
    )

    n = len(differ.stored["points"])
    missed = (1 - 1 / n) ** n
    differ.says("60 draws from these 60 points", n, n)
    differ.says("59/60", n - 1, n)
    differ.says("= 0.365", missed)
    assert [differ.answer, *differ.mistakes] == pytest.approx(
        [missed, 1 - missed, 1 - 1 / n, 0], abs=1e-3
    )
    assert 1 - np.mean(differ.ask("model", trees=200)["drawn"]) / n == pytest.approx(
        missed, abs=0.01
    )

    vote.says("gets 42% of", vote.measure())
    vote.says("under 15%", vote.question["goal"]["below"])
    vote.says("With 50 trees it is 12%", 50, vote.measure(trees=50))
    vote.says("full tree has 20%", vote.measure({"classifier": {"type": "tree"}}))

    before, after = many.error("test"), many.error("test", many.question["given"])
    many.says("has 50 trees, and gets 12%", many.ask("model")["classifier"]["trees"], before)
    many.says("with 200 trees", many.ask("model", many.question["given"])["classifier"]["trees"])
    tested = sum(many.stored["held"])
    many.says("It is 13%: just one more of the 60", after, tested)
    assert (after - before) * tested == pytest.approx(1)
    assert many.answer == "It stays about the same"

    for error in (free.ask("model")["out_of_bag"]["error"], before):
        free.says("here 12%", error)
    free.says("a flattering 0%", free.error("training"))
    assert free.answer == "Those that never drew it"


def test_20_hidden_units(steps):
    two, seen, bend, count, fence, _ = steps

    def sums(x1, x2):
        return np.array([x1 - x2 - 1, x2 - x1 - 1])

    x, last = two.stored["query"], seen.ask("model")
    hidden, w, b = np.maximum(sums(*x), 0), np.array(last["w"]), last["b"]
    two.defines(r"\max(0,\ x_1 - x_2 - 1)", r"\max(0,\ x_2 - x_1 - 1)")
    two.says("$(4, 1)$", *x)
    two.says(r"\max(0, 2) = 2", 0, sums(*x)[0], hidden[0])
    two.says(r"\max(0, -4) = 0", 0, sums(*x)[1], hidden[1])
    two.says("4 + 0 - 1 = 3", *(w * hidden), -b, two.answer)
    assert two.answer == w @ hidden + b
    assert two.mistakes == [w @ sums(*x) + b, w @ np.maximum(sums(*x) + 1, 0) + b, w @ hidden]
    assert (two.error("training"), two.ask("explain")["label"]) == (0, "B")

    for step in (two, seen):
        step.says("2h_1 + 2h_2 - 1", *w, -b)
    assert seen.stored["points"] == [np.maximum(sums(*x), 0).tolist() for x in two.stored["points"]]
    assert seen.stored["points"][::2] == [[0, 0]] * 6
    assert seen.error("training") == 0
    assert bend.answer == "One straight line"

    layers = [np.shape(layer["w"]) for layer in count.ask("model")["layers"]]
    (units, inputs), (outputs, _) = layers
    first, second = (rows * (columns + 1) for rows, columns in layers)
    count.says("2 inputs, 4 hidden units, and an output for each of the 2", inputs, units, outputs)
    count.says(r"4 \times (2 + 1) = 12", units, inputs, 1, first)
    count.says(r"2 \times (4 + 1) = 10$. That makes 22", outputs, units, 1, second, count.answer)
    total = first + second
    assert count.mistakes == [total - units - outputs, first, total - outputs, total - units - 1]

    def is_closed(units):
        angles = np.linspace(0, 2 * np.pi, 360)
        far = 20 * np.c_[np.cos(angles), np.sin(angles)]
        labels = fence.ask("predict", fields={"queries": far.tolist()}, hidden=[units])["labels"]
        return "B" not in labels

    assert [is_closed(units) for units in (1, 2, 3)] == [False, False, True]
    assert (fence.answer, fence.mistakes) == (3, [2, 4])
    fence.says("With 2 units the fence stays open, and 8%", 2, fence.error("training", hidden=[2]))
    fence.says("With 3, none is", fence.answer)
    assert fence.error("training", fence.question["given"]) == 0
