// The bar that takes the place of the header while presenting.

import { move, moveIn } from "../lessons/player/clicker.js";
import { goToScene } from "../lessons/player/navigation.js";
import { h, isNewTo } from "../lib/dom.js";
import { nameOf } from "../scene/deck.js";
import { PRESENTABLE } from "../scene/format.js";
import { stopPresenting } from "../stage/presenting.js";
import { answers, store, ui } from "../state/state.js";
import { dropdown, menuItem } from "../widgets/dropdown.js";
import { button, checkbox, icon } from "../widgets/widgets.js";

/** @import {Deck} from "../scene/deck.js" */
/** @import {Scene} from "../scene/format.js" */

/** @param {Scene} scene */
export function presentingBar(scene) {
  const title = scene.slide?.name || scene.deck?.title || scene.title;
  return [
    h(
      "p.subject",
      { key: "subject" },
      title && h("bdi", null, title),
      scene.classifiers.length === 1 && h("span.soft", null, answers.caption(scene, ui.plot)),
    ),
    scene.deck && clicker(scene, scene.deck),
    dropdown("Panels", ["Panels", icon("down")], () => presentedPanels(scene)),
    button(icon("close"), stopPresenting, {
      key: "stop",
      "aria-label": "Stop presenting",
      title: "Key: F or Esc",
      "data-once": true,
    }),
  ];
}

/** @param {Scene} scene @param {Deck} deck */
function clicker(scene, { scenes, at }) {
  /** @param {string} glyph @param {string} label @param {1 | -1} direction */
  const mover = (glyph, label, direction) =>
    button(icon(glyph), () => move(direction), {
      key: label,
      "aria-label": label,
      "aria-disabled": !moveIn(scene, direction),
    });
  const list = () =>
    scenes.map((one, position) =>
      menuItem(`${position + 1}. ${nameOf(one, position)}`, () => goToScene(position), {
        "aria-current": position === at,
        ...(position === at && { after: scrollToOnce }),
      }),
    );
  const place = `${at + 1} / ${scenes.length}`;
  return [
    mover("left", "Back", -1),
    dropdown("Scenes", place, list, { class: "position", "aria-label": `${place}: go to a scene` }),
    mover("right", "Next", 1),
  ];
}

/** A long list opens at the present scene, and may then be scrolled. @param {Element} item */
function scrollToOnce(item) {
  // It is not in the page yet.
  if (isNewTo(item, "current")) queueMicrotask(() => item.scrollIntoView({ block: "nearest" }));
}

/** The choice of what stays beside the plot. @param {Scene} scene */
export function presentedPanels({ present }) {
  const toggle = (/** @type {string} */ part) => {
    const old = store.scene.present;
    store.set({ present: old.includes(part) ? old.filter((one) => one !== part) : [...old, part] });
  };
  return Object.entries(PRESENTABLE).map(([part, title]) =>
    checkbox(title, present.includes(part), () => toggle(part)),
  );
}
