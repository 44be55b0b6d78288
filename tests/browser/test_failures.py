"""Nothing fails in silence."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab

HAS_REGIONS = """() => document.querySelector(".sketch")?.getContext("2d")
  .getImageData(200, 200, 1, 1).data[3]"""


def test_a_failed_picture_and_an_uncaught_error_are_reported(lab):
    lab.page.evaluate(
        "() => { HTMLCanvasElement.prototype.toBlob = () => { throw new Error('No memory.'); }; }"
    )
    lab.press("Export", "Picture as PNG")
    expect(lab.page.get_by_role("dialog")).to_contain_text("could not be made: No memory.")

    notice = lab.press("Close", "Dismiss").page.locator("#notice")
    lab.page.evaluate("() => { Promise.reject(new Error('a broken promise')); }")
    expect(notice).to_contain_text("Something went wrong on this page (a broken promise)")
    lab.press("Dismiss")

    lab.module(
        "widgets/dialog.js", "void setTimeout(it.openDialog, 0, 'Broken', () => it.missing())"
    )
    expect(notice).to_contain_text("is not a function")
    lab.press("Dismiss")

    # From now on no panel can be drawn, the notice among them.
    lab.module("state/state.js", "it.store.preview({...it.store.scene, show: null})")
    expect(notice).to_contain_text("Something went wrong on this page")
    lab.page.evaluate(
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
    assert 3 <= len(lab.errors) <= 8
    lab.page.close()
    lab.logged.clear()


@pytest.mark.parametrize(
    ("script", "lost_file", "message"),
    [
        ("delete window.CompressionStream", "none", "too old for Boundary Lab"),
        ("", "catalogue.json", "could not start"),
        ("", "main.js", "could not start"),
    ],
)
def test_a_page_that_cannot_start_says_so(browser, server, script, lost_file, message):
    with browser.new_context() as context:
        context.add_init_script(script)
        context.route(f"**/{lost_file}", lambda route: route.abort())
        page = context.new_page()
        page.goto(server.url, wait_until="domcontentloaded")
        expect(page.locator("#startup-problem")).to_contain_text(message)
        expect(page.locator("#startup-problem")).to_be_in_viewport()


def test_a_page_without_plotly_says_so_and_goes_on_trying(browser, server):
    with browser.new_context() as context:
        context.route("**/plotly.min.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(server.url, wait_until="domcontentloaded")
        expect(page.locator("#remarks")).to_contain_text("could not be loaded")
        # The regions do not wait for it.
        page.wait_for_function(HAS_REGIONS)
        context.unroute("**/plotly.min.js")
        assert Lab(page, server.url).settle().traces("region")
        expect(page.locator(".axes .xtick text").first).to_be_visible()
        expect(page.locator(".sketch")).to_have_count(0)
        expect(page.locator("#remarks")).to_be_empty()
