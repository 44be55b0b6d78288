// The shapes of a picture, and their text as an SVG file. It keeps to what slide and drawing
// programs read too: no style sheet, no pattern, and no colour with an opacity in it.

import { h } from "../lib/dom.js";
import { dot } from "../lib/values.js";
import { channelsOf, hexOf } from "../plot/styles.js";

/** @import {Children, Description} from "../lib/dom.js" */

// How bright red, green and blue look.
const BRIGHTNESS = [0.3, 0.59, 0.11];

/** @param {number} value */
const brief = (value) => Number(value.toFixed(2));

/** @param {number[][]} pixels */
export const pathOf = (pixels) => `M${pixels.map((pixel) => pixel.map(brief)).join("L")}`;

/** @param {number[][][]} rings */
export const areaOf = (rings) => rings.map((ring) => `${pathOf(ring)}Z`).join("");

/** @param {number[][]} pixels @param {string} stroke */
export const line = (pixels, stroke, width = 1, props = {}) =>
  h("path", { d: pathOf(pixels), fill: "none", stroke, "stroke-width": width, ...props });

/** @param {number[]} offset @param {Children} content */
export const moved = (offset, ...content) =>
  h("g", { transform: `translate(${offset.map(brief)})` }, content);

/** Only what lies inside `rings`. @param {number[][][]} rings @param {Children} content */
export const clipped = (rings, content, rule = "evenodd") =>
  h("g", { clip: { d: areaOf(rings), "clip-rule": rule } }, content);

/** XML may hold no control character and no half of a pair. @param {string} text */
const escaped = (text) =>
  text
    .replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, " ")
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {Record<string, any>} props @param {boolean} isGrey */
function withPlainColours(props, isGrey) {
  const plain = { ...props };
  for (const paint of ["fill", "stroke"]) {
    if (!props[paint] || props[paint] === "none") continue;
    const [red, green, blue, opacity] = channelsOf(props[paint]);
    const channels = [red, green, blue];
    plain[paint] = hexOf(isGrey ? channels.fill(dot(channels, BRIGHTNESS)) : channels);
    if (opacity < 1) plain[`${paint}-opacity`] = opacity * (props[`${paint}-opacity`] ?? 1);
  }
  return plain;
}

/** @param {Description} root @param {boolean} isGrey */
export function svgText(root, isGrey) {
  let clips = 0;
  /** @param {Description | string} part @returns {string} */
  function written(part) {
    if (typeof part === "string") return escaped(part);
    const { clip, ...props } = withPlainColours(part.props, isGrey);
    const id = clip && `figure-clip-${++clips}`;
    const attributes = Object.entries({ ...props, "clip-path": id && `url(#${id})` })
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => {
        return ` ${name}="${typeof value === "number" ? brief(value) : escaped(String(value))}"`;
      });
    const before = id ? written(h("clipPath", { id }, h("path", clip))) : "";
    const inside = part.children.map(written).join("");
    return `${before}<${part.tag}${attributes.join("")}${inside ? `>${inside}</${part.tag}>` : "/>"}`;
  }
  return written(root);
}
