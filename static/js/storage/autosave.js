// Saves the work on screen after every step, by the rules in work.js.

import { isInNotebook } from "../lib/framed.js";
import { same } from "../lib/values.js";
import { nameOf, withoutDeck } from "../scene/deck.js";
import { BLANK } from "../scene/format.js";
import { stored } from "../scene/write.js";
import { setUi, showNotice, store, ui, watch } from "../state/state.js";
import { writeBookmark } from "./address.js";
import {
  readStored,
  removeEarlierVisits,
  removeEntry,
  removeIfCopy,
  removeName,
  removeUnedited,
  writeEntry,
} from "./database.js";
import { protectStorage } from "./persistence.js";
import { isInFile, SAVE_AS_FILE } from "./scene-file.js";
import { isImported, titleOf, Work, withTitle } from "./work.js";

/** @import {Scene} from "../scene/format.js" */

const VIEW_PAUSE_MS = 300;

/** The work on screen. */
export let current = new Work(BLANK, "borrowed");
/** All that this page has shown, under the store's `work`, the latest last. @type {Map<object, Work>} */
const works = new Map();
/** Whether the load that is under way comes from the address. */
let navigating = false;
/** @type {number | undefined} */
let viewTimer;
/** One tab writes to an entry at a time. A tab tells the others which entry it has `opened`, and
 * which it has `taken` for its own. @type {BroadcastChannel | undefined} */
let tabs;

/** The latest first. */
export const openedWorks = () => [...works.values()].reverse();

/** Begin with this work, and save from now on. @param {Work} work */
export function startAutosave(work) {
  store.start(work.scene);
  store.subscribe(follow);
  tabs = new BroadcastChannel("boundary-lab");
  tabs.onmessage = ({ data: { opened, taken } }) => {
    if (opened === current.id && current.state !== "borrowed") tabs?.postMessage({ taken: opened });
    for (const work of openedWorks()) if (work.id === taken) releaseEntry(work);
  };
  makeCurrent(work);
  writeBookmark(work);
  let { isPresenting } = ui;
  watch(() => {
    if (isPresenting !== ui.isPresenting) writeBookmark(current);
    ({ isPresenting } = ui);
  });

  addEventListener("pagehide", saveView);
  document.addEventListener("visibilitychange", saveView);
  addEventListener("pageshow", ({ persisted }) => persisted && releaseChangedEntries());
  addEventListener("beforeunload", (event) => {
    // The last moment at which the history can be written.
    saveView();
    if (openedWorks().some((one) => one.refused && !isInFile(one.scene))) event.preventDefault();
  });
}

/** As one step that can be undone. @param {Work} work
 * @param {boolean} [fromAddress] the browser has already moved in its history */
export function showWork(work, fromAddress = false) {
  setUi({ awaited: null });
  if (work === current) return writeBookmark(work);
  works.set(work, work);
  navigating = fromAddress;
  store.load(work.scene, work);
  navigating = false;
}

/** Gives this page's work of an entry the name that the entry now has.
 * @param {string} id @param {string} name */
export function renameWork(id, name) {
  for (const work of new Set(openedWorks().filter((one) => [one.id, one.source].includes(id)))) {
    work.name = name;
    work.scene = withTitle(work.scene, name);
    store.rewrite(
      (key) => works.get(key) === work,
      (scene) => withTitle(scene, name),
    );
    save(work);
  }
}

/** @param {Work} work whose entry another tab writes to */
function releaseEntry(work) {
  work.borrow(work.state === "borrowed" ? work.source : work.id);
  if (work === current) writeBookmark(work);
}

/** A page in the back-forward cache has missed the other tabs' messages. */
async function releaseChangedEntries() {
  for (const work of openedWorks().filter(({ refused }) => !refused)) {
    const kept = await readStored(work.id).catch(() => undefined);
    if (kept && !same(kept, stored(work.scene))) releaseEntry(work);
  }
  tabs?.postMessage({ opened: current.id });
}

/** @param {Work} work */
function makeCurrent(work) {
  current = work;
  works.delete(store.work);
  works.set(store.work, work);
  tabs?.postMessage({ opened: work.id });
}

/** @param {import("../scene/store.js").Change} change */
function follow(change) {
  if (change === "preview") return;
  const scene = store.settled;
  if (change === "look") {
    // In the editor, a scene's view and panels are part of the deck.
    if (scene.deck?.isEditing && current.state !== "edited") edit(current, scene);
    current.scene = scene;
    clearTimeout(viewTimer);
    viewTimer = setTimeout(saveView, VIEW_PAUSE_MS);
    return;
  }
  const [left, next] = [current, works.get(store.work) ?? current.after(scene)];
  const moved = next !== left;
  const { kept, undone } = followDrawing(left.scene, scene, change === "edit");
  // It is dated earlier, so that a new tab still opens on the deck.
  if (kept) save(kept, Date.now() - 1);
  if (undone) removeEntry(undone.id).catch(() => {});
  if (moved) saveView();
  else if (change === "edit" || scene.deck) edit(next, scene);
  if (!moved && titleOf(scene) !== titleOf(left.scene)) forgetName(next);
  if (moved && !navigating && left.link && left.scene.deck) keepLinkedDeck(left);
  next.scene = scene;
  if (moved || change === "load") makeCurrent(next);
  // An entry that has just been read is not written back: it may prove to be another tab's.
  if (next.saved !== scene) save(next);
  // Back returns to a link or a deck that was left, and from a deck to the work before it.
  const hasDeck = scene.deck?.isEditing === false || left.scene.deck !== null;
  const isPastDeck = change === "load" && hasDeck && !left.isLesson;
  const isNewItem = moved && !navigating && (isPastDeck || left.link !== null);
  writeBookmark(next, isNewItem);
  if (moved) removeSpareEntries(left, next, isNewItem || navigating);
  else protectStorage(next);
}

// The copy of a deck's scene that is played with goes when the deck moves on. Points that were drawn
// or imported there get an entry of their own in Recent, so that they do not go with it.

/** That of the copy on screen. @type {Work | null} */
let drawn = null;

/**
 * Call at each step. Gives the work to save or, once all of its points are undone, to remove.
 * @param {Scene} before @param {Scene} scene @param {boolean} isEdit and not a load
 * @returns {{kept?: Work, undone?: Work}}
 */
function followDrawing(before, scene, isEdit) {
  const { deck, points } = scene;
  if (!isEdit || deck !== before.deck) drawn = null;
  if (!deck || deck.isEditing || deck !== before.deck) return {};
  if (scene.setAside || before.setAside) return {};
  const original = deck.scenes[deck.at];
  if (points === original.points) {
    const undone = store.canRedo ? drawn : null;
    drawn = null;
    return undone ? { undone } : {};
  }
  const isNewTable = isImported(scene) && scene.title !== before.title;
  if (!drawn && !isNewTable && !(isEdit && points.length > before.points.length)) return {};
  const isOwnTable = isImported(scene) && scene.title !== original.title;
  const title = isOwnTable
    ? scene.title
    : `Your points in ${deck.title}: ${nameOf(scene, deck.at)}`;
  drawn ??= new Work(scene, "edited");
  drawn.scene = { ...withoutDeck(scene), title, hide: BLANK.hide, layout: BLANK.layout };
  return { kept: drawn };
}

/** Says so if the edit makes a second deck of one name. @param {Work} work @param {Scene} scene */
function edit(work, scene) {
  const isKeptDeck = work.isFromEntry && work.scene.deck;
  work.edit(scene);
  if (!isKeptDeck || work.isFromEntry) return;
  showNotice("Your changes go to a copy of this deck. The original stays under Recent.");
}

/** A deck's new title takes the place of a name from Recent. @param {Work} work */
function forgetName(work) {
  if (titleOf(store.settled) === work.name) return;
  work.name = null;
  removeName(work.id).catch(() => {});
}

/** Its link may be hard to find again. @param {Work} work */
function keepLinkedDeck(work) {
  work.keepDeck();
  if (work.saved !== work.scene) save(work, Date.now() - 1);
}

/** Zooming and panning are saved after a pause. */
function saveView() {
  if (viewTimer === undefined) return;
  clearTimeout(viewTimer);
  viewTimer = undefined;
  if (!navigating) writeBookmark(current);
  save(current);
}

/** @param {Work} work */
export async function save(work, savedAt = Date.now()) {
  if (work.state === "borrowed" || isInNotebook) return;
  tabs?.postMessage({ taken: work.id });
  try {
    const isNewVisit = !work.saved && work.state === "loaded" && work.isShared;
    work.saved = work.scene;
    await writeEntry({ ...work.entry, savedAt }, stored(work.scene));
    work.refused = false;
    if (isNewVisit) await removeEarlierVisits(work.id);
  } catch {
    work.saved = null;
    if (work.refused || work.state !== "edited") return;
    work.refused = true;
    const text = "This browser cannot keep your work: its storage is blocked or full.";
    setUi({ notice: { text, fault: true, action: SAVE_AS_FILE } });
  }
}

/** Remove unedited entries, and those that are copies of another.
 * @param {Work} left @param {Work} next @param {boolean} isInHistory whether Back returns to `left` */
async function removeSpareEntries(left, next, isInHistory) {
  const unwanted = left.state === "loaded" && !isInHistory;
  left.saved = null;
  await removeUnedited(unwanted ? left.id : null);
  for (const work of [next, left].filter(({ isKept }) => isKept)) {
    const { scene } = work;
    const original = await removeIfCopy(work.id);
    if (!original || work.scene !== scene) continue;
    work.borrow(original);
    if (work === current) writeBookmark(work);
  }
}
