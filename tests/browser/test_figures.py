"""Each figure says what it is: with a paused player, in a comparison, and with rejecting on."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE, Screen
from tests.support.figures import Figures
from tests.support.pictures import preview, texts


def classes(*names):
    return [{"name": name, "style": style} for style, name in enumerate(names)]


def bells(*means):
    truth = [
        {"prior": 1 / len(means), "components": [{"mean": [mean], "covariance": [[0.5]]}]}
        for mean in means
    ]
    bayes = [{"type": "bayes", "options": {}}]
    names = classes(*"ABC"[: len(means)])
    return {"features": ["x"], "classes": names, "truth": truth, "classifiers": bayes}


def test_a_paused_player_caps_no_curve_and_no_comparison(lab):
    working, figures = lab.page.locator("#working"), Figures(lab)
    lab.load("Spirals").gallery("Decision tree").press("Errors").unfold("Learning curve").settle()
    curves = "(charts) => charts.map(({ data }) => data.map(({ y }) => y))"
    whole = working.locator(".chart").evaluate_all(curves)
    lab.button("Play the training").click()
    lab.type("Split", 3)
    assert working.locator(".chart").evaluate_all(curves) == whole
    expect(working).to_contain_text("trained to the end. The least 10-fold error is 5%, at max")
    expect(working).to_contain_text("For these figures it is trained only as far as split 3.")
    expect(lab.page.locator("#summary")).to_contain_text("10-fold error 31.5% · at split 3")
    expect(lab.page.locator("#player")).to_contain_text("Training error 27.5%")
    figures.check()
    assert "split 3" not in " ".join(texts(preview(lab.press("Export: Error against max depth"))))
    assert "split 3" in " ".join(texts(preview(lab.press("Close", "Export"))))
    expect(lab.press("Close", "Risk").page.locator(".average-risk")).to_contain_text(
        "as far as split 3"
    )

    # The plot shows the fit that is chosen on the curve.
    lab.press("Errors").page.locator(".sweep").get_by_role("slider").press("ArrowLeft")
    assert lab.settle().row("10-fold") == ["5%"]
    expect(working).not_to_contain_text("as far as")

    lab.press("Undo").gallery("Depth 1, 2, 4, any")
    assert lab.row("10-fold")[-1] == "5%"
    lab.press("Undo").gallery("Add a plot").page.keyboard.press("Escape")
    assert lab.settle().row("10-fold") == ["31.5%", "5%"]
    expect(working).to_contain_text("Plot 1 is trained only as far as split 3.")


def test_a_comparison_has_one_method_and_gives_what_is_rejected(lab):
    working, figures = lab.page.locator("#working"), Figures(lab)
    lab.load("Unequal").gallery("Add a plot", "Decision tree")
    lab.press("1. k-NN, k = 5, Euclidean").unfold("ROC curve").settle()
    expect(working.get_by_role("heading", name="Plot 1: k-NN, k = 5, Euclidean")).to_be_visible()
    expect(working).to_contain_text("The least 10-fold error")
    expect(working).to_contain_text("from 10-fold cross-validation.")
    expect(working).not_to_contain_text(re.compile("leave-one-out", re.IGNORECASE))
    figures.check()
    assert figures.compared["sweep"] == 1

    lab.type("Hold out, %", 20).press("Risk").tick("Reject when in doubt")
    share = r"[1-9][\d.]*% rejected"
    expect(lab.page.locator("figcaption").first).to_contain_text(re.compile(f"% error{share}"))
    summary = lab.page.locator("#summary")
    expect(summary).to_contain_text(re.compile(rf"held-out error \S+ · {share}"))
    expect(working).to_contain_text(re.compile(rf"The error is \S+, with {share}"))
    lab.press("Errors").unfold("Cross-validation").settle()
    expect(working).to_contain_text(re.compile(rf"over all of them, \S+, with {share}"))
    expect(working).to_contain_text("A rejected point counts as not positive")
    figures.check()
    assert re.search(
        rf"10-fold error \S+, with {share}", " ".join(texts(preview(lab.press("Export"))))
    )

    lab.press("Close").gallery("Back to one plot", "Logistic").button("Play the training").click()
    expect(lab.type("Step", 0).page.locator("#player")).to_contain_text("error 0%100% rejected")
    lab.press("Straight boundary").drag([-1, -3], [-1, 3])
    scores = lab.page.locator("#boundary table")
    expect(scores).to_contain_text("Error · rejected · risk")
    expect(scores).to_contain_text("0% · 100% · 0.25")


def test_a_k_fold_error_has_its_notes_beside_it(visit):
    rows = [[at, at % 3] for at in range(20)] * 2
    tree = [{"type": "tree", "options": {}}]
    lab = visit().start_from(points=rows, labels=[0, 1] * 20, classifiers=tree).press("Errors")
    totals = lab.page.locator("#working .stack:has(> * > [aria-label=Errors])")
    expect(totals.last).to_contain_text("judged by a fit that has seen a copy")


def test_model_gives_the_thresholds_that_are_on_the_plot(visit):
    lab = visit().start_from(**bells(0, 1), reject=0.25, view=[[-2, 3]]).press("Model")
    shown = lab.page.locator(".equation:visible")
    assert {"−0.0493", "1.05"} <= set(lab.labels())
    expect(shown).to_contain_text(["x1=−0.04931", "x1=1.049"])
    expect(shown.first).to_contain_text("ln0.750.25")
    lab.page.get_by_text("Without rejecting").press("Enter")
    expect(shown).to_contain_text(["rejected", "rejected", "x1=0.5"])
    lab.press("Errors").tick("Try another threshold")
    assert lab.row("Trial") == lab.row("By integration")

    # A and C tie at 2, where B leads.
    lab.start_from(**bells(0, 2, 4), view=[[-2, 6]]).press("Model")
    assert [lab.row(name) for name in "ABC"] == [["…", "1"], ["1", "3"], ["3", "…"]]
    lab.press("Risk").tick("Reject when in doubt").press("Model")
    assert lab.row("Rejected") == ["0.7253", "1.275", "2.725", "3.275"]

    logistic = [{"type": "logistic", "options": {}}]
    lab.start_from(points=[[0, 0], [2, 2]], labels=[0, 1], query=[1, 0], classifiers=logistic)
    expect(lab.press("Model").page.locator(".equation")).to_contain_text("At the test point,w·x+b=")


def test_a_perceptron_s_start_has_a_row_for_each_class(visit):
    start = {"start": [1, 1, 1, 2, 2, 2, 3, 3, 3], "steps": 0}  # ant, bee, cat
    lab = visit(**PHONE).start_from(
        classes=classes("cat", "ant", "bee"),
        points=[[0, 2], [-2, -1], [2, -1]],
        labels=[0, 1, 2],
        classifiers=[{"type": "perceptron", "options": {"perceptron": start}}],
    )
    table = lab.unfold("More options").page.get_by_role("group", name="Start w, b")

    def check(**weights):
        """The fields, and the weights that the server started from."""
        expect(table.get_by_role("rowheader")).to_have_text(list(weights))
        typed = table.locator("input").evaluate_all("(all) => all.map(({ value }) => +value)")
        assert typed == [value for row in weights.values() for value in row]
        learnt = lab.press("Model").text("#working")
        for name, (w1, w2, b) in weights.items():
            assert f"{name}w=({w1},{w2}),b={b}" in learnt

    check(cat=[3, 3, 3], ant=[1, 1, 1], bee=[2, 2, 2])
    assert Axe().run(lab.page, "#classifier").response["violations"] == []
    field = lab.field("Start w, b: b of cat")
    field.scroll_into_view_if_needed()
    Screen(lab.page).tap(lab.middle(field))
    expect(field).to_be_focused()
    lab.type("Start w, b: b of cat", 7).type("Start w, b: w₁ of ant", "4 5 6")
    check(cat=[3, 3, 7], ant=[4, 5, 6], bee=[2, 2, 2])
    lab.type("Start w, b: w₂ of bee", "1 2 3 4 5 6 7 8 9")
    check(cat=[1, 2, 3], ant=[4, 5, 6], bee=[7, 8, 9])
    lab.press("Edit the classes").type("Name of class 2", "zebra").press("Close")
    check(cat=[1, 2, 3], zebra=[4, 5, 6], bee=[7, 8, 9])
    lab.type("Start w, b: b of bee", "1 2")
    expect(lab.page.locator("#notice")).to_contain_text("3 numbers for one class, or 9 for all")
