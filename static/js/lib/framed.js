// Whether the page is inside another, and what follows from that.

export const isFramed = globalThis.top !== globalThis.self;

/** A browser keeps such a frame's storage apart from the site's own, and Safari only until it quits. */
export function isInOtherSite() {
  try {
    return isFramed && top?.origin !== origin;
  } catch {
    return true;
  }
}
