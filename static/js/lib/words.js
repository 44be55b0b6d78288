// Helpers for the page's sentences.

const LIST = new Intl.ListFormat("en-GB");

/** As in "A, B and C". @param {string[]} items */
export const listInWords = (items) => LIST.format(items);

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
