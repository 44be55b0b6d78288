// The work that this browser has kept: to open, rename, save as a file or delete.

import { h } from "../lib/dom.js";
import { isInNotebook } from "../lib/framed.js";
import { counted } from "../lib/numbers.js";
import { miniature } from "../plot/miniature.js";
import { limits } from "../scene/catalogue.js";
import { withoutExample } from "../scene/code.js";
import { readScene } from "../scene/read.js";
import { storedWhole } from "../scene/write.js";
import { changed, showError, showNotice } from "../state/state.js";
import { current, openedWorks, renameWork, save, showWork } from "../storage/autosave.js";
import {
  freeName,
  namedEntries,
  readGivenName,
  readNames,
  readStored,
  removeEntry,
  touchEntry,
  writeEntry,
  writeNames,
} from "../storage/database.js";
import { example, openWork, savedWork } from "../storage/opening.js";
import { askToPersist, isPersistent, MAY_BE_CLEARED } from "../storage/persistence.js";
import { downloadStored, saveScene } from "../storage/scene-file.js";
import { EXAMPLE, takesName, titleOf, withTitle } from "../storage/work.js";
import { closeDialog, isDialogOpen, openDialog } from "../widgets/dialog.js";
import { lengthLimit } from "../widgets/typing.js";
import { button, hint, icon, iconButton, textField } from "../widgets/widgets.js";

/** @import {NamedEntry} from "../storage/database.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Null where the storage is blocked. @type {NamedEntry[] | null} */
let entries = [];
let persistent = false;
/** The id of the entry whose name is being typed. @type {string | null} */
let renaming = null;
/** @type {Map<string, {savedAt: number, picture: import("../lib/dom.js").Child}>} */
const pictures = new Map();

async function refresh() {
  // The entry of the work on screen may have been refused, or cleared with the site's data.
  const listed = await namedEntries().catch(() => []);
  if (current.refused || !listed.some(({ id }) => id === current.id)) await save(current);
  entries = await namedEntries().catch(() => null);
  persistent = await isPersistent().catch(() => false);
  changed();
}

/** One at a time, since a scene may be large. */
async function drawPictures() {
  for (const { id, savedAt } of entries ?? []) {
    if (!isDialogOpen()) return;
    if (pictures.get(id)?.savedAt === savedAt) continue;
    const scene = await readStored(id)
      .then(readScene)
      .catch(() => null);
    pictures.set(id, { savedAt, picture: miniature(scene) });
    changed();
  }
}

/** Do something to the entries, and list them anew. @param {() => Promise<unknown>} action */
async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    showError("That could not be done: the browser's storage is blocked or full.");
  }
  await refresh();
  await drawPictures();
}

/** @param {NamedEntry} entry */
const isOnScreen = ({ id }) => id === current.id || id === current.source;

/** Undefined, with a notice, if it went while this list was open. @param {NamedEntry} entry */
async function storedScene({ id, name }) {
  const stored = await readStored(id);
  if (!stored) showError(`“${name}” is no longer in this browser.`);
  return stored;
}

/** @param {NamedEntry} entry */
async function reopen(entry) {
  const work = (await storedScene(entry)) ? await savedWork(entry.id) : null;
  if (!work) return;
  closeDialog();
  openWork(work);
  await touchEntry(entry.id);
}

/** One that cannot be read here is saved as it is, for a page that can. @param {NamedEntry} entry */
async function saveFile(entry) {
  const stored = await storedScene(entry);
  if (!stored) return;
  const scene = await Promise.resolve(stored)
    .then(readScene)
    .then(withoutExample)
    .catch(() => null);
  const name = takesName(entry) && (await readGivenName(entry.id));
  downloadStored(scene ? storedWhole(name ? withTitle(scene, name) : scene) : stored, entry.name);
}

/** @param {NamedEntry} named */
async function remove(named) {
  const { name, ...entry } = named;
  const stored = await storedScene(named);
  if (!stored) return;
  const own = (await readNames()).filter(({ id }) => id === entry.id);
  if (isOnScreen(named)) showWork(example());
  await removeEntry(entry.id);
  const restore = async () => {
    await writeEntry(entry, stored);
    await writeNames(own.map((one) => ({ ...one, name: freeName(name, namesBut(entry.id)) })));
  };
  showNotice(`“${name}” was deleted.`, { label: "Undo", run: () => attempt(restore) });
}

/** @param {string} id */
const namesBut = (id) => new Set(entries?.filter((one) => one.id !== id).map((one) => one.name));

/** @param {NamedEntry} entry @param {string} typed */
function rename(entry, typed) {
  const name = typed.trim().toWellFormed();
  if (!name) throw new Error("a name is needed.");
  if (namesBut(entry.id).has(name)) throw new Error(`“${name}” is the name of another entry.`);
  entry.name = name;
  if (takesName(entry)) renameWork(entry.id, name);
  attempt(() => writeNames([{ id: entry.id, name }]));
}

/** @param {string | null} id */
function setRenaming(id) {
  renaming = id;
  changed();
}

/** It takes the focus as it appears, and goes when it is left. @param {NamedEntry} entry */
function nameField(entry) {
  const field = textField(
    "Name",
    entry.name,
    (typed) => rename(entry, typed),
    lengthLimit(limits.nameLength),
  );
  /** @param {HTMLElement} row */
  const after = (row) => {
    if (row.matches(":focus-within")) return;
    row.addEventListener("focusout", () => setRenaming(null), { once: true });
    row.querySelector("input")?.focus();
    row.querySelector("input")?.select();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (!["Enter", "Escape"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    const row = /** @type {HTMLElement} */ (event.currentTarget);
    /** @type {HTMLElement} */ (row.nextElementSibling).focus();
  };
  return h("div.renaming", { after, onkeydown }, picture(entry), field);
}

/** @param {NamedEntry} entry */
const picture = ({ id }) => pictures.get(id)?.picture ?? miniature(null);

/** @param {string} name @param {import("../lib/dom.js").Child} image @param {unknown[]} facts
 * @param {boolean} isOpen @param {() => void} onclick */
function openButton(name, image, facts, isOpen, onclick) {
  const said = [isOpen && "Open now", ...facts].filter(Boolean).join(" · ");
  const words = h("span.words", null, h("bdi", null, name), h("span.soft", null, said));
  return h("button.item", { "aria-current": isOpen, onclick }, image, words);
}

/** @param {NamedEntry} entry */
function item(entry) {
  const { id, name, points, scenes, savedAt } = entry;
  const facts = [
    scenes ? `A deck of ${counted(scenes, "scene")}` : points && counted(points, "point"),
    WHEN.format(savedAt),
  ];
  return h(
    scenes ? "div.entry.deck" : "div.entry",
    null,
    id === renaming
      ? nameField(entry)
      : openButton(name, picture(entry), facts, isOnScreen(entry), () =>
          attempt(() => reopen(entry)),
        ),
    iconButton("pencil", `Rename ${name}`, () => setRenaming(id)),
    iconButton("save", `Save ${name} as a file`, () => attempt(() => saveFile(entry))),
    iconButton("clear", `Delete ${name}`, () => attempt(() => remove(entry))),
  );
}

async function persist() {
  if (await askToPersist()) showNotice("The browser will keep your work.");
  else showError("The browser will not promise that. Save what matters as a file.");
}

function view() {
  if (!entries) {
    return [
      h("p", null, "This browser keeps nothing for this site: its storage is blocked."),
      h("div.row", null, button([icon("save"), "Save as a file"], saveScene)),
    ];
  }
  if (!entries.length) return h("p", null, "There is nothing yet.");
  return [
    hint(
      "What you draw, change or import stays here until you delete it. ",
      !persistent && [
        `${MAY_BE_CLEARED} Save what matters as a file, or `,
        button("ask it to keep your work", () => attempt(persist), { class: "link inline" }),
        ".",
      ],
    ),
    h("div.items", null, entries.map(item)),
  ];
}

export async function showRecent() {
  if (isInNotebook) return showOpened();
  renaming = null;
  await refresh();
  openDialog("Recent work", view);
  await drawPictures();
}

/** In a notebook the page has no storage, so this is the work that it has shown. */
function showOpened() {
  const works = openedWorks().filter(
    (work) => work.isKept || work.source === EXAMPLE || work === current,
  );
  const items = works.map((work) => {
    const { scene } = work;
    const open = () => {
      closeDialog();
      openWork(work);
    };
    const [name, facts] = [
      titleOf(scene) || "Your points",
      [counted(scene.points.length, "point")],
    ];
    return openButton(name, miniature(scene), facts, work === current, open);
  });
  openDialog("Recent work", () => [
    hint("These last only as long as this output. To keep one, save it as a file under Share."),
    h("div.items", null, items),
  ]);
}
