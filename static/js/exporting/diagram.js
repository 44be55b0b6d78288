// A tree or a network as the content of a picture. What the page's style sheets give its parts is
// written into them, in the light colours.

import { h, render } from "../lib/dom.js";
import { classNamed } from "../plot/styles.js";
import { markerKey } from "./markers.js";
import { FAMILY } from "./text.js";

/** @import {Description} from "../lib/dom.js" */

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "opacity"];
const TYPE = ["fill", "font-size", "font-weight", "text-anchor"];
const GEOMETRY = ["d", "x", "y", "width", "height", "rx", "cx", "cy", "r", "transform"];
// A diagram's text is smaller than a picture's.
const [USUAL_SCALE, LARGEST_SCALE] = [1.1, 1.8];
const PADDING = 2;

/** @param {import("../widgets/exportable.js").Diagram} diagram
 * @param {import("../scene/format.js").Scene} scene
 * @returns {Omit<import("./sheet.js").Content, "notes">} */
export const diagramContent = ({ classes, draw }, scene) => ({
  keys: classes.map((name) => markerKey(classNamed(scene, name), { isPrint: false })),
  body(room) {
    const { parts, left, top, width, height } = styled(draw(room.width / USUAL_SCALE));
    const scale = Math.min(room.width / width, room.height / height, LARGEST_SCALE);
    const transform = `scale(${scale}) translate(${-left} ${-top})`;
    return {
      ...{ width: scale * width, height: scale * height, area: scale * scale * width * height },
      // Its text is then in keeping with the legend's.
      fits: scale > 0.8,
      draw: () => h("g", { transform }, parts),
    };
  },
});

/** @param {Description} diagram */
function styled(diagram) {
  const holder = Object.assign(document.createElement("div"), { className: "on-paper unseen" });
  holder.style.fontFamily = FAMILY;
  render(holder, diagram);
  document.body.append(holder);
  const svg = /** @type {SVGSVGElement} */ (holder.firstElementChild);
  const { x, y, width, height } = svg.getBBox();
  const parts = [...svg.children].map(copied);
  holder.remove();
  const size = { width: width + 2 * PADDING, height: height + 2 * PADDING };
  return { parts, left: x - PADDING, top: y - PADDING, ...size };
}

/** @param {Element} element @returns {Description | null} */
function copied(element) {
  const { localName: tag, children } = element;
  if (tag === "title") return null;
  const style = getComputedStyle(element);
  const painted = tag === "g" ? ["opacity"] : tag === "text" ? TYPE : PAINT;
  const props = Object.fromEntries([
    ...GEOMETRY.map((name) => [name, element.getAttribute(name)]),
    ...painted.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]),
  ]);
  return h(tag, props, tag === "text" ? element.textContent : [...children].map(copied));
}
