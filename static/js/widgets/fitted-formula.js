// Makes a formula smaller where a piece of it, such as a long fraction, is wider than its column.

// Any smaller is too hard to read, so the piece scrolls instead.
const SMALLEST_PX = 9;
const SMALLEST_SHARE = 0.5;
// Letters do not shrink in exact proportion.
const MARGIN = 0.98;

/** What each element held when it was last fitted. @type {WeakMap<Element, unknown>} */
const fitted = new WeakMap();

/** @param {HTMLElement} formula */
function fit(formula) {
  formula.style.fontSize = "";
  const shares = [...formula.children].map((piece) => piece.clientWidth / piece.scrollWidth || 1);
  const share = Math.min(1, ...shares);
  if (share === 1) return;
  const smallest = Math.max(
    SMALLEST_SHARE,
    SMALLEST_PX / Number.parseFloat(getComputedStyle(formula).fontSize),
  );
  formula.style.fontSize = `${Math.max(MARGIN * share, smallest)}em`;
}

/** The columns that are watched, with their widths. @type {WeakMap<Element, number>} */
const widths = new WeakMap();

const columns = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (widths.get(target) === contentRect.width) continue;
    widths.set(target, contentRect.width);
    requestAnimationFrame(() => fitAllIn(target));
  }
});

/** @param {Element} column */
function fitAllIn(column) {
  for (const formula of column.querySelectorAll(".tex")) fit(/** @type {HTMLElement} */ (formula));
}

/** Call after each render. @param {HTMLElement} formula @param {unknown} content */
export function keepFitted(formula, content) {
  if (fitted.get(formula) === content) return;
  fitted.set(formula, content);
  // Once the rest of the page is drawn.
  queueMicrotask(() => fit(formula));
  const column = formula.closest("#lesson, #deck");
  if (column) columns.observe(column);
}
