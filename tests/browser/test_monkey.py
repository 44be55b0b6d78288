"""Random use finds no uncaught error, no wrong figure that looks current, and no lost scene.

For a longer search, set MONKEY_SCALE to 10, say, and MONKEY_SEED to another number.
"""

import os

import pytest

from tests.support.monkey import Monkey

SCALE = int(os.environ.get("MONKEY_SCALE", "1"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))
STEPS = 35


@pytest.mark.parametrize("seed", range(SEED, SEED + 3 * SCALE))
def test_random_use(lab, seed):
    monkey = Monkey(lab, seed)
    monkey.run(STEPS)
    assert monkey.figures.compared["regions"] > 0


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
