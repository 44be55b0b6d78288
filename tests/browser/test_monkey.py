"""Random use finds no uncaught error, no wrong figure that looks current, and nothing lost.

For a longer search, set MONKEY_SCALE to 10, say, and MONKEY_SEED to another number.
"""

import os

import pytest

from tests.support.monkey import Monkey

SCALE = int(os.environ.get("MONKEY_SCALE", "1"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))
STEPS = 35

pytestmark = pytest.mark.long


@pytest.mark.parametrize("seed", range(SEED, SEED + 3 * SCALE))
def test_random_use(lab, seed):
    monkey = Monkey(lab, seed)
    monkey.run(STEPS)
    assert monkey.figures.compared["regions"] > 0
    assert monkey.hasty.compared > 0


def test_each_check_can_fail(lab):
    monkey, page = Monkey(lab, 0), lab.page
    page.evaluate("new Promise((done) => setTimeout(() => { done(); throw new Error('!'); }))")
    with pytest.raises(AssertionError, match="uncaught"):
        monkey.check_errors()
    lab.logged.clear()

    # Each figure in turn loses its mark while it is out of date.
    monkey.figures.check()
    monkey.network.fault = "slow"
    lab.press("Edit the classes").button("Remove class C").click()
    monkey.figures.check()
    for selector, kind in [(".figure", "regions"), ("#summary", "status"), ("#working", "verdict")]:
        page.evaluate(
            """(selector) => {
              const set = Element.prototype.setAttribute;
              Element.prototype.setAttribute = function (name, value) {
                if (name !== "data-stale" || !this.closest(selector)) set.call(this, name, value);
              };
              for (const stale of document.querySelectorAll("[data-stale]")) {
                if (stale.closest(selector)) stale.removeAttribute("data-stale");
              }
            }""",
            selector,
        )
        with pytest.raises(AssertionError, match=f"{kind}: "):
            monkey.figures.check()
    monkey.recover()
    lab.press("Errors")
    monkey.network.fault = "slow"
    lab.button("Undo").click()
    page.locator("#summary").evaluate("(status) => status.toggleAttribute('data-stale')")
    page.locator(".plot").evaluate("(plot) => plot.toggleAttribute('data-stale')")
    with pytest.raises(AssertionError, match="errors: "):
        monkey.figures.check()
    monkey.network.recover()

    page.evaluate("() => { IDBObjectStore.prototype.put = () => {}; }")
    lab.type("k", 9)
    with pytest.raises(AssertionError, match=r"a reload changed the scene's \['classifiers'\]"):
        monkey.check_reload()

    page.evaluate("""() => {
      const Whole = Blob;
      window.Blob = function (parts) {
        const lose = (part) => part.replace?.('"equalUnits":true,', '"equalUnits":false,') ?? part;
        return new Whole(parts.map(lose));
      };
    }""")
    with pytest.raises(AssertionError, match=r"a link changed the scene's \['equalUnits'\]"):
        monkey.check_link()


def with_fault(visit, right, wrong):
    """A monkey's hasty steps, on a page with one place in its code altered."""

    def alter(route):
        source = route.fetch().text()
        assert source.count(right) == 1
        route.fulfill(body=source.replace(right, wrong), content_type="text/javascript")

    lab = visit(opened=False)
    lab.page.route("**/joined/main.js", alter)
    hasty = Monkey(lab.open().show_data(), 0).hasty
    hasty.patience_seconds = 5
    return hasty


def test_the_checks_of_typing_can_fail(visit):
    # The controls do not catch up before a press.
    hasty = with_fault(
        visit, "addEventListener(type, ({ target }) => target", "void (({ target }) => target"
    )
    with pytest.raises(AssertionError, match=r"a tap straight after typing gave other \['preset'"):
        hasty.compare_with_patience("Size", "300", "Next seed")
    with pytest.raises(AssertionError, match=r"the field k shows 7\.0, and its slider"):
        hasty.compare_with_patience("k", "7", "k slider", 0.9)

    kept = "prior: priors[at] });\n  return { ...scene,"
    hasty = with_fault(visit, kept, f"{kept} priors: null,")
    hasty.lab.gallery("Bayes optimal").press("Risk").type("Prior of A", 0.6)
    with pytest.raises(AssertionError, match=r"erased the scene's \['priors'\]"):
        hasty.compare_with_patience("True prior of A", "0.2", "Next seed")


@pytest.mark.parametrize(
    ("right", "wrong", "steps"),
    [
        ("ui.awaited ? ui.awaited.preset : ", "", ["Spirals", 400]),
        ("const hasMoved = untilMove();", "return;", ["Iris", "click"]),
    ],
)
def test_the_check_of_arrivals_can_fail(visit, right, wrong, steps):
    hasty = with_fault(visit, right, wrong)
    with pytest.raises(AssertionError, match=f"asked for {{'title': '{steps[0]}'"):
        hasty.check_arrival(*steps)
