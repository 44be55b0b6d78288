// The scenes that this browser has kept.

import { autosave, openScene, reading } from "../keeping/opening.js";
import { MOST_KEPT } from "../keeping/shelf.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { hint } from "../panels/widgets.js";
import { readScene } from "../scene/read.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @param {string} id */
async function reopen(id) {
  const scene = await reading("That scene", async () => readScene(await autosave?.shelf.scene(id)));
  if (!scene) return;
  closeDialog();
  openScene(scene);
}

export async function showRecent() {
  const entries = (await autosave?.shelf.entries()) ?? [];
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const items = entries.map(({ id, title, points, savedAt, edited }) =>
    h(
      "button.item",
      { onclick: () => reopen(id) },
      h("span", null, title ? `${title}${edited ? ", edited" : ""}` : "Drawn by you"),
      h("span.soft.end.nowrap", null, `${counted(points, "point")} · ${when.format(savedAt)}`),
    ),
  );
  openDialog("Recent work", () => [
    hint(
      `This browser keeps your last ${MOST_KEPT} scenes. To keep one for good, save it as a file.`,
    ),
    items.length ? h("div.items", null, items) : h("p", null, "There is nothing yet."),
  ]);
}
