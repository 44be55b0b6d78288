// Files that are chosen, dropped or pasted.

import { addScenes } from "../lessons/editor/editing.js";
import { replaceCode } from "../lessons/player/writing-code.js";
import { memberOf, membersUnder } from "../lessons/results/collect-files.js";
import { takeAnswers } from "../lessons/results/dialog.js";
import { chooseFiles } from "../lib/dom.js";
import { Unreadable } from "../lib/validators.js";
import { limits } from "../scene/catalogue.js";
import { hasCode, withYourCode } from "../scene/code.js";
import { deckOf, prepared, withBlankSlide } from "../scene/deck.js";
import { largestSceneBytes, parseScene } from "../scene/read.js";
import { LONGEST_CODE } from "../scene/slide.js";
import { showSolution } from "../state/code.js";
import { setUi, showError, showNotice, store, ui } from "../state/state.js";
import { current } from "../storage/autosave.js";
import { openScene, openWork, readOrReport } from "../storage/opening.js";
import { needsCutting } from "./large-files.js";
import { previewImport } from "./preview.js";

const SNIFFED_BYTES = 1e6;

/** A table with a record to a line also begins with a brace. Within one JSON value, no object can
 * follow another without a comma. @param {string} start */
const isOneJsonObject = (start) => /^\s*\{/.test(start) && !/\}[ \t]*[\r\n]\s*\{/.test(start);

/** Code, known by its name, or else a scene or a table, known by its content. @param {File} file */
async function openFile(file) {
  const name = `“${file.name}”`;
  const start = await file.slice(0, SNIFFED_BYTES).text();
  if (/\.py$/i.test(file.name)) {
    openCode(start.replace(/\r\n?/g, "\n"), name);
  } else if (isOneJsonObject(start)) {
    const scene = await readOrReport(name, async () => {
      if (file.size > largestSceneBytes()) throw new Unreadable(pastLimit(largestSceneBytes()));
      return parseScene(await file.text());
    });
    if (scene) openSceneFile(scene, name);
  } else if (needsCutting(file, start)) {
    previewImport(file, start);
  } else if (file.size > limits.bodyBytes) {
    const advice = "Of a table that is saved as CSV UTF-8, a sample can be taken.";
    showError(`${name} cannot be opened: ${pastLimit(limits.bodyBytes)}. ${advice}`);
  } else {
    // A copy, since the preview sends it again and the file may change on disk meanwhile.
    previewImport(new File([await file.arrayBuffer()], file.name));
  }
}

/** It waits for Run. @param {string} source @param {string} name */
function openCode(source, name) {
  const scene = store.settled;
  const isPlayed = scene.deck?.isEditing === false;
  const refuse = (/** @type {string} */ cause) => showError(`${name} cannot be opened: ${cause}.`);
  if (source.length > LONGEST_CODE) {
    return refuse(`it has more than ${LONGEST_CODE.toLocaleString("en")} characters`);
  }
  if (isPlayed && !hasCode(scene)) return refuse("this step has no code");
  // A student's file must not take the place of the solution.
  if (isPlayed) showSolution(false);
  if (!hasCode(scene)) store.commit(withYourCode(scene, ui.plot));
  setUi({ isGalleryOpen: false });
  replaceCode(source, name);
}

/** While a deck is edited, a scene joins it and another deck takes its place. A notice offers the
 * other choice. @param {import("../scene/format.js").Scene} scene @param {string} name */
function openSceneFile(scene, name) {
  const [work, edited, deck] = [current, store.settled.deck, deckOf(scene)];
  const open = () => openScene(scene.deck?.isEditing ? prepared(scene, false) : scene, "edited");
  if (!edited?.isEditing) return open();
  if (deck) {
    open();
    const run = () => {
      openWork(work);
      addScenes(deck.scenes);
    };
    return showNotice(`“${edited.title}” is kept under Recent.`, {
      label: "Add these scenes to it",
      run,
    });
  }
  addScenes([withBlankSlide(scene)]);
  const added = store.settled;
  if (added.deck?.scenes.length === edited.scenes.length) return;
  const run = () => {
    if (store.settled.deck === added.deck && store.settled.points === added.points) store.undo();
    open();
  };
  showNotice(`${name} was added to the deck.`, { label: "Open it by itself", run });
}

/** @param {number} bytes */
const pastLimit = (bytes) => `it is larger than the limit of ${bytes / 1e6} MB`;

/** Students' answers go to the class's results. Of other files, the first is opened.
 * @param {File[]} files @param {FileSystemEntry[] | null} entries the same, if some are folders */
async function receive(files, entries = null) {
  if (!files.length) return;
  try {
    const members = entries
      ? (await Promise.all(entries.map(membersUnder))).flat()
      : files.map((file) => memberOf(file));
    if (!(await takeAnswers(members))) await openFile(files[0]);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    showError(`“${files[0].name}” cannot be read. Is it a folder?`);
  }
}

export const chooseFile = () => chooseFiles(receive, { multiple: true });

export function acceptDropsAndPastes() {
  if (ui.embedded && !ui.embedded.has("data")) return;
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const { files, items } = event.dataTransfer;
    const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    receive([...files], entries.some(({ isDirectory }) => isDirectory) ? entries : null);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    const isTable = text.trim().includes("\n");
    // Several lines are of no use in a one-line field.
    if (target instanceof HTMLTextAreaElement) return;
    if (target instanceof HTMLInputElement && (!isTable || target.closest("dialog, #deck"))) return;
    receive(text.trim() ? [new File([text], "Pasted cells")] : [...(clipboardData?.files ?? [])]);
  });
}
