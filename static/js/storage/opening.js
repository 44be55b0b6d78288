// Finds the work that an address stands for: the visitor's own, a link's scene, or the example.

import { Unreadable } from "../lib/validators.js";
import { catalogue } from "../scene/catalogue.js";
import { BLANK } from "../scene/format.js";
import { sceneInLink } from "../scene/link.js";
import { sceneOf } from "../scene/loading.js";
import { readScene } from "../scene/read.js";
import { stepOf } from "../scene/steps.js";
import { resumePresenting, stopPresenting } from "../stage/presenting.js";
import { setUi, showError, showNotice, store, ui } from "../state/state.js";
import { closeDialog } from "../widgets/dialog.js";
import {
  asSeenAt,
  fragment,
  readBookmark,
  readEmbedBookmark,
  writeEmbedBookmark,
} from "./address.js";
import { current, openedWorks, showWork, startAutosave } from "./autosave.js";
import { readEntries, readGivenName, readStored } from "./database.js";
import { EXAMPLE, isOwnWork, takesName, Work, withTitle } from "./work.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Entry} from "./database.js" */

const SHARED = "This is a shared scene. Your own is kept under Recent.";

/** Storage that is blocked has no entries. @returns {Promise<Entry[]>} */
const entries = () => readEntries().catch(() => []);

export async function openFirstScene() {
  const embedded = fragment().get("embed");
  if (embedded !== null) return openEmbedded(embedded.split(","));
  const work = (await addressedWork()) ?? (await latestWork()) ?? example();
  const isPlayed = work.scene.deck?.isEditing === false;
  const { isPresenting, isFromEditor = false } = readBookmark().deck ?? {};
  if (isPlayed && isPresenting) resumePresenting(isFromEditor);
  startAutosave(work);
  setUi({ hint: work.source === EXAMPLE && !catalogue.scene });
  showOpeningLayout();
  addEventListener("popstate", followAddress);
  await offerOwnWork();
}

/** @param {string[]} parts */
async function openEmbedded(parts) {
  setUi({ embedded: new Set(parts) });
  const scene = (await linkedWork())?.scene ?? (catalogue.scene ? example().scene : BLANK);
  store.start(asSeenAt(scene, readEmbedBookmark()));
  store.subscribe((change) => {
    const { deck } = store.settled;
    if (deck && change !== "preview" && change !== "look") writeEmbedBookmark(deck.at);
  });
  showOpeningLayout();
  addEventListener("hashchange", () => location.reload());
}

let navigations = 0;

/** After Back, Forward, or a link that was opened in this tab. */
async function followAddress() {
  if (fragment().has("embed")) return location.reload();
  const [turn, isLink] = [++navigations, fragment().has("scene")];
  const addressed = await addressedWork();
  // A link that cannot be opened changes nothing.
  const work = addressed ?? (isLink ? current : ((await latestWork()) ?? example()));
  if (turn !== navigations) return;
  // What is being typed belongs to the work that is left.
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  closeDialog();
  stopPresentingFor(work);
  showWork(work, true);
  if (!addressed) return;
  setUi({ notice: null });
  showOpeningLayout();
  await offerOwnWork();
}

/** The first that exists of: the work that this item of the history showed last, the link in the
 * address, and what that work was borrowed from. */
async function addressedWork() {
  const [bookmark, linked] = [readBookmark(), linkedWork()];
  const own = bookmark.id && (await savedWork(bookmark.id));
  // A link's deck that was played with has an entry, and still has its link.
  if (own && own.state === "loaded") own.link ??= (await linked)?.link ?? null;
  if (own) return own;
  const { source } = bookmark;
  const work =
    (await linked) ?? (source === EXAMPLE ? example() : source && (await savedWork(source)));
  if (!work) return null;
  work.scene = asSeenAt(work.scene, bookmark);
  return work;
}

async function linkedWork() {
  const [code, link] = [fragment().get("scene"), location.hash];
  const scene = code === null ? null : await readOrReport("This link", () => sceneInLink(code));
  return scene && new Work(scene, "borrowed", { link, isShared: true });
}

/** From this page's memory, or else from its entry. @param {string} id */
export async function savedWork(id) {
  const known = openedWorks().find((work) => work.id === id);
  if (known) return known;
  const entry = (await entries()).find((one) => one.id === id);
  if (!entry) return null;
  const read = await readOrReport("Your saved work", async () => readScene(await readStored(id)));
  if (!read) return null;
  const name = takesName(entry) ? await readGivenName(id) : null;
  const scene = name ? withTitle(read, name) : read;
  const { edited, ownPoints, isShared = false } = entry;
  const fields = { id, ownPoints, isShared, name, saved: scene };
  return new Work(scene, edited ? "edited" : "loaded", fields);
}

/** This tab's last work that is neither a link's nor the example, or else the browser's. */
async function latestWork() {
  const own = openedWorks().find(({ link, source }) => !link && source !== EXAMPLE);
  // What the browser has kept may be from another program that had this port.
  const [newest] = own || catalogue.scene ? [] : await entries();
  return own ?? (newest ? savedWork(newest.id) : null);
}

/** What the page opens on, where there is nothing else. */
export function example() {
  if (catalogue.scene) return new Work(readScene(catalogue.scene), "borrowed", { source: EXAMPLE });
  const { opening, presets } = catalogue;
  const { name, title, size } = presets.find((one) => one.name === opening.name) ?? presets[0];
  const scene = sceneOf(BLANK, opening, { title, preset: { name, size, noise: 1, seed: 1 } });
  // Where the five voters stand apart, and four of them agree.
  return new Work({ ...scene, query: [-0.1, -2.2] }, "borrowed", {
    source: EXAMPLE,
    ownPoints: false,
  });
}

/** What opens the last work that the visitor made: in this tab, or else in this browser. */
async function ownWorkOpener() {
  // See `latestWork`.
  const ids = (catalogue.scene ? [] : await entries()).filter(isOwnWork).map(({ id }) => id);
  const known = openedWorks().find(
    (work) => isOwnWork(work.entry) || ids.includes(work.source ?? ""),
  );
  if (known) return () => openWork(known);
  if (!ids.length) return null;
  // Another tab may have changed the entry by the time that this is pressed.
  return async () => {
    const work = await savedWork(ids[0]);
    if (work) openWork(work);
    else if (!ui.notice) showError("That work is no longer in this browser.");
  };
}

async function offerOwnWork() {
  const visited = current;
  const run = visited.link && visited.state === "borrowed" && (await ownWorkOpener());
  if (!run || visited !== current || ui.isPresenting) return;
  showNotice(SHARED, { label: "Back to my work", run });
}

store.subscribe((change) => {
  if (change === "load" && ui.notice?.text === SHARED) setUi({ notice: null });
});

/** A deck cannot be edited while it is presented. @param {Work} work */
function stopPresentingFor(work) {
  if (ui.isPresenting && work.scene.deck?.isEditing) stopPresenting();
}

export function showLayout() {
  const { tab, unfolded } = store.scene.layout;
  setUi({ workingTab: tab ?? ui.workingTab, unfolded: unfolded ?? ui.unfolded });
}

export function showOpeningLayout() {
  showLayout();
  const { deck, slide, classifiers } = store.scene;
  if (!deck) return;
  // A question is about the first plot. Otherwise the one whose training is watched has the player.
  const watched = slide?.question ? 0 : classifiers.findIndex((one) => stepOf(one) !== null);
  setUi({ neighbour: 0, plot: Math.max(watched, 0), hint: false });
  // The editor's buttons must stay under the finger.
  if (deck.isEditing) return;
  for (const scrolled of [window, ...document.querySelectorAll(".side")]) scrolled.scrollTo(0, 0);
}

/** As one step that can be undone. @param {Work} work */
export function openWork(work) {
  setUi({ notice: null, awaited: null });
  stopPresentingFor(work);
  if (ui.embedded) store.load(work.scene);
  else showWork(work);
  showOpeningLayout();
}

/** @param {Scene} scene @param {import("./work.js").State} state */
export const openScene = (scene, state) =>
  openWork(new Work(scene, state, { ownPoints: state === "edited" }));

/** Says why, if something cannot be read.
 * @param {string} what @param {() => Promise<Scene>} read */
export async function readOrReport(what, read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    showError(`${what} cannot be opened: ${error.message}. Nothing was changed.`);
    return null;
  }
}
