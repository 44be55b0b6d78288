// Above the plot, wherever there can be any doubt: which features the model has, which plane the
// picture is, and how faithful.

import { h } from "../lib/dom.js";
import { counted, wholePercent } from "../lib/numbers.js";
import { listInWords } from "../lib/words.js";
import { unfaithfulIn } from "../plot/plane-marks.js";
import { withPlane, withSlice } from "../scene/axes.js";
import { optionsOf, REDUCE } from "../scene/classifiers.js";
import { dimensionsOf, planeOf, showsAll } from "../scene/plane.js";
import { isOpening } from "../state/opening-plane.js";
import { answers, store, ui } from "../state/state.js";
import { offers } from "../state/visible-controls.js";
import { answerElement } from "../widgets/answer.js";
import { term } from "../widgets/term.js";
import { button } from "../widgets/widgets.js";
import { PLANE_MENU, planeMenu, planeName } from "./plane-menu.js";

/** @import {Scene} from "../scene/format.js" */

/** A deck's scene is on the plane that its author meant. */
const mayOffer = () =>
  offers("data:axes") && store.scene.deck?.isEditing !== false && !ui.isPresenting;

/** @returns {import("../client/planes.js").Looking} */
export function lookingForPlanes() {
  if (isOpening()) return "opening";
  if (ui.dropdown === PLANE_MENU) return "menu";
  return mayOffer() ? "offer" : null;
}

/** @param {Scene} scene */
export function fitLine(scene) {
  const count = scene.features.length;
  if (isOpening()) {
    return h("span.plane-line.soft", null, `Looking for the best picture of ${count} features…`);
  }
  if (!showsAll(scene)) {
    return h(
      "span.plane-line",
      null,
      h("span.spare", null, `${count} features:`),
      offers("data:axes") || offers("data:plane")
        ? planeMenu(scene)
        : h("span", null, `${planeName(scene)}${scene.hide.regions ? "" : ","}`),
      faithfulness(scene),
    );
  }
  const all = count === 2 ? "both features" : `all ${count} features`;
  const uses = scene.classifiers.some((one) => optionsOf(one)[REDUCE]) ? "starts from" : "uses";
  if (dimensionsOf(scene) === count) return count > 2 && `The model ${uses} ${all}.`;
  return [
    `The model uses only ${listInWords(planeOf(scene).titles.map((title) => `“${title}”`))}. `,
    offers("data:axes") &&
      button(`Use ${all}`, () => store.commit(withSlice(store.scene, true)), {
        class: "link inline",
        "data-once": true,
      }),
  ];
}

/** @param {Scene} scene */
function faithfulness(scene) {
  const { planes } = answers;
  const channels = planes.judged.slice(0, scene.classifiers.length);
  if (channels.some(({ refusal }) => refusal)) {
    return h("span.warning", null, "It may not be ", term("faithful"), ".");
  }
  const shares = channels.flatMap((_, plot) => planes.faithful(plot) ?? []);
  if (shares.length < channels.length) return null;
  const [better, isCompared] = [mayOffer() && planes.offer(ui.plot), channels.length > 1];
  const boxed = dimensionsOf(scene) < 3 ? unfaithfulIn(scene, channels[0].answer).length : 0;
  const exceptions = boxed > 0 && `, but not at ${counted(boxed, "boxed point")}`;
  return [
    // Compared plots have theirs in their captions, where there is room.
    answerElement(
      isCompared ? "span.figure-words.brief" : "span.figure-words",
      channels,
      `${shares.map(wholePercent).join(", ")} `,
      term("faithful"),
      !better && h("span.spare", null, " to the model", exceptions),
    ),
    better &&
      button(
        h(
          "span",
          null,
          h("span.spare", null, "Show a plane that is "),
          h("span.brief", null, "Better: "),
          wholePercent(better.faithful),
        ),
        () => store.commit(withPlane(store.scene, better.plane)),
        { class: "link inline", "aria-label": "Show a more faithful plane" },
      ),
  ];
}
