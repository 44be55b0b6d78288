// Recent, in a notebook. The page has no storage there, so this is the work that it has shown.

import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { miniature } from "../plot/miniature.js";
import { current, openedWorks } from "../storage/autosave.js";
import { openWork } from "../storage/opening.js";
import { EXAMPLE, titleOf } from "../storage/work.js";
import { closeDialog, openDialog } from "../widgets/dialog.js";
import { hint } from "../widgets/widgets.js";

/** @param {import("../storage/work.js").Work} work */
function item(work) {
  const { scene } = work;
  const facts = [work === current && "Open now", counted(scene.points.length, "point")];
  const onclick = () => {
    closeDialog();
    openWork(work);
  };
  return h(
    "button.item",
    { "aria-current": work === current, onclick },
    miniature(scene),
    h(
      "span.words",
      null,
      h("bdi", null, titleOf(scene) || "Your points"),
      h("span.soft", null, facts.filter(Boolean).join(" · ")),
    ),
  );
}

export function showOpened() {
  const works = openedWorks().filter(
    (work) => work.isKept || work.source === EXAMPLE || work === current,
  );
  const items = works.map((work) => h("div.entry", null, item(work)));
  openDialog("Recent work", () => [
    hint("These last only as long as this output. To keep one, save it as a file under Share."),
    h("div.items", null, items),
  ]);
}
