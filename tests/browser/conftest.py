import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scripts.building.site import build_site
from tests.support.browser import Lab, chromium
from tests.support.file_host import file_host
from tests.support.profiles import Profiles
from tests.support.server import Server

pytest.register_assert_rewrite("tests.support.student")

# The default of 5 seconds is too short for a busy machine.
expect.set_options(timeout=30_000)

# These run a second time, on the static site, in the long tier. With STATIC_TESTS=all, so does
# every test that opens the page with `visit`, though those that hold back answers then fail.
ALSO_STATIC = {
    "test_a_class_in_a_course_site_s_zip",
    "test_clicks_k_and_the_gaussian_classifier",
    "test_shading_rings_and_the_bayes_boundary",
    "test_two_bells_a_loss_and_a_trial_threshold",
    "test_errors_hold_out_and_choosing_k",
    "test_a_drag_among_four_plots_ends_on_the_final_scene",
    "test_a_picture_of_a_comparison_holds_every_plot",
    "test_predictions_come_back_beside_the_user_s_own_rows",
    "test_the_preview_s_controls",
    "test_every_lesson",
    "test_a_lecture_is_prepared_and_given",
    "test_the_matrix_of_pairs_and_three_dimensions",
    "test_a_link_gives_the_same_scene_in_a_fresh_browser",
}


def pytest_generate_tests(metafunc):
    is_chosen = metafunc.function.__name__ in ALSO_STATIC or os.environ.get("STATIC_TESTS") == "all"
    if is_chosen and "home" in metafunc.fixturenames:
        homes = ["server", pytest.param("static", marks=pytest.mark.long)]
        metafunc.parametrize("home", homes, indirect=True)


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The static site's address, which is deep inside a plain file host."""
    root = tmp_path_factory.mktemp("host")
    build_site(root / "~teacher" / "pattern recognition")
    with file_host(root) as host:
        yield f"{host}/~teacher/pattern%20recognition/"


@pytest.fixture
def home(request, server):
    is_static = getattr(request, "param", "server") == "static"
    return request.getfixturevalue("site") if is_static else server.url


# Playwright holds the thread's event loop while it runs, and other tests need that.
@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def profiles(browser, server):
    return Profiles(browser, server.url)


@pytest.fixture
def visit(browser, profiles, home):
    """Opens the page in an empty profile, or `beside` another tab.

    Every test also shows that the page logs no error and asks nothing of another host.
    """
    labs = []

    def open_tab(address=None, beside=None, url=home, opened=True, **options):
        options = {"viewport": {"width": 1366, "height": 768}} | options
        if beside:
            context = beside.page.context
        elif opened and url == profiles.origin:
            context = profiles.lend(options)
        else:
            context = browser.new_context(**options)
        labs.append(Lab(context.new_page(), url))
        return labs[-1].open(address) if opened else labs[-1]

    yield open_tab
    profiles.take_back()
    for lab in labs:
        assert lab.errors == []
        own = (lab.url, f"blob:http://{urlsplit(lab.url).netloc}", "blob:null/", "data:")
        assert [address for address in lab.addresses if not address.startswith(own)] == []


@pytest.fixture
def lab(visit):
    return visit().show_data()


@pytest.fixture
def blank(lab):
    return lab.load("Blank")


@pytest.fixture
def pair(blank):
    """An A at (−2, 0) and a B at (2, 0)."""
    return blank.click([-2, 0]).press("B").click([2, 0])
