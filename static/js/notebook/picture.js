// Sends the kernel a picture of the plots whenever they come to rest, for the saved notebook.

import { askKernel } from "../client/kernel.js";
import { bitmapFile } from "../exporting/files.js";
import { picture } from "../exporting/page-layout.js";
import { plotsContent } from "../exporting/plots.js";
import { isPlaying } from "../stage/playing.js";
import { plots } from "../stage/plots.js";
import { answers, store, watch } from "../state/state.js";

const REST_MS = 500;
const WIDTH = 960;
// More would hold the page up after each edit.
const MOST_POINTS = 2000;

/** The scene and the answers that the last picture was made from. @type {unknown[]} */
let pictured = [];

async function send() {
  const { scene } = store;
  const [{ frame, area }] = plots;
  const isBusy = store.isInGesture || isPlaying() || answers.plots.some(({ map }) => map.pending);
  // The captions' figures come later than the regions, and may take too long to wait for.
  const { part } = answers.headline(scene);
  const errors = plots.length > 1 ? plots.map((_, plot) => answers.channelOf(part, plot)) : [];
  const sources = [scene, ...[...answers.planes.judged, ...errors].map(({ answer }) => answer)];
  if (isBusy || !area.clientWidth || sources.every((one, at) => one === pictured[at])) return;
  pictured = sources;
  const made = picture(plotsContent(scene, frame, false, MOST_POINTS), {
    title: "",
    size: "page",
    isPrint: false,
  });
  // As a PNG, a crowded picture is several times as large.
  const body = await bitmapFile(made, "image/jpeg", WIDTH);
  if (sources === pictured) askKernel({ kind: "picture", body });
}

export function sendPictures() {
  /** @type {number | undefined} */
  let timer;
  watch(() => {
    clearTimeout(timer);
    timer = setTimeout(send, REST_MS);
  });
}
