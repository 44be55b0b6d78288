// The ready lessons.

import { openLesson } from "../lessons/open.js";
import { h } from "../lib/dom.js";
import { catalogue } from "../scene/catalogue.js";
import { openDialog } from "../widgets/dialog.js";

const view = () => [
  h(
    "div.items.columns",
    null,
    catalogue.lessons.map(({ file, title }, at) =>
      h("button.item", { onclick: () => openLesson(file) }, h("span.badge", null, at + 1), title),
    ),
  ),
];

export const showLessons = () => openDialog("Lessons", view);
