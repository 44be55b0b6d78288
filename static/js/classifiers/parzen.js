/** @type {import("./views.js").ClassifierView} */
export const parzen = {};
