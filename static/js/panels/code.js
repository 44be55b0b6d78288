// Your code: the editor with its buttons, and under it what the code and its check have to say.

import { lastRunFor } from "../client/last-run.js";
import { download } from "../exporting/files.js";
import { earlierCode } from "../lessons/marker/kept-code.js";
import { preparedOf } from "../lessons/marker/question-scene.js";
import {
  checkedScene,
  checkOf,
  checkShownCode,
  leaveExample,
} from "../lessons/player/checking-code.js";
import { replaceCode, writeCode } from "../lessons/player/writing-code.js";
import { byId, h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { isConstant } from "../lib/values.js";
import { codeRun, prepareCode, stopCode, whyNoEngine } from "../pyodide/your-code.js";
import { describeClassifier } from "../scene/classifiers.js";
import {
  hasCode,
  referenceOf,
  references,
  STARTER,
  sourceIn,
  withReference,
} from "../scene/code.js";
import {
  isRunning,
  offersSolution,
  runShownCode,
  shownCode,
  showSolution,
  showsSolution,
} from "../state/code.js";
import { changed, store, ui } from "../state/state.js";
import { hasPanel } from "../state/visible-controls.js";
import { CODE_KEYS, codeField, goToLine } from "../widgets/code-field.js";
import { dropdown, menuItem } from "../widgets/dropdown.js";
import { button, hint, icon, menu, segments } from "../widgets/widgets.js";
import { startingWords } from "./status.js";

/** @import {Scene} from "../scene/format.js" */

const FIELD = "code-text";
const WITHOUT_STAKES = "That is without the priors and losses under Risk, so the plots may differ.";
const BUILDING = "Building Python, which takes about a minute the first time…";

/** With one column of panels, a lesson has the editor on its card, before the way on. */
const oneColumn = matchMedia("(width < 1060px)");
oneColumn.addEventListener("change", changed);

/** @param {Scene} scene */
export const isCodeOnCard = ({ deck }) => oneColumn.matches && deck?.isEditing === false;

/** @param {Scene} scene */
export function codePanel(scene) {
  const isLeftOut = ui.isPresenting && !scene.deck && !hasPanel("classifier");
  if (!hasCode(scene) || ui.isGalleryOpen || isLeftOut) return null;
  const [isSolution, fault] = [showsSolution(scene), faultOf(scene)];
  const isReadOnly = isSolution && !scene.deck?.isEditing;
  return h(
    "div.stack.your-code",
    { key: "code", role: "group", "aria-label": "Editor" },
    offersSolution(scene) && solutionTabs(scene),
    buttons(scene, isReadOnly),
    codeField(isSolution ? "Solution" : "Your code", shownCode(scene), type, {
      // A field's own undo must not reach into other code.
      ...{ key: `${scene.deck?.at} ${isSolution}`, id: FIELD, readonly: isReadOnly },
      ...{ faulty: fault?.isCurrent ? fault.line : null, run: runShownCode },
      placeholder: isSolution && "Optional: what Show the answer shows",
    }),
    h(
      "div.row.code-status.soft",
      null,
      h("span", { role: "status" }, status(scene)),
      h("span.end.keys", null, CODE_KEYS),
    ),
    h(
      "div.stack.code-outcome",
      { role: "status", after: bringIntoView },
      fault && faultView(fault),
      verdict(scene, Boolean(fault)),
      scene.setAside && exampleBar(),
    ),
    printed(scene),
  );
}

/** @param {string} source */
function type(source) {
  prepareCode();
  writeCode(source);
}

const exampleBar = () =>
  h(
    "div.row.example-bar",
    null,
    h("span", null, "The plots show a small example."),
    button([icon("left"), "Back to my points"], leaveExample, { class: "end", "data-once": true }),
  );

/** @param {Scene} scene */
const solutionTabs = (scene) =>
  segments(
    "Code",
    showsSolution(scene) ? "solution" : "own",
    [
      ["own", scene.deck?.isEditing ? "Starter" : "Your code"],
      ["solution", "Solution"],
    ],
    (tab) => showSolution(tab === "solution"),
  );

/** Run and Stop are two buttons, so that a press never meets the other one.
 * @param {Scene} scene @param {boolean} isReadOnly */
function buttons(scene, isReadOnly) {
  const [{ state }, canRun] = [codeRun(), !whyNoEngine()];
  const reference = referenceOf(checkedScene(scene));
  return h(
    "div.row.wrap.code-buttons",
    null,
    button([icon("play"), "Run"], runShownCode, {
      ...{ class: isRunning(scene) ? null : "primary", disabled: !canRun },
      ...{ title: "Ctrl+Enter", "data-once": true },
    }),
    button("Stop", stopCode, { disabled: state === "off" || state === "stopped" }),
    button("Check", checkShownCode, {
      class: isRunning(scene) ? "primary" : null,
      disabled: !canRun || !reference || isReadOnly,
    }),
    h(
      "div.row",
      null,
      referenceChoice(scene),
      dropdown("Code menu", icon("more"), () => codeMenu(scene, isReadOnly), { class: "icon" }),
    ),
  );
}

/** @param {Scene} scene */
function referenceChoice(scene) {
  const reference = referenceOf(checkedScene(scene));
  const isSet = scene.setAside || !hasPanel("classifier") || scene.deck?.isEditing === false;
  if (isSet && reference) {
    return h("small.reference.soft", null, `against ${describeClassifier(reference, 0)}`);
  }
  /** @type {[string, string][]} */
  const choices = references().map(({ type, title }) => [type, title]);
  if (!reference) choices.unshift(["", "Choose…"]);
  const choose = (/** @type {string} */ type) => store.commit(withReference(store.settled, type));
  return h(
    "label.row.reference",
    null,
    h("span.soft", null, "against"),
    menu("Check against", reference?.type ?? "", choices, choose),
  );
}

/** @param {Scene} scene @param {boolean} isReadOnly */
function codeMenu(scene, isReadOnly) {
  const source = shownCode(scene);
  const isSet = showsSolution(scene) || scene.deck?.isEditing === false;
  const starter = (isSet && sourceIn(preparedOf(scene))) || STARTER;
  const earlier = isReadOnly ? [] : earlierCode().filter((one) => one.source !== source);
  const save = () => download(new Blob([source], { type: "text/x-python" }), "classifier.py");
  return [
    !isReadOnly &&
      menuItem("Use the starter", () => replaceCode(starter, "the starter"), { icon: "undo" }),
    menuItem("Download as .py", save, { icon: "save" }),
    earlier.length > 0 && [h("hr"), h("p.soft", null, "Earlier code")],
    earlier.map((one) =>
      menuItem(
        new Date(one.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
        () => replaceCode(one.source, "your earlier code"),
        { icon: "clock", note: counted(one.source.trimEnd().split("\n").length, "line") },
      ),
    ),
  ];
}

/** @param {Scene} scene */
function status(scene) {
  const { state, download: fetched, isBuilding } = codeRun();
  if (whyNoEngine()) return h("span.warning", null, whyNoEngine());
  if (!isLastRun(scene)) return "This code waits for Run.";
  if (state === "stopped") return "Stopped.";
  if (state === "starting") return isBuilding ? BUILDING : `${startingWords(fetched)}…`;
  if (!isRunning(scene)) return "Changed since the last Run.";
  if (state === "busy") return "Working…";
  return showsSolution(scene) && "The plot shows the solution.";
}

/** Whether the last run was of the code in the editor, or of what that was typed over.
 * @param {Scene} scene */
const isLastRun = (scene) => lastRunFor(sourceIn(scene, ui.plot)) !== null;

/** Its line is only sure while the code is as it was run. @param {Scene} scene */
function faultOf(scene) {
  const [{ error, source }, checked] = [codeRun(), checkOf(scene)];
  const line = checked?.source === source && checked.report?.line;
  const isCurrent = source === shownCode(scene);
  // The check's own words say what was raised there.
  if (line && (error?.line ?? line) === line) return { message: "", line, isCurrent };
  return error && isLastRun(scene) ? { ...error, isCurrent } : null;
}

/** @param {number} line */
const lineButton = (line) =>
  button(`Line ${line}`, () => goToLine(/** @type {HTMLTextAreaElement} */ (byId(FIELD)), line), {
    class: "link inline",
  });

/** @param {{message: string, line: number | null}} fault */
const faultView = ({ message, line }) =>
  message && h("p.code-note", { "data-state": "wrong" }, line && [lineButton(line), " "], message);

/** @param {Scene} scene */
const hasStakes = ({ priors, loss, reject }) =>
  (priors && !isConstant(priors)) || loss !== null || reject !== null;

/** @param {Scene} scene @param {boolean} hasFault */
function verdict(scene, hasFault) {
  const checked = checkOf(scene);
  if (!checked) return null;
  const { report, refusal, source } = checked;
  const isOld = source !== shownCode(scene);
  if (refusal) return !hasFault && !isOld && h("p.code-note", null, `Not checked. ${refusal}`);
  if (!report) return hint("Checking…");
  if (report.agrees && isOld) return null;
  const [first, ...rest] = report.message.split("\n");
  return h(
    "div.code-note",
    { "data-state": report.agrees ? "right" : "wrong" },
    isOld && h("p.soft", null, "Before your last change:"),
    h("p", null, report.agrees && icon("tick"), h("strong", null, first)),
    rest.length > 0 && h("p", null, rest.join("\n")),
    report.agrees && hasStakes(checkedScene(scene)) && hint(WITHOUT_STAKES),
    report.line && !isOld && lineButton(report.line),
  );
}

/** What each outcome's element last said. @type {WeakMap<Element, string>} */
const said = new WeakMap();

/** It may lie below a long piece of code. But the caret stays in sight while one types.
 * @param {HTMLElement} element */
function bringIntoView(element) {
  const [before, now] = [said.get(element), element.textContent];
  said.set(element, now);
  if (before === undefined || before === now || !now) return;
  if (document.activeElement?.id !== FIELD) element.scrollIntoView({ block: "nearest" });
}

/** @param {Scene} scene */
const printed = (scene) =>
  codeRun().printed &&
  isLastRun(scene) &&
  h("pre.printed", { role: "group", "aria-label": "Printed", tabindex: 0 }, codeRun().printed);
