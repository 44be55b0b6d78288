// The part of Share that puts a link's scene or deck into a course page.

import { h } from "../lib/dom.js";
import { deckOf } from "../scene/deck.js";
import { changed } from "../state/state.js";
import { details } from "../widgets/collapsible.js";
import { copyable } from "../widgets/dialog.js";
import { checkbox, hint } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */

// Links store these names, and `lesson` for a deck's words.
const PARTS = {
  tools: "Drawing tools",
  classifier: "Classifier",
  stakes: "Priors and loss",
  switches: "Switches",
  working: "Why, Errors and Model",
  data: "Data",
};

// For a site that sandboxes its frames: docs/decks.md says what each flag is for.
const SANDBOX =
  "allow-scripts allow-same-origin allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox";
const PERMISSIONS = `sandbox="${SANDBOX}" allow="clipboard-write; fullscreen"`;

let isOpen = false;
/** What was ticked, and the parts that were ticked at first. */
let picked = { parts: new Set(), usual: "?" };

/** A scene that names its controls brings them along. @param {Scene} scene */
function usualParts(scene) {
  const deck = deckOf(scene);
  if (!deck) return ["tools", "classifier"];
  const open = deck.scenes.filter(({ slide }) => !slide?.controls);
  const states = (/** @type {string[]} */ ...names) =>
    open.some(({ slide }) => names.some((name) => name in (slide?.question?.given ?? {})));
  const needed = {
    tools: open.length > 0,
    classifier: open.length > 0,
    working: open.length > 0,
    stakes: open.some(({ layout }) => layout.tab === "risk") || states("priors", "loss", "reject"),
    switches: open.some(({ classifiers }) => classifiers.length > 1),
    data: states("axes", "slice"),
  };
  return Object.entries(needed).flatMap(([part, isNeeded]) => (isNeeded ? [part] : []));
}

/** The preview is a second page, so it is not loaded until it is asked for. */
export function closeEmbedding() {
  isOpen = false;
}

/** @param {string} link @param {Scene} scene that it holds */
export function embedding(link, scene) {
  const usual = usualParts(scene);
  if (picked.usual !== String(usual)) picked = { parts: new Set(usual), usual: String(usual) };
  const { parts } = picked;
  const toggle = (/** @type {string} */ part) => {
    if (!parts.delete(part)) parts.add(part);
    changed();
  };
  const unfold = (/** @type {boolean} */ open) => {
    isOpen = open;
    changed();
  };
  const address = `${link}&embed=${[...(scene.deck ? ["lesson"] : []), ...parts].join(",")}`;
  const attributes = `title="Boundary Lab" width="100%" height="640" style="border: 0" ${PERMISSIONS}`;
  // A browser may refuse a frame with the address of the page around it.
  const src = address.replace("#", "?preview#");
  return details(
    "embedding",
    "Embed in a course page",
    isOpen,
    unfold,
    hint(
      scene.deck
        ? "Each scene has its words, the controls that it keeps, and what you tick here."
        : "It shows the plot and what you tick here.",
      " It leaves a visitor's own work alone.",
    ),
    h(
      "div.row.wrap",
      null,
      Object.entries(PARTS).map(([part, title]) =>
        checkbox(title, parts.has(part), () => toggle(part)),
      ),
    ),
    copyable("Embedded link", address),
    copyable("Iframe", `<iframe src="${address.replaceAll("&", "&amp;")}" ${attributes}></iframe>`),
    // A new frame for each address, since one that moves on adds to the tab's history.
    isOpen &&
      h("div.embed-preview", null, h("iframe", { key: src, src, title: "Preview of the embed" })),
  );
}
