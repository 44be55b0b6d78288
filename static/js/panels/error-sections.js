// The parts of the Errors tab that are worked out only while they are on screen.

import { h } from "../lib/dom.js";
import { answers, ui } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { answerElement, piecesView, refusalOf } from "../widgets/answer.js";
import { namedCollapsible } from "../widgets/collapsible.js";
import { hint, section } from "../widgets/widgets.js";

/** @import {Evaluated} from "../client/answer-types.js" */
/** @import {Answer, Channel} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */

/** The things of Errors that are in collapsible sections. */
export const SECTIONS = ["confusion", "roc", "folds", "learning_curve", "bias_variance"];

/** @param {string} thing one of those */
export const isUnfolded = (thing) => isPicked("errors") || ui.unfolded.includes(thing);

/** @param {string} thing @param {string} title @param {() => Child} content */
export function errorsSection(thing, title, content) {
  if (!offers(`errors:${thing}`)) return null;
  if (isPicked("errors")) return section(title, content());
  return namedCollapsible(thing, title, isUnfolded(thing) && content());
}

/** Those that the status line does not have already. @param {{notes: string[]}} data */
export function ownNotes({ notes }) {
  const shown = answers.plots[ui.plot].evaluate.answer?.data.notes ?? [];
  return notes.filter((note) => !shown.includes(note)).join(" ");
}

/** An answer with its notes, which say why if it has nothing to show.
 * @param {Channel<Evaluated>} channel @param {string} nothing what to say if they do not
 * @param {(answer: Answer<Evaluated>) => Child} view */
export function partView(channel, nothing, view) {
  const { answer, pending } = channel;
  const shown = answer && view(answer);
  // The progress of the folds is in the status line.
  const curves = answers.validation.curves.filter((one) => one === channel);
  const pieces = piecesView(curves, "Working it out…", shown ? "" : "Stopped.");
  if (curves.some((one) => one.isGoingOn || (one.isStopped && one.progress && !shown)))
    return h("p.soft.awaited", { key: "awaited" }, pieces);
  // It holds a chart's place, so that nothing moves when that comes.
  if (!shown && pending) return h("p.soft.awaited", { key: "awaited" }, "Working it out…");
  // A sweep's other notes are about the classifier with the swept option at rest.
  const notes = answer && ownNotes(answer.data.sweep ?? answer.data);
  return answerElement(
    "div.stack",
    [channel],
    shown
      ? [shown, (notes || pieces) && hint(notes, pieces)]
      : (refusalOf(channel) ?? hint(notes || nothing)),
  );
}

/** As in "10-fold". @param {{folds: number | null}} found */
export const methodOf = ({ folds }) => (folds ? `${folds}-fold` : "Leave-one-out");
