// Hands files to the browser: any content, a picture as an image, and a page to print.

import { contextOf } from "../plot/canvas.js";

/** @import {Picture} from "./page-layout.js" */

const PNG_WIDTH = 2400;
const JPEG_QUALITY = 0.8;
const LONGEST_NAME = 60;
const KEPT_MS = 60_000;

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  // The browser may have refused: see dialogs/blocked-download.js.
  dispatchEvent(new CustomEvent("file-given", { detail: new File([content], name, content) }));
}

/** Letters, digits and hyphens, which every system takes. @param {string} words */
export function fileName(words) {
  const letters = (words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");
  return [...letters].slice(0, LONGEST_NAME).join("").replace(/-$/, "") || "figure";
}

/** @param {Picture} picture */
export const svgFile = ({ svg }) => new Blob([svg], { type: "image/svg+xml" });

/** @param {Picture} picture */
export const imageAddress = ({ svg }) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {Picture} picture */
export const pngFile = (picture) => bitmapFile(picture, "image/png", PNG_WIDTH);

/** @param {Picture} picture @param {string} type @param {number} width @returns {Promise<Blob>} */
export async function bitmapFile(picture, type, width) {
  const image = Object.assign(new Image(), { src: imageAddress(picture) });
  await image.decode();
  const size = { width, height: Math.round((width * picture.height) / picture.width) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  contextOf(canvas).drawImage(image, 0, 0, size.width, size.height);
  return new Promise((resolve, reject) =>
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error("it is too large"))),
      type,
      JPEG_QUALITY,
    ),
  );
}

/** While there is a picture, it is all that the browser prints, on a page of its size: see
 * export.css. @param {Picture | null} picture */
export function setPrintView(picture) {
  document.getElementById("print-view")?.remove();
  if (!picture) return;
  const view = Object.assign(document.createElement("div"), { id: "print-view" });
  const page = document.createElement("style");
  page.textContent = `@page { size: ${picture.width}mm ${picture.height}mm; margin: 0 }`;
  view.append(page, new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement);
  document.body.append(view);
}
