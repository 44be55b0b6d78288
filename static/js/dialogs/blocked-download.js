// A sandboxed frame may refuse a download or a print, and the page cannot tell. So in a frame each
// comes with another way.

import { addressToCopy, mayBeSandboxed, ownTabAddress } from "../lessons/player/own-tab.js";
import { h } from "../lib/dom.js";
import { isInNotebook } from "../lib/framed.js";
import { showNotice } from "../state/state.js";
import { copyable, openDialog } from "../widgets/dialog.js";

const TEXT_ROWS = 6;

/** The picture on show, until there is another. */
let pictureAddress = "";

/** @param {File} file */
async function contentOf(file) {
  if (!file.type.startsWith("image/")) {
    return [
      h("p", null, "Copy this text, and hand it in or save it as ", h("bdi", null, file.name), "."),
      copyable("Text of the file", await file.text(), TEXT_ROWS),
    ];
  }
  URL.revokeObjectURL(pictureAddress);
  pictureAddress = URL.createObjectURL(file);
  return [
    h("p", null, "Right-click the picture, or press and hold it, to save or copy it."),
    h("div.figure-preview", null, h("img", { src: pictureAddress, alt: file.name })),
  ];
}

/** @param {string} words @param {() => File | Promise<File>} fileOf */
export function offerAnotherWay(words, fileOf) {
  if (!mayBeSandboxed) return;
  const run = async () => {
    const content = await contentOf(await fileOf());
    const address = !isInNotebook && (await ownTabAddress());
    openDialog("Another way", () => [
      content,
      address && [h("h3", null, "Or try again outside this site"), addressToCopy(address)],
    ]);
  };
  showNotice(`${words} The site around this page may block it.`, { label: "Another way", run });
}

addEventListener("file-given", (event) =>
  offerAnotherWay("No file?", () => /** @type {CustomEvent<File>} */ (event).detail),
);
