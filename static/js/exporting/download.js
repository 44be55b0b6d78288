// Hands a file to the browser.

const KEPT_MS = 60_000;

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  // The browser may have refused: see dialogs/no-file.js.
  dispatchEvent(new CustomEvent("file-given", { detail: new File([content], name, content) }));
}
