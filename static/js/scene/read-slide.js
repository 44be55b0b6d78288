// Validates a scene's slide and its question.

import {
  flag,
  integer,
  list,
  nullable,
  number,
  oneOf,
  partialRecord,
  record,
  satisfying,
  text,
} from "../lib/validators.js";
import { limits } from "./catalogue.js";
import { isControl } from "./controls.js";
import {
  BLANK_QUESTION,
  BLANK_SLIDE,
  LONGEST_CODE,
  LONGEST_PARAGRAPH,
  MEASURE_NAMES,
  MOST_CHOICES,
  MOST_MISTAKES,
  MOST_PARAGRAPHS,
} from "./slide.js";

/** @import {Validator} from "../lib/validators.js" */

// More than there are, since the editor lets an author tick them all.
const MOST_CONTROLS = 500;

const prose = text(LONGEST_PARAGRAPH);
const control = satisfying(isControl, "one of the controls in docs/lessons.md");

/** @param {number} classes @param {Record<string, Validator>} settings that a question can state */
export function slideValidator(classes, settings) {
  const fields = {
    name: text(limits.nameLength),
    text: list(prose, 0, MOST_PARAGRAPHS),
    task: prose,
    question: nullable(questionValidator(classes, partialRecord(settings))),
    controls: nullable(list(control, 0, MOST_CONTROLS)),
    verbatim: flag,
    carriesCode: flag,
    isRevealed: flag,
  };
  const optional = { verbatim: undefined, carriesCode: undefined, isRevealed: undefined };
  return record(fields, { ...BLANK_SLIDE, ...optional });
}

/** @param {number} classes @param {Validator} given */
function questionValidator(classes, given) {
  const value = number(-limits.value, limits.value);
  const choice = record({ text: prose, right: flag, hint: prose }, { right: false, hint: "" });
  const mistake = record(
    { value: nullable(value), given, hint: prose },
    { value: null, given: {} },
  );
  const code = record(
    {
      solution: text(LONGEST_CODE),
      labels: list(integer(-1000, 1000), 2, limits.classes),
      priors: oneOf(["equal"]),
      ties: oneOf(["any"]),
    },
    { solution: "", labels: undefined, priors: undefined, ties: undefined },
  );
  const fields = {
    text: prose,
    code,
    choices: list(choice, 0, MOST_CHOICES),
    value: nullable(value),
    measure: oneOf(MEASURE_NAMES),
    class: nullable(integer(0, classes - 1)),
    given,
    live: flag,
    tolerance: nullable(number(0, limits.value)),
    goal: nullable(partialRecord({ below: value, above: value })),
    mistakes: list(mistake, 0, MOST_MISTAKES),
    hint: prose,
    explanation: prose,
  };
  return record(fields, { ...BLANK_QUESTION, code: undefined });
}
