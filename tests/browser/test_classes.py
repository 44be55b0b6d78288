"""The classes' colours and chips, and the table of points."""

from playwright.sync_api import expect

RED, GREEN, BLUE, ORANGE = "#d62728", "#1f9e4f", "#0072b2", "#e69f00"
IS_CUT = (
    "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.outerHTML)"
)


def colours(lab):
    return lab.page.locator(".classes .swatch path").evaluate_all(
        "(all) => all.map((one) => one.getAttribute('fill'))"
    )


def test_a_class_gets_the_colour_that_is_picked_or_named(pair):
    lab = pair.press("Edit the classes")
    lab.field("Colour of class 2").fill("#aa00aa")
    assert lab.settle().ink_at([2, 0]) == "#aa00aaff"
    assert colours(lab.type("Name of class 2", "Blue jay")) == [ORANGE, BLUE]
    assert colours(lab.type("Name of class 1", "not blue, nor red")) == [ORANGE, BLUE]
    assert colours(lab.press("Close", "Undo", "Undo")) == [BLUE, "#aa00aa"]

    lab.give("x,y,kind\n0,0,Green\n1,0,RED\n2,1,not red\n3,1,constructor\n4,2,other\n")
    names = [one["name"] for one in lab.load("Load").scene["classes"]]
    given = dict(zip(names, colours(lab), strict=True))
    assert (given["Green"], given["RED"]) == (GREEN, RED)
    # The usual green and vermilion would pass for these two.
    assert not {"#009e73", "#d55e00"} & set(colours(lab.press("Edit the classes", "Add a class")))
    assert len(set(colours(lab))) == 6


def test_chips_and_numbers_are_whole_at_1280_pixels(visit):
    lab = visit(viewport={"width": 1280, "height": 720})
    page = lab.page
    for name in ("Blobs", "Palmer penguins", "Wine"):
        if name != "Blobs":
            lab.press("Examples").load(name)
        lab.press("Points")
        whole = ".classes bdi, .point-table input" + ", .point-table .scrolling" * (name != "Wine")
        assert page.locator(whole).evaluate_all(IS_CUT) == []
    page.locator(".point-table tbody tr").nth(2).locator("th").hover()
    assert lab.module("widgets/highlight.js", "it.litPoint()") == 2

    classes = [{"name": f"cultivar {at + 1}", "style": at} for at in range(20)]
    lab.press("Close Data").start_from(classes=classes)
    assert page.locator(".classes, .classes bdi").evaluate_all(IS_CUT) == []
    expect(lab.button("cultivar 20")).to_be_in_viewport(ratio=1)
