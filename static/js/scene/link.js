// Share links. The scene travels in the fragment, which a browser never sends to the server.

import { Unreadable } from "../lib/validators.js";
import { largestSceneBytes, parseScene } from "./read.js";
import { storedWhole } from "./write.js";

// Chat and course pages break addresses that are much longer.
const LONGEST_LINK = 32_000;
// Mail programs cut addresses at about this length.
export const LONGEST_MAILED_LINK = 2000;

/** What follows `scene=` in a link, or null if the scene or its deck is too large for one.
 * @param {import("./format.js").Scene} scene @returns {Promise<string | null>} */
export async function linkCode(scene) {
  const json = new Blob([JSON.stringify(storedWhole(scene))]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  if ((4 * bytes.length) / 3 > LONGEST_LINK) return null;
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws `Unreadable`. @param {string} code what follows `scene=` */
export async function sceneInLink(code) {
  const tooLarge = new Unreadable("it is too large");
  if (code.length > LONGEST_LINK) throw tooLarge;
  let json;
  try {
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
    json = await new Response(
      packed.stream().pipeThrough(new DecompressionStream("deflate")),
    ).text();
  } catch {
    throw new Unreadable("it is damaged or cut short");
  }
  // Deflate packs at most about a thousand to one, so the link's length has bounded the work.
  if (json.length > largestSceneBytes()) throw tooLarge;
  return parseScene(json);
}
