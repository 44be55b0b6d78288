// A picture of the plots, or of a chart, a table or a diagram, with its preview. For the plots there
// are also the points and the API call.

import { chartsContent } from "../exporting/charts.js";
import { pointsCsv } from "../exporting/csv.js";
import { diagramContent } from "../exporting/diagram.js";
import {
  download,
  fileName,
  imageAddress,
  pngFile,
  setPrintView,
  svgFile,
} from "../exporting/files.js";
import { matrixContent } from "../exporting/matrix.js";
import { picture, SIZES } from "../exporting/page-layout.js";
import { classifierCaption, plotsContent, sampleNotes } from "../exporting/plots.js";
import { byId, control, h } from "../lib/dom.js";
import { isInNotebook } from "../lib/framed.js";
import { choiceOf } from "../scene/gallery.js";
import { trainedToEnd } from "../scene/steps.js";
import { pause } from "../stage/playing.js";
import { plots } from "../stage/plots.js";
import { answers, changed, setUi, showError, store, ui } from "../state/state.js";
import { titleOf } from "../storage/work.js";
import { openDialog } from "../widgets/dialog.js";
import { offeredBy } from "../widgets/exportable.js";
import { lengthLimit } from "../widgets/typing.js";
import { button, checkbox, hint, segments } from "../widgets/widgets.js";
import { offerAnotherWay } from "./blocked-download.js";
import { callSection } from "./calls.js";

/** @import {Content, Picture} from "../exporting/page-layout.js" */
/** What the dialog is open for. `content` is null if that has gone from the page.
 * It does not wait for the answers in `ignored`.
 * @typedef {{title: string, name: string, ignored?: import("../client/channel.js").Channel<any>[],
 *   content: (isPrint: boolean) => Content | null}} Subject */

const LONGEST_TITLE = 200;
// A crowded picture takes too long to draw it for every letter.
const TYPING_PAUSE_MS = 250;
const PAGE_TITLE = document.title;

/** They stay for the next picture. */
const settings = { size: "slide", isPrint: false };
/** @type {{subject: Subject, title: string, shown: Picture | null} | null} */
let current = null;
/** @type {number | undefined} */
let typingTimer;

/** @param {Partial<typeof settings>} fields */
function set(fields) {
  Object.assign(settings, fields);
  changed();
}

/** The figures of one deck are told apart by their scenes' names.
 * @param {import("../scene/format.js").Scene} scene */
const subjectOf = (scene) => scene.slide?.name || titleOf(scene);

/** From the title, if one was typed, or else from the scene. */
const nameOf = (/** @type {NonNullable<typeof current>} */ { subject, title }) =>
  fileName(title.trim() && title !== subject.title ? title : subject.name);

/** Drawn anew, since the preview may be a keystroke behind. */
function drawn() {
  if (!current) return null;
  const content = current.subject.content(settings.isPrint);
  return content && picture(content, { ...settings, title: current.title });
}

/** @param {string} format @param {(picture: Picture) => Blob | Promise<Blob>} fileOf */
async function save(format, fileOf) {
  const made = drawn();
  if (!current || !made) return;
  const name = `${nameOf(current)}.${format}`;
  setUi({ notice: null });
  try {
    download(await fileOf(made), name);
  } catch (error) {
    const cause = error instanceof Error ? error.message : "the browser could not draw it";
    showError(`The picture could not be made: ${cause.replace(/\.$/, "")}.`);
  }
}

function printPicture() {
  const made = drawn();
  if (!current || !made) return;
  const name = `${nameOf(current)}.png`;
  offerAnotherWay("No print dialog?", async () => {
    const png = await pngFile(made);
    return new File([png], name, png);
  });
  print();
}

// The browser's own Print gives the picture too. It names a PDF after the page.
addEventListener("beforeprint", () => {
  setPrintView(drawn());
  if (current) document.title = nameOf(current);
});
// Not after the print: a phone's browser says that it is over while its preview is still open.
byId("dialog").addEventListener("close", ({ target }) => {
  if (!current || /** @type {HTMLDialogElement} */ (target).open) return;
  current = null;
  setPrintView(null);
  document.title = PAGE_TITLE;
});

/** @param {NonNullable<typeof current>} state */
function pictureView(state) {
  // A picture must not show the answers for an older scene.
  const isWaiting = answers.isWaiting(store.isDrawing, state.subject.ignored);
  if (!isWaiting) state.shown = drawn();
  const { shown } = state;
  const saver = (/** @type {string} */ format, /** @type {() => void} */ run) =>
    button(format, run, {
      class: "primary",
      "aria-label": `Picture as ${format}`,
      "data-once": true,
      disabled: isWaiting || !shown,
    });
  const oninput = (/** @type {Event} */ event) => {
    state.title = control(event).value;
    clearTimeout(typingTimer);
    typingTimer = setTimeout(changed, TYPING_PAUSE_MS);
  };
  /** @type {[string, string][]} */
  const sizes = Object.entries(SIZES).map(([size, { title }]) => [size, title]);
  return [
    h(
      "div.figure-preview",
      { "aria-busy": isWaiting },
      shown
        ? h("img", { src: imageAddress(shown), alt: "Preview of the picture" })
        : hint(isWaiting ? "Waiting for the answers…" : "There is nothing to show any more."),
    ),
    h(
      "div.row.wrap.figure-settings",
      null,
      h("input", {
        ...{ type: "text", "aria-label": "Title", placeholder: "Title", autocomplete: "off" },
        ...{ ...lengthLimit(LONGEST_TITLE), value: state.title, oninput },
      }),
      segments("Size", settings.size, sizes, (size) => set({ size })),
      checkbox("Black and white", settings.isPrint, (isPrint) => set({ isPrint })),
    ),
    h(
      "div.row.wrap.figure-files",
      null,
      saver("SVG", () => save("svg", svgFile)),
      saver("PNG", () => save("png", pngFile)),
      saver("PDF", printPicture),
      shown &&
        hint(
          h("bdi", null, nameOf(state)),
          ` · ${Math.round(shown.width)} × ${Math.round(shown.height)} mm`,
          h("br"),
          "For a PDF, choose “Save as PDF” as the printer.",
        ),
    ),
  ];
}

/** @param {Subject} subject @param {() => import("../lib/dom.js").Child} [more] */
function open(subject, more) {
  pause();
  const state = { subject, title: subject.title, shown: null };
  current = state;
  openDialog("Export", () => [pictureView(state), more?.()]);
}

function dataView() {
  const { scene } = store;
  const saveCsv = () => download(pointsCsv(scene), `${fileName(`${subjectOf(scene)} points`)}.csv`);
  return h(
    "div.figure-data",
    null,
    button("Points as CSV", saveCsv, {
      class: "link",
      disabled: !scene.points.length,
      "data-once": true,
    }),
    !isInNotebook && callSection(scene),
  );
}

export function showExport() {
  const { scene } = store;
  const kinds = new Set(scene.classifiers.map((one) => choiceOf(one).title));
  const subject = {
    title: subjectOf(scene),
    name: [subjectOf(scene), ...kinds].join(" "),
    // They may take minutes, and are not in the picture.
    ignored: answers.validation.curves,
    content: (/** @type {boolean} */ isPrint) => plotsContent(store.scene, plots[0].frame, isPrint),
  };
  open(subject, dataView);
}

/** @param {Element} source a button of widgets/exportable.js @param {boolean} isPrint */
function offeredContent(source, isPrint) {
  const described = offeredBy(source)?.describe();
  if (!described) return null;
  const { classifiers } = store.scene;
  const scene = described.isTrainedToEnd
    ? { ...store.scene, classifiers: classifiers.map(trainedToEnd) }
    : store.scene;
  const about = [subjectOf(scene), classifierCaption(scene, ui.plot)].filter(Boolean).join(": ");
  const notes = [
    `${about}.`,
    ...sampleNotes(scene),
    (isPrint && described.printNote) || described.note || "",
  ];
  if (described.kind === "charts") return { ...chartsContent(described, isPrint), notes };
  if (described.kind === "matrix") return { ...matrixContent(described), notes };
  return { ...diagramContent(described, scene, isPrint), notes };
}

addEventListener("export-figure", ({ target }) => {
  const source = /** @type {Element} */ (target);
  const offered = offeredBy(source);
  if (!offered) return;
  const { scene } = store;
  open({
    title: offered.title,
    name: [subjectOf(scene), choiceOf(scene.classifiers[ui.plot]).title, offered.title].join(" "),
    content: (isPrint) => offeredContent(source, isPrint),
  });
});
