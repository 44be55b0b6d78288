// A piece of work: a scene through all its edits, and its entry in Recent. It is in one state.
//
//   state     it is                               its entry
//   borrowed  the example, a link's scene, or an  none yet: the address says where it is from
//             entry that another tab writes to
//   loaded    a preset, a data set or a lesson    is saved, and goes when other work is loaded
//   edited    changed by the user, or their file  is saved, and stays until they delete it
//
// An edit leads from any state to `edited`. Finding that its entry is another tab's, or a copy of
// another entry, leads to `borrowed`. Playing with a deck is no edit, but borrowed work then needs an
// entry, and becomes `loaded`, unless it is borrowed from an entry, which holds the deck already.
// A link's deck, such as a problem set, keeps its link and its entry while it is only played with.

import { randomId, same } from "../lib/values.js";
import { catalogue } from "../scene/catalogue.js";
import { withoutExample } from "../scene/code.js";
import { deckOf } from "../scene/deck.js";
import { havePointsChanged } from "../scene/loading.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Entry} from "./database.js" */
/** @typedef {"borrowed" | "loaded" | "edited"} State */

/** The `source` of the scene that a first visit opens on. */
export const EXAMPLE = "example";

export class Work {
  /** Its entry's id. Borrowed work has one in advance, so that an edit at unload is found again. */
  id = randomId();
  /** While borrowed: `EXAMPLE`, or the id of an entry. @type {string | null} */
  source = null;
  /** The fragment of the link that it is from, until it is edited. @type {string | null} */
  link = null;
  /** Whether no seed gives it again: its points were drawn, changed or imported, or it is a deck. */
  ownPoints = true;
  /** Whether it is from a link, and its points and its deck are still the sender's. */
  isShared = false;
  /** The name that the user gave it in Recent. @type {string | null} */
  name = null;
  /** What its entry is known to hold. @type {Scene | null} */
  saved = null;
  /** Whether the browser refused to save the user's last change. */
  refused = false;

  /** @param {Scene} scene @param {State} state @param {Partial<Work>} [fields] */
  constructor(scene, state, fields) {
    this.scene = scene;
    this.state = state;
    Object.assign(this, fields);
  }

  /** The work that a load from the Data panel leads to. @param {Scene} scene */
  after(scene) {
    if (!this.ownPoints && this.state !== "borrowed" && isResample(this.scene, scene)) return this;
    const isOwn = isImported(scene) || Boolean(scene.deck?.isEditing);
    return new Work(scene, isOwn ? "edited" : "loaded", { ownPoints: isOwn });
  }

  /** @param {Scene} scene */
  edit(scene) {
    if (isSameDeck(this.scene, scene)) return this.#play(scene);
    const isMadeOwn =
      Boolean(scene.deck) || havePointsChanged(withoutExample(this.scene), withoutExample(scene));
    this.ownPoints ||= isMadeOwn;
    this.isShared &&= !isMadeOwn;
    this.state = "edited";
    this.source = this.link = null;
  }

  /** @param {Scene} scene */
  #play(scene) {
    if (!isAsPrepared(scene)) this.keepDeck();
  }

  /** Gives a borrowed deck an entry, unless it is borrowed from one. */
  keepDeck() {
    if (this.state !== "borrowed" || this.isFromEntry) return;
    this.state = "loaded";
    this.ownPoints = this.isShared;
    this.source = null;
  }

  /** Whether its entry stays until the user deletes it. */
  get isKept() {
    return this.state === "edited" || (this.state === "loaded" && this.ownPoints);
  }

  get isFromEntry() {
    return this.source !== null && this.source !== EXAMPLE;
  }

  /** Whether it is one of the server's lessons, which can always be opened again. */
  get isLesson() {
    const { deck } = this.scene;
    const isListed = catalogue.lessons.some(({ title }) => title === deck?.title);
    return isListed && this.state === "loaded" && !this.isKept;
  }

  /** @param {string | null} source */
  borrow(source) {
    this.state = "borrowed";
    this.source = source;
    this.id = randomId();
  }

  /** @returns {Omit<Entry, "savedAt">} */
  get entry() {
    const { id, scene, ownPoints, isShared } = this;
    const [edited, points] = [this.state === "edited", withoutExample(scene).points.length];
    const scenes = scene.deck?.scenes.length;
    return { id, title: titleOf(scene), points, scenes, edited, ownPoints, isShared };
  }
}

/** @param {Scene} scene */
export function titleOf(scene) {
  const { deck, title, truth } = withoutExample(scene);
  return deck?.title ?? (title || (truth ? "Known distributions" : ""));
}

/** Under a name from Recent. A deck's answers are kept under its title, unless it has an id.
 * @param {Scene} scene @param {string} title @returns {Scene} */
export function withTitle(scene, title) {
  const { deck, setAside } = scene;
  if (setAside && !deck) return { ...scene, setAside: { ...setAside, title } };
  return deck
    ? { ...scene, deck: { ...deck, title, id: deck.id ?? deck.title } }
    : { ...scene, title };
}

/** A deck that was only played with keeps its author's title, which heads the answers handed in.
 * @param {Pick<Entry, "scenes" | "edited">} entry */
export const takesName = ({ scenes, edited }) => edited || !scenes;

/** What the user made or changed, and not a link's scene with other settings.
 * @param {Pick<Entry, "edited" | "isShared">} entry */
export const isOwnWork = ({ edited, isShared }) => edited && !isShared;

/** @param {Scene} scene */
export const isImported = ({ title, preset, credit, truth }) =>
  Boolean(title) && !preset && !credit && !truth;

/** @param {Scene} before @param {Scene} after */
function isSameDeck(before, after) {
  const [old, deck] = [deckOf(before), deckOf(after)];
  return old && deck && same([old.title, old.scenes], [deck.title, deck.scenes]);
}

/** @param {Scene} scene */
function isAsPrepared(scene) {
  const deck = deckOf(scene);
  const original = deck?.scenes[deck.at];
  return same({ ...scene, view: original?.view, camera: original?.camera, deck: null }, original);
}

/** Whether other points were drawn from the same source, and every setting stayed.
 * @param {Scene} before @param {Scene} after */
function isResample(before, after) {
  const { points, labels, held, view, preset } = after;
  // A preset's distributions follow its noise.
  const truth = preset ? after.truth : before.truth;
  const resampled = { ...before, points, labels, held, view, preset, truth };
  return points.length > 0 && same(resampled, after);
}
