// The plots side by side. They are all one size, and so share one frame.

import { byId } from "../lib/dom.js";
import { Frame } from "../plot/frame.js";
import { darkScheme } from "../plot/styles.js";
import { changed, store } from "../state/state.js";
import { Plot } from "./plot.js";

/** @type {Plot[]} */
export const plots = [];
let [width, height, size] = [0, 0, 1];

function measure() {
  const { area } = plots[0];
  [width, height] = [area.clientWidth, area.clientHeight];
  size = Number(getComputedStyle(area).getPropertyValue("--plot-size")) || 1;
}

const resizes = new ResizeObserver(() => {
  measure();
  changed();
});
darkScheme.addEventListener("change", changed);

/** Make a plot for each classifier. @returns {Frame} */
export function arrangePlots() {
  const count = store.scene.classifiers.length;
  if (plots.length !== count) {
    while (plots.length > count) plots.pop()?.remove();
    while (plots.length < count) plots.push(new Plot(plots.length));
    byId("plots").append(...plots.map(({ root }) => root).filter((root) => !root.isConnected));
    byId("plots").dataset.count = String(count);
    resizes.observe(plots[0].area);
    measure();
  }
  return new Frame(store.scene, width, height, size);
}
