"""A deck inside a course's own site: a page on localhost, around the product on 127.0.0.1."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_questions import SCENE, STEPS, open_set, step
from tests.support.browser import PHONE
from tests.support.file_host import file_host

pytestmark = pytest.mark.long

CHART = SCENE | {"hide": {}, "slide": {"controls": ["errors:curve"]}}
DECK = [STEPS[0], CHART, step(text="What is $2^3$?", value=8)]


@pytest.fixture
def course(visit, tmp_path):
    """Opens the embed code that Share gives, with other sandbox flags if there are any."""
    author = open_set(visit(), DECK)
    author.button("Share").click()
    code = author.unfold("Embed").field("Iframe").input_value()
    author.page.context.close()
    with file_host(tmp_path) as host:
        address = host.replace("127.0.0.1", "localhost")

        def open_page(sandbox=None, **options):
            frame = (
                re.sub('sandbox=".*?" allow=".*?"', f'sandbox="{sandbox}"', code)
                if sandbox
                else code
            )
            head = (
                '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
            )
            (tmp_path / "index.html").write_text(head + frame)
            lab = visit(opened=False, **options)
            lab.page.goto(address)
            lab.addresses.remove(f"{address}/")
            return Embed(lab)

        yield open_page


class Embed:
    def __init__(self, lab):
        self.lab, self.page, self.frame = lab, lab.page, lab.page.frame_locator("iframe")

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def answer(self, text):
        field = self.frame.get_by_role("textbox", name="Your answer")
        field.fill(text)
        field.press("Enter")
        return expect(self.frame.locator(".outcome"))

    def finish(self):
        self.frame.locator(".dot").last.click()
        self.button("Finish").click()


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["wide", "phone"])
def test_the_warning_covers_none_of_the_card(course, screen):
    embed = course(**screen)
    embed.answer("0.1").to_contain_text("Not yet")
    notice, card = (embed.frame.locator(name).bounding_box() for name in (".notice", "#lesson"))
    assert notice["height"] < 110
    assert notice["y"] + notice["height"] <= card["y"] or notice["x"] >= card["x"] + card["width"]


def test_answers_go_on_in_a_tab_of_their_own_and_come_back_from_a_file(course):
    embed = course()
    embed.answer("0.1").to_contain_text("Not yet")
    expect(embed.frame.locator("#notice")).to_contain_text(re.compile("forgets? your answers"))
    embed.frame.locator(".dot").last.click()
    embed.answer("8").to_contain_text("Right.")
    with embed.page.context.expect_page() as opened:
        embed.frame.locator("#notice").get_by_role("button", name="Go on").click()
    tab = opened.value
    for _ in range(2):
        expect(tab.locator(".outcome")).to_contain_text("Right.")
        expect(tab.locator(".dot").first).to_have_attribute("data-state", "tried")
        assert "carried" not in tab.url
        tab.reload()
    tab.get_by_role("button", name="Finish").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download as CSV").click()

    # Another browser stands for one that has forgotten the frame's storage.
    embed = course(**PHONE)
    with embed.page.expect_file_chooser() as chooser:
        embed.button("Restore answers from a file").tap()
    chooser.value.set_files(download.value.path())
    expect(embed.frame.locator("#notice")).to_contain_text("Restored 2 answers.")
    embed.button("Dismiss").tap()
    embed.finish()
    with embed.page.expect_download() as again:
        embed.button("Download as CSV").tap()
    files = [Path(one.value.path()).read_bytes().splitlines() for one in (again, download)]
    # The last column is the browser's id.
    restored, first = ([line.rpartition(b",")[0] for line in file] for file in files)
    assert restored == first


@pytest.mark.parametrize("sandbox", ["allow-scripts allow-same-origin", "allow-scripts"])
def test_a_strict_sandbox_has_another_way(course, visit, sandbox):
    embed = course(sandbox)
    embed.lab.allow_errors("sandboxed")
    embed.answer("0.6").to_contain_text("Right.")

    embed.frame.locator(".dot").nth(1).click()
    embed.frame.get_by_role("button", name=re.compile("^Export")).click()
    embed.button("Picture as PDF").click()
    embed.button("Another way").click()
    expect(embed.frame.locator("dialog img")).to_have_js_property("naturalWidth", 2400)
    # Without an origin, the picture's address names no host.
    embed.lab.addresses[:] = [one for one in embed.lab.addresses if not one.startswith("blob:null")]
    embed.button("Close").click()

    embed.finish()
    embed.button("Download as CSV").click()
    embed.button("Another way").click()
    text = embed.frame.get_by_label("Text of the file", exact=True).input_value()
    assert '"0.6","0.6",1,yes,no' in text
    assert "What is 2³?" in text
    embed.button("Close").click()

    embed.button("Go on in a tab of its own").click()
    tab = visit(embed.frame.get_by_label("Address", exact=True).input_value())
    expect(tab.page.locator(".dot").first).to_have_attribute("data-state", "right")


def test_the_embed_code_lets_the_page_print(course):
    embed = course()
    embed.frame.locator(".dot").nth(1).click()
    embed.frame.get_by_role("button", name=re.compile("^Export")).click()
    body = embed.frame.locator("body")
    body.evaluate("(body) => addEventListener('beforeprint', () => (body.dataset.printed = 'yes'))")
    embed.button("Picture as PDF").click()
    expect(body).to_have_attribute("data-printed", "yes")
