// The options that a classifier's error can be plotted against.

import { applicableOptions, kindOf, optionsOf, withOptions } from "./classifiers.js";

/** @import {Option} from "./catalogue.js" */
/** @import {Classifier} from "./format.js" */

/** Its main one first, and then any with a slider. @param {Classifier} classifier */
export function knobsOf(classifier) {
  const [options, { knob }] = [applicableOptions(classifier), kindOf(classifier)];
  return [
    ...options.filter(({ name }) => name === knob),
    ...options.filter(({ name, slider }) => slider && name !== knob),
  ];
}

/** The one of this name, or else the first. @param {Classifier} classifier @param {string} name
 * @returns {Option | undefined} */
export function chosenKnob(classifier, name) {
  const knobs = knobsOf(classifier);
  return knobs.find((one) => one.name === name) ?? knobs[0];
}

/** With the knob where it starts, so that turning it needs no new curve. A value beyond the
 * slider's ends stays, for the curve to reach it. @param {Classifier} classifier
 * @param {Option} knob */
export function withKnobAtRest(classifier, { name, slider, start, schema }) {
  const value = optionsOf(classifier)[name];
  const hasEnds = slider && !slider.unit_power && typeof value === "number";
  const isBeyond = hasEnds && (value < slider.low || value > slider.high);
  return isBeyond ? classifier : withOptions(classifier, { [name]: start ?? schema.default });
}
