// A link, an iframe or a file that holds the whole scene.

import { partsNeeded } from "../lessons/parts.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { catalogue } from "../scene/catalogue.js";
import { LONGEST_MAILED_LINK, linkCode } from "../scene/link.js";
import { changed, store } from "../state/state.js";
import { saveScene } from "../storage/scene-file.js";
import { copyable, openDialog } from "../widgets/dialog.js";
import { button, check, fold, hint, icon } from "../widgets/widgets.js";

// Links store these names.
const PARTS = {
  tools: "Drawing tools",
  classifier: "Classifier",
  stakes: "Priors and loss",
  switches: "Switches",
  working: "Why, Errors and Model",
  data: "Data",
  lesson: "The lesson",
};

const NO_LINK = {
  large: "This scene is too large for a link.",
  private: "This scene is served by your own program, so it has no link.",
};

const USUAL_PARTS = ["tools", "classifier", "lesson"];

let picked = new Set(USUAL_PARTS);
/** The lesson that they were picked for. */
let pickedFor = store.scene.slide;

/** @param {string} link */
function embedding(link) {
  const toggle = (/** @type {string} */ part) => {
    if (!picked.delete(part)) picked.add(part);
    changed();
  };
  const address = `${link}&embed=${[...picked].join(",")}`;
  const attributes = 'title="Boundary Lab" width="100%" height="640" style="border: 0"';
  return fold(
    "Embed in a course page",
    hint("It shows the plot and what you tick here, and leaves a visitor's own work alone."),
    h(
      "div.row.wrap",
      null,
      Object.entries(PARTS).map(([part, title]) =>
        check(title, picked.has(part), () => toggle(part)),
      ),
    ),
    copyable("Embedded link", address),
    copyable("Iframe", `<iframe src="${address.replaceAll("&", "&amp;")}" ${attributes}></iframe>`),
  );
}

/** @param {string | null} link */
function view(link) {
  const isTooLong = !link || link.length > LONGEST_MAILED_LINK;
  return [
    link
      ? [
          hint("The link holds the whole scene. Nothing is stored on this site."),
          copyable("Link", link),
        ]
      : h(
          "p",
          null,
          catalogue.scene ? NO_LINK.private : NO_LINK.large,
          " Save it as a file, and send that.",
        ),
    link &&
      isTooLong &&
      h(
        "p",
        null,
        `This link has ${counted(link.length, "character")}, and mail may cut it short. `,
        "To send the scene by mail, attach it as a file.",
      ),
    h(
      "div.row",
      null,
      button([icon("save"), "Save as a file"], saveScene, isTooLong ? { class: "primary" } : {}),
      hint("Open it again with “Open a file”, or drop it on the page."),
    ),
    link && embedding(link),
  ];
}

export async function showShare() {
  const { scene } = store;
  // The address of a server with a scene of its own is private.
  const code = catalogue.scene ? null : await linkCode(scene);
  const link = code && `${location.origin}${location.pathname}#scene=${code}`;
  if (scene.slide !== pickedFor) picked = new Set([...USUAL_PARTS, ...partsNeeded(scene)]);
  pickedFor = scene.slide;
  openDialog("Share", () => view(link));
}
