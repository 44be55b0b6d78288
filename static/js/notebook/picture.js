// Sends the kernel a picture of the plots whenever they come to rest, for the saved notebook.

import { askKernel } from "../client/kernel.js";
import { pngFile } from "../exporting/files.js";
import { picture } from "../exporting/page-layout.js";
import { plotsContent } from "../exporting/plots.js";
import { isPlaying } from "../stage/playing.js";
import { plots } from "../stage/plots.js";
import { answers, store, watch } from "../state/state.js";

const REST_MS = 500;
const WIDTH = 960;

/** @type {import("../scene/format.js").Scene | undefined} */
let pictured;

async function send() {
  const { scene } = store;
  const [{ frame, area }] = plots;
  const isBusy = store.isInGesture || isPlaying() || answers.plots.some(({ map }) => map.pending);
  if (scene === pictured || isBusy || !area.clientWidth) return;
  pictured = scene;
  const made = picture(plotsContent(scene, frame, false), {
    title: "",
    size: "page",
    isPrint: false,
  });
  const body = await pngFile(made, WIDTH);
  if (scene === pictured) askKernel({ kind: "picture", body });
}

export function sendPictures() {
  /** @type {number | undefined} */
  let timer;
  watch(() => {
    clearTimeout(timer);
    timer = setTimeout(send, REST_MS);
  });
}
