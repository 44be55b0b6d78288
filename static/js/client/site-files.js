// Fetches the catalogue and the lessons. The lessons are kept, so that they then need no server.

import { isInNotebook } from "../lib/framed.js";
import { catalogue } from "../scene/catalogue.js";
import { askKernel } from "./kernel.js";

/** @type {Map<string, string>} */
const texts = new Map();

/** @param {string} path @param {RequestInit} [options] */
const fetchFile = async (path, options) =>
  isInNotebook
    ? new Response(await askKernel({ kind: "file", path: decodeURIComponent(path) }))
    : fetch(new URL(`../../${path}`, import.meta.url), options);

export const fetchCatalogue = async (/** @type {RequestInit} */ options = {}) =>
  (await fetchFile("catalogue.json", options)).json();

/** The text of one of the page's files, or undefined if it cannot be fetched. @param {string} path */
async function fetchText(path) {
  if (!texts.has(path)) {
    const response = await fetchFile(path).catch(() => null);
    const text = response?.ok && (await response.text().catch(() => null));
    // A host that is waking the server sends a page of its own.
    if (text && !text.trimStart().startsWith("<")) texts.set(path, text);
  }
  return texts.get(path);
}

/** @param {string} file */
export const fetchLesson = (file) => fetchText(`lessons/${encodeURIComponent(file)}`);

/** scripts/draw-thumbnails makes them. */
export const fetchThumbnails = () => fetchText("thumbnails.json");

export function keepLessons() {
  fetchThumbnails();
  for (const { file } of catalogue.lessons) fetchLesson(file);
}
