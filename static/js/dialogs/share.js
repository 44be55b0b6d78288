// A link, an iframe or a file that holds the whole scene.

import { saveScene } from "../keeping/files.js";
import { linkTo } from "../keeping/link.js";
import { h } from "../lib/dom.js";
import { button, check, fold, hint, icon } from "../panels/widgets.js";
import { changed, store } from "../state.js";
import { copyable, openDialog } from "./dialog.js";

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

const picked = new Set(["tools", "classifier", "lesson"]);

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

export async function showShare() {
  const link = await linkTo(store.scene);
  // A lesson is read with its working beside it.
  if (store.scene.lesson) picked.add("working");
  openDialog("Share", () => [
    link
      ? [
          hint("The link holds the whole scene. Nothing is stored on the server."),
          copyable("Link", link),
        ]
      : h("p", null, "This scene is too large for a link. Save it as a file, and send that."),
    h(
      "div.row",
      null,
      button([icon("save"), "Save as a file"], saveScene),
      hint("Open it again with “Open a file”, or drop it on the page."),
    ),
    link && embedding(link),
  ]);
}
