// Keeps every view in step with the scene.

import { masksFor } from "./classifiers/hiding.js";
import { byId, h, render } from "./lib/dom.js";
import { boundaryBar } from "./panels/boundary.js";
import { classifierPanel } from "./panels/classifier.js";
import { codePanel, isCodeOnCard } from "./panels/code.js";
import { dataPanel } from "./panels/data.js";
import { deckEditor } from "./panels/deck-editor.js";
import { fitLine, lookingForPlanes } from "./panels/fit-line.js";
import { navigation } from "./panels/header.js";
import { lessonCard } from "./panels/lesson-card.js";
import { player } from "./panels/player.js";
import { presentingBar } from "./panels/presenting.js";
import { engineProgress, hasErrorLine, remarks, summary } from "./panels/status.js";
import { toolbar } from "./panels/toolbar.js";
import { viewMenu } from "./panels/view-menu.js";
import { isInSight, workingPanel } from "./panels/working.js";
import { plotly } from "./plot/plotly.js";
import { keepsPlayer } from "./scene/deck.js";
import { stepOf } from "./scene/steps.js";
import { invitation } from "./stage/invitation.js";
import { isPlaying } from "./stage/playing.js";
import { arrangePlots, plots } from "./stage/plots.js";
import { isBlank, takeBestPlane } from "./state/opening-plane.js";
import { answers, changed, setUi, store, ui, watch } from "./state/state.js";
import { hasPanel, isGuided, offers } from "./state/visible-controls.js";
import { updateStaleMarks } from "./widgets/answer.js";
import { isDialogOpen, renderDialog } from "./widgets/dialog.js";
import { revealButtons } from "./widgets/hidden.js";
import { notice } from "./widgets/notice.js";
import { noteErrorSeen, submitDraft } from "./widgets/typing.js";

const PANELS_IN_A_DRAG_MS = 250;
// In characters: two lines beside the summary, in the narrowest window that has them there.
const LONG_REMARKS = 90;
/** A lesson's card may have a room for each. */
const MOVABLE = ["fit", "boundary", "player", "remarks"].map((id) => ({
  element: byId(id),
  home: document.querySelector(`[data-room=${id}]`),
}));

/** Asks before it draws, so that the answers are worked out meanwhile. */
function updatePlots() {
  takeBestPlane();
  byId("plots").classList.toggle("blank", isBlank());
  const frame = arrangePlots();
  answers.ask(store.scene, {
    view: frame.view,
    plot: ui.plot,
    neighbour: ui.neighbour,
    sweptOption: ui.sweptOption,
    shows: isInSight,
    hasErrorLine: hasErrorLine(),
    masks: masksFor(store.scene.hide),
    isGalleryOpen: ui.isGalleryOpen,
    looking: lookingForPlanes(),
    isDrawing: store.isDrawing,
    isPlaying: isPlaying(),
    isMoving: isPlaying() || store.isInGesture,
  });
  updateStaleMarks();
  for (const plot of plots) plot.draw(frame);
}

/** @param {string} id @param {import("./lib/dom.js").Child} view */
function show(id, view) {
  byId(id).toggleAttribute("data-empty", !view);
  render(byId(id), view);
}

/** It keeps up with a training, while the other panels do not. */
function updatePlayer() {
  const { scene } = store;
  const isStepping =
    ui.isPresenting && keepsPlayer(scene) && stepOf(scene.classifiers[ui.plot]) !== null;
  show("player", (offers("player") || isStepping) && player(scene));
}

function updatePanels() {
  const { scene } = store;
  const isFull = !ui.embedded && !ui.isPresenting;
  const card = !scene.deck?.isEditing && lessonCard(scene);
  show("lesson", card);
  for (const { element, home } of MOVABLE) {
    const room = byId("lesson").querySelector(`[data-room=${element.id}]`) ?? home;
    if (element.parentNode !== room) room?.append(element);
  }
  const classifier = [
    hasPanel("classifier") && classifierPanel(scene),
    !isCodeOnCard(scene) && codePanel(scene),
  ];
  const views = {
    navigation: ui.isPresenting ? presentingBar(scene) : isFull && navigation(),
    deck: deckEditor(scene),
    data: hasPanel("data") && (ui.isDataOpen || !isFull) && dataPanel(scene),
    toolbar: toolbar(scene),
    invitation: invitation(scene),
    "engine-progress": engineProgress(),
    notice: !isDialogOpen() && notice(),
    fit: fitLine(scene),
    boundary: boundaryBar(scene),
    switches: !(isFull && isGuided()) && viewMenu(scene),
    summary: [summary(scene), revealButtons(scene)],
    remarks: h("span", null, remarks(scene)),
    classifier: classifier.some(Boolean) && classifier,
    working: !(scene.setAside && isCodeOnCard(scene)) && workingPanel(scene),
  };
  for (const [id, view] of Object.entries(views)) show(id, view);
  byId("remarks").toggleAttribute("data-long", byId("remarks").textContent.length > LONG_REMARKS);
  updatePlayer();
  renderDialog();
  document.body.classList.toggle("presenting", ui.isPresenting);
  const hasOtherPanels = views.data || views.classifier || views.working;
  document.body.classList.toggle("card-only", Boolean(card) && !hasOtherPanels && !ui.isPresenting);
  document.body.dataset.tool = offers(`tools:${ui.tool}`) ? ui.tool : "pan";
  byId("plots").ariaBusy = String(answers.isWaiting(store.isDrawing) || !plotly());
  if (ui.notice?.isStale?.()) setUi({ notice: null });
}

// A control's handler holds the values that it was drawn with, and the panels are drawn a frame or
// more after a change. Input can come sooner: one tap both leaves a field and presses a button. So
// before input reaches a control, what was typed takes effect and the panels catch up.

/** These act as soon as they are pressed, and the others on release. */
const DRAGGED = "input[type=range], [role=slider], canvas";
const CLICKED = "button, label, summary";
const NOT_CLICKED = `${DRAGGED}, input[type=text], textarea, select`;

/** What is being clicked. @type {Element | null} */
let pressed = null;

/** Whether the panels must wait, since a control that moves in mid-click misses the click. */
const isClickUnderWay = () => Boolean(pressed?.matches(":active:hover"));

/** @param {() => void} catchUp draws the panels now, if they are behind */
function keepControlsFresh(catchUp) {
  /** @param {string} type @param {(target: Element) => void} handle */
  const before = (type, handle) =>
    addEventListener(type, ({ target }) => target instanceof Element && handle(target), true);

  before("keydown", () => {
    noteErrorSeen();
    catchUp();
  });
  before("pointerdown", (target) => {
    noteErrorSeen();
    // A finger that lands anywhere else may only be about to scroll.
    if (!target.closest(DRAGGED)) return;
    submitDraft();
    catchUp();
  });
  // A tap sends these two as well. On some phones it leaves the focus in the field.
  before("mousedown", (target) => {
    if (target !== document.activeElement) submitDraft();
    pressed = target.closest(NOT_CLICKED) ? null : (target.closest(CLICKED) ?? target);
  });
  // Not at the click, when a box is already ticked and drawing it would take that back.
  before("mouseup", () => {
    pressed = null;
    catchUp();
  });
}

/** Many changes in a row lead to one update.
 * @param {() => void} update @param {(run: () => void) => void} when */
function batched(update, when) {
  let due = false;
  const flush = () => {
    if (!due) return;
    due = false;
    update();
  };
  const request = () => {
    if (!due) when(flush);
    due = true;
  };
  return { request, flush };
}

/** @param {() => void} run */
function nextFrame(run) {
  requestAnimationFrame(() => (isClickUnderWay() ? nextFrame(run) : run()));
}

export function startRedrawing() {
  document.body.classList.toggle("embedded", Boolean(ui.embedded));
  updatePanels();
  watch(() => byId("plots").setAttribute("aria-busy", "true"));
  const panels = batched(updatePanels, nextFrame);
  // While points are dragged or a training plays, the frames belong to the plot.
  const seldom = batched(panels.request, (run) => setTimeout(run, PANELS_IN_A_DRAG_MS));
  watch(batched(updatePlots, queueMicrotask).request);
  watch(() => (store.isDrawing || isPlaying() ? seldom : panels).request());
  const playerFrame = batched(updatePlayer, nextFrame);
  watch(() => store.isDrawing || playerFrame.request());
  keepControlsFresh(() => {
    seldom.flush();
    panels.flush();
  });
  changed();
}
