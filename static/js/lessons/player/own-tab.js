// Going on in a tab of its own, from a frame in another site. The tab has other storage than the
// frame, so the answers travel in its address.

import { h } from "../../lib/dom.js";
import { isFramed, isInOtherSite } from "../../lib/framed.js";
import { Unreadable } from "../../lib/validators.js";
import { linkCode } from "../../scene/link.js";
import { showError, showNotice, store, ui, watch } from "../../state/state.js";
import { fragment } from "../../storage/address.js";
import { copyable, openDialog } from "../../widgets/dialog.js";
import {
  deckProgress,
  entryOf,
  keysIn,
  mergeEntry,
  NOT_KEPT,
  outlineOf,
  readEntry,
  setStudentName,
  studentName,
  UNTRIED,
} from "../marker/progress.js";
import { startAfresh } from "./attempts.js";
import { goToScene } from "./navigation.js";

export const OWN_TAB = "Go on in a tab of its own";
export const MAY_FORGET = "Inside another site, a browser may forget your answers when it quits.";
const IS_BLOCKED = "Inside another site, this browser forgets your answers with the page.";
const CARRIED = "carried";

/** It leaves the address at once, so that it is neither shared nor read again. */
function takeCarried() {
  const json = fragment().get(CARRIED);
  if (json !== null)
    history.replaceState(history.state, "", location.hash.split(`&${CARRIED}=`)[0]);
  return json;
}

let carried = takeCarried();

/** A tab that a sandboxed frame has opened may be sandboxed too. */
export const mayBeSandboxed = isFramed || carried !== null;

/** The page as it is now, with the student's step and answers. */
export const ownTabAddress = async () =>
  addressOf((await linkCode(store.settled)) ?? fragment().get("scene"));

/** @param {string | null} code of the scene or the deck, as in a link */
function addressOf(code) {
  const { deck } = store.settled;
  const keys = deck ? keysIn([outlineOf(deck)]).filter((key) => entryOf(key) !== UNTRIED) : [];
  const entries = Object.fromEntries(keys.map((key) => [key, entryOf(key)]));
  const json = JSON.stringify({ at: deck?.at ?? 0, name: deck ? studentName() : "", entries });
  const embed = ui.embedded ? `&embed=${[...ui.embedded].join()}` : "";
  const hash = code ? `#scene=${code}${embed}&${CARRIED}=${encodeURIComponent(json)}` : "";
  return location.origin + location.pathname + hash;
}

/** @param {string} address */
export const addressToCopy = (address) => [
  h(
    "p",
    null,
    `Paste this address into a new tab.${store.settled.deck ? " It holds your answers, so keep it to yourself." : ""}`,
  ),
  copyable("Address", address),
];

export async function goOnInOwnTab() {
  // With no wait, since a browser may open a tab only during the press itself.
  const address = ui.embedded ? addressOf(fragment().get("scene")) : await ownTabAddress();
  // The frame's sandbox or the browser may refuse.
  if (!open(address)) openDialog(OWN_TAB, () => addressToCopy(address));
}

/** @param {string} json */
function takeIn(json) {
  const { deck } = store.settled;
  if (!deck) return;
  try {
    const { at, name, entries } = JSON.parse(json);
    const keys = keysIn([outlineOf(deck)]).filter((key) => entries?.[key]);
    for (const key of keys) mergeEntry(key, readEntry(entries[key], "an answer"));
    if (typeof name === "string" && !studentName()) setStudentName(name);
    if (Number.isInteger(at) && at !== deck.at) goToScene(at);
    startAfresh();
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof Unreadable)) throw error;
    showError("The answers in this address are damaged or cut short. Copy it again.");
  }
}

store.subscribe(() => {
  const json = carried;
  carried = null;
  if (json !== null) queueMicrotask(() => takeIn(json));
});

/** How many questions had a record when the deck opened, until the student has been warned.
 * @type {number | undefined} */
let begunAtFirst;

// The warning comes with the first answer, when there is something to lose.
if (isInOtherSite()) {
  watch(() => {
    const { deck } = store.settled;
    if (!deck || begunAtFirst === Infinity) return;
    const { begun } = deckProgress(deck);
    begunAtFirst ??= begun;
    const isBlocked = ui.notice?.text === NOT_KEPT;
    if (begun <= begunAtFirst || (ui.notice && !isBlocked)) return;
    begunAtFirst = Infinity;
    showNotice(isBlocked ? IS_BLOCKED : MAY_FORGET, { label: OWN_TAB, run: goOnInOwnTab });
  });
}
