/** @type {import("./views.js").ClassifierView} */
export const forest = {};
