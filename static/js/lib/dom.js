// Views describe their elements with `h`, and `render` changes the page to match. Elements are
// kept where they can be, so focus and drags survive. Text is only ever set as text.

import { same } from "./values.js";

/** @typedef {Record<string, any>} Props */
/** It is live if it, or anything in it, has work to do at every render.
 * @typedef {{tag: string, props: Props, children: (Description | string)[], isLive: boolean}} Description */
/** @typedef {Description | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/** @type {Record<string, string>} */
const NAMESPACES = {
  svg: "http://www.w3.org/2000/svg",
  math: "http://www.w3.org/1998/Math/MathML",
};
const NOT_ATTRIBUTES = new Set(["key", "after", "value", "checked"]);
// JSON cannot have this key, so no answer or file can pass for an element.
const IS_DESCRIPTION = Symbol();

/** @type {WeakMap<Node, Description | string>} */
const rendered = new WeakMap();

/**
 * Props are attributes and `on…` handlers. A changed `key` makes a new element, and `after` is
 * called with the element after each render. A description that is used again costs next to nothing.
 * @param {string} tag with any classes, as in "p.hint"
 * @param {Props | null} [props]
 * @param {Children} children
 * @returns {Description}
 */
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  const own = classes.length ? { class: classes.join(" "), ...props } : (props ?? {});
  const flat = flatten(children);
  const isLive =
    Boolean(own.after) ||
    "value" in own ||
    "checked" in own ||
    flat.some((child) => typeof child !== "string" && child.isLive);
  const description = { tag: name, props: own, children: flat, isLive, [IS_DESCRIPTION]: true };
  return description;
}

/** A missing child keeps its place, as empty text.
 * @param {Children} children @param {(Description | string)[]} flat */
function flatten(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else if (typeof child === "string" || typeof child === "number") flat.push(String(child));
    else flat.push(child && IS_DESCRIPTION in Object(child) ? child : "");
  }
  return flat;
}

/** @param {Element} parent @param {Children} children */
export const render = (parent, ...children) => updateChildren(parent, flatten(children));

/** @param {Element} parent @param {(Description | string)[]} wanted */
function updateChildren(parent, wanted) {
  let node = parent.firstChild;
  for (const child of wanted) {
    let before = node ? rendered.get(node) : undefined;
    if (!node || !isSameKind(before, child)) {
      const fresh = create(parent, child);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      [node, before] = [fresh, undefined];
    }
    if (child !== before) rendered.set(node, child);
    if (typeof child === "string") {
      if (child !== before) node.nodeValue = child;
    } else if (child !== before || child.isLive) {
      update(/** @type {HTMLInputElement} */ (node), child, /** @type {Description} */ (before));
    }
    node = node.nextSibling;
  }
  while (node && parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Description | string | undefined} old @param {Description | string} child */
function isSameKind(old, child) {
  if (typeof old !== "object" || typeof child !== "object") return typeof old === typeof child;
  return old.tag === child.tag && old.props.key === child.props.key;
}

/** @param {Element} parent @param {Description | string} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  return document.createElementNS(NAMESPACES[child.tag] ?? parent.namespaceURI, child.tag);
}

/** @param {HTMLInputElement} element @param {Description} wanted @param {Description} [before] */
function update(element, { props, children }, before) {
  const old = before?.props ?? {};
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (value === old[name] || NOT_ATTRIBUTES.has(name)) continue;
    if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, String(value));
  }
  if (children.length || before?.children.length) updateChildren(element, children);

  const beingTyped = element === document.activeElement && props.value === old.value;
  if ("value" in props && !beingTyped) element.value = props.value;
  if ("checked" in props) element.checked = props.checked;
  props.after?.(element);
}

/** @type {WeakMap<Element, unknown>} */
const lastShown = new WeakMap();

/** For `after`, which runs at every render: whether `content` differs from what was last given for
 * this element. @param {Element} element @param {unknown} content */
export function isNewTo(element, content) {
  const isNew = !same(lastShown.get(element), content);
  lastShown.set(element, content);
  return isNew;
}

/** An element of the page's template. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The control that a handler is attached to. @param {Event} event */
export function control(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/** Opens the browser's picker. @param {(files: File[]) => void} use called if any are chosen
 * @param {{multiple?: boolean, webkitdirectory?: boolean}} [kind] */
export function chooseFiles(use, kind) {
  const input = Object.assign(document.createElement("input"), { type: "file" }, kind);
  input.onchange = () => input.files?.length && use([...input.files]);
  input.click();
}
