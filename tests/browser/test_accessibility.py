import pytest
from axe_playwright_python.sync_playwright import Axe

pytestmark = pytest.mark.long


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(visit, scheme):
    lab = visit(color_scheme=scheme)

    def check():
        violations = (
            Axe().run(lab.page, options={"resultTypes": ["violations"]}).response["violations"]
        )
        faults = [
            (violation["id"], violation["nodes"][0]["html"])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        assert faults == []

    lab.press("Classifier: k-NN")
    for menu in ("Menu", "More tools", "View"):
        lab.open_menu(menu)
        check()
    lab.leave_menu()
    lab.load("Unequal").press("Errors", "Points").press("Risk").type("k", "x")
    check()
    lab.gallery("Bayes optimal").press("Model", "Examples").gallery("Add a plot")
    check()
    lab.load("Wine").gallery("Network").press("Why", "Points", "Zoom in")
    check()
    lab.press("Examples", "Lessons")
    check()
    lab.press("Close").lesson("02", step=3).page.locator(".question .option").first.click()
    lab.page.locator(".question .verdict").wait_for()
    check()
    lab.press("Show the answer", "Next").open_menu("Lesson menu")
    check()
    lab.leave_menu()
    lab.page.locator(".dot").last.click()
    lab.press("Finish")
    check()
    lab.press("All lessons")
    check()
    lab.press("Close", "Edit this deck").unfold("Controls:")
    check()
    lab.give("id,x,y,kind\n1,2,3,a\n2,3,,b\n3,5,1,b\n")
    lab.page.locator(".preview").wait_for()
    check()
    for name in ("Share", "Export", "Keyboard shortcuts", "Edit the classes"):
        lab.press("Close", name).page.get_by_role("dialog").wait_for()
        check()
