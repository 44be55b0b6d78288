// Rings the lit point on a plot, and gives its number, its class, and its values or image.

import { h, render } from "../lib/dom.js";
import { dotRadius, pileWords, pixelsOf } from "../plot/dots.js";
import { valuesOf } from "../plot/labels.js";
import { formatCell, namedCell } from "../scene/cells.js";
import { isTilted } from "../scene/plane.js";
import { tellingFeatures } from "../scene/spread.js";
import { store, ui } from "../state/state.js";
import { inHand } from "../tools/tools.js";
import { lightPoint, litPoint } from "../widgets/highlight.js";
import { pointImage } from "../widgets/image.js";
import { classChip } from "../widgets/widgets.js";

const MOST_VALUES = 3;

let count = 0;
// When points come or go, the others may have been renumbered.
store.subscribe((change) => {
  if (change === "load" || store.scene.points.length !== count) lightPoint(-1);
  count = store.scene.points.length;
});

/** @param {import("./plot.js").Plot} plot */
export function showTip({ tip, frame, index: plot, area }) {
  const [{ scene }, index] = [store, litPoint()];
  const own = index >= 0 && !frame.inSpace && pixelsOf(scene, frame)[index];
  const pixel = index === inHand?.index ? frame.pixel(inHand.place) : own;
  const isShown = pixel && frame.holds(pixel);
  if (tip.hidden !== !isShown) tip.hidden = !isShown;
  if (!isShown) return;
  const [x, y] = pixel;
  tip.style.translate = `${x}px ${y}px`;
  tip.style.setProperty("--radius", `${dotRadius(scene, frame) + 5 * frame.size}px`);
  // The words slide along with the point, and so stay within the plot.
  tip.style.setProperty("--along", String((x - frame.left) / frame.lengths[0]));
  const hasWords =
    area.matches(":hover") || (plot === ui.plot && !document.querySelector(".area:hover"));
  const ownClass = scene.classes[scene.labels[index]];
  const picture = pointImage(scene, index);
  // A place on a tilted plane says little, so the point's own columns are given.
  const told = isTilted(scene) && !picture ? tellingFeatures(store.settled) : [];
  const height = (picture || told.length ? 9 : 4) * frame.font;
  // The words keep clear of where a point in hand will land.
  const landsAbove = own && own[1] < y - frame.font && y < frame.bottom - height;
  tip.classList.toggle("below", y < frame.top + height || landsAbove);
  const piled = pileWords(scene, frame, index);
  const words = [
    picture,
    h("strong", null, `No. ${index + 1}`),
    // Its marker parts a class such as 3 from the point's number.
    picture || told.length ? classChip(ownClass) : h("bdi", null, ownClass.name),
    !isTilted(scene) && valuesOf(scene, index, 6),
    scene.held[index] && " held out",
    told.slice(0, MOST_VALUES).map((feature) => {
      const value = formatCell(namedCell(scene, feature, scene.points[index][feature]), 6);
      return h("small.cell", null, h("bdi", null, scene.features[feature]), h("bdi", null, value));
    }),
    piled && h("small", null, piled),
  ];
  render(tip, hasWords && h("span", null, words));
}
