"""Decks as a lecturer uses them: made, presented, kept, shared and embedded."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_presenting import GROUPS, SMALL_TEXTS, keys, serious_faults
from tests.browser.test_recent import import_table, listed, reload, reopen
from tests.browser.test_storage import STORED
from tests.support.browser import PHONE, scene_of

pytestmark = pytest.mark.long

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
ASKED = {"text": "Which class?", "measure": "label", "explanation": "It has the most votes."}


def deck_of(*scenes, title="Week 3"):
    first = GROUPS | {"query": [1.8, 0.2]} | scenes[0]
    deck = {"format": "boundary-lab-deck", "version": 3, "title": title}
    return json.dumps(deck | {"scenes": [first, *scenes[1:]]})


def named(name, **slide):
    return {"slide": {"name": name} | slide}


THREE = deck_of(
    named("One", text=["Words."]),
    named("Two", controls=["classifier:k"]),
    named("Three", question=ASKED, controls=["why"]) | {"hide": {"verdict": True, "regions": True}},
)


def open_deck(lab, text=THREE):
    with lab.loading():
        lab.give(text, "deck.json")
    return lab


def deck(lab):
    """With the edits that are on screen."""
    return lab.module("scene/deck.js", "it.deckOf(argument)", lab.scene)


def names(lab):
    return [scene["slide"]["name"] for scene in deck(lab)["scenes"]]


def tile(lab, number):
    return lab.page.locator(".strip .scene").nth(number - 1)


def pick(lab, number):
    tile(lab, number).click()
    lab.frame()
    return lab.settle()


def edit(lab):
    return lab.press("Edit this deck")


def write(lab, name, text):
    lab.page.get_by_role("textbox", name=name, exact=True).fill(text)
    return lab


def shared(lab, what, field):
    lab.button("Share").click()
    lab.button(what).click()
    lab.frame()
    address = lab.field(field).input_value()
    lab.press("Close")
    return address


def test_a_lecture_is_prepared_and_given(visit):
    lab = visit(**LAPTOP).press("Make a deck")
    lab.type("Title of the deck", "<i>Week 3</i>").type("Name of the scene", "Points")
    write(lab, "Text", r"It costs \$5: $x^2$ <b>")
    expect(lab.page.locator(".typeset math")).to_be_visible()
    expect(lab.page.locator(".typeset")).to_contain_text("It costs $5:")
    lab.page.get_by_role("checkbox", name="regions").check()
    lab.press("Add a scene").type("Name of the scene", "Ask").press("Add a question")
    write(lab, "Question", "How many are wrong?")
    lab.press("Add a scene").type("Name of the scene", "Descent").gallery("Logistic")
    lab.press("Play the training", "Play the training")
    lab.module("stage/playing.js", "it.goTo(0)")
    lab.press("Add a scene").type("Name of the scene", "End").gallery("QDA")
    expect(tile(lab, 3).locator(".region").first).to_be_attached()
    expect(lab.page.locator(".strip .scene:nth-child(-n + 2) .region")).to_have_count(0)
    assert serious_faults(lab) == []
    prepared = deck(pick(lab, 1))["scenes"]

    def position():
        scene = lab.scene
        steps = scene["classifiers"][0]["options"].get("logistic", {}).get("steps")
        return scene["deck"]["at"], any(scene["hide"].values()), steps

    lab.press("Present")
    expect(lab.page.locator("#lesson")).to_contain_text("<b>")
    expect(lab.page.locator("nav")).to_contain_text("1 / 4")
    seen = [position()]
    while seen[-1][0] < 3:
        assert len(seen) < 20
        if seen[-1][:2] == (1, True):
            expect(lab.page.locator("#lesson")).to_contain_text("How many are wrong?")
            assert lab.page.evaluate(SMALL_TEXTS) == []
        keys(lab, "PageDown")
        seen.append(position())
    assert [one[:2] for one in seen[:4]] == [(0, True), (0, False), (1, True), (1, False)]
    assert [one[2] for one in seen[4:6]] == [0, 1]
    assert len(seen) == len(set(seen)) == 16
    expect(lab.button("Next")).to_have_attribute("aria-disabled", "true")
    for before in seen[-2::-1]:
        keys(lab, "PageUp")
        assert position() == before

    # What is done live is no part of the deck, and undo stops short of the editor.
    lab.click([0, 3]).drag(lab.scene["query"], [1, 1])
    live = lab.scene
    assert live["query"] != prepared[0]["query"]
    assert keys(lab, "Shift+ArrowRight").scene["query"] == prepared[1]["query"]
    assert keys(lab, "Control+z").scene == live
    lab.module("state/state.js", "(() => { while (it.store.canUndo) it.store.undo(); })()")
    assert (deck(lab)["scenes"], deck(lab)["isEditing"]) == (prepared, False)
    assert deck(lab.press("Stop presenting"))["isEditing"]
    assert deck(lab)["scenes"] == prepared


def test_scenes_are_ordered_copied_and_removed_and_typing_is_kept(visit):
    lab = edit(open_deck(visit(**LAPTOP)))
    opened = lab.scene
    lab.press("Move the scene later", "Duplicate the scene").type("Name of the scene", "Copy")
    assert names(lab) == ["Two", "One", "Copy", "Three"]
    tile(lab, 3).focus()
    assert names(keys(lab, "Shift+ArrowRight", "ArrowLeft", "Delete")) == ["Two", "One", "Copy"]
    expect(tile(lab, 3)).to_be_focused()
    lab.page.mouse.move(*lab.middle(tile(lab, 3)))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.middle(tile(lab, 1)), steps=4)
    lab.page.mouse.up()
    assert names(lab) == ["Copy", "Two", "One"]
    assert lab.press(*["Undo"] * 7).scene == opened

    write(lab, "Text", "First\n\nSecond").page.get_by_label("Name of the scene").fill("Uno")
    write(pick(lab, 2), "One thing to try", "Typed at a reload")
    slides = [scene["slide"] for scene in deck(reload(lab))["scenes"]]
    assert (slides[0]["name"], slides[0]["text"]) == ("Uno", ["First", "Second"])
    assert (slides[1]["name"], slides[1]["task"]) == ("Two", "Typed at a reload")
    expect(tile(lab, 2)).to_have_attribute("aria-pressed", "true")

    lab.page.locator("summary", has_text="Controls: 1 kept").click()
    lab.press("Choose within Classifier").tick("Metric")
    lab.press("Preview")
    expect(lab.field("Metric")).to_be_visible()
    expect(lab.page.locator("#working")).to_be_hidden()
    assert deck(lab.press("Back to editing"))["isEditing"]
    assert listed(lab) == ["Week 3"]


def test_a_scene_keeps_its_panels_and_its_place_under_other_data(visit):
    lab = edit(open_deck(visit()))
    lab.press("Errors").unfold("Cross-validation")
    pick(lab, 3).press("Risk").load("Iris").slice(2, 3).field("Depth").select_option(index=1)
    lab.settle()
    lab.module("tools/viewing.js", "it.orbit(0.5, 0.2)")
    camera = lab.scene["camera"]
    pick(lab, 2).load("Blank")
    import_table(lab).press("Clear")
    assert (names(lab), listed(lab)) == (["One", "Two", "Three"], ["Week 3"])

    student = visit(lab.link())
    expect(student.page.locator("details[open]", has_text="Cross-validation")).to_be_visible()
    assert camera
    assert keys(student, "PageDown", "PageDown").scene["camera"] == camera
    assert student.scene["layout"]["tab"] == "risk"
    keys(student, "PageUp", "PageUp").press("Model")
    keys(student, "PageDown", "Control+z")
    expect(student.button("Errors")).to_have_attribute("aria-pressed", "true")
    zoomed = edit(student).press("Zoom in").scene["view"]
    assert deck(reload(keys(student, "PageDown")))["scenes"][0]["view"] == zoomed

    # A scene's file joins the deck, and a deck's takes its place.
    lab.start_from(title="Joined")
    assert (len(names(lab)), lab.scene["title"]) == (4, "Joined")
    assert names(open_deck(lab, deck_of(named("Other"), title="Week 4"))) == ["Other"]
    assert names(lab.press("Add these scenes to it")) == ["One", "Two", "", "Other", "Three"]


def test_a_paste_that_does_not_fit_is_refused_whole(visit):
    lab = edit(open_deck(visit(permissions=["clipboard-read", "clipboard-write"])))

    def paste(name, text, first):
        field = lab.page.get_by_role("textbox", name=name, exact=True)
        lab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        field.press(first)
        field.press("Control+v")
        return field

    notice = lab.page.locator("#notice")
    field = paste("Text", "x" * 4000, "End")
    expect(notice).to_contain_text("Text: it can have 4,000 characters, and that would make 4,006")
    expect(field).to_have_value("Words.")
    expect(paste("Text", "x" * 4000, "Control+a")).to_have_value("x" * 4000)
    field = paste("Name of the scene", "x" * 101, "Control+a")
    expect(notice).to_contain_text("Name of the scene: it can have 100 characters")
    expect(field).to_have_value("One")


def test_a_deck_that_keeps_every_control_opens_again(lab):
    every = lab.module(
        "scene/controls.js",
        "it.controlChoices(argument).flatMap(({ things }) => things.map(([name]) => name))",
        lab.gallery("Random forest").scene,
    )
    assert len(every) > 40
    lab.press("Make a deck").module(
        "lessons/editor/editing.js", "it.setSlide(argument)", {"controls": every}
    )
    assert reload(lab).scene["slide"]["controls"] == every


@pytest.mark.parametrize("width", [1280, 1024])
def test_the_clicker_shows_all_the_words_before_it_reveals(visit, width):
    long = named("Long", text=["Some words. " * 10] * 8, question=ASKED, controls=["why"])
    text = deck_of(named("First"), long | {"hide": {"verdict": True}})
    lab = open_deck(visit(viewport={"width": width, "height": 720}), text).press("Present")
    keys(lab, "PageDown")
    last = lab.button("Show the answer")
    expect(last).not_to_be_in_viewport()
    plot, presses = lab.page.locator("#surface").bounding_box(), 0
    while (box := last.bounding_box())["y"] + box["height"] > 720:
        presses += 1
        assert presses < 6
        assert not keys(lab, "PageDown").scene["slide"].get("isRevealed")
    assert keys(lab, "PageDown").scene["slide"]["isRevealed"]
    assert lab.page.locator("#surface").bounding_box()["width"] == plot["width"]
    assert not keys(lab, "PageUp").scene["slide"]["isRevealed"]
    assert keys(lab, "PageUp").scene["deck"]["at"] == 1


def test_a_scene_s_panels_are_chosen_in_the_editor_to_which_a_reloaded_lecture_returns(visit):
    lab = edit(open_deck(visit(**LAPTOP))).unfold("Panels while presenting: none")
    lab.page.locator("#deck").get_by_role("checkbox", name="Errors", exact=True).check()
    reload(lab.press("Present"))
    expect(lab.page.locator("#working")).to_contain_text("Leave-one-out")
    expect(keys(lab, "PageDown").page.locator("#working")).to_be_hidden()
    lab.page.wait_for_function("() => document.fullscreenElement")
    assert deck(lab.press("Stop presenting"))["isEditing"]


def test_a_long_lecture_is_not_interrupted_and_its_list_opens_at_the_present_scene(visit):
    lab = open_deck(visit(**LAPTOP), deck_of(*[{}] * 40)).press("Present")
    lab.page.evaluate("navigator.storage.persisted = async () => false")
    for _ in range(35):
        lab.page.keyboard.press("PageDown")
    lab.settle().button("36 / 40: go to a scene").click()
    expect(lab.button("36. Scene 36")).to_be_in_viewport()
    assert lab.ui("notice") is None


def test_a_second_tab_copies_a_deck_only_to_change_it_and_says_so(visit):
    first = edit(open_deck(visit()))
    second = visit(beside=first)
    assert listed(second) == ["Week 3"]
    keys(second.press("Present"), "PageDown", "PageDown", "PageDown")
    assert second.scene["slide"]["isRevealed"]
    assert listed(first) == ["Week 3"]
    second.press("Stop presenting").type("Name of the scene", "Mine")
    expect(second.page.locator("#notice")).to_contain_text("go to a copy of this deck")
    assert listed(second) == ["Week 3 (2)", "Week 3"]
    assert names(reload(first)) == ["One", "Two", "Three"]


def test_a_figure_is_named_after_its_scene_and_a_local_link_says_that_it_is(visit):
    lab = open_deck(visit()).press("Export")
    expect(lab.field("Title")).to_have_value("One")
    expect(lab.page.locator(".figure-files")).to_contain_text("one-k-nn")
    lab.press("Close").button("Share").click()
    expect(lab.page.locator("dialog")).to_contain_text("work only here")


def test_a_deck_stops_at_its_limits(visit):
    lab = edit(open_deck(visit(), deck_of(*[{}] * 60)))
    notice = lab.page.locator("#notice")
    assert len(names(lab.press("Add a scene"))) == 60
    expect(notice).to_contain_text("A deck can have 60 scenes")
    lab.press("Remove the scene").load("Blank")
    expect(notice).to_be_empty()
    size = lab.module("scene/write.js", "it.deckBytes(argument)", deck(lab))
    lab.module("scene/catalogue.js", "it.limits.bodyBytes = argument", (size + 2000) // 4)
    lab.button("Moons").click()
    expect(notice).to_contain_text("larger than the limit")
    assert not lab.scene["points"]
    lab.give(deck_of({}, {"labels": []}))
    expect(notice).to_contain_text("deck.scenes[1].labels must be a list of 9")


def test_playing_changes_no_deck_and_keeps_only_points_that_were_drawn(visit):
    author = open_deck(visit())
    prepared = deck(author)["scenes"]
    student = keys(visit(author.link()), "PageDown")
    assert (reload(student).scene["deck"]["at"], listed(student)) == (1, [])
    assert reload(student.type("k", 1)).k == 1
    keys(student, "PageUp").click([0, 3]).press("Undo")
    assert listed(student) == ["Week 3"]
    keys(student.click([0, 3], [0, -3]), "PageDown").press("Present")
    expect(reload(student).page.locator("nav")).to_contain_text("2 / 3")
    assert deck(visit(beside=student))["at"] == 1
    student.page.bring_to_front()
    student.press("Stop presenting", "Leave the lesson, and keep this scene")
    drawn = reopen(student, "Your points in Week 3: One").scene
    assert (len(drawn["points"]), drawn["deck"]) == (11, None)
    expect(student.page.locator("#notice")).to_be_empty()
    assert sorted(listed(student)) == ["Week 3", "Your points in Week 3: One"]

    # A second tab presents while the first edits.
    second = keys(visit(beside=edit(author)), "PageDown").press("Present")
    keys(second, "PageDown", "PageDown").press("Stop presenting").page.close()
    author.page.bring_to_front()
    assert deck(reload(author))["at"] == 0

    keys(author.press("Preview"), "PageDown").type("k", 1).button("Share").click()
    saved = author.download("Save as a file")
    assert json.loads(saved)["format"] == "boundary-lab-deck"
    reopened = deck(open_deck(author.press("Close"), saved))
    assert (reopened["at"], reopened["scenes"][1]["classifiers"]) == (0, prepared[1]["classifiers"])
    alone = visit(shared(keys(author, "PageDown").type("k", 3), "Only this scene", "Link"))
    assert (alone.k, alone.scene["deck"]) == (3, None)


def test_an_embed_has_each_scene_s_controls_and_keeps_its_place(visit):
    teacher = open_deck(
        visit(), deck_of(named("One", controls=[]), *json.loads(THREE)["scenes"][1:])
    )
    teacher.button("Share").click()
    preview = teacher.unfold("Embed").page.frame_locator("dialog iframe")
    expect(preview.locator("#lesson h2")).to_contain_text("One")
    expect(preview.locator("#classifier")).to_be_hidden()
    code = teacher.field("Iframe").input_value()
    assert teacher.field("Embedded link").input_value().endswith("&embed=lesson")
    teacher.page.get_by_role("checkbox", name="Classifier").check()
    expect(preview.locator("#classifier")).to_be_visible()

    course = teacher.page.context.new_page()
    course.route("**/course", lambda route: route.fulfill(body=code, content_type="text/html"))
    course.goto(f"{teacher.url}/course")
    frame = course.frame_locator("iframe")
    frame.get_by_role("button", name="Next").click()
    expect(frame.get_by_label("k", exact=True)).to_be_visible()
    course.reload()
    expect(frame.locator("#lesson h2")).to_contain_text("Two")


def test_a_released_embed_of_a_lesson_is_a_deck_of_one_scene(visit, server):
    link = (STORED / "version-1.link").read_text().strip()
    lab = visit(f"{server.url}/{link}&embed=lesson,tools,classifier,working")
    lesson = json.loads((STORED / "version-1.json").read_text(encoding="utf-8"))["lesson"]
    expect(lab.page.locator("#lesson")).to_contain_text(lesson["question"])
    for part in ("#classifier", "#working", ".tools"):
        expect(lab.page.locator(part)).to_be_visible()
    with (lab := visit()).loading():
        lab.give(json.dumps(scene_of(lesson={"title": "Costs", "text": ["From $x$ to $y$."]})))
    expect(lab.page.locator("#lesson")).to_contain_text("From $x$ to $y$.")


def test_a_deck_is_edited_and_presented_on_a_phone(visit):
    scenes = json.loads(THREE)["scenes"]
    # It does not keep the player, so the clicker passes its training by.
    scenes[1]["classifiers"] = [{"type": "tree", "options": {"tree": {"steps": 0}}}]
    lab = edit(open_deck(visit(**PHONE), deck_of(*scenes)))
    write(lab.press("Add a scene"), "Text", "On a phone").press("Move the scene earlier")
    assert lab.page.locator("#surface").bounding_box()["y"] >= 0
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 390
    lab.press("Present")
    expect(lab.page.locator("#lesson")).to_contain_text("On a phone")
    lab.button("Next").tap()
    lab.button("2 / 4: go to a scene").tap()
    lab.button("3. Two").tap()
    expect(lab.settle().page.locator("#player")).to_be_hidden()
    lab.button("Next").tap()
    expect(lab.page.locator("#lesson")).to_contain_text("Which class?")
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 390
