import pytest

from tests.support.browser import Lab, chromium
from tests.support.server import Server


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


# Playwright holds the thread's event loop while it runs, and other tests need that.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens the page in a fresh browser, or `beside` another tab.

    Every test also shows that the page logs no error and asks nothing of another host.
    """
    labs = []

    def open_tab(address=None, beside=None, url=server.url, **options):
        options = {"viewport": {"width": 1366, "height": 768}} | options
        context = beside.page.context if beside else browser.new_context(**options)
        labs.append(Lab(context.new_page(), url))
        return labs[-1].open(address)

    yield open_tab
    for context in browser.contexts:
        context.close()
    for lab in labs:
        assert lab.errors == []
        own = (lab.url, f"blob:{lab.url}", "data:")
        assert [address for address in lab.addresses if not address.startswith(own)] == []


@pytest.fixture
def lab(visit):
    return visit()


@pytest.fixture
def blank(lab):
    return lab.load("Blank")


@pytest.fixture
def pair(blank):
    """An A at (−2, 0) and a B at (2, 0)."""
    return blank.click([-2, 0]).press("B").click([2, 0])
