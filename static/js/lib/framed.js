// Whether the page is inside another, and what follows from that.

export const isFramed = globalThis.top !== globalThis.self;

/** In a notebook's widget, it leads to the kernel. @type {MessagePort | undefined} */
export const kernelPort = Reflect.get(globalThis, "kernelPort");

/** There the page has no address, no server and no storage. */
export const isInNotebook = Boolean(kernelPort);

/** A browser keeps such a frame's storage apart from the site's own, and Safari only until it quits. */
export function isInOtherSite() {
  if (isInNotebook) return false;
  try {
    return isFramed && top?.origin !== origin;
  } catch {
    return true;
  }
}
