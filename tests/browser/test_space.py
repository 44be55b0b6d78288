"""The 3-D view: its camera, and its text."""

import numpy as np
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

FEATURES = ["Fat (%)", "R&D <b>x</b>", "%{y} &amp;"]
# How many pixels above the plot's middle the cube's middle is drawn.
RISE = """(figure) => {
  const { view, projection } = figure._fullLayout.scene._scene.glplot.cameraParams;
  return ((projection[5] * view[13]) / -view[14]) * figure.clientHeight / 2;
}"""


@pytest.fixture
def space(lab):
    rows = [[0, 0, 0], [1, 1, 1], [2, 2, 2]]
    return lab.start_from(features=FEATURES, points=rows, labels=[0, 0, 1], axes=[0, 1, 2])


def eye(lab):
    """Where the picture is really seen from."""
    return lab.page.locator(".figure").evaluate(
        "(figure) => Object.values(figure._fullLayout.scene._scene.getCamera().eye)"
    )


def test_the_camera_stays_where_it_is_put_and_is_no_undo_step(space, visit):
    mouse, (x, y), first = space.page.mouse, space.middle(), eye(space)
    mouse.move(x, y)
    mouse.down()
    mouse.move(100, y + 40, steps=3)
    mouse.up()
    turned = space.scene["camera"]
    assert np.linalg.norm(np.subtract(turned, first)) > 1

    mouse.move(x, y)
    mouse.wheel(0, 120)
    space.page.evaluate("new Promise(requestAnimationFrame)")
    camera = space.type("k", 3).scene["camera"]
    assert camera == pytest.approx(np.multiply(turned, np.exp(0.2)), abs=1e-3)
    assert eye(space) == pytest.approx(camera, abs=1e-3)
    assert space.press("Undo").scene["classifiers"][0]["options"] == {}
    assert eye(space) == pytest.approx(camera, abs=1e-3)

    assert eye(visit(space.link())) == pytest.approx(camera, abs=1e-3)
    space.page.reload()
    assert eye(space.settle()) == pytest.approx(camera, abs=1e-3)
    assert eye(space.press("Fit the view to the data")) == pytest.approx(first, abs=1e-3)


def test_names_stay_text_and_a_drag_outlasts_the_points(space):
    titles = space.page.locator(".figure").evaluate(
        "(figure) => figure._fullLayout.scene._scene.axesOptions.labels"
    )
    assert titles == ["Fat (%)", "%\u200b{y} &amp;", "R&D <\u200bb>x<\u200b/b>"]

    mouse, (x, y) = space.type("k", 1).page.mouse, space.middle()
    space.frame()
    mouse.move(x, y - space.page.locator(".figure").evaluate(RISE))
    values = "".join(f"{feature}: 1" for feature in FEATURES)
    expect(space.page.locator(".hovertext")).to_have_text(f"No. 2, A{values}")
    assert space.labels() == ["Boundaries", "A | B"]
    assert [trace["text"] for trace in space.figure()["data"] if "text" in trace] == ["●", "■"]

    space.press("Clear")
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 50, y)
    space.page.keyboard.press("Control+z")
    mouse.move(x + 90, y)
    assert len(space.settle().scene["points"]) == 3
    space.button("More tools").press("Enter")
    space.page.get_by_role("button", name="Clear", exact=True).press("Enter")
    mouse.move(x + 120, y)
    mouse.up()
    assert space.settle().scene["points"] == []
    assert eye(space) == pytest.approx(space.scene["camera"], abs=1e-3)
