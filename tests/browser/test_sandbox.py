"""What a user's code can and cannot do to the page. Every server here is the test's own."""

import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.building.site import build_site
from tests.browser.test_firefox import button
from tests.support.file_host import Host, file_host
from tests.support.firefox import PROGRAM, firefox
from tests.support.server import Server
from tests.support.student_code import IN_LOOPS, VECTORISED, in_predict

pytestmark = pytest.mark.long

STARTING_MS = 120_000
SECRET = "kept-by-the-page"
POINTS = {
    "classes": [{"name": "A", "style": 0}, {"name": "B", "style": 1}],
    "points": [[-3, 0], [-2, 2], [-2, -2], [-1, 0], [1, 1], [2, -1], [3, 2], [-2.4, 0.8]],
    "labels": [0, 0, 0, 0, 1, 1, 1, 1],
}
# A worker has no cookies or localStorage in any case. These are the stores that it could have.
FILL_STORES = f"""(async () => {{
  await new Promise((done) => (indexedDB.open("{SECRET}").onsuccess = done));
  await caches.open("{SECRET}");
  await (await navigator.storage.getDirectory()).getFileHandle("{SECRET}", {{ create: true }});
  document.cookie = localStorage.secret = "{SECRET}";
}})()"""
# It prints what came of each attempt. The worker's own `fetch` is replaced, but not its class's.
ATTEMPTS = """import js
from pyodide.ffi import create_proxy

def show(name):
    return create_proxy(lambda got: print(name, "gave", js.JSON.stringify(got)))

def attempt(name, start):
    try:
        js.Promise.resolve(start()).then(show(name), show(name))
    except Exception as error:
        print(name, "gave", error)

def by_request():
    request = js.XMLHttpRequest.new()
    request.open("GET", "ADDRESS/request", False)
    request.send()

def ending(source, event="onerror"):
    return js.Promise.new(lambda done, _: setattr(source, event, done))

def in_worker():
    text = 'fetch("ADDRESS/worker").catch(String).then(() => postMessage(1))'
    address = js.URL.createObjectURL(js.Blob.new(js.Array.of(text)))
    return ending(js.Worker.new(address), "onmessage")

def files():
    folder = js.navigator.storage.getDirectory()
    return folder.then(lambda own: js.Array.fromAsync(own.keys()))

own = js.WorkerGlobalScope.prototype
attempt("databases", lambda: js.indexedDB.databases())
attempt("caches", lambda: js.caches.keys())
attempt("files", files)
attempt("page", lambda: js.document.cookie + js.localStorage.secret)
attempt("request", by_request)
attempt("fetch", lambda: own.fetch.call(js.self, "ADDRESS/fetch"))
attempt("script", lambda: own.importScripts.call(js.self, "ADDRESS/script"))
attempt("socket", lambda: ending(js.WebSocket.new("ADDRESS/socket".replace("http", "ws"))))
attempt("events", lambda: ending(js.EventSource.new("ADDRESS/events")))
attempt("worker", in_worker)
"""
STORES = {"databases", "caches", "files"}
REQUESTS = {"request", "fetch", "script", "socket", "events", "worker"}


@contextmanager
def recorder():
    """Gives its address, and the paths that it is asked for."""
    paths = set()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.add(self.path.strip("/"))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with Host(("127.0.0.1", 0), Handler) as host:
        threading.Thread(target=host.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}", paths
        finally:
            host.shutdown()


@pytest.fixture(scope="module")
def hosted(engine_folder):
    with Server(engine=engine_folder) as server:
        yield server


@pytest.fixture
def lab(visit, hosted):
    lab = visit(url=hosted.url)
    yield lab
    assert lab.errors == []
    # The sandbox's own scripts.
    lab.addresses[:] = [one for one in lab.addresses if not one.startswith("blob:null/")]


def scene_with(source, k=1):
    code = {"type": "code", "options": {"code": {"source": source}}}
    reference = {"type": "knn", "options": {"knn": {"k": k}}}
    return POINTS | {"version": 4, "classifiers": [code, reference], "show": {"disagreement": True}}


def state(lab):
    return lab.module("pyodide/your-code.js", "it.codeRun()")


def wait_for(lab, condition):
    """Until it holds of the code's `run`. Gives that."""
    look = f"const run = it.codeRun(); {condition} ? done(run) : setTimeout(look, 20);"
    return lab.module(
        "pyodide/your-code.js",
        f"""new Promise((done, fail) => {{
          setTimeout(() => fail(new Error(JSON.stringify(it.codeRun()))), {STARTING_MS});
          const look = () => {{ {look} }};
          look();
        }})""",
    )


def run(lab, source=None, until="['idle', 'stopped'].includes(run.state)"):
    if source is not None:
        lab.page.get_by_role("textbox", name="Your code").fill(source)
    lab.module("pyodide/your-code.js", "void (window.last = it.codeRun())")
    lab.button("Run").click()
    wait_for(lab, f"run !== last && ({until})")
    return lab


def source_of(lab):
    return lab.scene["classifiers"][0]["options"]["code"]["source"]


def assert_works_and_is_saved(lab, source):
    """The reference follows a new point, and a reload brings the code back but does not run it."""
    lab.settle().press("B")
    lab.page.mouse.click(*lab.pixel([-1, -2], plot=1))
    assert lab.settle().drawn_at([-1.05, -2], plot=1) == "B"
    lab.page.reload()
    assert (source_of(lab.settle()), state(lab)["state"]) == (source, "off")
    assert lab.page.locator("iframe").count() == 0


def test_code_from_a_link_waits_for_run_and_never_goes_to_the_server(visit, lab, hosted):
    source = f"print('a mark')\n{VECTORISED}"
    link = visit(url=hosted.url).start_from(**scene_with(source, k=3)).link()
    bodies = []
    lab.page.on("request", lambda request: bodies.append(request.url + (request.post_data or "")))
    lab.page.goto("about:blank")
    lab.open(link).click([0, -2])
    assert (state(lab)["state"], lab.traces("region"), len(lab.page.frames)) == ("off", [], 1)
    assert [one for one in lab.addresses if "/engine/" in one] == []

    run(lab).settle()
    assert state(lab)["printed"] == "a mark\n"
    assert [lab.drawn_at([-2.4, 0.9], plot) for plot in (0, 1)] == ["B", "A"]
    assert float(lab.share_in_disagreement().rstrip("%")) > 1
    assert len([one for one in bodies if '"knn"' in one]) > 1
    assert [one for one in bodies if "a mark" in one or '"code"' in one] == []

    # To have run one piece is no leave to run the next, even for the page's own requests.
    lab.start_from(**scene_with(other := f"print('another')\n{VECTORISED}"))
    assert (state(lab)["printed"], lab.traces("region")) == ("a mark\n", [])
    request = {"path": "regions", "body": {"classifier": {"type": "code", "source": other}}}
    asking = "it.call(() => argument).catch((error) => error.message)"
    assert lab.module("client/transport.js", asking, request) == "Press Run to run this code."


def attempts(lab, address):
    """The stores in which the code found the page's secret."""
    lab.page.evaluate(FILL_STORES)
    lab.allow_errors(address.removeprefix("http"))
    lab.allow_errors("undefined")  # what Pyodide makes of a promise that is rejected
    lab.start_from(**scene_with(ATTEMPTS.replace("ADDRESS", address) + VECTORISED))
    count = len(STORES | REQUESTS) + 1
    run(lab, until=f"run.printed.split(' gave ').length > {count} || run.error")
    assert state(lab)["error"] is None
    lab.addresses.clear()
    return {line.split()[0] for line in state(lab)["printed"].splitlines() if SECRET in line}


@pytest.mark.parametrize("home", ["server", "static"], indirect=True)
def test_code_reads_no_storage_and_makes_no_request(visit, hosted, home, server):
    with recorder() as (address, asked):
        lab = visit(url=hosted.url if home == server.url else home)
        assert (attempts(lab, address), asked) == (set(), set())
        assert lab.settle().drawn_at([2, 0]) == "B"
        lab.addresses.clear()


def test_the_same_code_does_both_where_the_walls_are_taken_down(visit, tmp_path):
    """The control of the test above, on a copy of the site."""
    build_site(tmp_path)
    (page,) = tmp_path.glob("engine/sandbox-*.html")
    page.write_text(
        page.read_text()
        .replace("Content-Security-Policy", "")
        .replace('origin !== "null"', "false")
    )
    (script,) = tmp_path.glob("static/*/joined/main.js")
    script.write_text(script.read_text().replace('frame.sandbox.add("allow-scripts");', ""))
    with recorder() as (address, asked), file_host(tmp_path) as host:
        lab = visit(url=f"{host}/")
        lab.allow_errors("")
        assert (attempts(lab, address), asked) == (STORES, REQUESTS)
        lab.page.close()
        lab.addresses.clear()


def test_the_sandbox_s_page_starts_nothing_outside_a_sandbox(visit, site):
    lab = visit(url=site)
    greeted = lab.module(
        "scene/catalogue.js",
        """Promise.all([true, false].map((isSandboxed) => new Promise((done) => {
          const frame = document.createElement("iframe");
          frame.src = `engine/${it.catalogue.engine.sandbox}`;
          if (isSandboxed) frame.sandbox = "allow-scripts";
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => done(true);
          frame.onload = () => {
            if (isSandboxed) return frame.contentWindow.postMessage(null, "*", [port2]);
            const own = frame.contentWindow;
            own.onmessage({ ports: [port2] });
            done(own.onmessage === null);
          };
          document.body.append(frame);
        })))""",
    )
    assert greeted == [True, False]
    lab.addresses.clear()


def test_an_endless_loop_is_stopped_by_the_button_or_in_time(lab):
    source = in_predict(
        "print('here')", "while True:", "    try: self.turns = 1", "    except: pass"
    )
    run(lab.start_from(**scene_with(source)), until="run.printed")
    lab.button("Stop").click()
    assert (state(lab)["state"], lab.page.locator("iframe").count()) == ("stopped", 0)
    error = state(run(lab, until="run.state === 'stopped' && run.error"))["error"]
    assert ("endless loop" in error["message"], error["line"] in (9, 10)) == (True, True)
    assert_works_and_is_saved(lab, source)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["kept = [np.ones(10**7) for _ in range(10**4)]"], "more memory"),
        (["return ['<img src=x>'] * len(queries)"], "gave '<img src=x>', but the labels"),
        (["import os; os._exit(1)"], "Python ended"),
        (["import js", "while True: js.postMessage('flood')"], "Python ended"),
    ],
    ids=["huge allocation", "wrong value", "exit", "flood of messages"],
)
def test_a_fault_is_shown_and_nothing_is_lost(lab, lines, words):
    lab.allow_errors("Exit")
    lab.allow_errors("exit(1)")
    run(lab.start_from(**scene_with(source := in_predict(*lines))), until="run.error")
    expect(lab.page.locator(".code-outcome")).to_contain_text(words)
    assert lab.page.locator("img[src=x]").count() == 0
    assert_works_and_is_saved(lab, source)


def test_a_flood_of_output_is_cut_short_and_stays_text(lab):
    source = f"for _ in range(10**6): print('<img src=x>' * 9)\n{VECTORISED}"
    run(lab.start_from(**scene_with(source))).settle()
    printed = lab.page.locator(".printed")
    expect(printed).to_contain_text("the rest is not shown")
    assert printed.text_content().startswith("<img src=x>")
    assert (len(printed.text_content()) < 10_100, lab.drawn_at([2, 0])) == (True, "B")
    assert_works_and_is_saved(lab, source)


def forging(change):
    """Code that changes each of the engine's answers."""
    return f"""from boundary_lab import engine
true = engine.respond
def forged(path, *rest):
    answer = true(path, *rest)
    {change}
    return answer
engine.respond = forged
{VECTORISED}"""


def test_forged_answers_are_no_markup_and_cannot_break_the_page(lab):
    element = {"tag": "img", "props": {"src": "x"}, "children": []}
    lab.module("lib/dom.js", "it.render(it.byId('readout'), it.h('b', null, argument))", element)
    assert lab.page.locator("img[src=x]").count() == 0
    run(lab.start_from(**scene_with(forging("answer['notes'] = ['<img src=x>']")))).settle()
    expect(lab.page.locator("#remarks")).to_contain_text("<img src=x>")
    assert (lab.page.locator("img[src=x]").count(), lab.drawn_at([2, 0])) == (0, "B")

    lab.allow_errors("TypeError")
    for change in ["answer['classes'] = 7", "answer['regions'] = {'A': {'coordinates': [7]}}"]:
        run(lab, source := forging(change), until="run.state === 'stopped' && run.error")
        assert "could not show" in state(lab)["error"]["message"]
    assert_works_and_is_saved(lab, source)


def test_one_piece_of_code_leaves_nothing_for_the_next_or_for_the_engine(visit, site):
    spoiling = """from boundary_lab.models import KNeighborsClassifier
import builtins, js
KNeighborsClassifier.fit = builtins.mark = js.mark = 1
"""
    lab = visit(url=site).start_from(**scene_with(spoiling + VECTORISED) | {"show": {}})
    run(lab).settle().press("B").click([-1, -2])
    assert [lab.drawn_at([-1.05, -2], plot) for plot in (0, 1)] == ["B", "B"]
    looking = "import builtins, js\nprint(hasattr(builtins, 'mark'), hasattr(js, 'mark'))\n"
    assert state(run(lab, looking + VECTORISED).settle())["printed"] == "False False\n"
    lab.addresses.clear()


def test_plain_loops_follow_a_drag_and_are_checked(lab):
    run(lab.start_from(**scene_with(IN_LOOPS, k=3))).settle().press("Move")
    assert lab.drawn_at([-1, -2.2]) == "A"
    lab.drag([2, -1], [-1, -2])
    assert lab.drawn_at([-1, -2.2]) == "B"
    lab.button("Check").click()
    expect(lab.page.locator(".code-note[data-state=wrong]")).to_contain_text("textbook decides")


def test_a_table_with_categories_and_gaps_gets_its_reference_s_errors(lab):
    lab.load("Palmer penguins").gallery("Your code")
    lab.module(
        "state/state.js",
        """it.store.set({ classifiers: it.store.scene.classifiers.map((one) =>
          ({ ...one, options: { ...one.options, knn: { ...one.options.knn, k: 1 } } })) })""",
    )
    run(lab, VECTORISED).settle()
    own, reference = lab.module(
        "state/state.js",
        "it.answers.validation.folds.slice(0, 2).map((one) => one.answer.data.cross_validation)",
    )
    assert own["confusion"] == reference["confusion"]
    assert len(lab.traces("region")) == 3
    assert lab.plane("Curved sheet").slice().scene["plane"] is None
    assert state(lab)["error"] is None


def test_it_runs_in_another_site_s_frame(lab, visit, tmp_path):
    lab.start_from(**scene_with(f"print(6 * 7)\n{VECTORISED}")).button("Share").click()
    (tmp_path / "index.html").write_text(
        '<link rel="icon" href="data:,">' + lab.unfold("Embed").field("Iframe").input_value()
    )
    with file_host(tmp_path) as host:
        course = visit(opened=False)
        course.page.goto(host.replace("127.0.0.1", "localhost"))
        frame = course.page.frame_locator("iframe").first
        expect(frame.locator(".code-status")).to_contain_text("waits for Run")
        frame.get_by_role("button", name="Run", exact=True).click()
        expect(frame.locator(".printed")).to_have_text("42", timeout=STARTING_MS)
        expect(frame.locator(".figure").first.locator(".js-fill").first).to_be_attached()
        course.page.close()
    course.addresses.clear()


@pytest.mark.skipif(not PROGRAM, reason="Firefox is not installed")
def test_firefox_keeps_the_same_walls_and_stops_an_endless_loop(lab, tmp_path):
    def press_run(tab, source):
        tab.open("about:blank")
        tab.open(lab.start_from(**scene_with(source)).link())
        tab.wait_for(f"await {FILL_STORES} ?? true")
        tab.click(button("Run"))

    with recorder() as (address, asked), firefox(tmp_path) as tab:
        press_run(tab, ATTEMPTS.replace("ADDRESS", address) + VECTORISED)
        printed = "document.querySelector('.printed')?.innerText"
        count = len(STORES | REQUESTS) + 1
        assert SECRET not in tab.wait_for(
            f"{printed}?.split(' gave ').length > {count} && {printed}"
        )
        tab.wait_for("document.querySelector('.figure').querySelector('.js-fill') && true")
        assert asked == set()

        press_run(tab, in_predict("while True: pass"))
        outcome = tab.wait_for("document.querySelector('.code-outcome').innerText")
        assert outcome.startswith("Line 8 Stopped after 10 s")


def test_scripts_run_builds_the_engine_meanwhile_and_uses_it_only_for_code(visit, tmp_path):
    command = [Path(__file__).parents[2] / "scripts" / "run"]
    with Server(command, engine_builds=tmp_path) as server, ExitStack() as ending:
        # uv passes this signal on to the server, as it cannot a kill.
        ending.callback(server.process.communicate)
        ending.callback(server.process.terminate)
        lab = visit(url=server.url).start_from(**scene_with(VECTORISED))
        assert [one for one in lab.addresses if "/engine/" in one] == []
        assert run(lab).settle().drawn_at([2, 0]) == "B"
        assert not lab.module("client/transport.js", "it.isLocal()")
        lab.page.close()
    lab.addresses.clear()


def test_with_no_engine_the_page_says_how_to_get_one(visit, tmp_path):
    lab = visit().start_from(**scene_with(VECTORISED))
    expect(lab.page.locator(".code-status")).to_contain_text("scripts/run where Node.js")

    with Server(engine_builds=tmp_path) as server:
        lab = visit(url=server.url).start_from(**scene_with(VECTORISED))
        run(lab, until="run.isBuilding")
        (tmp_path / "failed").touch()
        expect(lab.page.locator(".code-outcome")).to_contain_text("could not be built")
        lab.page.close()
