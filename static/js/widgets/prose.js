// A deck's text.

/** @param {string} text @returns {import("../lib/dom.js").Child} */
export const prose = (text) => text.replaceAll("\\$", "$");
