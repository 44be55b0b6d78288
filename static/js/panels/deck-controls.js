// The editor's choice of what a scene hides, and of the controls that it keeps.

import { setSlide } from "../lessons/editor/editing.js";
import { h } from "../lib/dom.js";
import { controlChoices } from "../scene/controls.js";
import { HIDEABLE } from "../scene/format.js";
import { changed, setHidden, store } from "../state/state.js";
import { checkbox, hint, iconButton } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */

/** The part whose things are listed. @type {string | null} */
let opened = null;

/** @param {Scene} scene */
export const hiddenChoice = ({ hide }) =>
  h(
    "div.row.wrap.hidden-choice",
    { role: "group", "aria-label": "Hidden at first" },
    h("span.soft", null, "Hide"),
    HIDEABLE.map((thing) => checkbox(thing, hide[thing], (isOn) => setHidden([thing], isOn))),
  );

/** A part takes the place of its things. @param {string} name @param {boolean} isKept */
function keep(name, isKept) {
  const others = (store.scene.slide?.controls ?? []).filter(
    (one) => one !== name && !one.startsWith(`${name}:`),
  );
  setSlide({ controls: isKept ? [...others, name] : others });
}

/** @param {string[]} kept @param {ReturnType<typeof controlChoices>[number]} part */
function partChoice(kept, { name, title, things }) {
  const [isWhole, isOpen] = [kept.includes(name), opened === name];
  const chosen = things.filter(([thing]) => kept.includes(thing));
  const toggle = () => {
    opened = isOpen ? null : name;
    changed();
  };
  /** @param {string} thing @param {boolean} isKept */
  const keepThing = (thing, isKept) => {
    if (!isWhole) return keep(thing, isKept);
    const rest = things.map(([one]) => one).filter((one) => one !== thing);
    setSlide({ controls: kept.flatMap((one) => (one === name ? rest : one)) });
  };
  return h(
    "div.part",
    { key: name, role: "group", "aria-label": `Kept of ${title}` },
    h(
      "div.row",
      null,
      checkbox(title, isWhole, (isKept) => keep(name, isKept)),
      h("span.soft", null, chosen.map(([, one]) => one).join(", ")),
      things.length > 0 &&
        iconButton("down", `Choose within ${title}`, toggle, { "aria-expanded": isOpen }),
    ),
    isOpen &&
      h(
        "div.things",
        null,
        things.map(([thing, label]) =>
          checkbox(label, isWhole || kept.includes(thing), (isKept) => keepThing(thing, isKept)),
        ),
      ),
  );
}

/** @param {Scene} scene */
export function controlsChoice(scene) {
  const kept = scene.slide?.controls ?? null;
  return [
    checkbox("Keep only some", kept !== null, (isOn) => setSlide({ controls: isOn ? [] : null })),
    kept
      ? h(
          "div",
          null,
          controlChoices(scene).map((part) => partChoice(kept, part)),
        )
      : hint("A student gets the whole page."),
  ];
}
