"""The entries of Recent, Back and Forward, and storage that is cleared, blocked or full."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab
from tests.support.held import Held

pytestmark = pytest.mark.long

STORED = json.loads((Path(__file__).parent / "stored/version-1.json").read_text(encoding="utf-8"))
TABLE = "height,weight,kind\n1,2,a\n2,3,a\n5,6,b\n6,8,b\n"

# How the first release saved.
OLD_SAVE = """(saves) => new Promise((done) => {
  const opening = indexedDB.open("boundary-lab", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("entries", { keyPath: "id" });
    opening.result.createObjectStore("scenes");
  };
  opening.onsuccess = () => {
    const database = opening.result;
    const writing = database.transaction(["entries", "scenes"], "readwrite");
    for (const [entry, scene] of saves) {
      writing.objectStore("entries").put(entry);
      writing.objectStore("scenes").put(scene, entry.id);
    }
    writing.oncomplete = done;
  };
})"""


def reload(lab):
    # A tab in the background gets one frame a second.
    lab.page.bring_to_front()
    lab.page.reload()
    return lab.settle()


def listed(lab):
    lab.page.bring_to_front()
    lab.button("Recent").click()
    lab.page.get_by_role("heading", name="Recent work").wait_for()
    names = lab.page.locator("dialog .item bdi").all_text_contents()
    lab.press("Close")
    return names


def reopen(lab, name):
    lab.button("Recent").click()
    with lab.loading():
        lab.page.locator("dialog .item").get_by_text(name, exact=True).click()
    return lab


def moved(lab, move):
    with lab.loading():
        move()
    return lab.scene


def import_table(lab):
    lab.give(TABLE)
    return lab.load("Load")


def open_lesson(lab, position):
    file = lab.module("scene/catalogue.js", "it.catalogue.lessons[argument].file", position)
    lab.module("lessons/player/course.js", "it.openLesson(argument)", file)
    return lab.settle()


def first_visit(browser, server, script):
    context = browser.new_context()
    context.add_init_script(script)
    return Lab(context.new_page(), server.url).open()


def test_no_copies_pile_up(pair, visit):
    drawn = pair.scene
    pair.load("Moons").load("XOR").press("Undo", "Undo")
    assert (pair.scene, listed(pair)) == (drawn, ["Drawn by you"])

    pair.load("Moons").type("k", 3).load("Next seed").type("k", 7).load("Next seed")
    reopen(pair, "Drawn by you").click([0, 3])
    pair.page.close()
    later = visit(beside=pair).click([0, -3]).press("Zoom in")
    assert len(later.scene["points"]) == 4
    assert listed(later) == ["Drawn by you", "Moons"]
    assert reopen(later, "Moons").scene["preset"]["seed"] == 3

    # Points that were drawn on a preset do not go with the die.
    later.click([0, 2]).load("Next seed").type("k", 9)
    assert listed(later) == ["Moons (2)", "Moons", "Drawn by you"]


def test_a_second_tab_copies_only_what_it_edits(pair, visit):
    own = pair.scene
    second = visit(beside=pair).press("Zoom in")
    assert listed(second) == ["Drawn by you"]
    second.page.wait_for_timeout(400)
    zoomed = second.scene
    assert reload(second).scene == zoomed
    edited = second.click([0, 2]).scene
    assert [reload(tab).scene for tab in (pair, second)] == [own, edited]
    assert listed(pair) == ["Drawn by you (2)", "Drawn by you"]


def test_a_page_from_the_back_forward_cache_copies_only_an_entry_that_has_changed(pair):
    def come_back():
        pair.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
        return listed(pair.press("Zoom in").click([0, len(pair.scene["points"]) - 2]))

    assert come_back() == ["Drawn by you"]
    entry = pair.module("storage/autosave.js", "({...it.current.entry, savedAt: Date.now()})")
    pair.page.evaluate(OLD_SAVE, [[entry, STORED]])
    assert come_back() == ["Drawn by you (2)", "Drawn by you"]


def test_an_imported_table_and_a_closed_deck_stay(lab):
    table = import_table(import_table(lab).load("Moons")).scene
    lesson = open_lesson(lab, 0).scene["deck"]["title"]
    assert listed(lab) == [lesson, "table.csv"]

    mine = lab.press("Make a deck").type("Title of the deck", "Mine").scene
    assert reload(lab.press("Close the deck")).scene["deck"] is None
    lab.button("Recent").click()
    expect(lab.page.locator("dialog .entry.deck")).to_contain_text("A deck of 1 scene")
    assert reopen(lab.press("Close"), "Mine").scene["points"] == mine["points"]
    expect(lab.field("Title of the deck")).to_have_value("Mine")
    assert reopen(lab, "table.csv").scene == table


def test_a_click_adds_no_row_to_a_table_that_is_opened_again(lab):
    rows = lab.load("Iris").scene["points"]
    assert reload(lab).click([0, 2]).scene["points"] == rows
    assert lab.type("k", 3).load("Moons").ui("tool") == "add"
    assert reopen(lab, "Iris").ui("tool") == "test"
    assert [lab.press(name).ui("tool") for name in ("Undo", "Redo")] == ["add", "test"]


def test_the_field_being_typed_outlasts_a_reload_and_the_tab(lab, visit):
    # On a link, the unload is also what makes the scene the visitor's own.
    link = lab.load("Moons").link()
    moved(lab, lambda: lab.page.goto(link))
    lab.field("k").fill("7")
    assert reload(lab).k == 7
    lab.field("k").fill("9")
    with lab.page.expect_event("close"):
        lab.page.close(run_before_unload=True)
    assert visit(beside=lab).k == 9


def test_entries_are_renamed_saved_and_deleted(pair):
    drawn, dialog = pair.scene, pair.page.get_by_role("dialog")
    pair.load("Moons").press("Recent", "Rename Moons").field("Name").fill("Drawn by you")
    pair.page.keyboard.press("Enter")
    expect(dialog).to_contain_text("the name of another entry")
    pair.press("Rename Moons").field("Name").fill("<b>Week 3</b>")
    pair.page.keyboard.press("Enter")
    expect(pair.button("Rename <b>Week 3</b>")).to_be_focused()
    pair.page.keyboard.press("Enter")
    pair.field("Name").fill("Half typ")
    pair.page.keyboard.press("Escape")
    expect(pair.button("Rename <b>Week 3</b>")).to_be_focused()
    dots = dialog.locator(".thumbnail").last.locator("path")
    expect(dots).to_have_count(2)
    assert [dot.get_attribute("stroke") for dot in dots.all()] == ["#0072b2", "#e69f00"]
    assert json.loads(pair.download("Save Drawn by you as a file"))["points"] == drawn["points"]

    pair.press("Delete Drawn by you")
    expect(dialog.locator(".item")).to_have_count(1)
    dialog.get_by_role("button", name="Undo").click()
    expect(dialog.locator(".item")).to_have_count(2)
    # An entry that was named is kept, though it was never edited.
    assert reopen(pair.press("Close"), "Drawn by you").scene == drawn
    pair.press("Recent", "Delete Drawn by you")
    expect(dialog.locator(".item")).to_have_count(1)
    assert listed(reload(pair)) == ["<b>Week 3</b>"]


def test_back_and_forward_lead_through_links_and_own_work(pair, visit):
    own, teacher, page = pair.scene, visit(), pair.page
    links = [teacher.load(name).link() for name in ("Moons", "XOR")]
    first, second = (moved(pair, lambda link=link: page.goto(link)) for link in links)
    assert moved(pair, pair.button("Back to my work").click) == own
    assert [moved(pair, page.go_back) for _ in range(3)] == [second, first, own]
    expect(page.locator("#notice")).to_be_empty()

    pair.field("k").fill("2")
    page.go_forward()
    expect(page.locator("#notice")).to_contain_text("shared scene")
    assert pair.settle().scene == first
    own["classifiers"][0]["options"] = {"knn": {"k": 2}}
    edited = pair.click([0, 2]).scene
    assert "#" not in page.url
    assert moved(reload(pair), page.go_back) == own
    assert [moved(pair, page.go_forward) for _ in range(2)] == [edited, second]
    assert reload(pair).scene == second
    assert sorted(listed(pair)) == ["Drawn by you", "Moons"]


def test_the_first_releases_entries_all_stay(browser, server, visit):
    old = Lab(browser.new_context().new_page(), server.url)
    old.page.goto(f"{server.url}/healthz")

    def save(at, title):
        entry = {"id": f"old-{at}", "savedAt": at, "title": title, "points": 8, "edited": at < 30}
        return [entry, STORED | {"title": title, "lesson": None, "trial": at}]

    old.page.evaluate(OLD_SAVE, [save(at, "data.csv") for at in range(50)])
    lab = visit(beside=old)
    assert lab.scene["trial"] == 49
    names = listed(lab)
    assert len(set(names)) == 50
    edited = reopen(lab, names[-1]).press("Add a class").scene
    assert (edited["trial"], edited["points"]) == (0, STORED["points"])

    assert reload(lab).scene == edited
    assert set(listed(lab.load("Moons").load("XOR"))) == {*names, "XOR"}


# A transaction that reads before it writes goes only as fast as the page, which may be busy.
STALL_TIDYING = """() => {
  const { getAll } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.getAll = function () {
    const stall = () => { this.count().onsuccess = stall; window.isStalled = true; };
    if (this.transaction.mode === "readwrite") stall();
    return getAll.call(this);
  };
}"""


@pytest.mark.parametrize("leaves_by", ["reloading", "closing"])
def test_an_edit_outlasts_the_page_while_recent_is_being_tidied(lab, visit, leaves_by):
    lab.page.evaluate(STALL_TIDYING)
    lab.load("Moons").page.wait_for_function("() => window.isStalled")
    edited = lab.press("Add a class").scene
    if leaves_by == "reloading":
        assert reload(lab).scene == edited
    else:
        with lab.page.expect_event("close"):
            lab.page.close(run_before_unload=True)
        assert visit(beside=lab).scene == edited


@pytest.mark.parametrize(
    ("file", "entry"),
    [
        ("version-1.json", {"title": "A lesson", "edited": True}),
        ("version-2.json", {"title": "A lesson", "edited": True}),
        ("version-3.json", {"title": "Every field", "edited": True, "ownPoints": True}),
        # The first release gave known distributions no title, and did not count a load as an edit.
        (None, {"title": "", "edited": False}),
    ],
)
def test_an_old_file_of_an_old_entry_adds_no_copy(lab, file, entry):
    scene = STORED | {"title": "", "lesson": None}
    if file:
        scene = json.loads((Path(__file__).parent / "stored" / file).read_text(encoding="utf-8"))
    entry = {"id": "old", "savedAt": 1, "points": len(scene["points"])} | entry
    lab.page.evaluate(OLD_SAVE, [[entry, scene]])
    with lab.loading():
        lab.give(json.dumps(scene), "scene.json")
    assert listed(lab) == [entry["title"] or "Drawn by you"]


def test_the_work_on_screen_outlasts_clearing_the_sites_data(pair):
    session = pair.page.context.new_cdp_session(pair.page)
    clear = {"origin": pair.url, "storageTypes": "all"}
    pair.load("Moons").press("Recent").button("Delete Drawn by you").wait_for()
    session.send("Storage.clearDataForOrigin", clear)
    pair.page.get_by_role("button", name=re.compile("^Drawn by you")).click()
    expect(pair.page.get_by_role("dialog")).to_contain_text("no longer in this browser")
    pair.press("Close")
    session.send("Storage.clearDataForOrigin", clear)
    assert listed(pair) == ["Moons"]
    scene = pair.click([0, 2]).scene
    assert reload(pair).scene == scene


def blocking(*names):
    return f"""for (const name of {list(names)}) Object.defineProperty(window, name, {{
      get() {{ throw new DOMException("denied", "SecurityError"); }} }});"""


def test_blocked_storage(browser, server):
    lab = first_visit(browser, server, blocking("sessionStorage", "localStorage"))
    scene = lab.click([4, 0]).scene
    assert (reload(lab).scene, lab.errors) == (scene, [])
    link = lab.load("Moons").link()
    lab.page.context.close()

    lab = first_visit(browser, server, blocking("sessionStorage", "localStorage", "indexedDB"))
    own = lab.click([4, 0]).scene
    expect(lab.page.locator("#notice")).to_contain_text("cannot keep your work")
    moved(lab, lambda: lab.page.goto(link))
    assert moved(lab, lab.page.go_back) == own
    lab.press("Recent")
    assert json.loads(lab.download("Save as a file"))["points"] == own["points"]
    assert lab.errors == []
    lab.page.context.close()


def test_full_storage_is_reported_once_and_saving_resumes(pair):
    notice = pair.page.locator("#notice")
    pair.page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
    }""")
    pair.click([0, 3])
    expect(notice).to_contain_text("cannot keep your work")
    scene = pair.press("Dismiss").click([0, -3]).scene
    expect(notice).to_be_empty()
    assert listed(pair) == ["Drawn by you"]
    with pair.page.expect_event("dialog") as leaving:
        pair.page.close(run_before_unload=True)
    leaving.value.dismiss()

    pair.page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    listed(pair)
    assert reload(pair).scene == scene


def test_persistence_is_asked_for_without_a_prompt_at_first_and_a_file_offered(browser, server):
    refusing = """navigator.storage.persisted = async () => false;
      navigator.storage.persist = async () => { window.asked = true; return false; };"""
    lab = first_visit(browser, server, refusing)
    notice = lab.page.locator("#notice")

    def draw():
        lab.module(
            "state/state.js",
            """(async () => { for (let x = 0; x < 30; x++) {
              const { points } = it.store.scene;
              it.store.set({ points: points.with(0, [x / 10, 0]) });
            } await new Promise((done) => setTimeout(done, 100)); })()""",
        )
        return lab.page.evaluate("window.asked ?? false")

    assert not draw()
    expect(notice).to_contain_text("may clear")
    assert len(json.loads(lab.download("Save as a file"))["points"]) == 120
    lab.page.evaluate("localStorage['boundary-lab-began'] -= 24 * 3600e3")
    for asked in (True, False):
        reload(lab)
        assert draw() == asked
        expect(notice).to_be_empty()
    lab.page.context.close()

    # As in Safari, which has no such permission.
    unknown = "navigator.permissions.query = async () => { throw new TypeError(); };"
    lab = first_visit(browser, server, refusing + unknown)
    assert draw()
    lab.page.context.close()


def test_a_link_too_long_for_mail_is_offered_as_a_file(lab):
    dialog = lab.press("Share").page.get_by_role("dialog")
    expect(dialog).to_contain_text("holds the whole scene")
    expect(dialog).not_to_contain_text("mail")
    with lab.press("Close").loading():
        lab.type("Size", 600)
    expect(lab.press("Share").page.get_by_role("dialog")).to_contain_text("attach it as a file")


def test_lessons_that_were_only_played_with_give_way_and_a_slow_one_says_so(lab):
    held = Held(lab, "**/lessons/*")
    lab.module("lessons/player/course.js", "void it.openLesson('slow.json')")
    expect(lab.page.locator("#notice")).to_contain_text("Waiting for the lesson")
    held.first().fulfill(path=Path(__file__).parent / "stored/version-3-deck.json")
    held.release()
    expect(lab.page.locator("#lesson")).to_contain_text("Every field")
    expect(lab.page.locator("#notice")).to_be_empty()
    for position in (0, 1, 2):
        open_lesson(lab, position).press("Next").module(
            "state/state.js", "it.store.set({folds: 3})"
        )
    # The slow deck is not in the server's list, so only its entry can bring it back.
    assert listed(lab) == [lab.scene["deck"]["title"], "Every field"]
